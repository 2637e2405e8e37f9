import { knownKeys, oneOf, refuse } from './checks.js';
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
 * The tiles from `a` to `b` in order, both included. The list is empty if a coordinate is not a 32-bit whole number, or
 * if the ends are more than `MAX_LINE_LENGTH` steps apart.
 */
export function line(grid: Grid, a: Tile, b: Tile, options?: LineOptions): LineTile[] {
  const lattice = latticeOf(grid);
  const draw = options === undefined ? exactLine : drawerFor(lattice, options);
  if (!isInt32(a?.x) || !isInt32(a.y) || !isInt32(b?.x) || !isInt32(b.y)) return [];
  const u = lattice.toU(a.x, a.y);
  const v = lattice.toV(a.x, a.y);
  const segment = new Segment(lattice);
  segment.aim(lattice.toU(b.x, b.y) - u, lattice.toV(b.x, b.y) - v);
  if (segment.rings === 0) return [{ x: a.x, y: a.y }];
  return segment.rings > MAX_LINE_LENGTH ? [] : draw(lattice, segment, u, v);
}

function drawerFor(lattice: Lattice, options: LineOptions): typeof exactLine {
  knownKeys("a line's options", options, ['method']);
  const method = oneOf('method', options.method ?? 'exact', ['exact', 'thin', 'triangles']);
  if (method !== 'triangles') return method === 'thin' ? thinLine : exactLine;
  return lattice.hex ? triangleLine : refuse(`method on a ${lattice.grid} grid`, method, '"exact" or "thin"');
}

function exactLine(lattice: Lattice, segment: Segment, startU: number, startV: number): LineTile[] {
  const { du, dv, rings, slide, reach, ringU, ringV, placeU, placeV } = segment;
  const tiles: LineTile[] = [];
  for (let u = 0, v = 0, offset = 0; ; ) {
    const x = lattice.toX(startU + u, startV + v);
    const y = lattice.toY(startU + u, startV + v);
    if (Math.abs(offset) < reach) tiles.push({ x, y });
    else if (Math.abs(offset) === reach) tiles.push({ x, y, graze: segment.rightOf(u, v) > 0 ? 'right' : 'left' });
    if (u === du && v === dv) return tiles;
    // On along this ring while the line touches it, then back to the first place that it touches in the next.
    let places = 1;
    if (offset + rings > reach) {
      offset -= slide;
      u += ringU;
      v += ringV;
      if (offset >= -reach) places = offset - rings >= -reach ? -1 : 0;
    }
    offset += Math.imul(places, rings);
    u += Math.imul(places, placeU);
    v += Math.imul(places, placeV);
  }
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
  return { x: lattice.toX(u, v) | 0, y: lattice.toY(u, v) | 0 };
}
