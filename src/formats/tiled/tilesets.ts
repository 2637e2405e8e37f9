import type { DrawnTile } from '../drawing/drawing.js';
import { parseJson } from '../json.js';
import { fail, withinAsync } from '../map-error.js';
import type { Reading } from '../reading.js';
import { overlaid } from '../records.js';
import { extendChain, resolvePath, stemOf } from '../references.js';
import { conform } from '../schema.js';
import type { Classes } from './classes.js';
import { type TiledTileset, tilesetSchema } from './schema.js';
import { jsonFromXml } from './xml.js';

/** The top four bits of a gid are flags, of which the top three are in the order of `Flip`. */
const ID_BITS = 0x0fffffff;
const FLIP_SHIFT = 29;
const STRAY = {
  warning: 'Tiles %s are in no tileset, and are taken as plain ground. Mend the tileset, or give them a rule in tiles.',
};

type IndexedTileset = TiledTileset & { readonly byId: Map<number, TiledTileset['tiles'][number]> };

/** A file that a map refers to. Its extension is not to be trusted. */
export function parseReferenced(text: string, kind: 'tileset' | 'template'): unknown {
  const first = /\S/.exec(text)?.[0];
  if (first === '<') return jsonFromXml(text, kind);
  return first === '{' ? parseJson(text) : fail(`This is not a Tiled ${kind}. Correct the reference to it.`);
}

/** The tilesets of a map or template, which give meaning to its gids. */
export class Tilesets {
  /** Highest first gid first. */
  private readonly list: IndexedTileset[];
  readonly classes: Classes;

  private constructor(list: TiledTileset[], classes: Classes) {
    this.classes = classes;
    const indexed = list.map((tileset) => ({
      ...tileset,
      byId: new Map(tileset.tiles.map((tile) => [tile.id, tile])),
    }));
    this.list = indexed.sort((a, b) => b.firstgid - a.firstgid);
  }

  /** `chain` ends with the file that lists them. */
  static async load(
    listed: TiledTileset[],
    chain: readonly string[],
    classes: Classes,
    reading: Reading,
  ): Promise<Tilesets> {
    const list = [];
    for (const tileset of listed) list.push(await resolved(tileset, chain, reading));
    return new Tilesets(list, classes);
  }

  tilesetOf(gid: number): IndexedTileset | undefined {
    return this.list.find(({ firstgid }) => firstgid <= (gid & ID_BITS));
  }

  tileOf(gid: number): DrawnTile {
    const { classes } = this;
    const number = String(gid & ID_BITS);
    const tileset = this.tilesetOf(gid);
    if (!tileset) return { keys: [number], properties: {}, guess: STRAY };
    const id = (gid & ID_BITS) - tileset.firstgid;
    const tile = tileset.byId.get(id);
    // Old files have no count, and the ids in a collection of images may pass it.
    const stray = !tile && tileset.tilecount > 0 && id >= tileset.tilecount;
    const type = tile?.type || tile?.class || undefined;
    return {
      tileset: tileset.name,
      id,
      keys: type ? [number, type] : [number],
      type,
      properties: overlaid(
        classes.propertiesOf(tileset.properties, tileset.class),
        classes.propertiesOf(tile?.properties, type),
      ),
      collider: Boolean(tile?.objectgroup?.objects.length),
      flips: gid >>> FLIP_SHIFT,
      ...(stray && { guess: STRAY }),
    };
  }
}

async function resolved(tileset: TiledTileset, chain: readonly string[], reading: Reading): Promise<TiledTileset> {
  if (tileset.source === undefined) return tileset;
  const file = resolvePath(chain[chain.length - 1], tileset.source);
  const longer = extendChain(chain, file);
  const text = await reading.need('tileset', file);
  if (text === undefined) return { ...tileset, name: stemOf(file) };
  const external = await withinAsync({ file }, async () =>
    resolved(conform(tilesetSchema, parseReferenced(text, 'tileset')), longer, reading),
  );
  return { ...external, firstgid: tileset.firstgid };
}
