import { wholeNumber } from './checks.js';
import { type Grid, type Lattice, latticeOf } from './lattice.js';

/** The longest side of a world, in tiles. */
export const MAX_SIDE = 32_000;
/** The most columns in a world: 8192 × 8192. */
const MAX_COLUMNS = 2 ** 26;
const MAX_ORIGIN = 2 ** 28;

const enum Adjacent {
  /** One past the last direction, so no mask of directions has its bit. */
  No = 8,
}

/** Empty cells after each line, and empty lines around the map, so that a neighbour's cell needs no bounds check. */
const MARGIN = 2;

/**
 * Numbers a world's columns as **cells**, so that on every grid a step in one direction adds the same offset.
 * Shifted lines (rows, or columns on `q` grids) start half a cell earlier each, which wastes no memory:
 *
 * ```text
 *  0   1   2   .   .          east adds 1
 *    5   6   7   .            south-east adds 5
 *  9  10  11   .   .          south-west adds 4
 * ```
 */
export class Layout {
  readonly lattice: Lattice;
  readonly width: number;
  readonly height: number;
  /** The lowest x and y. */
  readonly left: number;
  readonly top: number;
  /** How many cells there are, margins included. */
  readonly cells: number;
  /** What one step in u or in v adds to a cell. */
  readonly uStride: number;
  readonly vStride: number;
  /** What a step in each direction adds to a cell. */
  readonly offsets: Int32Array;
  /** Directions by the parity of the line, then dy + 2 and dx + 2 in three bits each. */
  private readonly directions: Uint8Array;
  private readonly byColumn: boolean;
  private readonly stride: number;
  private readonly first: number;
  /** All ones where lines are shifted, else 0. */
  private readonly shifted: number;
  private readonly parity: number;
  private readonly linesPerHalfCell: number;

  constructor(grid: Grid, width: number, height: number, left: number, top: number) {
    const lattice = latticeOf(grid);
    this.lattice = lattice;
    this.width = wholeNumber('width', width, 1, MAX_SIDE);
    this.height = wholeNumber('height', height, 1, MAX_SIDE);
    this.left = wholeNumber('origin.x', left, -MAX_ORIGIN, MAX_ORIGIN);
    this.top = wholeNumber('origin.y', top, -MAX_ORIGIN, MAX_ORIGIN);
    if (width * height > MAX_COLUMNS) {
      throw new RangeError(`A ${width}×${height} world is too large: the limit is ${MAX_COLUMNS} columns (8192×8192).`);
    }
    const { byColumn, staggered } = lattice;
    const stride = (byColumn ? this.height : this.width) + MARGIN;
    this.byColumn = byColumn;
    this.stride = stride;
    this.first = MARGIN * stride + MARGIN;
    this.cells = ((byColumn ? this.width : this.height) + 2 * MARGIN) * stride + 2 * MARGIN;
    this.shifted = grid === 'square' ? 0 : -1;
    this.parity = ((byColumn ? left : top) + lattice.even) & 1;
    this.linesPerHalfCell = 1 / (2 * stride + this.shifted);
    this.uStride = byColumn || staggered ? stride : 1;
    if (staggered) this.vStride = byColumn ? 1 - stride : stride - 1;
    else this.vStride = byColumn ? 1 : stride;
    this.offsets = Int32Array.from(lattice.du, (du, d) => du * this.uStride + lattice.dv[d] * this.vStride);
    this.directions = directionTable(lattice);
  }

  /** The cell of a column, or -1 for anything that is not a pair of whole numbers on the map. */
  cellAt(x: number, y: number): number {
    // `isInt32`, written out: on the hottest path, even an inlined call costs a check.
    if (typeof x !== 'number' || typeof y !== 'number' || (x | 0) !== x || (y | 0) !== y) return -1;
    const across = (x - this.left) | 0;
    const down = (y - this.top) | 0;
    if ((across | down) < 0 || across >= this.width || down >= this.height) return -1;
    if (this.shifted === 0) return (this.first + Math.imul(down, this.stride) + across) | 0;
    return (this.byColumn ? this.lineStart(across) + down : this.lineStart(down) + across) | 0;
  }

  /** The direction from a tile on the map to anything at all, or `Adjacent.No`. */
  directionOf(x: number, y: number, toX: number, toY: number): number {
    if (typeof toX !== 'number' || typeof toY !== 'number' || (toX | 0) !== toX || (toY | 0) !== toY)
      return Adjacent.No;
    const across = (toX - x + 2) | 0;
    const down = (toY - y + 2) | 0;
    if ((across | down) >>> 0 > 7) return Adjacent.No;
    const odd = this.shifted === 0 ? 0 : (this.byColumn ? x : y) & 1;
    return this.directions[(odd << 6) | (down << 3) | across];
  }

  xOf(cell: number): number {
    const line = this.lineOf(cell);
    return this.left + (this.byColumn ? line : cell - this.lineStart(line));
  }

  yOf(cell: number): number {
    const line = this.lineOf(cell);
    return this.top + (this.byColumn ? cell - this.lineStart(line) : line);
  }

  uOf(cell: number): number {
    return this.shifted === 0 ? this.xOf(cell) : this.lattice.toU(this.xOf(cell), this.yOf(cell));
  }

  vOf(cell: number): number {
    return this.shifted === 0 ? this.yOf(cell) : this.lattice.toV(this.xOf(cell), this.yOf(cell));
  }

  private lineStart(line: number): number {
    return (this.first + Math.imul(line, this.stride) - (((line + this.parity) >> 1) & this.shifted)) | 0;
  }

  /** Multiplying beats dividing; the extra half keeps rounding away from a line's first cell. */
  private lineOf(cell: number): number {
    return ((2 * (cell - this.first) + 1.5) * this.linesPerHalfCell) | 0;
  }
}

function directionTable(lattice: Lattice): Uint8Array {
  const table = new Uint8Array(128).fill(Adjacent.No);
  for (const odd of [0, 1]) {
    for (const direction of lattice.directions) {
      const u = lattice.toU(odd, odd) + lattice.du[direction];
      const v = lattice.toV(odd, odd) + lattice.dv[direction];
      table[(odd << 6) | ((lattice.toY(u, v) - odd + 2) << 3) | (lattice.toX(u, v) - odd + 2)] = direction;
    }
  }
  return table;
}

/** Safe on any value that arrives from the network. */
export function isInt32(value: unknown): value is number {
  return typeof value === 'number' && (value | 0) === value;
}
