import { resized } from '../grid/arrays.js';

const FIRST_BITS = 6;

/** A set of ids that keeps their order of arrival. Its time and memory follow its size, never the map's. */
export class IdList {
  ids: Int32Array = new Int32Array(1 << (FIRST_BITS - 1));
  size = 0;
  /** An open hash table of indexes plus one, at most half full. */
  private table = new Int32Array(1 << FIRST_BITS);
  private shift = 32 - FIRST_BITS;

  indexOf(id: number): number {
    return this.table[this.slotOf(id)] - 1;
  }

  has(id: number): boolean {
    return this.indexOf(id) >= 0;
  }

  /** Returns whether the id is new. */
  add(id: number): boolean {
    const slot = this.slotOf(id);
    if (this.table[slot] !== 0) return false;
    this.ids[this.size++] = id;
    this.table[slot] = this.size;
    if (this.size === this.ids.length) this.rebuild(33 - this.shift);
    return true;
  }

  clear(): void {
    const wasteful = this.table.length > 16 * this.size + 512;
    this.size = 0;
    if (wasteful) this.rebuild(FIRST_BITS);
    else this.table.fill(0);
  }

  /** A live view, which adding may outdate. */
  view(): Int32Array {
    return this.ids.subarray(0, this.size);
  }

  /** Runs of eight ids stay together, because neighbours are looked up together. */
  private slotOf(id: number): number {
    const { table, ids } = this;
    const mask = table.length - 1;
    let slot = ((Math.imul(id >> 3, 0x9e3779b1) >>> this.shift) + (id & 7)) & mask;
    while (table[slot] !== 0 && ids[table[slot] - 1] !== id) slot = (slot + 1) & mask;
    return slot;
  }

  private rebuild(bits: number): void {
    this.ids = resized(this.ids, 1 << (bits - 1));
    this.table = new Int32Array(1 << bits);
    this.shift = 32 - bits;
    for (let i = 0; i < this.size; i++) this.table[this.slotOf(this.ids[i])] = i + 1;
  }
}
