import { refuse } from './checks.js';
import { type Grid, type Lattice, latticeOf } from './lattice.js';
import { isInt32 } from './layout.js';
import { isWholePoint, type Point } from './point.js';
import type { Tile } from './tile.js';

/** A hex on two slanted axes, where a direction is the same step everywhere. It has no x or y, so it is never a `Tile`. */
export interface Axial {
  readonly q: number;
  readonly r: number;
}

/** Axial coordinates with their third axis: q + r + s = 0. */
export interface Cube extends Axial {
  readonly s: number;
}

/** Both coordinates are NaN for anything that is not a tile. */
export function toAxial(grid: Grid, tile: Tile): Axial {
  const lattice = hexLattice(grid);
  if (!isWholePoint(tile)) return { q: Number.NaN, r: Number.NaN };
  return { q: lattice.toU(tile.x, tile.y), r: lattice.toV(tile.x, tile.y) };
}

/** Both coordinates are NaN for anything that is not a hex. */
export function fromAxial(grid: Grid, hex: Axial): Point {
  const lattice = hexLattice(grid);
  if (!isInt32(hex?.q) || !isInt32(hex.r)) return { x: Number.NaN, y: Number.NaN };
  return { x: lattice.toX(hex.q, hex.r), y: lattice.toY(hex.q, hex.r) };
}

export function toCube(grid: Grid, tile: Tile): Cube {
  const { q, r } = toAxial(grid, tile);
  // Subtracting from 0 never gives -0.
  return { q, r, s: 0 - q - r };
}

export function fromCube(grid: Grid, hex: Cube): Point {
  return fromAxial(grid, hex);
}

function hexLattice(grid: Grid): Lattice {
  const lattice = latticeOf(grid);
  return lattice.hex ? lattice : refuse('The grid of axial coordinates', grid, 'a hex grid');
}
