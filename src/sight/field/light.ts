import { setBits } from './bits.js';
import type { Cone } from './cone.js';
import type { Frame } from './frame.js';
import { Range } from './range.js';

/** A field of view in the making: who looks, and a bit for each tile around them. Heights are in parts. */
export class Light {
  /** The viewer's surface, and where it is. */
  id = 0;
  cell = 0;
  spot = 0;
  row = 0;
  layer = 0;
  /** The map is sure to hold every tile within this many rings. */
  inland = 0;
  /** The height of the viewer's eye, and how far above its centre a surface is looked at. */
  eye = 0;
  toEye = 0;
  cone: Cone | undefined = undefined;
  readonly range: Range;
  readonly frame: Frame;
  /** Whether what is seen may lie on any layer, and not only on the viewer's. */
  uneven = false;
  /** Whether all that is seen lies under a ceiling, so that `seen` holds no column's highest surface. */
  roofed = false;
  /** The columns whose highest surface is seen. */
  seen = new Int32Array(0);
  /** Only if uneven: the layer for each bit of `seen`, and the keys of the other surfaces seen. */
  layers = new Int16Array(0);
  lower: number[] = [];
  /** The words of each row, and the spot of the first bit in it. */
  stride = 0;
  firstSpot = 0;
  /** The first and last dv whose rows light has reached. */
  north = 0;
  south = -1;
  /** How many rows there are room for, north and south of the viewer's. */
  rowsAbove = 0;
  rowsBelow = 0;
  /** The viewer's own bit. */
  origin = 0;

  constructor(frame: Frame) {
    this.frame = frame;
    this.range = new Range(frame.lattice.hex);
  }

  /** Makes room for the whole range, without touching any of it. */
  begin(uneven: boolean): void {
    const { frame, spot, row } = this;
    const radius = this.range.rows;
    const firstSpot = Math.max(spot - radius, 0);
    const stride = ((Math.min(spot + radius, frame.spots - 1) - firstSpot) >> 5) + 1;
    const above = Math.min(radius, row);
    const below = Math.min(radius, frame.rows - 1 - row);
    const words = (above + 1 + below) * stride;
    this.clear();
    if (words > this.seen.length) this.seen = new Int32Array(2 * words);
    if (uneven === true && 32 * words > this.layers.length) this.layers = new Int16Array(40 * words);
    this.range.tabulate(Math.max(above, below));
    this.uneven = uneven;
    this.firstSpot = firstSpot;
    this.stride = stride;
    this.origin = 32 * stride * above + spot - firstSpot;
    this.rowsAbove = above;
    this.rowsBelow = below;
    this.south = 0;
  }

  /** Leaves nothing in view. */
  clear(): void {
    const { seen } = this;
    for (let word = this.firstWord(this.north), end = this.firstWord(this.south + 1); word < end; word++)
      seen[word] = 0;
    if (this.uneven === true) this.lower = [];
    this.uneven = false;
    this.roofed = false;
    this.north = 0;
    this.south = -1;
  }

  /** Takes in the rows up to `dv`, or as many of them as there is room for. */
  extend(dv: number): void {
    if (dv > this.south) this.south = Math.min(dv, this.rowsBelow);
    else if (dv < this.north) this.north = Math.max(dv, 0 - this.rowsAbove);
  }

  /** Shows the tiles of a row from du `first` to `last`. */
  show(first: number, last: number, dv: number): void {
    setBits(this.seen, this.bitAt(first, dv), last - first);
  }

  /** Shows a surface on any layer, which is the `highest` of its column or not. */
  showSurface(du: number, dv: number, z: number, highest: boolean): void {
    if (highest) {
      this.show(du, du, dv);
      this.layers[this.bitAt(du, dv)] = z;
    } else this.lower.push(keyOf(this.spot + du, this.row + dv, z));
  }

  bitAt(du: number, dv: number): number {
    return (this.origin + (Math.imul(dv, this.stride) << 5) + du) | 0;
  }

  cellAt(du: number, dv: number): number {
    const { uStride, vStride } = this.frame.layout;
    return (this.cell + Math.imul(du, uStride) + Math.imul(dv, vStride)) | 0;
  }

  firstWord(dv: number): number {
    return (this.rowsAbove + dv) * this.stride;
  }

  /** Whether a tile is in a row that light has reached, and in range. */
  holds(du: number, dv: number): boolean {
    return dv >= this.north && dv <= this.south && this.range.holds(du, dv);
  }
}

/** A number for a surface that sorts by row, then spot, then layer. Each fits 16 bits. */
export function keyOf(spot: number, row: number, z: number): number {
  return (row * 0x10000 + spot) * 0x10000 + z + 0x8000;
}

export function placeOfKey(key: number): { spot: number; row: number; z: number } {
  const column = Math.floor(key / 0x10000);
  return { spot: column & 0xffff, row: column >>> 16, z: (key & 0xffff) - 0x8000 };
}
