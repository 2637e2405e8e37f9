import { Heap } from './heap.js';

const enum Ring {
  Size = 32,
  Mask = 31,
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
  private sorted = true;

  /** Unless `sorted`, the items of one bucket come in any order. Steps shorter than `width` may then cause rework. */
  clear(width: number, sorted: boolean): void {
    if (this.waiting > 0) for (const bucket of this.ring) bucket.size = 0;
    this.width = width;
    this.perWidth = 1 / width;
    this.sorted = sorted;
    this.level = this.edge = -Infinity;
    this.heap.size = this.ready.size = this.waiting = 0;
  }

  push(item: number, priority: number): void {
    const ahead = (priority - this.edge) * this.perWidth;
    if (priority <= this.level) this.ready.items[this.ready.size++] = item;
    else if (ahead > 0 && ahead < Ring.Mask) {
      const bucket = this.ring[(this.turn + 1 + (ahead | 0)) & Ring.Mask];
      if (this.sorted) bucket.priorities[bucket.size] = priority;
      bucket.items[bucket.size++] = item;
      this.waiting++;
    } else this.heap.push(priority, item);
  }

  /** The item with the lowest priority, or -1 when none is left. */
  pop(): number {
    const { heap } = this;
    while (this.ready.size === 0) {
      if (heap.size > 0 && heap.least <= this.edge) {
        if (this.sorted) this.level = heap.least;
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
    if (this.sorted) {
      for (; bucket.size > 0; bucket.size--)
        heap.push(bucket.priorities[bucket.size - 1], bucket.items[bucket.size - 1]);
    } else {
      this.level = this.edge;
      ring[this.turn] = this.ready;
      this.ready = bucket;
    }
    return true;
  }
}
