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
    const shareOf = (column: number): number => (column + 1) / (count + 1);
    if (count > 0) yield* during(0, shareOf(0), this.flood(seed, false));
    let landmark = yield* during(0, 0, this.furthest(0));
    for (let from = 0, to = 1; from < count; from += 2, to += 2) {
      yield* during(shareOf(from), shareOf(to), this.fill(from, landmark, false));
      const next = yield* during(0, 0, this.furthest(from));
      if (to < count) yield* during(shareOf(to), shareOf(to + 1), this.fill(to, landmark, true));
      landmark = next;
    }
    return { landmarks: count, costs: this.costs };
  }

  /** Fills a column with the costs from a landmark, or going `backward`, to it. */
  private *fill(column: number, landmark: number, backward: boolean): Job<void> {
    if (!(yield* this.flood(landmark, backward))) return;
    const { ids, costs, size } = this.search.frontier;
    // A cost to a landmark is stored below 0, and rounded toward 0 so that it never overstates.
    const factor = backward ? ROUNDING / 2 - 1 : 1;
    for (let record = 0; record < size; record++) {
      this.costs[ids[record] * this.count + column] = costs[record] * factor;
      if (record % BATCH === 0 && this.effort.add(BATCH)) yield 1;
    }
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
