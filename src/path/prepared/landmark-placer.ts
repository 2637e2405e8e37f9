import { Outcome, type Search } from '../search.js';
import type { Changes } from './changes.js';
import { during, type Effort, type Job } from './effort.js';
import { type LandmarkTables, ROUNDING } from './landmarks.js';

const BATCH = 512;
const WORK_PER_SURFACE = 16;

/** Fills the tables of `Landmarks` by flooding a frozen graph. */
export class LandmarkPlacer {
  private readonly search: Search;
  private readonly changes: Changes;
  private readonly effort: Effort;
  private readonly ids: number;
  private readonly count: number;
  private readonly costs: Float32Array;

  constructor(search: Search, changes: Changes, ids: number, count: number, effort: Effort) {
    this.search = search;
    this.changes = changes;
    this.effort = effort;
    this.ids = ids;
    this.count = count;
    this.costs = new Float32Array(ids * count).fill(Number.NaN);
  }

  /** Each landmark is the surface furthest from those before it; the first is the furthest from `seed`. */
  *place(seed: number): Job<LandmarkTables> {
    const { count } = this;
    let landmark = seed;
    let next = seed;
    // Column -1 is the flood from the seed, which is not kept.
    for (let column = -1; column < count && count > 0; column++) {
      const backward = column % 2 === 1;
      const share = (column + 1) / (count + 1);
      if (!backward) landmark = next;
      if (!(yield* during(share, (column + 2) / (count + 1), this.flood(landmark, backward)))) continue;
      for (let start = 0; start < this.search.frontier.size; start += BATCH) {
        if (column >= 0) this.keep(column, start, backward);
        if (this.effort.add(BATCH)) yield share;
      }
      if (!backward) next = yield* during(share, share, this.furthest(column));
    }
    return { landmarks: count, costs: this.costs };
  }

  /** Going backward reads the world as well as the graph, so it gives false, and its column stays empty, after an edit. */
  private *flood(seed: number, backward: boolean): Job<boolean> {
    const { search } = this;
    search.beginFlood([seed], Infinity, undefined, backward);
    while (!backward || this.changes.isEmpty) {
      if (search.run(BATCH) !== Outcome.Paused) return true;
      if (this.effort.add(BATCH * WORK_PER_SURFACE)) yield search.frontier.size / this.ids;
    }
    return false;
  }

  /** Copies a batch of the flood's costs. One to a landmark is rounded toward 0, so that it never overstates. */
  private keep(column: number, start: number, backward: boolean): void {
    const { ids, costs, size } = this.search.frontier;
    const factor = backward ? ROUNDING / 2 - 1 : 1;
    for (let record = start; record < Math.min(size, start + BATCH); record++)
      this.costs[ids[record] * this.count + column] = costs[record] * factor;
  }

  /** The surface of the last flood that is furthest from it and from the landmarks before a column. */
  private *furthest(column: number): Job<number> {
    const { frontier } = this.search;
    let best = 0;
    let furthest = -1;
    for (let record = 0; record < frontier.size; record++) {
      const first = frontier.ids[record] * this.count;
      let nearest = frontier.costs[record];
      for (let at = first; at < first + column; at += 2) if (this.costs[at] < nearest) nearest = this.costs[at];
      if (nearest > furthest) {
        furthest = nearest;
        best = record;
      }
      if (record % BATCH === 0 && this.effort.add(BATCH * (2 + column))) yield 0;
    }
    return frontier.ids[best];
  }
}
