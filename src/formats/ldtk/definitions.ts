import { type DrawnTile, Flip, type Properties } from '../drawing/drawing.js';
import { blockingIn, namesFloor, namesGround, namesPassage } from '../meaning/vocabulary.js';
import type { LdtkLayer, LdtkProject, LdtkTileset } from './schema.js';

/** A tile's code: its id, counted from 1, over LDtk's two flip bits. */
export function tileCode(id: number, flips: number): number {
  return ((id + 1) << 2) | (flips & 3);
}

/** What a project says about its IntGrid values and tiles. */
export class Definitions {
  private readonly defs: LdtkProject['defs'];

  constructor({ defs }: LdtkProject) {
    this.defs = defs;
  }

  /** Where floor has a value of its own, a cell without a value is outside the rooms. */
  hasFloorValue(layer: LdtkLayer): boolean {
    return this.layerOf(layer)?.intGridValues.some(({ identifier }) => namesFloor(identifier ?? '')) ?? false;
  }

  valueTile(layer: LdtkLayer, value: number): DrawnTile {
    const definition = this.layerOf(layer);
    const entry = definition?.intGridValues.find((known, index) => (known.value ?? index + 1) === value);
    const type = entry?.identifier ?? undefined;
    const group = definition?.intGridValuesGroups.find(({ uid }) => uid === entry?.groupUid)?.identifier;
    return {
      tileset: layer.__identifier,
      id: value,
      keys: [String(value), type, group].filter((key): key is string => Boolean(key)),
      type,
      properties: {},
      guess: guessValue(type, blockingIn(group ?? '') !== undefined || blockingIn(layer.__identifier) !== undefined),
    };
  }

  tileOf(layer: LdtkLayer, code: number): DrawnTile {
    const id = (code >> 2) - 1;
    const tileset = this.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
    const tags = (tileset?.enumTags ?? []).filter(({ tileIds }) => tileIds.includes(id)).map((tag) => tag.enumValueId);
    return {
      tileset: tileset?.identifier ?? layer.__identifier,
      id,
      keys: tags,
      type: tags.find(blockingIn) ?? tags[0],
      properties: { ...Object.fromEntries(tags.map((tag) => [tag, true])), ...customData(tileset, id) },
      // Rules spill tiles, such as shadows, beyond the cells that they are about.
      footless: layer.__type !== 'Tiles',
      flips: (code & 1 ? Flip.Horizontal : 0) | (code & 2 ? Flip.Vertical : 0),
    };
  }

  private layerOf({ layerDefUid }: LdtkLayer): LdtkProject['defs']['layers'][number] | undefined {
    return this.defs.layers.find(({ uid }) => uid === layerDefUid);
  }
}

function guessValue(name: string | undefined, amongObstacles: boolean): NonNullable<DrawnTile['guess']> {
  if (blockingIn(name ?? '')) return { blocked: true };
  if (namesPassage(name)) return { blocked: false };
  const fix = 'Set blocked or cost for each in tiles.';
  if (name === undefined && amongObstacles) return { blocked: true };
  if (name === undefined || amongObstacles) {
    return { blocked: true, warning: `IntGrid values %s are taken to block. ${fix}` };
  }
  return {
    blocked: false,
    warning: namesGround(name) ? undefined : `IntGrid values %s are taken to be plain ground. ${fix}`,
  };
}

/** Custom data is free text. People write JSON, `key = value` pairs, or bare words. */
function customData(tileset: LdtkTileset | undefined, id: number): Properties {
  const text = tileset?.customData.find(({ tileId }) => tileId === id)?.data ?? '';
  const pairs = text.replace(/["{}]/g, '').split(/[\n,;]/);
  return Object.fromEntries(
    pairs.map((pair) => {
      const [key, value = 'true'] = pair.split(/[:=]/).slice(-2);
      return [key.trim(), value.trim()];
    }),
  );
}
