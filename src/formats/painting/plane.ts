import type { Point } from '../../grid/point.js';
import type { Patch } from '../drawing/patches.js';
import { contains, intersection, type Rectangle, union } from '../geometry.js';
import type { Brush } from './brush.js';

/** The meaning of every cell at one height, as indexes into `Meanings`. */
export class Plane {
  readonly z: number;
  readonly bounds: Rectangle;
  /** Row by row over `bounds`. */
  readonly cells: Uint16Array;
  /** Everything outside this is unpainted. */
  painted: Rectangle | undefined;

  constructor(z: number, bounds: Rectangle) {
    this.z = z | 0;
    this.bounds = bounds;
    this.cells = new Uint16Array(bounds.width * bounds.height);
  }

  indexOf(x: number, y: number): number {
    return ((y - this.bounds.y) * this.bounds.width + x - this.bounds.x) | 0;
  }

  isPainted(cell: Point): boolean {
    return contains(this.bounds, cell) && this.cells[this.indexOf(cell.x, cell.y)] !== 0;
  }

  paint(patch: Patch, brush: Brush): void {
    const { x, y: top, width, height } = this.open(patch);
    for (let y = top; y < top + height; y++) {
      const from = (y - patch.y) * patch.width + x - patch.x;
      const to = this.indexOf(x, y);
      brush.paintRow(patch.codes.subarray(from, from + width), this.cells.subarray(to, to + width));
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
