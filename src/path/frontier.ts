import { resized, withRoom } from '../grid/arrays.js';
import { Heap } from './heap.js';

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

/**
 * What a search has seen, as one **record** for each surface in order of arrival, and which record comes next.
 * Clearing it takes no time, because a slot counts only if its record points back at it.
 */
export class Frontier {
  size = 0;
  ids: Int32Array = new Int32Array(64);
  costs: Float64Array = new Float64Array(64);
  /** The record that each was reached from, or -1. */
  parents: Int32Array = new Int32Array(64);
  vias: Uint8Array = new Uint8Array(64);
  private slots = new Int32Array(0);
  private readonly heap = new Heap();
  /** Records that are no worse than the last to leave the heap. They need no ordering, and the newest go first. */
  private ready: Int32Array = new Int32Array(64);
  private readyCount = 0;
  private level = 0.5;

  clear(ids: number): void {
    if (this.slots.length < ids) this.slots = new Int32Array(ids);
    this.size = 0;
    this.clearQueue();
  }

  clearQueue(): void {
    this.heap.size = 0;
    this.readyCount = 0;
    this.level = -Infinity;
  }

  /** A surface's record, or -1. */
  recordOf(id: number): number {
    const record = this.slots[id];
    return record < this.size && this.ids[record] === id ? record : -1;
  }

  /** Notes a way to a surface. Returns its record if this is the cheapest way yet, else -1. */
  improve(id: number, cost: number, parent: number, via: number): number {
    let record = this.recordOf(id);
    if (record < 0) {
      if (this.size === this.ids.length) this.grow();
      record = this.size++;
      this.slots[id] = record;
      this.ids[record] = id;
    } else if (!(cost < this.costs[record] * CHEAPER)) return -1;
    this.costs[record] = cost;
    this.parents[record] = parent;
    this.vias[record] = via;
    return record;
  }

  enqueue(record: number, priority: number): void {
    if (priority > this.level) {
      this.heap.push(priority, record);
      return;
    }
    if (this.readyCount === this.ready.length) this.ready = withRoom(this.ready, 2 * this.readyCount);
    this.ready[this.readyCount++] = record;
  }

  /** Takes the record with the lowest priority, or -1 when none is left. */
  dequeue(): number {
    const { heap, vias } = this;
    for (;;) {
      let record: number;
      if (this.readyCount > 0) record = this.ready[--this.readyCount];
      else if (heap.size === 0) return -1;
      else {
        this.level = heap.least;
        record = heap.pop();
      }
      if (vias[record] & Via.Done) continue;
      vias[record] |= Via.Done;
      return record;
    }
  }

  private grow(): void {
    const length = Math.min(this.slots.length, this.size + (this.size >> 1));
    this.ids = resized(this.ids, length);
    this.costs = resized(this.costs, length);
    this.parents = resized(this.parents, length);
    this.vias = resized(this.vias, length);
  }
}
