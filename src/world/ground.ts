import { numberOrNaN, type Point } from '../grid/point.js';
import type { Tile } from '../grid/tile.js';
import { centreQuarters } from './shape.js';
import { Form, type SurfaceStore } from './store.js';
import type { World } from './world.js';

/**
 * The height of a surface in layers, for standing a sprite on it; undefined where there is none. `within` moves from
 * the tile's centre, east and south, by up to half a tile.
 */
export function groundHeight(world: World, tile: Tile, within: Readonly<Point> = { x: 0, y: 0 }): number | undefined {
  const id = world.idAt(tile);
  const east = clamped(within?.x);
  const south = clamped(within?.y);
  if (id < 0 || Number.isNaN(east + south)) return undefined;
  return heightWithin(world.store.form[id] & Form.Shape, world.store.layer[id], east, south);
}

/**
 * The height at a point of a surface's four triangles.
 *
 * ```text
 * NW ───── NE
 *  │ ╲   ╱ │    From the centre the ground runs straight to the middle of the nearest edge,
 *  │   ╳   │    and tilts across that way as the edge does.
 * SW ───── SE
 * ```
 */
export function heightWithin(shape: number, z: number, east: number, south: number): number {
  const sideways = Math.abs(east) >= Math.abs(south);
  const [out, along] = sideways ? [east, south] : [south, east];
  const first = cornerHeight(shape, z, sideways ? east : -1, sideways ? -1 : south);
  const second = cornerHeight(shape, z, sideways ? east : 1, sideways ? 1 : south);
  const centre = centreQuarters(shape, z) / 4;
  return centre + Math.abs(out) * (first + second - 2 * centre) + along * (second - first);
}

/** Where a surface's body ends below: a deck has none, a column's lowest solid reaches `base`, any other is one layer. */
export function undersideOf(store: SurfaceStore, cell: number, level: number, base: number): number {
  const id = store.atLevel(cell, level);
  const z = store.layer[id];
  if (store.form[id] & Form.Thin) return z;
  for (let below = level - 1; below >= 0; below--) {
    if (!(store.form[store.atLevel(cell, below)] & Form.Thin)) return z - 1;
  }
  return Math.min(base, z - 1);
}

/** The corner that lies east or west, and south or north, by the signs given. */
function cornerHeight(shape: number, z: number, east: number, south: number): number {
  return z - 1 + ((shape >> ((east > 0 ? 0 : 1) + (south > 0 ? 0 : 2))) & 1);
}

function clamped(offset: number): number {
  return Math.max(-0.5, Math.min(0.5, numberOrNaN(offset)));
}
