import { withRoom } from '../grid/arrays.js';

const PAGE_BITS = 5;
const PAGE_SIZE = 1 << PAGE_BITS;

/**
 * A list of surface ids for each column that needs one. Most columns do not, so their handles are kept in pages
 * that exist only where used. A list is a block of `pool`: its length, then room for a power of two of ids.
 */
export class Stacks {
  pool = new Int32Array(PAGE_SIZE);
  /** Where each page of handles starts in the pool. Page 0 is all zeros, and stands for every unused page. */
  private readonly pages: Int32Array;
  private used = PAGE_SIZE;
  /** The first free block for each power of two; a free block starts with the next. */
  private readonly freeBlocks = new Int32Array(32);

  constructor(cells: number) {
    this.pages = new Int32Array((cells >> PAGE_BITS) + 1);
  }

  /** Where a column's list is: `pool[at]` is its length and the ids follow. Without a list, the length reads 0. */
  at(cell: number): number {
    return this.pool[this.pages[cell >> PAGE_BITS] + (cell & (PAGE_SIZE - 1))];
  }

  insert(cell: number, position: number, id: number): void {
    const length = this.pool[this.at(cell)];
    const at = this.resize(cell, length + 1);
    if (position < length) this.pool.copyWithin(at + position + 2, at + position + 1, at + length + 1);
    this.pool[at + position + 1] = id;
  }

  remove(cell: number, position: number): void {
    const at = this.at(cell);
    const length = this.pool[at];
    this.pool.copyWithin(at + position + 1, at + position + 2, at + length + 1);
    this.resize(cell, length - 1);
  }

  /** Gives a column's list a length, and returns where it is. The caller fills in any new places. */
  resize(cell: number, length: number): number {
    const old = this.at(cell);
    const oldLength = this.pool[old];
    let at = old;
    if (sizeClass(length) !== sizeClass(oldLength)) {
      at = length === 0 ? 0 : this.takeBlock(sizeClass(length));
      if (this.pages[cell >> PAGE_BITS] === 0) this.pages[cell >> PAGE_BITS] = this.extend(PAGE_SIZE);
      const { pool } = this;
      pool[this.pages[cell >> PAGE_BITS] + (cell & (PAGE_SIZE - 1))] = at;
      for (let i = Math.min(length, oldLength); i > 0; i--) pool[at + i] = pool[old + i];
      if (old !== 0) {
        pool[old] = this.freeBlocks[sizeClass(oldLength)];
        this.freeBlocks[sizeClass(oldLength)] = old;
      }
    }
    this.pool[at] = length;
    return at;
  }

  private takeBlock(power: number): number {
    const at = this.freeBlocks[power];
    if (at === 0) return this.extend(1 + (1 << power));
    this.freeBlocks[power] = this.pool[at];
    return at;
  }

  private extend(size: number): number {
    this.used += size;
    this.pool = withRoom(this.pool, this.used);
    return this.used - size;
  }
}

/** The power of two that holds `length` ids: at least 1, and 0 for no list. */
function sizeClass(length: number): number {
  return length <= 1 ? length : 32 - Math.clz32(length - 1);
}
