import type { Lattice } from '../../grid/lattice.js';
import type { Layout } from '../../grid/layout.js';

/** The whole numbers from `first` to `last`. */
export interface Span {
  first: number;
  last: number;
}

/**
 * A map as rows: a **row** is a line of equal v, and a tile's **spot** in it is its u. Both count from 0. On hex and
 * staggered maps the rows are slanted, and begin and end at different spots:
 *
 * ```text
 *   spot   0 1 2 3 4
 *   row 0  . o o o o
 *   row 1  . o o o o
 *   row 2  o o o o .
 * ```
 */
export class Frame {
  readonly layout: Layout;
  readonly lattice: Lattice;
  readonly slanted: boolean;
  readonly rows: number;
  readonly spots: number;
  /** The first and the last spot of each row. */
  readonly ends: Int32Array;
  private readonly firstU: number;
  private readonly firstV: number;
  /** On every grid, x and y move by whole halves with each spot and row, and are then rounded down. */
  private readonly firstX: number;
  private readonly xPerSpot: number;
  private readonly xPerRow: number;
  private readonly firstY: number;
  private readonly yPerSpot: number;
  private readonly yPerRow: number;

  constructor(layout: Layout) {
    const { lattice, left, top, width, height } = layout;
    // The border is ragged, so an extreme may lie one tile in from a corner.
    const xs = [0, 1, width - 2, width - 1].filter((x) => x >= 0 && x < width).map((x) => left + x);
    const ys = [0, 1, height - 2, height - 1].filter((y) => y >= 0 && y < height).map((y) => top + y);
    const us = xs.flatMap((x) => ys.map((y) => lattice.toU(x, y)));
    const vs = xs.flatMap((x) => ys.map((y) => lattice.toV(x, y)));
    const u = Math.min(...us) | 0;
    const v = Math.min(...vs) | 0;
    const x = lattice.toX(u, v);
    const y = lattice.toY(u, v);
    const shifted = ((lattice.byColumn ? x : y) + lattice.even) & 1;
    this.layout = layout;
    this.lattice = lattice;
    this.slanted = lattice.grid !== 'square';
    this.spots = (Math.max(...us) - u + 1) | 0;
    this.rows = (Math.max(...vs) - v + 1) | 0;
    this.firstU = u;
    this.firstV = v;
    this.firstX = 2 * (x - left) + shifted;
    this.xPerSpot = lattice.toX(u + 2, v) - x;
    this.xPerRow = lattice.toX(u, v + 2) - x;
    this.firstY = 2 * (y - top) + shifted;
    this.yPerSpot = lattice.toY(u + 2, v) - y;
    this.yPerRow = lattice.toY(u, v + 2) - y;
    this.ends = this.findEnds();
  }

  spotAt(x: number, y: number): number {
    return this.lattice.toU(x, y) - this.firstU;
  }

  rowAt(x: number, y: number): number {
    return this.lattice.toV(x, y) - this.firstV;
  }

  /** How far a tile's x lies from the map's lowest. */
  acrossAt(spot: number, row: number): number {
    return this.halfX(spot, row) >> 1;
  }

  /** How far a tile's y lies from the map's lowest. */
  downAt(spot: number, row: number): number {
    return this.halfY(spot, row) >> 1;
  }

  holds(spot: number, row: number): boolean {
    return row >= 0 && row < this.rows && spot >= this.ends[2 * row] && spot <= this.ends[2 * row + 1];
  }

  /** How many rings around a tile the map is sure to hold. */
  ringsAround(x: number, y: number): number {
    const { left, top, width, height } = this.layout;
    const nearest = Math.min(x - left, left + width - 1 - x, y - top, top + height - 1 - y);
    // On a staggered grid a ring spans two rows or columns.
    return nearest >> (this.lattice.staggered === true ? 1 : 0);
  }

  /** How many tiles of a row lie to the east (1) or west (-1) of a spot. */
  reach(spot: number, row: number, side: number): number {
    return side > 0 ? this.ends[2 * row + 1] - spot : spot - this.ends[2 * row];
  }

  /** Keeps of `steps` those numbers of steps (du, dv) that lead from a place to a tile on the map. */
  clip(steps: Span, spot: number, row: number, du: number, dv: number): void {
    const { width, height } = this.layout;
    keepWithin(steps, this.halfX(spot, row), this.halfX(du, dv) - this.firstX, 2 * width - 1);
    keepWithin(steps, this.halfY(spot, row), this.halfY(du, dv) - this.firstY, 2 * height - 1);
  }

  private halfX(spot: number, row: number): number {
    return (this.firstX + Math.imul(spot, this.xPerSpot) + Math.imul(row, this.xPerRow)) | 0;
  }

  private halfY(spot: number, row: number): number {
    return (this.firstY + Math.imul(spot, this.yPerSpot) + Math.imul(row, this.yPerRow)) | 0;
  }

  private findEnds(): Int32Array {
    const ends = new Int32Array(2 * this.rows);
    for (let row = 0; row < this.rows; row++) {
      const spots = { first: 0, last: this.spots - 1 };
      if (this.slanted) this.clip(spots, 0, row, 1, 0);
      ends[2 * row] = spots.first;
      ends[2 * row + 1] = spots.last;
    }
    return ends;
  }
}

/** Keeps those steps for which `start + steps * pace` is from 0 to `most`. */
function keepWithin(steps: Span, start: number, pace: number, most: number): void {
  if (pace < 0) keepWithin(steps, most - start, 0 - pace, most);
  else if (pace > 0) {
    steps.first = Math.max(steps.first, Math.ceil((0 - start) / pace) | 0);
    steps.last = Math.min(steps.last, Math.floor((most - start) / pace) | 0);
  } else if (start < 0 || start > most) steps.last = steps.first - 1;
}
