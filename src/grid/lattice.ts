import { oneOf } from './checks.js';
import type { Direction } from './direction.js';

/** Every kind of grid. */
export const GRIDS = [
  'square',
  'hex-odd-q',
  'hex-even-q',
  'hex-odd-r',
  'hex-even-r',
  'staggered-odd-q',
  'staggered-even-q',
  'staggered-odd-r',
  'staggered-even-r',
] as const;

/**
 * How tiles are numbered. `'square'` covers orthogonal and diamond isometric maps. In the others, the odd or even
 * columns (`q`) sit half a tile toward +y, or the odd or even rows (`r`) half a tile toward +x.
 */
export type Grid = (typeof GRIDS)[number];

/**
 * A grid's geometry in lattice coordinates (u, v), where a direction is the same step everywhere: (x, y) on
 * squares, axial (q, r) on hexes, and the diamond's axes on staggered grids.
 */
export class Lattice {
  readonly grid: Grid;
  readonly hex: boolean;
  readonly staggered: boolean;
  /** Whether columns are shifted (flat-top hexes), and not rows. */
  readonly byColumn: boolean;
  /** 1 when the even rows or columns are the shifted ones, else 0. */
  readonly even: number;
  /** The step in u and in v for each direction; 0 for a direction that the grid lacks. */
  readonly du: readonly number[];
  readonly dv: readonly number[];
  /** The directions that cross an edge, clockwise: four on squares, six on hexes. */
  readonly sides: readonly Direction[];
  /** Every direction that has a neighbour, clockwise: eight on squares, six on hexes. */
  readonly directions: readonly Direction[];

  constructor(grid: Grid) {
    this.grid = grid;
    this.hex = grid.startsWith('hex');
    this.staggered = grid.startsWith('staggered');
    this.byColumn = grid.endsWith('q');
    this.even = grid.includes('even') ? 1 : 0;
    if (!this.hex) {
      this.du = [0, 1, 1, 1, 0, -1, -1, -1];
      this.dv = [-1, -1, 0, 1, 1, 1, 0, -1];
      this.sides = [0, 2, 4, 6];
    } else if (this.byColumn) {
      this.du = [0, 1, 0, 1, 0, -1, 0, -1];
      this.dv = [-1, -1, 0, 0, 1, 1, 0, 0];
      this.sides = [0, 1, 3, 4, 5, 7];
    } else {
      this.du = [0, 1, 1, 0, 0, -1, -1, 0];
      this.dv = [0, -1, 0, 1, 0, 1, 0, -1];
      this.sides = [1, 2, 3, 5, 6, 7];
    }
    this.directions = this.hex ? this.sides : [0, 1, 2, 3, 4, 5, 6, 7];
  }

  toU(x: number, y: number): number {
    if (this.hex) return this.byColumn ? x : x - this.drift(y);
    if (!this.staggered) return x;
    return x + y - this.drift(this.byColumn ? x : y);
  }

  toV(x: number, y: number): number {
    if (this.byColumn) return y - this.drift(x);
    return this.staggered ? this.drift(y) - x : y;
  }

  toX(u: number, v: number): number {
    if (this.hex) return this.byColumn ? u : u + this.drift(v);
    if (!this.staggered) return u;
    return this.byColumn ? u - v : this.drift(u + v) - v;
  }

  toY(u: number, v: number): number {
    if (this.byColumn) return v + this.drift(this.staggered ? u - v : u);
    return this.staggered ? u + v : v;
  }

  /** The fewest steps across edges that cover (du, dv). */
  distance(du: number, dv: number): number {
    const sum = Math.abs(du) + Math.abs(dv);
    return this.hex ? (sum + Math.abs(du + dv)) / 2 : sum;
  }

  /** How many whole tiles the half-tile shifts add up to at this row or column. A shift is right for negatives. */
  private drift(line: number): number {
    return (line + this.even) >> 1;
  }
}

const lattices = /* @__PURE__ */ new Map(/* @__PURE__ */ GRIDS.map((grid) => [grid, new Lattice(grid)]));

/** Throws if `grid` is not a grid's name. */
export function latticeOf(grid: Grid): Lattice {
  return lattices.get(grid) ?? latticeOf(oneOf('grid', grid, GRIDS));
}
