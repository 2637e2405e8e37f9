import { type Grid, latticeOf } from '../grid/lattice.js';
import type { PlacedTile } from '../grid/tile.js';
import type { World } from '../world/world.js';

/** The kinds of file that can be read. */
export type MapFormat = 'text' | 'moving-ai' | 'tiled' | 'ldtk' | 'godot' | 'matrix' | 'height-map' | 'baked';

/** How a map's editor draws its squares. Hex grids say `'orthogonal'`, and staggered ones `'isometric'`. */
export type MapView = 'orthogonal' | 'isometric';

/** A named place: a Tiled object, an LDtk entity, a Godot node or a text map's `marker` line. */
export interface Marker extends PlacedTile {
  /** Not always unique. An object without a name takes that of its class. */
  name: string;
  /** Its class or type in the editor, where it has one. */
  type?: string;
  /** Its custom properties, where it has any. */
  properties?: Record<string, unknown>;
}

/** What every reader returns. All of its text comes from the file, so escape it before you show it. */
export interface LoadedMap {
  world: World;
  markers: Marker[];
  /** What was ambiguous or left out, each with the option that settles it. */
  warnings: string[];
  /** The conventions that were recognised, one sentence each. */
  inferred: string[];
  format: MapFormat;
  view: MapView;
}

/** The result for a format that holds nothing but a world. */
export function bareMap(world: World, format: MapFormat): LoadedMap {
  return { world, markers: [], warnings: [], inferred: [], format, view: usualView(world.grid) };
}

export function usualView(grid: Grid): MapView {
  return latticeOf(grid).staggered ? 'isometric' : 'orthogonal';
}
