import type { Direction } from '../grid/direction.js';
import { type LineTile, line as lineTiles } from '../grid/line.js';
import type { PlacedTile, Tile } from '../grid/tile.js';
import type { World } from '../world/world.js';
import { Sides } from './line/ray.js';
import type { SightCause, SightLine } from './line/sight-line.js';
import { Parts } from './scenery/units.js';

/** The surface at which a sight line stops. */
export interface SightBlocker extends PlacedTile {
  cause: SightCause;
  /** For a wall: the side of this surface that it stands on. */
  side?: Direction;
}

/** A sight line, and why it is clear or blocked. */
export interface Trace {
  /** What `canSee` says. */
  visible: boolean;
  /** Every tile crossed or grazed, from end to end, past the blocker too. Empty if an end has no surface or is buried. */
  tiles: LineTile[];
  /** The first thing that blocks. If it takes a graze on each side, the second of the two. */
  blocker?: SightBlocker;
  /** The hindrance summed along the whole line. */
  hindrance: number;
  /** The version of the world that it was made from. */
  version: number;
}

export function noTrace(world: World): Trace {
  return { visible: false, tiles: [], hindrance: 0, version: world.version };
}

/** Follows a line, already aimed from `a` to `b`, to its very end. */
export function traceLine(world: World, line: SightLine, a: Tile, b: Tile): Trace {
  const { lattice } = world.layout;
  const tiles = lineTiles(world.grid, a, b);
  const u = lattice.toU(a.x, a.y);
  const v = lattice.toV(a.x, a.y);
  for (const { x, y } of tiles) line.meet(lattice.toU(x, y) - u, lattice.toV(x, y) - v);
  const hindrance = hazeOf(line) / Parts.Whole;
  const trace: Trace = { visible: !line.blocked, tiles, hindrance, version: world.version };
  if (line.blocked) {
    trace.blocker = { ...world.tileOf(line.culprit), cause: line.cause };
    if (line.cause === 'wall') trace.blocker.side = line.wallSide;
  }
  return trace;
}

/** Where the two sides differ, the one that decides: the worse if either blocks, else the better that gets through. */
function hazeOf({ leftHaze, rightHaze, stopped, blockingSides }: SightLine): number {
  if (blockingSides !== Sides.Both) return Math.max(leftHaze, rightHaze);
  if (stopped === Sides.Left) return rightHaze;
  return stopped === Sides.Right ? leftHaze : Math.min(leftHaze, rightHaze);
}
