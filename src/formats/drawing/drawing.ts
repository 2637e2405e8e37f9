import type { Grid } from '../../grid/lattice.js';
import type { Point } from '../../grid/point.js';
import type { Rectangle } from '../geometry.js';
import type { MapFormat, MapView } from '../loaded-map.js';
import type { Where } from '../map-error.js';
import { quote } from '../wording.js';
import type { Screen } from './outlines.js';
import type { Patch } from './patches.js';

export type Properties = Readonly<Record<string, unknown>>;

/** How a tile's picture is turned: first across its diagonal, then horizontally, then vertically. */
export const enum Flip {
  Diagonal = 1,
  Vertical = 2,
  Horizontal = 4,
}

/** What an editor's file says, in terms common to every editor. `buildMap` decides what it means. */
export interface Drawing {
  readonly format: MapFormat;
  readonly grid: Grid;
  readonly view: MapView;
  /** The x axis points up the screen to the right, and not down. */
  readonly turned?: boolean;
  /** Default: the painted cells' bounds. */
  readonly bounds?: Rectangle | undefined;
  /** Bottom first. */
  readonly layers: readonly DrawnLayer[];
  /** Layers that the reader could not or was not to use, which options may still name. */
  readonly leftOut?: readonly Pick<DrawnLayer, 'path'>[];
  /** Where the file has rooms of its own: the parts of the map in which `empty` applies. */
  readonly rooms?: readonly (Rectangle & { readonly z: number; readonly deck?: boolean | undefined })[];
  /** Whether unpainted cells are floor, where the format settles it. */
  readonly emptyIsFloor?: boolean;
  /** Needed by objects that have an outline. */
  readonly screen?: Screen;
}

export interface DrawnLayer {
  /** The names of its groups, then its own. */
  readonly path: readonly string[];
  /** With those of its groups. */
  readonly properties: Properties;
  /** How many pixels from its cells it is drawn. */
  readonly offset?: Point;
  /** Its height, where the format has one. */
  readonly z?: number | undefined;
  /** It is an upper floor, which buries nothing. */
  readonly deck?: boolean | undefined;
  /** Its name says nothing about its tiles. */
  readonly anonymous?: boolean;
  readonly patches: readonly Patch[];
  readonly objects?: readonly DrawnObject[];
  /** Describes a cell's code, which is never 0. */
  tileOf(code: number): DrawnTile;
}

export interface DrawnTile {
  /** Its tileset and its place there, by which options name it. */
  readonly tileset?: string;
  readonly id?: number | string;
  /** Other keys by which options name it, most particular first. */
  readonly keys?: readonly string[];
  /** Its class, which names its terrain. */
  readonly type?: string | undefined;
  readonly properties: Properties;
  /** It has a collision shape. */
  readonly collider?: boolean;
  /** It casts a shadow. */
  readonly occluder?: boolean;
  /** It is only a picture, and gives nothing to stand on. */
  readonly footless?: boolean;
  /** What it is taken to be unless an option speaks of it, and the doubt to report if so. */
  readonly guess?: { readonly blocked?: boolean; readonly warning?: string | undefined };
  /** How the cell turns it. */
  readonly flips?: number;
  /** How it turns its tileset's picture. Its own properties describe it as turned. */
  readonly ownFlips?: number;
}

export interface DrawnObject extends DrawnTile {
  readonly name: string;
  /** Its marker's name if it has neither a name nor a class. */
  readonly fallbackName?: string;
  readonly cell: Point;
  /** In the screen's pixels. */
  readonly outline?: readonly Point[] | undefined;
  /** It is a thing and not a region, so a `cost` is its price. */
  readonly thing?: boolean;
  /** The outline is a line, and encloses nothing. */
  readonly open?: boolean;
}

/** For a layer that holds only objects. */
export function objectLayer(path: readonly string[], properties: Properties, objects: DrawnObject[]): DrawnLayer {
  return { path, properties, objects, patches: [], tileOf: () => ({ properties: {} }) };
}

export function layerName(layer: Pick<DrawnLayer, 'path'>): string {
  return layer.path.join('/');
}

export function whereIs(layer: Pick<DrawnLayer, 'path'>): Where {
  return { place: `layer ${quote(layerName(layer))}` };
}

/** The key of the `tiles` option that names just this tile. */
export function tileName({ tileset, id, keys }: DrawnTile): string {
  return tileset === undefined ? (keys?.[0] ?? '') : `${tileset}:${id}`;
}

/** For layers that a reader leaves out, since their cells do not line up with those of `main`. */
export function otherGridWarning(main: string): string {
  return `Layers %s are on another grid than ${main}, and are left out. Name the layers of one grid in onlyLayers.`;
}
