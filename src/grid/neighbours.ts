import { flag, refuse } from './checks.js';
import type { Direction } from './direction.js';
import { type Grid, type Lattice, latticeOf } from './lattice.js';
import { isWholePoint, type Point } from './point.js';
import type { Tile } from './tile.js';

const MAX_RING_RADIUS = 65_536;
const MAX_DISC_RADIUS = 1024;

export interface NeighbourOptions {
  /** Whether squares that touch only at a corner are one step apart. Default false. Hexes have no such pairs. */
  readonly diagonals?: boolean | undefined;
}

/** The next tile in a direction, or undefined if the grid lacks that direction. */
export function neighbour(grid: Grid, tile: Tile, direction: Direction): Point | undefined {
  const lattice = latticeOf(grid);
  if (!isWholePoint(tile) || !lattice.directions.includes(direction)) return undefined;
  return moved(lattice, tile, lattice.du[direction], lattice.dv[direction]);
}

/** The four, six or eight tiles round one, in the order of `Direction`. */
export function neighbours(grid: Grid, tile: Tile, options?: NeighbourOptions): Point[] {
  return ring(grid, tile, 1, options);
}

/** The direction from a tile to one that touches it, at an edge or a corner; else undefined. */
export function directionTo(grid: Grid, from: Tile, to: Tile): Direction | undefined {
  const lattice = latticeOf(grid);
  const [du, dv] = difference(lattice, from, to);
  return lattice.directions.find((direction) => lattice.du[direction] === du && lattice.dv[direction] === dv);
}

/** The fewest steps between two tiles on an open, flat grid. NaN if either is not a tile. */
export function distance(grid: Grid, from: Tile, to: Tile, options?: NeighbourOptions): number {
  const lattice = latticeOf(grid);
  const [du, dv] = difference(lattice, from, to);
  return hasDiagonals(options) && !lattice.hex ? Math.max(Math.abs(du), Math.abs(dv)) : lattice.distance(du, dv);
}

/** The tiles at exactly `radius` steps, clockwise. Empty unless the radius is a whole number from 0. */
export function ring(grid: Grid, centre: Tile, radius: number, options?: NeighbourOptions): Point[] {
  const lattice = latticeOf(grid);
  if (!isWholePoint(centre) || !isRadius(radius, MAX_RING_RADIUS)) return [];
  if (radius === 0) return [moved(lattice, centre, 0, 0)];
  const { du, dv } = lattice;
  const spokes = hasDiagonals(options) ? lattice.directions : lattice.sides;
  const tiles: Point[] = [];
  for (const [i, spoke] of spokes.entries()) {
    const next = spokes[(i + 1) % spokes.length];
    for (let along = 0; along < radius; along++) {
      const out = radius - along;
      tiles.push(moved(lattice, centre, out * du[spoke] + along * du[next], out * dv[spoke] + along * dv[next]));
    }
  }
  return tiles;
}

/** The tiles within `radius` steps: the centre, then each ring. */
export function disc(grid: Grid, centre: Tile, radius: number, options?: NeighbourOptions): Point[] {
  const length = isRadius(radius, MAX_DISC_RADIUS) ? radius + 1 : 0;
  return Array.from({ length }, (_, steps) => ring(grid, centre, steps, options)).flat();
}

/** A mover's `'never'` would otherwise count as true. */
function hasDiagonals(options: NeighbourOptions | undefined): boolean {
  return flag('diagonals', options?.diagonals ?? false);
}

function isRadius(radius: number, most: number): boolean {
  if (typeof radius === 'number' && radius > most) refuse('A radius', radius, `at most ${most}`);
  return Number.isInteger(radius) && radius >= 0;
}

function moved(lattice: Lattice, { x, y }: Tile, du: number, dv: number): Point {
  const u = lattice.toU(x, y) + du;
  const v = lattice.toV(x, y) + dv;
  return { x: lattice.toX(u, v), y: lattice.toY(u, v) };
}

function difference(lattice: Lattice, from: Tile, to: Tile): [du: number, dv: number] {
  if (!isWholePoint(from) || !isWholePoint(to)) return [Number.NaN, Number.NaN];
  return [lattice.toU(to.x, to.y) - lattice.toU(from.x, from.y), lattice.toV(to.x, to.y) - lattice.toV(from.x, from.y)];
}
