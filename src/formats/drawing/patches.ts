import type { Rectangle } from '../geometry.js';
import type { Budget } from '../limits.js';

/** A rectangle of tile codes, row by row. 0 is unpainted. */
export interface Patch extends Rectangle {
  readonly codes: Int32Array;
}

const SIDE_BITS = 4;
const SIDE = 1 << SIDE_BITS;

/** Gathers cells that come one by one into small patches, so that far-flung cells cost little. */
export class PatchSet {
  readonly patches: Patch[] = [];
  /** For each square of the map, its patches from the bottom up. */
  private readonly piles = new Map<number, Patch[]>();
  private readonly budget: Budget;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** Paints a cell, over any that was painted there before. Coordinates are within ±2^28. */
  add(x: number, y: number, code: number): void {
    const key = (y >> SIDE_BITS) * 2 ** 26 + (x >> SIDE_BITS);
    let pile = this.piles.get(key);
    if (!pile) {
      pile = [];
      this.piles.set(key, pile);
    }
    const at = (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
    let level = pile.length;
    while (level > 0 && pile[level - 1].codes[at] === 0) level--;
    if (level === pile.length) {
      this.budget.spend(SIDE * SIDE);
      pile.push({ x: x & -SIDE, y: y & -SIDE, width: SIDE, height: SIDE, codes: new Int32Array(SIDE * SIDE) });
      this.patches.push(pile[level]);
    }
    pile[level].codes[at] = code;
  }
}

/** The smallest rectangle round a patch's painted cells. */
export function paintedBounds({ x, y, width, height, codes }: Patch): Rectangle | undefined {
  let left = width;
  let right = -1;
  let top = -1;
  let bottom = -1;
  for (let row = 0, start = 0; row < height; row++, start += width) {
    let first = 0;
    while (first < width && codes[start + first] === 0) first++;
    if (first === width) continue;
    let last = width - 1;
    while (last > right && codes[start + last] === 0) last--;
    left = Math.min(left, first);
    right = last;
    if (top < 0) top = row;
    bottom = row;
  }
  return top < 0 ? undefined : { x: x + left, y: y + top, width: right - left + 1, height: bottom - top + 1 };
}

/** How many cells are painted, and with which codes. */
export function census(patches: readonly Patch[]): { painted: number; codes: number[] } {
  const seen = new Set<number>();
  // Remembers recent codes, since asking the set about every cell is slow.
  const recent = new Int32Array(1024);
  let painted = 0;
  for (const { codes } of patches) {
    for (let i = 0; i < codes.length; i++) {
      const code = codes[i];
      if (code === 0) continue;
      painted++;
      const slot = (code ^ (code >>> 22)) & 1023;
      if (recent[slot] === code) continue;
      recent[slot] = code;
      seen.add(code);
    }
  }
  return { painted, codes: [...seen] };
}
