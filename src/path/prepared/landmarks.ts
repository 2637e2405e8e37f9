import type { IdList } from '../../move/id-list.js';
import type { Bounds } from '../estimate.js';

/** Covers the rounding of two costs to 32 bits. */
export const ROUNDING = 2 ** -22;

export interface LandmarkTables {
  /** How many costs each id has. */
  readonly landmarks: number;
  /** For each id: its cost from a landmark, or minus its cost to one. Where there is no way, it is not finite. */
  readonly costs: Float32Array;
}

/**
 * The lighter index (Goldberg and Harrelson, 2005): costs from and to a few far-flung surfaces. If the goal is 90 from
 * one of them and we are 30 from it, then at least 60 remain, which steers a search far better than geometry can.
 */
export class Landmarks implements Bounds {
  private readonly costs: Float32Array;
  private readonly count: number;
  private readonly goalCosts: number[] = [];

  /** Each search has its own, since a sliced one lasts while others run. */
  constructor({ costs, landmarks: count }: LandmarkTables, goals: IdList) {
    this.costs = costs;
    this.count = count;
    for (let column = 0; column < count; column++) {
      let nearest = Infinity;
      for (let i = 0; i < goals.size; i++) nearest = Math.min(nearest, costs[goals.ids[i] * count + column]);
      // Without a way this is NaN, which `least` passes over.
      this.goalCosts.push(nearest - Math.abs(nearest) * ROUNDING);
    }
  }

  least(id: number): number {
    const { costs, count, goalCosts } = this;
    let least = 0;
    for (let column = 0; column < count; column++) {
      const bound = goalCosts[column] - costs[id * count + column];
      if (bound > least) least = bound;
    }
    return least;
  }
}
