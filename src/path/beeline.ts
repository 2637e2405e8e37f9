import { Direction } from '../grid/direction.js';
import type { Graph } from '../move/graph.js';
import { type Bearing, bearingsOf } from './bearing.js';
import { CHEAPER } from './frontier.js';
import { Leg, legOf } from './leg.js';

/** The two legs, in neighbouring directions, that cover a displacement. Either may be empty. */
export class Beeline {
  first = 0;
  second = 0;
  /** What they would cost on the cheapest ground. No walk without links costs less. */
  private least = 0.5;
  private readonly graph: Graph;
  /** The first of the ring. */
  private readonly bearing: Bearing;

  constructor(graph: Graph) {
    this.graph = graph;
    this.bearing = bearingsOf(graph.compass)[graph.compass.directions[0]];
  }

  aim(u: number, v: number): void {
    const { compass, cheapest } = this.graph;
    this.least = cheapest * compass.distance(u, v);
    for (let one = this.bearing; ; one = one.right) {
      // Neighbouring directions span a unit cell, so the lines crossed in each count the steps of the other.
      const ones = -one.right.lineOf(u, v) | 0;
      const others = one.lineOf(u, v);
      if ((ones | others) < 0) continue;
      this.first = legOf(one.direction, ones);
      this.second = legOf(one.right.direction, others);
      return;
    }
  }

  swap(): void {
    const { first } = this;
    this.first = this.second;
    this.second = first;
  }

  /** Puts first the leg that goes east or west, if there is one. Its tiles are adjacent in memory, and most walks fail on it. */
  leadWithRow(): void {
    if ((this.second & 3) === Direction.East) this.swap();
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
