import { TILESET_SHAPES } from '../../world/shape.js';
import { type Drawing, type DrawnLayer, type DrawnTile, layerName, tileName } from '../drawing/drawing.js';
import { shapeNamed } from '../names.js';
import type { Notes } from '../notes.js';
import type { LayerRule, MapOptions, TileRule } from '../options.js';
import { overlaid } from '../records.js';
import { listed } from '../wording.js';
import type { Meaning } from './meaning.js';

/** Finds the options that speak of a tile, and remembers which ever did. */
export class TileRules {
  private readonly options: MapOptions;
  private readonly tiles: Map<string, TileRule>;
  private readonly ranges: { key: string; tileset: string; first: number; last: number }[];
  private readonly used = new Set<string>();
  private readonly tilesMet = new Set<string>();

  constructor(options: MapOptions) {
    this.options = options;
    this.tiles = new Map(Object.entries(options.tiles ?? {}));
    this.ranges = [...this.tiles.keys()].flatMap((key) => {
      const [, tileset, first, last] = /^(.*):(\d+)-(\d+)$/.exec(key) ?? [];
      return tileset === undefined ? [] : { key, tileset, first: Number(first), last: Number(last) };
    });
  }

  /** Undefined if no option names the tile. */
  forTile(tile: DrawnTile): TileRule | undefined {
    if (this.options.tiles || this.options.slopes) this.tilesMet.add(tileName(tile));
    if (this.tiles.size === 0) return undefined;
    const { tileset, id, keys = [] } = tile;
    const ranges = this.ranges.filter((range) => range.tileset === tileset && isWithin(id, range.first, range.last));
    const broadFirst = ['*', `${tileset}:*`, ...keys.toReversed(), ...ranges.map(({ key }) => key), tileName(tile)];
    const matched = broadFirst.filter((key) => this.tiles.has(key));
    for (const key of matched) this.used.add(`tiles ${key}`);
    return matched.length === 0 ? undefined : overlaid(...matched.map((key) => this.tiles.get(key)));
  }

  /** The shape that the `slopes` option gives a tile. */
  slopeOf({ tileset = '', id }: DrawnTile): number | undefined {
    const { slopes = {} } = this.options;
    if (!Object.hasOwn(slopes, tileset)) return undefined;
    this.used.add(`slopes ${tileset}`);
    const first = [slopes[tileset]].flat().find((start) => isWithin(id, start, start + TILESET_SHAPES.length - 1));
    return first === undefined ? undefined : TILESET_SHAPES[Number(id) - first];
  }

  /** A misspelt name would otherwise be ignored in silence. */
  reportUnused(drawing: Drawing, notes: Notes): void {
    const all = [...drawing.layers, ...(drawing.leftOut ?? [])];
    const { layers = {}, onlyLayers = [], tiles = {}, slopes = {} } = this.options;
    const known = new Set(all.flatMap(layerKeys));
    for (const key of [...Object.keys(layers), ...onlyLayers].filter((name) => !known.has(name))) {
      notes.warn(`No layer is named %s. In layers and onlyLayers, use ${listed(all.map(layerName))}.`, key);
    }
    const met = this.tilesMet.size > 0 ? `The tiles are ${listed(this.tilesMet)}.` : 'No tile was read.';
    for (const [option, rules] of Object.entries({ tiles, slopes })) {
      for (const key of Object.keys(rules).filter((name) => !this.used.has(`${option} ${name}`))) {
        notes.warn(`No painted tile matches %s in ${option}. ${met}`, key);
      }
    }
  }
}

export function ruleForLayer(layer: Pick<DrawnLayer, 'path'>, { layers = {} }: MapOptions): LayerRule {
  return overlaid(...layerKeys(layer).map((key) => (Object.hasOwn(layers, key) ? layers[key] : undefined)));
}

/** Whether `onlyLayers` leaves a layer in. */
export function isChosen(layer: Pick<DrawnLayer, 'path'>, { onlyLayers }: MapOptions): boolean {
  return !onlyLayers || layerKeys(layer).some((key) => onlyLayers.includes(key));
}

/** Whether the options leave a layer's tiles in. */
export function isWanted(layer: Pick<DrawnLayer, 'path'>, options: MapOptions): boolean {
  return isChosen(layer, options) && !ruleForLayer(layer, options).ignore;
}

/** A rule that gives a cost is about ground that can be walked on. */
export function meaningOfRule(rule: TileRule = {}): Meaning {
  const { terrain, cost, blocked, opaque, height, deck, hindrance, shape, z } = rule;
  return {
    ...{ cost, opaque, height, deck, hindrance, z },
    name: terrain,
    replaces: terrain === undefined ? undefined : true,
    blocked: blocked ?? (cost === undefined ? undefined : false),
    shape: shape && shapeNamed(shape),
  };
}

/** Outermost group first. */
function layerKeys({ path }: Pick<DrawnLayer, 'path'>): string[] {
  return path.flatMap((name, depth) => [name, path.slice(0, depth + 1).join('/')]);
}

function isWithin(id: DrawnTile['id'], first: number, last: number): boolean {
  return Number(id) >= first && Number(id) <= last;
}

/** Whether any option says what a layer, tile or terrain means. */
export function givesMeanings({ layers, onlyLayers, tiles, terrains }: MapOptions): boolean {
  return Boolean(layers || onlyLayers || tiles || terrains);
}
