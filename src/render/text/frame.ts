import type { Lattice } from '../../grid/lattice.js';
import type { Point } from '../../grid/point.js';
import { type Box, grown, overlap, sizeOf } from '../box.js';
import type { Scene } from '../scene.js';

/** Tiles shown round the overlays when the whole map does not fit. */
const SURROUNDINGS = 4;
/** Tiles between numbers on the top ruler. */
const RULER_STEP = 5;

/**
 * Fits a scene to a terminal. A tile takes two characters. Shifted rows are indented by one; shifted columns drop
 * by one line, of the two that their tiles take. On a map too large for that, a square of tiles stands as one.
 */
export class Frame {
  readonly box: Box;
  /** How many tiles across each pair of characters stands for. */
  readonly scale: number;
  /** The characters that the numbers on the left take. */
  readonly gutter: number;
  readonly linesPerTile: number;
  private readonly lattice: Lattice;
  private readonly shifted: boolean;

  constructor({ box, focus, world }: Scene, columns: number, rows: number) {
    const { lattice } = world.layout;
    this.lattice = lattice;
    this.gutter = Math.max(String(box.top).length, String(box.bottom).length) + 1;
    const room = { x: Math.max(1, (columns - this.gutter - 1) >> 1), y: rows };
    const fits = (wanted: Box): boolean =>
      sizeOf(wanted).x <= room.x && sizeOf(wanted).y * (lattice.byColumn ? 2 : 1) <= room.y;
    this.box = focus && !fits(box) ? overlap(box, grown(focus, SURROUNDINGS)) : box;
    const size = sizeOf(this.box);
    this.scale = Math.ceil(Math.max(size.x / room.x, size.y / room.y));
    this.shifted = world.grid !== 'square' && fits(this.box);
    this.linesPerTile = this.shifted && lattice.byColumn ? 2 : 1;
  }

  /** The first of the characters that stand for a tile. */
  placeOf({ x, y }: Readonly<Point>): Point {
    const { box, scale, lattice } = this;
    const shift = this.shifted ? ((lattice.byColumn ? x : y) + lattice.even) & 1 : 0;
    return {
      x: 2 * Math.floor((x - box.left) / scale) + (lattice.byColumn ? 0 : shift),
      y: this.linesPerTile * Math.floor((y - box.top) / scale) + (lattice.byColumn ? shift : 0),
    };
  }

  /** Puts x along the top and y down the left. */
  withRulers(lines: string[]): string[] {
    const { box, scale, gutter, linesPerTile } = this;
    let ruler = '';
    for (let x = box.left; x <= box.right; x += scale) {
      const at = gutter + (2 * (x - box.left)) / scale;
      const due = (scale === 1 ? x : (x - box.left) / scale) % RULER_STEP === 0 || sizeOf(box).x < RULER_STEP;
      if (due && ruler.length < at) ruler = ruler.padEnd(at) + x;
    }
    const numbered = lines.map((line, i) => {
      const y = box.top + (i / linesPerTile) * scale;
      return `${Number.isInteger(y) && y <= box.bottom ? y : ''} `.padStart(gutter) + line;
    });
    return [ruler, ...numbered].map((line) => line.trimEnd());
  }
}
