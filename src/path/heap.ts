import { resized } from '../grid/arrays.js';

/** A binary min-heap of integers by key. An item may be pushed again with a lower key; callers skip the stale one. */
export class Heap {
  size = 0;
  private keys: Float64Array = new Float64Array(64);
  private items: Int32Array = new Int32Array(64);

  /** The lowest key. The heap must not be empty. */
  get least(): number {
    return this.keys[0];
  }

  push(key: number, item: number): void {
    if (this.size === this.keys.length) this.grow();
    const { keys, items } = this;
    let hole = this.size++;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if (keys[parent] <= key) break;
      keys[hole] = keys[parent];
      items[hole] = items[parent];
      hole = parent;
    }
    keys[hole] = key;
    items[hole] = item;
  }

  /** Removes the item with the lowest key. The heap must not be empty. */
  pop(): number {
    const { keys, items } = this;
    const top = items[0];
    const size = --this.size;
    const key = keys[size];
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      // Adding the comparison avoids a branch that cannot be predicted. The old last slot still holds a key.
      child += +(keys[child + 1] < keys[child]);
      if (keys[child] >= key) break;
      keys[hole] = keys[child];
      items[hole] = items[child];
      hole = child;
    }
    keys[hole] = key;
    items[hole] = items[size];
    return top;
  }

  private grow(): void {
    this.keys = resized(this.keys, 2 * this.size);
    this.items = resized(this.items, 2 * this.size);
  }
}
