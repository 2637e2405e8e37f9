import type { Lattice } from '../grid/lattice.js';
import type { Layout } from '../grid/layout.js';
import type { PlacedTile } from '../grid/tile.js';

/** Spare tiles around the map, for light that leaves its ragged border and comes back. */
const PADDING = 2;
const BAND_ROWS = 32;

/**
 * A map as rows of bits: a **row** is a line of equal v, and a tile's **spot** in it is its u. Both count from 0, and
 * 32 spots make a word.
 */
export class Frame {
  readonly layout: Layout;
  readonly lattice: Lattice;
  readonly rows: number;
  readonly words: number;
  /** For each band of 32 rows, the spots between which the map lies. Hex and staggered maps lie aslant. */
  readonly firstSpots: number[] = [];
  readonly lastSpots: number[] = [];
  private readonly firstU: number;
  private readonly firstV: number;

  constructor(layout: Layout) {
    const { lattice } = layout;
    const left = layout.left - PADDING;
    const top = layout.top - PADDING;
    const right = layout.left + layout.width - 1 + PADDING;
    const bottom = layout.top + layout.height - 1 + PADDING;
    const us = [left, right].flatMap((x) => [lattice.toU(x, top), lattice.toU(x, bottom)]);
    const vs = [left, right].flatMap((x) => [lattice.toV(x, top), lattice.toV(x, bottom)]);
    this.layout = layout;
    this.lattice = lattice;
    this.firstU = Math.min(...us) | 0;
    this.firstV = Math.min(...vs) | 0;
    this.rows = (Math.max(...vs) - this.firstV + 1) | 0;
    const spots = Math.max(...us) - this.firstU + 1;
    this.words = (spots + 31) >> 5;
    // Along a row x and y never fall, and from row to row each keeps to one direction.
    for (let row = 0; row < this.rows; row += BAND_ROWS) {
      const ends = [row, row + BAND_ROWS - 1];
      const begun = (spot: number): boolean =>
        ends.some((end) => this.xAt(spot, end) >= left) && ends.some((end) => this.yAt(spot, end) >= top);
      const over = (spot: number): boolean =>
        ends.every((end) => this.xAt(spot, end) > right) || ends.every((end) => this.yAt(spot, end) > bottom);
      this.firstSpots.push(firstWhere(begun, spots));
      this.lastSpots.push(firstWhere(over, spots) - 1);
    }
  }

  spotAt(x: number, y: number): number {
    return this.lattice.toU(x, y) - this.firstU;
  }

  rowAt(x: number, y: number): number {
    return this.lattice.toV(x, y) - this.firstV;
  }

  xAt(spot: number, row: number): number {
    return this.lattice.toX(spot + this.firstU, row + this.firstV);
  }

  yAt(spot: number, row: number): number {
    return this.lattice.toY(spot + this.firstU, row + this.firstV);
  }

  /** -1 off the map. */
  cellAt(spot: number, row: number): number {
    return this.layout.cellAt(this.xAt(spot, row), this.yAt(spot, row));
  }

  tileAt(spot: number, row: number, z: number): PlacedTile {
    return { x: this.xAt(spot, row), y: this.yAt(spot, row), z };
  }
}

/** The first number below `limit` that passes a test which, once passed, stays passed; else `limit`. */
function firstWhere(passes: (value: number) => boolean, limit: number): number {
  let low = 0;
  let high = limit;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
