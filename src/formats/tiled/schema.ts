import * as v from 'valibot';
import { isRecord } from '../records.js';
import { count, listOf, longList, numeric, positive, whole } from '../schema.js';

// Only the fields that are read. XML is first put into the same form as JSON.

const text = v.optional(v.string(), '');
const pixels = v.optional(numeric, 0);
/** Read by `Classes`. */
const properties = v.optional(v.unknown());
const yes = v.pipe(
  v.optional(v.unknown(), false),
  v.transform((value) => Boolean(value) && value !== '0' && value !== 'false'),
);
const points = v.optional(v.array(v.object({ x: numeric, y: numeric })));

/** Whatever is left out may come from a template. */
const objectSchema = v.object({
  id: v.optional(whole),
  template: v.optional(v.string()),
  name: v.optional(v.string()),
  type: v.optional(v.string()),
  class: v.optional(v.string()),
  gid: v.optional(whole),
  x: pixels,
  y: pixels,
  width: v.optional(numeric),
  height: v.optional(numeric),
  rotation: v.optional(numeric),
  ellipse: v.optional(v.unknown()),
  text: v.optional(v.unknown()),
  polygon: points,
  polyline: points,
  properties,
});

const tileSchema = v.object({
  id: count,
  type: text,
  class: text,
  properties,
  objectgroup: v.nullish(v.object({ objects: v.optional(longList, []) })),
});

/** Before version 1.2, JSON kept tiles and their properties in two objects keyed by id. */
function withTileList(tileset: unknown): unknown {
  if (!isRecord(tileset) || Array.isArray(tileset.tiles)) return tileset;
  const tiles = isRecord(tileset.tiles) ? tileset.tiles : {};
  const byId = isRecord(tileset.tileproperties) ? tileset.tileproperties : {};
  const ids = Object.keys({ ...tiles, ...byId });
  return { ...tileset, tiles: ids.map((id) => ({ ...(tiles[id] as object), id, properties: byId[id] })) };
}

export const tilesetSchema = v.pipe(
  v.unknown(),
  v.transform(withTileList),
  v.object({
    firstgid: v.optional(count, 1),
    source: v.optional(v.string()),
    name: text,
    class: text,
    tilewidth: pixels,
    tileheight: pixels,
    tilecount: v.optional(numeric, 0),
    objectalignment: text,
    properties,
    tiles: listOf(tileSchema),
  }),
);

export const templateSchema = v.object({ object: objectSchema, tileset: v.optional(tilesetSchema) });

const data = v.union([v.string(), longList]);

export const layerSchema = v.object({
  type: text,
  name: text,
  class: text,
  x: pixels,
  y: pixels,
  width: v.optional(count),
  height: v.optional(count),
  offsetx: pixels,
  offsety: pixels,
  properties,
  encoding: v.optional(v.picklist(['', 'csv', 'base64']), ''),
  compression: v.optional(v.picklist(['', 'zlib', 'gzip', 'zstd']), ''),
  data: v.optional(data),
  chunks: v.optional(v.array(v.object({ x: whole, y: whole, width: count, height: count, data }))),
  objects: listOf(objectSchema),
  layers: v.optional(longList, []),
});

export const mapSchema = v.object({
  orientation: v.optional(v.picklist(['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique']), 'orthogonal'),
  width: v.optional(count, 0),
  height: v.optional(count, 0),
  infinite: yes,
  tilewidth: positive,
  tileheight: positive,
  hexsidelength: pixels,
  staggeraxis: v.optional(v.picklist(['x', 'y']), 'y'),
  staggerindex: v.optional(v.picklist(['odd', 'even']), 'odd'),
  tilesets: listOf(tilesetSchema),
  layers: longList,
});

export const projectSchema = v.object({
  propertyTypes: listOf(
    v.object({
      name: text,
      members: listOf(v.object({ name: text, propertyType: text, value: v.optional(v.unknown()) })),
    }),
  ),
});

export type TiledProject = v.InferOutput<typeof projectSchema>;
export type TiledMap = v.InferOutput<typeof mapSchema>;
export type TiledLayer = v.InferOutput<typeof layerSchema>;
export type TiledObject = v.InferOutput<typeof objectSchema>;
export type TiledTileset = v.InferOutput<typeof tilesetSchema>;
