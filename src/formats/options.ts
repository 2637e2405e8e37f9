import type { Grid } from '../grid/lattice.js';
import type { Terrain } from '../world/terrain.js';
import type { ShapeName } from './names.js';

/** What a tile means. Whatever it states overrides the file. */
export interface TileRule extends Terrain {
  /** The name of its terrain. */
  readonly terrain?: string | undefined;
  readonly shape?: ShapeName | undefined;
  /** How many layers it lies above the editor layer that it is painted on. */
  readonly z?: number | undefined;
  /** Treat it as not painted. */
  readonly ignore?: boolean | undefined;
}

/** What every tile of an editor layer means. Here `z` is the height of the whole layer. */
export interface LayerRule extends TileRule {
  /** Cells to add to the coordinates of its tiles. */
  readonly move?: { readonly x: number; readonly y: number } | undefined;
}

/** How a map draws height. */
export interface HeightOptions {
  /** An editor layer that is drawn this many pixels higher lies one layer higher. */
  readonly pixelsPerLayer?: number | undefined;
  /** How many cells from its true place a tile is painted for each layer of height, such as (-1, -1). */
  readonly shift?: { readonly x: number; readonly y: number } | undefined;
  /** How much of a height property makes one layer, where it is in pixels. Default 1. */
  readonly unit?: number | undefined;
}

/** How a picture's greys become ground. */
export interface HeightMapOptions {
  /** How many layers the range from black to white is cut into. */
  readonly layers?: number | undefined;
  /** Whether steps of one layer become slopes. Default true. */
  readonly slopes?: boolean | undefined;
  /** Tiles below this layer are blocked `water`. */
  readonly seaLevel?: number | undefined;
}

/** The facts that a custom property can hold. */
export const PROPERTY_ROLES = ['blocked', 'walkable', 'opaque', 'cost', 'terrain', 'shape', 'z'] as const;
export type PropertyRole = (typeof PROPERTY_ROLES)[number];

/** How to read a map where its own conventions are not enough. Plain data, so it can live in a JSON file. */
export interface MapOptions {
  /** Terrains by name. Each replaces the map's terrain of that name, or is added. */
  readonly terrains?: Readonly<Record<string, Terrain>> | undefined;
  /**
   * Rules by tile. A key is `tileset:id`, `tileset:first-last`, `tileset:*`, a class or tag, a number as the file
   * stores it, or `*`.
   */
  readonly tiles?: Readonly<Record<string, TileRule>> | undefined;
  /** Rules by the name of an editor layer or group, or by its path, as in `Upstairs/Floor`. */
  readonly layers?: Readonly<Record<string, LayerRule>> | undefined;
  /** Take tiles only from these editor layers or groups. */
  readonly onlyLayers?: readonly string[] | undefined;
  /** Where nine tiles in a row have the shapes of `TILESET_SHAPES`: the id of each first tile, by tileset name. */
  readonly slopes?: Readonly<Record<string, number | readonly number[]>> | undefined;
  /** Whether a `ramp` or `slope` property names the way down (default) or the way up. */
  readonly ramps?: 'downhill' | 'uphill' | undefined;
  /** Your own name for the property that holds a fact, in place of the usual names. */
  readonly properties?: { readonly [role in PropertyRole]?: string | undefined } | undefined;
  /** `'flat'` puts everything on layer 0. */
  readonly height?: 'flat' | HeightOptions | undefined;
  /** What an unpainted cell is: `{}` for floor, or false for no surface. */
  readonly empty?: TileRule | false | undefined;
  /** Whether a tile with a collision shape is blocked. Default true. */
  readonly collisionShapes?: boolean | undefined;
  /** Load the map without the tilesets, templates, levels and scenes that cannot be found. */
  readonly ignoreMissing?: boolean | undefined;
  /** Tiled: whether to read only grid-engine's lowest character layer (default), or each as a deck above the last. */
  readonly characterLayers?: 'lowest' | 'stacked' | undefined;
  /** Tiled: the project file that holds the defaults of classes. `loadMap` takes the nearest above the map. */
  readonly tiledProject?: string | undefined;
  /** LDtk: the world to load. Default: the first. */
  readonly world?: string | undefined;
  /** LDtk: load only this level, in its own coordinates. */
  readonly level?: string | undefined;
  /** Godot: the physics layers that block, counted from 0. Default: all. */
  readonly physicsLayers?: readonly number[] | undefined;
  /** Godot: the folder that `res://` stands for. Default: the nearest above the map that has `project.godot`. */
  readonly projectRoot?: string | undefined;
  /** Matrices: the numbers that can be walked on. Default `[0]`. */
  readonly walkable?: readonly number[] | undefined;
  /** Matrices and height maps: the grid. Default `'square'`. */
  readonly grid?: Grid | undefined;
  readonly heightMap?: HeightMapOptions | undefined;
}
