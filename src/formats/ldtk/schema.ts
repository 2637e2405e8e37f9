import * as v from 'valibot';
import { count, listOf, longList, numeric, positive, whole } from '../schema.js';

// Only the fields that are read: LDtk's own schema refuses files that its earlier versions saved.

const pair = v.tuple([numeric, numeric]);
const pixels = v.nullish(numeric, 0);
const name = v.nullish(v.string());

const entitySchema = v.object({
  __identifier: v.string(),
  px: pair,
  __pivot: v.nullish(pair, [0, 0]),
  width: pixels,
  height: pixels,
  fieldInstances: listOf(v.object({ __identifier: v.string(), __value: v.optional(v.unknown()) })),
});

const layerSchema = v.object({
  __identifier: v.string(),
  __type: v.string(),
  __cWid: count,
  __cHei: count,
  __gridSize: positive,
  __pxTotalOffsetX: pixels,
  __pxTotalOffsetY: pixels,
  __tilesetDefUid: v.nullish(whole),
  layerDefUid: v.nullish(whole),
  intGridCsv: v.nullish(longList),
  intGrid: listOf(v.object({ coordId: count, v: whole })),
  gridTiles: v.nullish(longList, []),
  autoLayerTiles: v.nullish(longList, []),
  entityInstances: listOf(entitySchema),
});

export const levelSchema = v.object({
  identifier: v.string(),
  worldX: pixels,
  worldY: pixels,
  worldDepth: v.nullish(whole, 0),
  pxWid: positive,
  pxHei: positive,
  externalRelPath: name,
  layerInstances: v.nullish(v.array(layerSchema)),
});

const layerDefinitionSchema = v.object({
  uid: whole,
  intGridValues: listOf(v.object({ value: v.nullish(whole), identifier: name, groupUid: v.nullish(whole) })),
  intGridValuesGroups: listOf(v.object({ uid: whole, identifier: name })),
});

const tilesetSchema = v.object({
  uid: whole,
  identifier: v.string(),
  enumTags: listOf(v.object({ enumValueId: v.string(), tileIds: listOf(whole) })),
  customData: listOf(v.object({ tileId: whole, data: v.string() })),
});

const world = { identifier: name, worldLayout: name, levels: listOf(levelSchema) };

export const projectSchema = v.object({
  ...world,
  worlds: listOf(v.object(world)),
  defs: v.nullish(v.object({ layers: listOf(layerDefinitionSchema), tilesets: listOf(tilesetSchema) }), {
    layers: [],
    tilesets: [],
  }),
});

export type LdtkProject = v.InferOutput<typeof projectSchema>;
export type LdtkLevel = v.InferOutput<typeof levelSchema>;
export type LdtkLayer = v.InferOutput<typeof layerSchema>;
export type LdtkEntity = v.InferOutput<typeof entitySchema>;
export type LdtkTileset = v.InferOutput<typeof tilesetSchema>;
