import { knownKeys, oneOf, refuse } from './checks.js';
import { greatestCommonDivisor } from './divisor.js';
import { type Grid, type Lattice, latticeOf } from './lattice.js';
import { isInt32 } from './layout.js';
import { Segment } from './line-segment.js';
import type { Tile } from './tile.js';

/** A tile on a line. */
export interface LineTile {
  x: number;
  y: number;
  /** Set where the line only touches a corner or runs along an edge: the tile's side for the traveller, north up. */
  graze?: 'left' | 'right';
}

/**
 * - `'exact'`: every tile that the true segment crosses or grazes; the same tiles both ways.
 * - `'thin'`: one tile per step, diagonal steps included; the same tiles both ways.
 * - `'triangles'`: Bresenham's line over the triangles of hexes. An approximation, for hex grids only.
 */
export type LineMethod = 'exact' | 'thin' | 'triangles';

export interface LineOptions {
  /** Default `'exact'`. */
  readonly method?: LineMethod | undefined;
}

/** The longest line, in steps. It spans any world. */
export const MAX_LINE_LENGTH = 100_000;

/**
 * Makes a plain `{ x, y }`. As literals, tiles would share their hidden class with every such point in the program, and
 * one fraction among those makes V8 box both numbers of each.
 */
const PlainTile = /* @__PURE__ */ Object.assign(
  function (this: LineTile, x: number, y: number): void {
    this.x = x;
    this.y = y;
  },
  { prototype: Object.prototype },
) as unknown as new (
  x: number,
  y: number,
) => LineTile;

/**
 * The tiles from `a` to `b` in order, both included. The list is empty if a coordinate is not a 32-bit whole number, or
 * if the ends are more than `MAX_LINE_LENGTH` steps apart.
 */
export function line(grid: Grid, a: Tile, b: Tile, options?: LineOptions): LineTile[] {
  const lattice = latticeOf(grid);
  const draw = options === undefined ? exactLine : drawerFor(lattice, options);
  if (!isInt32(a?.x) || !isInt32(a.y) || !isInt32(b?.x) || !isInt32(b.y)) return [];
  // The caller's numbers may be boxed doubles. `| 0` keeps that from spreading to all that is worked out from them.
  const u = lattice.toU(a.x | 0, a.y | 0);
  const v = lattice.toV(a.x | 0, a.y | 0);
  const segment = new Segment(lattice);
  segment.aim(lattice.toU(b.x | 0, b.y | 0) - u, lattice.toV(b.x | 0, b.y | 0) - v);
  if (segment.rings === 0) return [{ x: a.x, y: a.y }];
  return segment.rings > MAX_LINE_LENGTH ? [] : draw(lattice, segment, u, v);
}

function drawerFor(lattice: Lattice, options: LineOptions): typeof exactLine {
  knownKeys("a line's options", options, ['method']);
  const method = oneOf('method', options.method ?? 'exact', ['exact', 'thin', 'triangles']);
  if (method !== 'triangles') return method === 'thin' ? thinLine : exactLine;
  return lattice.hex ? triangleLine : refuse(`method on a ${lattice.grid} grid`, method, '"exact" or "thin"');
}

