import type { Meanings } from './meaning.js';
import { intersection, type Patch, type Point, type Rectangle, union } from './patches.js';

const SLOT_BITS = 13;

/** Remembers what painting a code over a meaning gave, so that most cells cost one look-up. */
export class Brush {
  /** Triples: code, meaning below, result. */
  readonly recent = new Int32Array(3 << SLOT_BITS);
  private readonly meanings: Meanings;
  private readonly known = new Map<number, number>();
  private meaningOf: (code: number) => number = () => 0;

  constructor(meanings: Meanings) {
    this.meanings = meanings;
  }

  /** Starts on a layer whose codes have these meanings. */
  dip(meaningOf: (code: number) => number): void {
    if (this.known.size > 0) this.recent.fill(0);
    this.known.clear();
    this.meaningOf = meaningOf;
  }

  learn(slot: number, code: number, below: number): void {
    let above = this.known.get(code);
    if (above === undefined) {
      above = this.meaningOf(code);
      this.known.set(code, above);
    }
    this.recent[slot] = code;
    this.recent[slot + 1] = below;
    this.recent[slot + 2] = this.meanings.pile(below, above);
  }
}

/** The meaning of every cell at one height, as indexes into `Meanings`. */
export class Plane {
  readonly z: number;
  readonly bounds: Rectangle;
  /** Row by row over `bounds`. */
  readonly cells: Uint16Array;
  /** Everything outside this is unpainted. */
  painted: Rectangle | undefined;

  constructor(z: number, bounds: Rectangle) {
    this.z = z;
    this.bounds = bounds;
    this.cells = new Uint16Array(bounds.width * bounds.height);
  }

  indexOf(x: number, y: number): number {
    return (y - this.bounds.y) * this.bounds.width + x - this.bounds.x;
  }

  paint(patch: Patch, brush: Brush): void {
    const { x, y: top, width, height } = this.open(patch);
    for (let y = top; y < top + height; y++) {
      const from = (y - patch.y) * patch.width + x - patch.x;
      paintRow(patch.codes, from, this.cells, this.indexOf(x, y), width, brush);
    }
  }

  /** Changes each cell of a rectangle. */
  change(area: Rectangle, changed: (meaning: number) => number): void {
    const { cells } = this;
    const { x, y: top, width, height } = this.open(area);
    for (let y = top; y < top + height; y++) {
      for (let at = this.indexOf(x, y), end = at + width; at < end; at++) cells[at] = changed(cells[at]);
    }
  }

  changeCell({ x, y }: Point, changed: (meaning: number) => number): void {
    this.change({ x, y, width: 1, height: 1 }, changed);
  }

  /** Visits each row's painted part, as a range of `cells`. */
  eachRow(visit: (start: number, end: number, x: number, y: number) => void): void {
    if (!this.painted) return;
    const { x, y: top, width, height } = this.painted;
    for (let y = top; y < top + height; y++) visit(this.indexOf(x, y), this.indexOf(x, y) + width, x, y);
  }

  /** The part of an area that is on the map, which then counts as painted. */
  private open(area: Rectangle): Rectangle {
    const part = intersection(area, this.bounds);
    if (part.width > 0 && part.height > 0) this.painted = union(this.painted, part);
    return part;
  }
}

function paintRow(codes: Int32Array, from: number, cells: Uint16Array, to: number, width: number, brush: Brush): void {
  const { recent } = brush;
  for (let i = 0; i < width; i++) {
    const code = codes[from + i];
    if (code === 0) continue;
    const below = cells[to + i];
    const slot = 3 * (Math.imul(code + (below << 14), 0x9e3779b1) >>> (32 - SLOT_BITS));
    if (recent[slot] !== code || recent[slot + 1] !== below) brush.learn(slot, code, below);
    cells[to + i] = recent[slot + 2];
  }
}
