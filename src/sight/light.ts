import { withRoom } from '../grid/arrays.js';
import { lowestBit, setBits } from './bits.js';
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
  /** Whether all of the range lies on the map. */
  inland = false;
  /** The height of the viewer's eye, and how far above its centre a surface is looked at. */
  eye = 0;
  toEye = 0;
  readonly range: Range;
  readonly frame: Frame;
  /** Whether tiles are judged by height. If not, all that is seen lies on the viewer's layer. */
  uneven = false;
  /** Whether all that is seen lies under a ceiling, so that `seen` holds no column's highest surface. */
  roofed = false;
  /** The columns whose highest surface is seen. Until height has been judged, those whose centre is lit. */
  seen = new Int32Array(0);
  /** Only where height is judged: the columns with any lit part, the layers of `seen`, and the other surfaces seen. */
  touched = new Int32Array(0);
  layers = new Int16Array(0);
  lower: number[] = [];
  /** The words of each row, and the spot of the first bit in it. */
  stride = 0;
  firstSpot = 0;
  /** The first and last dv whose rows light has reached. */
  north = 0;
  south = -1;
  /** The viewer's own bit. */
  private origin = 0;
  private rowsAbove = 0;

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
    if (uneven === true && words > this.touched.length) this.touched = new Int32Array(2 * words);
    this.range.tabulate(Math.max(above, below));
    this.uneven = uneven;
    this.firstSpot = firstSpot;
    this.stride = stride;
    this.origin = 32 * stride * above + spot - firstSpot;
    this.rowsAbove = above;
    this.south = 0;
  }

  /** Leaves nothing in view. */
  clear(): void {
    const { seen } = this;
    const first = this.firstWord(this.north);
    const end = this.firstWord(this.south + 1);
    for (let word = first; word < end; word++) seen[word] = 0;
    if (this.uneven === true) {
      this.touched.fill(0, first, end);
      this.lower = [];
    }
    this.uneven = false;
    this.roofed = false;
    this.north = 0;
    this.south = -1;
  }

  /** Makes room in `layers` for the rows that light has reached, which it counts from. */
  reserveLayers(): void {
    this.layers = withRoom(this.layers, 32 * this.stride * (this.south - this.north + 1));
  }

  /** How many tiles to the west and to the east of the viewer's u light has touched. */
  touchedWidth(): { west: number; east: number } {
    const { touched, stride } = this;
    const viewer = this.spot - this.firstSpot;
    let west = 0;
    let east = 0;
    for (let column = 0; column < stride; column++) {
      let bits = 0;
      for (let dv = this.north; dv <= this.south; dv++) bits |= touched[this.firstWord(dv) + column];
      if (bits === 0) continue;
      west = Math.max(west, viewer - 32 * column - lowestBit(bits));
      east = Math.max(east, 32 * column + 31 - Math.clz32(bits) - viewer);
    }
    return { west: west | 0, east: east | 0 };
  }

  /** Takes in the rows up to `dv`. */
  extend(dv: number): void {
    if (dv > this.south) this.south = dv;
    else if (dv < this.north) this.north = dv;
  }

  /** Lights tiles of the viewer's own row. */
  mark(first: number, last: number): void {
    setBits(this.seen, this.origin + first, last - first);
    if (this.uneven === true) setBits(this.touched, this.origin + first, last - first);
  }

  /** Notes a lit part of a tile. */
  touch(du: number, dv: number, pillar: boolean): void {
    this.extend(dv);
    if (this.uneven === true) setBits(this.touched, this.bitAt(du, dv), 0);
    else if (pillar === true) setBits(this.seen, this.bitAt(du, dv), 0);
  }

  bitAt(du: number, dv: number): number {
    return (this.origin + (Math.imul(dv, this.stride) << 5) + du) | 0;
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