/** @internal */
export function exactLine(lattice: Lattice, segment: Segment, u: number, v: number): LineTile[] {
  const { rings, slide, ringU, ringV, placeU, placeV } = segment;
  const reach = segment.reach | 0;
  const grazing = reach === segment.reach ? reach : reach + 1;
  const rightward = segment.rightOf(placeU, placeV);
  // On every grid, x and y move by whole halves with each step in u and v, and are then rounded down.
  const x = lattice.toX(u, v);
  const y = lattice.toY(u, v);
  const ringX = lattice.toX(u + 2 * ringU, v + 2 * ringV) - x;
  const ringY = lattice.toY(u + 2 * ringU, v + 2 * ringV) - y;
  const placeX = lattice.toX(u + 2 * placeU, v + 2 * placeV) - x;
  const placeY = lattice.toY(u + 2 * placeU, v + 2 * placeV) - y;
  // A start that is itself shifted rounds its neighbours up.
  const shifted = ((lattice.byColumn === true ? x : y) + lattice.even) & 1;
  // Most of the time goes on memory, so the list is made at its final length. Every multiple of `repeats` within reach
  // is the offset of that many tiles.
  const repeats = greatestCommonDivisor(rings, slide);
  const length = repeats * (2 * ((reach / repeats) | 0) + 1) + 1;
  const tiles = new Array<LineTile>(length);
  for (let count = 0, offset = 0, halfX = shifted, halfY = shifted; count < length; count++) {
    const tileX = x + (halfX >> 1);
    const tileY = y + (halfY >> 1);
    if (offset !== grazing && ((offset + grazing) | 0) !== 0) tiles[count] = new PlainTile(tileX, tileY);
    else tiles[count] = { x: tileX, y: tileY, graze: (offset ^ rightward) < 0 ? 'left' : 'right' };
    // One place on while the line touches this ring. Else out to the next, and back to the first place touched there.
    // Masks stand in for branches, which could not be foreseen.
    const outward = (reach - rings - offset) >> 31;
    const onward = ~outward | ((offset + reach - slide) >> 31);
    const back = outward & ((slide + rings - reach - 1 - offset) >> 31);
    offset = (offset - (slide & outward) + (rings & onward) - (rings & back)) | 0;
    halfX = (halfX + (ringX & outward) + (placeX & onward) - (placeX & back)) | 0;
    halfY = (halfY + (ringY & outward) + (placeY & onward) - (placeY & back)) | 0;
  }
  return tiles;
}

function thinLine(lattice: Lattice, segment: Segment, startU: number, startV: number): LineTile[] {
  const { rings, slide, ringU, ringV, placeU, placeV } = segment;
  // A tie goes to the same tile from either end.
  const half = (placeV || placeU) > 0 ? rings : rings - 1;
  const tiles: LineTile[] = [];
  for (let ring = 0; ring <= rings; ring++) {
    const place = Math.floor((2 * ring * slide + half) / (2 * rings));
    tiles.push(tileAt(lattice, startU + ring * ringU + place * placeU, startV + ring * ringV + place * placeV));
  }
  return tiles;
}

/**
 * A flat-top hex (q, r) is two rows of three triangles: columns 3q to 3q + 2, rows 2r + q and the next.
 * Pointy-top hexes are the same with their axes swapped.
 *
 * ```text
 *   ____
 *  /\  /\
 * /__\/__\
 * \  /\  /
 *  \/__\/
 * ```
 */
function triangleLine(lattice: Lattice, segment: Segment, startU: number, startV: number): LineTile[] {
  const { byColumn } = lattice;
  const dq = byColumn ? segment.du : segment.dv;
  const fall = 2 * (byColumn ? segment.dv : segment.du) + dq;
  if (dq === 0 || fall === 0) return exactLine(lattice, segment, startU, startV);
  // Each end is the middle triangle of the row that faces the other end.
  const firstRow = fall > 0 ? 1 : 0;
  const rows = fall - Math.sign(fall);
  const steps = Math.max(3 * Math.abs(dq), Math.abs(rows));
  const tiles: LineTile[] = [];
  for (let step = 0; step <= steps; step++) {
    const q = Math.floor((1 + roundOutward((3 * dq * step) / steps)) / 3);
    const r = (firstRow + roundOutward((rows * step) / steps) - q) >> 1;
    const tile = tileAt(lattice, startU + (byColumn ? q : r), startV + (byColumn ? r : q));
    const last = tiles.at(-1);
    if (last?.x !== tile.x || last.y !== tile.y) tiles.push(tile);
  }
  return tiles;
}

function roundOutward(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value));
}

function tileAt(lattice: Lattice, u: number, v: number): LineTile {
  return new PlainTile(lattice.toX(u, v) | 0, lattice.toY(u, v) | 0);
}
