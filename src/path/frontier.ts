import { resized } from '../grid/arrays.js';

/** How a search came to a surface, when not by a step in one of the eight directions. */
export const enum Via {
  Link = 8,
  Start = 9,
  /** The bits that hold a direction or one of the above. */
  Way = 15,
  /** Set once the record has left the queue. */
  Done = 16,
}

/** A cost must fall below this share of the old one to count as cheaper, so that rounding causes no rework. */
export const CHEAPER = 1 - 1e-13;

/** Leaves room for one more search of the largest world within a small integer. */
const MAX_BASE = 2 ** 29;

/** What a search has seen, as one **record** for each surface in order of arrival. */
export class Frontier {
  size = 0;
  ids: Int32Array = new Int32Array(64);
  costs: Float64Array = new Float64Array(64);
  /** The record that each was reached from, or -1. */
  parents: Int32Array = new Int32Array(64);
  vias: Uint8Array = new Uint8Array(64);
  /** By id: its record plus `base`. Raising the base clears them all at once. */
  private slots = new Int32Array(0);
  private base = 1;

  clear(ids: number): void {
    this.base += this.size;
    this.size = 0;
    if (this.slots.length >= ids && this.base <= MAX_BASE) return;
    this.slots = new Int32Array(ids);
    this.base = 1;
  }

  /** A surface's record; negative if it has none. */
  recordOf(id: number): number {
    return (this.slots[id] - this.base) | 0;
  }

  /** Notes a way to a surface. Returns its record if this is the cheapest way yet, else -1. */
  improve(id: number, cost: number, parent: number, via: number): number {
    let record = this.recordOf(id);
    if (record < 0) {
      if (this.size === this.ids.length) this.grow();
      record = this.size++;
      this.slots[id] = record + this.base;
      this.ids[record] = id;
    } else if (!(cost < this.costs[record] * CHEAPER)) return -1;
    this.costs[record] = cost;
    this.parents[record] = parent;
    this.vias[record] = via;
    return record;
  }

  private grow(): void {
    const length = Math.min(this.slots.length, this.size + (this.size >> 1));
    this.ids = resized(this.ids, length);
    this.costs = resized(this.costs, length);
    this.parents = resized(this.parents, length);
    this.vias = resized(this.vias, length);
  }
}
