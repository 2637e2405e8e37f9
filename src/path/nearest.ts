import type { Movement } from '../move/movement.js';
import { cellsOnRing, surfacesIn } from '../move/nearby.js';
import { Form } from '../world/store.js';
import { CHEAPER, type Frontier, Via } from './frontier.js';

/** A column, and the layer that is meant in it if there is one. */
export interface Target {
  readonly cell: number;
  readonly z: number | undefined;
}

/** Looks outward from some targets, a ring at a time, for the nearest surfaces that pass a test. */
export class Nearest {
  /** The nearest so far, all equally near. */
  readonly found: number[] = [];
  private readonly movement: Movement;
  private readonly targets: readonly Target[];
  private distance = Infinity;
  private radius = 0;

  constructor(movement: Movement, targets: readonly Target[]) {
    this.movement = movement;
    this.targets = targets;
  }

  /** Whether no further ring can be as near as those found. */
  get settled(): boolean {
    return this.radius * CHEAPER > this.distance;
  }

  /** Looks at the next ring, and returns about how many records a search expands in that time. */
  widen(accepts: (id: number) => boolean): number {
    const { layout, store } = this.movement.world;
    const { moves } = this.movement.graph;
    let considered = 0;
    for (const target of this.targets) {
      const consider = (id: number): void => {
        considered++;
        const distance = this.between(id, target);
        if (distance * CHEAPER > this.distance || !accepts(id)) return;
        if (distance < this.distance * CHEAPER) this.found.length = 0;
        this.distance = Math.min(this.distance, distance);
        this.found.push(id);
      };
      cellsOnRing(layout, target.cell, this.radius, (cell) => {
        if (moves[cell] !== 0 || store.form[cell] & Form.Stacked) surfacesIn(store, cell, consider);
      });
    }
    return ((++this.radius * this.targets.length) >> 1) + (considered >> 2);
  }

  /** Of a search's finished records that pass a test, the nearest to a target, and of those the cheapest. */
  among({ ids, costs, vias, size }: Frontier, accepts: (id: number) => boolean): number {
    let best = 0;
    let nearest = Infinity;
    for (let record = 0; record < size; record++) {
      if (!(vias[record] & Via.Done) || !accepts(ids[record])) continue;
      let distance = Infinity;
      for (const target of this.targets) distance = Math.min(distance, this.between(ids[record], target));
      if (distance < nearest * CHEAPER || (distance * CHEAPER <= nearest && costs[record] < costs[best])) {
        nearest = distance;
        best = record;
      }
    }
    return best;
  }

  private between(id: number, { cell, z }: Target): number {
    const { layer } = this.movement.world.store;
    // A cell is also the id of its column's first surface, whether or not there is one.
    return this.movement.span(id, cell) + Math.abs(layer[id] - (z ?? layer[id]));
  }
}
