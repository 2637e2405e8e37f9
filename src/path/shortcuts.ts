import type { Movement } from '../move/movement.js';
import type { Arc } from '../world/links.js';
import type { Estimate } from './estimate.js';

/** How many links may get a beacon. */
const MAX_WEIGHED = 12;
/** With more shortcuts than this, paths are too short to repay choosing among them. */
const MAX_SHORTCUTS = 100;

/** The links that cost less than any walk between their ends could, for which an estimate must allow. */
export class Shortcuts {
  private arcs: readonly Arc[] = [];
  private asOf = -1;
  private readonly movement: Movement;

  constructor(movement: Movement) {
    this.movement = movement;
  }

  /**
   * Gives beacons to those that could help from `start`, nearest the goals first, since one may lead to another.
   * Returns the least that a walk through any of the others costs.
   */
  light(estimate: Estimate, start: number): number {
    const { movement } = this;
    const arcs = this.list();
    const rests = arcs.map((arc) => arc.cost + estimate.of(arc.to));
    for (let left = arcs.length > MAX_SHORTCUTS ? 0 : MAX_WEIGHED; ; left--) {
      const rest = rests.reduce((least, each) => Math.min(least, each), Infinity);
      if (left === 0 || rest >= estimate.of(start)) return rest;
      const best = rests.indexOf(rest);
      const { from } = arcs[best];
      rests[best] = Infinity;
      if (rest >= estimate.of(from)) continue;
      estimate.addBeacon(from, rest);
      for (let i = 0; i < arcs.length; i++) {
        const onward = arcs[i].cost + movement.graph.cheapest * movement.span(arcs[i].to, from) + rest;
        if (rests[i] < Infinity && onward < rests[i]) rests[i] = onward;
      }
    }
  }

  private list(): readonly Arc[] {
    const { movement } = this;
    const { graph, changes } = movement;
    if (this.asOf !== changes) {
      this.arcs = [...graph.links].filter((arc) => arc.cost < graph.cheapest * movement.span(arc.from, arc.to));
      this.asOf = changes;
    }
    return this.arcs;
  }
}
