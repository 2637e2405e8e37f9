import { Heap } from './heap.js';

const enum Ring {
  Size = 32,
  Mask = 31,
}

export const enum Order {
  Exact,
  /** The items of one bucket come in any order. Those that a shorter step than its width adds to it follow, in order. */
  ByBucket,
  /** The items are 0, 1, 2 and so on, with priorities that never fall, so counting them is enough. */
  Arrival,
}

/** Unsorted items. The lists never shrink, so only the first `size` count. */
class Bucket {
  readonly items: number[] = [0];
  readonly priorities: number[] = [0.5];
  size = 0;
}

/**
 * A priority queue for searches, whose priorities mostly lie a little above the last one taken. Those wait unsorted
 * in a ring of buckets, so the heap holds just the present bucket and the few that are far ahead.
 */
export class Queue {
  order = Order.Exact;
  /** Items that need no ordering, since none in the queue is better. The newest go first. */
  private ready = new Bucket();
  /** The highest priority that is ready. */
  private level = 0.5;
  private readonly heap = new Heap();
  private readonly ring = Array.from({ length: Ring.Size }, () => new Bucket());
  /** How many items the ring holds. */
  private waiting = 0;
  /** Where the present bucket ends, and its place in the ring. */
  private edge = 0.5;
  private turn = 0;
  private width = 0.5;
  private perWidth = 0.5;
  /** In order of arrival: how many items came, and how many were taken. */
  private arrived = 0;
  private taken = 0;

  clear(width: number, order: Order): void {
    if (this.waiting > 0) for (const bucket of this.ring) bucket.size = 0;
    this.width = width;
    this.perWidth = 1 / width;
    this.order = order;
    this.level = this.edge = -Infinity;
    this.heap.size = this.ready.size = this.waiting = this.arrived = this.taken = 0;
  }

  push(item: number, priority: number): void {
    if (this.order === Order.Arrival) {
      this.arrived++;
      return;
    }
    const ahead = (priority - this.edge) * this.perWidth;
    if (priority <= this.level) this.ready.items[this.ready.size++] = item;
    else if (ahead > 0 && ahead < Ring.Mask) {
      const bucket = this.ring[(this.turn + 1 + (ahead | 0)) & Ring.Mask];
      if (this.order === Order.Exact) bucket.priorities[bucket.size] = priority;
      bucket.items[bucket.size++] = item;
      this.waiting++;
    } else this.heap.push(priority, item);
  }

  /** The item with the lowest priority, or -1 when none is left. */
  pop(): number {
    if (this.order === Order.Arrival) return this.taken < this.arrived ? this.taken++ : -1;
    const { heap } = this;
    while (this.ready.size === 0) {
      if (heap.size > 0 && heap.least <= this.edge) {
        if (this.order === Order.Exact) this.level = heap.least;
        return heap.pop();
      }
      if (!this.openBucket()) return -1;
    }
    return this.ready.items[--this.ready.size];
  }

  /** Moves on to the next bucket, and returns false if the queue is empty. */
  private openBucket(): boolean {
    const { heap, ring } = this;
    if (this.waiting > 0) this.edge += this.width;
    else if (heap.size > 0) this.edge = heap.least + this.width / 2;
    else return false;
    this.turn = (this.turn + 1) & Ring.Mask;
    const bucket = ring[this.turn];
    this.waiting -= bucket.size;
    if (this.order === Order.Exact) {
      for (; bucket.size > 0; bucket.size--)
        heap.push(bucket.priorities[bucket.size - 1], bucket.items[bucket.size - 1]);
    } else {
      ring[this.turn] = this.ready;
      this.ready = bucket;
    }
    return true;
  }
}
