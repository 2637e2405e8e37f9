import type { Point } from '../grid/point.js';
import type { Tile } from '../grid/tile.js';

/** A named place. A map's markers will do. */
export interface Label extends Tile {
  readonly name: string;
}

export interface SightLine {
  readonly from: Tile;
  readonly to: Tile;
  /** From `line` or `Sight.trace`. Grazed tiles are shaded more lightly than crossed ones. */
  readonly tiles?: Iterable<Tile & { readonly graze?: string | undefined }> | undefined;
  /** Where sight stops, if it does. */
  readonly blocker?: Tile | undefined;
}

/** What to show, in either kind of picture. */
export interface PictureOptions {
  /** Tiles in order, such as `path.tiles()` or a smoothed path. */
  readonly path?: Iterable<Tile> | undefined;
  /** Tiles to shade, such as an `Area`. */
  readonly area?: Iterable<Tile> | undefined;
  /** A `Pathfinder`: each of its regions gets a colour. */
  readonly regions?: { regionOf(tile: Tile): number } | undefined;
  /** The tiles that are lit. All others are dimmed. */
  readonly fieldOfView?: Iterable<Tile> | undefined;
  readonly sightLine?: SightLine | undefined;
  readonly markers?: Iterable<Label> | undefined;
  /** Show only the rectangle between two tiles, both included. */
  readonly crop?: { readonly from: Readonly<Point>; readonly to: Readonly<Point> } | undefined;
  /** Leave out surfaces above this layer, to look into a cave or a building. */
  readonly maxLayer?: number | undefined;
  /** `'#rrggbb'` by terrain name. Other terrains get a colour from their name and properties. */
  readonly colours?: Readonly<Record<string, string>> | undefined;
}

export const PICTURE_KEYS = [
  'path',
  'area',
  'regions',
  'fieldOfView',
  'sightLine',
  'markers',
  'crop',
  'maxLayer',
  'colours',
] as const;
