import type { IdList } from '../../move/id-list.js';
import type { Bounds } from '../estimate.js';
import { Outcome, type Search } from '../search.js';
import type { Effort, Job } from './effort.js';

export const MAX_LANDMARKS = 8;
const BATCH = 512;
const WORK_PER_SURFACE = 16;
/** Covers the rounding of two costs to 32 bits. */
const ROUNDING = 1 - 2 ** -22;

export interface LandmarkTables {
  readonly landmarks: number;
  /** For each id, its cost from each landmark. */
  readonly costs: Float32Array;
}

/**
 * The lighter index (Goldberg and Harrelson, 2005): costs from a few far-flung surfaces. If the goal is 90 from one
 * of them and we are 30 from it, then at least 60 remain, which steers a search far better than geometry can.
 */
export class Landmarks implements Bounds {
  private readonly costs: Float32Array;
  private readonly count: number;
  private readonly goalCosts: Float64Array;

  constructor({ costs, landmarks }: LandmarkTables) {
    this.costs = costs;
    this.count = landmarks;
    this.goalCosts = new Float64Array(landmarks);
  }

  aim(goals: IdList): void {
    const { costs, count } = this;
    for (let landmark = 0; landmark < count; landmark++) {
      let nearest = Infinity;
      for (let i = 0; i < goals.size; i++) nearest = Math.min(nearest, costs[goals.ids[i] * count + landmark]);
      this.goalCosts[landmark] = nearest === Infinity ? 0 : nearest * ROUNDING;
    }
  }

  least(id: number): number {
    const { costs, count, goalCosts } = this;
    let least = 0;
    for (let landmark = 0; landmark < count; landmark++) {
      const bound = goalCosts[landmark] - costs[id * count + landmark];
      if (bound > least) least = bound;
    }
    return least;
  }
}

/** Each landmark is the surface furthest from those before it; the first is the furthest from `seed`. */
export function* placeLandmarks(
  search: Search,
  ids: number,
  count: number,
  seed: number,
  effort: Effort,
): Job<LandmarkTables> {
  const costs = new Float32Array(ids * count).fill(Infinity);
  const { frontier } = search;
  let next = seed;
  for (let placed = 0; placed <= count && count > 0; placed++) {
    search.beginFlood([next], Infinity, undefined, false);
    while (search.run(BATCH) === Outcome.Paused) {
      if (effort.add(BATCH * WORK_PER_SURFACE)) yield (placed + frontier.size / ids) / (count + 1);
    }
    let furthest = -1;
    for (let record = 0; record < frontier.size; record++) {
      const id = frontier.ids[record];
      let nearest = frontier.costs[record];
      if (placed > 0) costs[id * count + placed - 1] = nearest;
      for (let landmark = 0; landmark < placed; landmark++) nearest = Math.min(nearest, costs[id * count + landmark]);
      if (nearest > furthest) {
        furthest = nearest;
        next = id;
      }
      if (record % BATCH === 0 && effort.add(BATCH * placed)) yield (placed + frontier.size / ids) / (count + 1);
    }
  }
  return { landmarks: count, costs };
}
