import type { Lattice } from '../grid/lattice.js';
import type { Layout } from '../grid/layout.js';
import type { PlacedTile } from '../grid/tile.js';

/** A map as rows: a **row** is a line of equal v, and a tile's **spot** in it is its u. Both count from 0. */
export class Frame {
  readonly layout: Layout;
  readonly lattice: Lattice;
  readonly rows: number;
  readonly spots: number;
  private readonly firstU: number;
  private readonly firstV: number;
  /** Whether rows begin and end at different spots, as on hex and staggered maps. */
  readonly slanted: boolean;
  /** The first and the last spot of each row. */
  readonly ends: Int32Array;

  constructor(layout: Layout) {
    const { lattice, left, top, width, height } = layout;
    // The border is ragged, so an extreme may lie one tile in from a corner.
    const xs = [0, 1, width - 2, width - 1].filter((x) => x >= 0 && x < width).map((x) => left + x);
    const ys = [0, 1, height - 2, height - 1].filter((y) => y >= 0 && y < height).map((y) => top + y);
    const us = xs.flatMap((x) => ys.map((y) => lattice.toU(x, y)));
    const vs = xs.flatMap((x) => ys.map((y) => lattice.toV(x, y)));
    this.layout = layout;
    this.lattice = lattice;
    this.firstU = Math.min(...us) | 0;
    this.firstV = Math.min(...vs) | 0;
    this.spots = (Math.max(...us) - this.firstU + 1) | 0;
    this.rows = (Math.max(...vs) - this.firstV + 1) | 0;
    this.slanted = lattice.grid !== 'square';
    this.ends = new Int32Array(2 * this.rows);
    this.findEnds();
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

  /** Whether the map is sure to hold every tile within so many rings of one. */
  surrounds(x: number, y: number, rings: number): boolean {
    const { left, top, width, height } = this.layout;
    // On a staggered grid a ring spans two rows or columns.
    const reach = this.lattice.staggered === true ? 2 * rings : rings;
    return x - reach >= left && x + reach < left + width && y - reach >= top && y + reach < top + height;
  }

  /** How many tiles of a row lie to the east (1) or west (-1) of a spot. */
  reach(spot: number, row: number, side: number): number {
    return side > 0 ? this.ends[2 * row + 1] - spot : spot - this.ends[2 * row];
  }

  /** Along a row x and y never fall, and its ends lie near those of the row before. */
  private findEnds(): void {
    const { left, top, width, height } = this.layout;
    for (let row = 0, first = 0, last = 0; row < this.rows; row++) {
      if (this.slanted || row === 0) {
        while (this.xAt(first, row) >= left && this.yAt(first, row) >= top) first--;
        while (this.xAt(first, row) < left || this.yAt(first, row) < top) first++;
        while (this.xAt(last, row) < left + width && this.yAt(last, row) < top + height) last++;
        while (this.xAt(last, row) >= left + width || this.yAt(last, row) >= top + height) last--;
      }
      this.ends[2 * row] = first;
      this.ends[2 * row + 1] = last;
    }
  }
}
