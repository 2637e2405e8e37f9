import type { Graph } from '../move/graph.js';
import { CHEAPER } from './frontier.js';
import { Leg, legOf } from './leg.js';

/** The two legs, in neighbouring directions, that cover a displacement. Either may be empty. */
export class Beeline {
  first = 0;
  second = 0;
  /** What they would cost on the cheapest ground. No walk without links costs less. */
  private least = 0.5;
  private readonly graph: Graph;

  constructor(graph: Graph) {
    this.graph = graph;
  }

  aim(u: number, v: number): void {
    const { compass, cheapest } = this.graph;
    const { directions, after } = compass;
    this.least = cheapest * compass.distance(u, v);
    for (let i = 0; i < directions.length; i++) {
      // Neighbouring directions span a unit cell, so the lines crossed in each count the steps of the other.
      const one = directions[i];
      const ones = -compass.lineOf(u, v, after[one]) | 0;
      const others = compass.lineOf(u, v, one);
      if ((ones | others) < 0) continue;
      this.first = legOf(one, ones);
      this.second = legOf(after[one], others);
      return;
    }
  }

  swap(): void {
    [this.first, this.second] = [this.second, this.first];
  }

  /** The cost of walking the legs; Infinity unless they are open and end at `goal`. */
  cost(start: number, goal: number): number {
    const { graph, first, second } = this;
    const bend = graph.follow(start, first & Leg.Kind, first >> Leg.Shift);
    const firstCost = graph.followedCost;
    if (bend < 0 || graph.follow(bend, second & Leg.Kind, second >> Leg.Shift) !== goal) return Infinity;
    return firstCost + graph.followedCost;
  }

  /** Whether geometry alone shows that nothing beats this cost. */
  isUnbeatable(cost: number): boolean {
    return cost * CHEAPER <= this.least && this.graph.links.byStart.size === 0;
  }
}
