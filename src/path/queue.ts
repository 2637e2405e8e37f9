import { resized, withRoom } from '../grid/arrays.js';
import { Heap } from './heap.js';

const enum Ring {
  Size = 256,
  Mask = 255,
}

/**
 * A priority queue for searches, whose priorities mostly lie a little above the last one taken. Those wait unsorted
 * in a ring of buckets, so the heap holds just the present bucket and the few that are far ahead.
 */
export class Queue {
  /** Items that need no ordering, since none in the queue is better. The newest go first. */
  private ready: Int32Array = new Int32Array(64);
  private readyCount = 0;
  /** The highest priority that is ready. */
  private level = 0.5;
  private readonly heap = new Heap();
  /** Where the present bucket ends, and its place in the ring. */
  private edge = 0.5;
  private turn = 0;
  private width = 0.5;
  private sorted = true;
  /** Each bucket is a list of entries, which ends at 0. So is `free`. */
  private readonly heads = new Int32Array(Ring.Size);
  private nexts: Int32Array = new Int32Array(64);
  private items: Int32Array = new Int32Array(64);
  private priorities: Float64Array = new Float64Array(64);
  private free = 0;
  private used = 1;
  private waiting = 0;

  /** Unless `sorted`, the items of one bucket come in any order. Steps shorter than `width` may then cause rework. */
  clear(width: number, sorted: boolean): void {
    if (this.waiting > 0) this.heads.fill(0);
    this.width = width;
    this.sorted = sorted;
    this.level = this.edge = -Infinity;
    this.heap.size = this.readyCount = this.waiting = this.free = 0;
    this.used = 1;
  }

  push(item: number, priority: number): void {
    const ahead = (priority - this.edge) / this.width;
    if (priority <= this.level) this.pushReady(item);
    else if (ahead > 0 && ahead < Ring.Mask) {
      const bucket = (this.turn + 1 + (ahead | 0)) & Ring.Mask;
      const entry = this.newEntry();
      this.items[entry] = item;
      if (this.sorted) this.priorities[entry] = priority;
      this.nexts[entry] = this.heads[bucket];
      this.heads[bucket] = entry;
    } else this.heap.push(priority, item);
  }

  /** The item with the lowest priority, or -1 when none is left. */
  pop(): number {
    const { heap } = this;
    while (this.readyCount === 0) {
      if (heap.size > 0 && heap.least <= this.edge) {
        if (this.sorted) this.level = heap.least;
        return heap.pop();
      }
      if (!this.openBucket()) return -1;
    }
    return this.ready[--this.readyCount];
  }

  private pushReady(item: number): void {
    if (this.readyCount === this.ready.length) this.ready = withRoom(this.ready, 2 * this.readyCount);
    this.ready[this.readyCount++] = item;
  }

  /** Moves on to the next bucket, and returns false if the queue is empty. */
  private openBucket(): boolean {
    const { heap, heads, nexts, items, priorities, sorted } = this;
    if (this.waiting > 0) this.edge += this.width;
    else if (heap.size > 0) this.edge = heap.least + this.width / 2;
    else return false;
    const bucket = ++this.turn & Ring.Mask;
    if (!sorted) this.level = this.edge;
    for (let entry = heads[bucket]; entry !== 0; this.waiting--) {
      const next = nexts[entry];
      if (sorted) heap.push(priorities[entry], items[entry]);
      else this.pushReady(items[entry]);
      nexts[entry] = this.free;
      this.free = entry;
      entry = next;
    }
    this.turn = bucket;
    heads[bucket] = 0;
    return true;
  }

  private newEntry(): number {
    const entry = this.free;
    this.waiting++;
    if (entry === 0) return this.used < this.nexts.length ? this.used++ : this.grow();
    this.free = this.nexts[entry];
    return entry;
  }

  private grow(): number {
    this.nexts = resized(this.nexts, 2 * this.used);
    this.items = resized(this.items, 2 * this.used);
    this.priorities = resized(this.priorities, 2 * this.used);
    return this.used++;
  }
}
