import type { Point } from '../../grid/point.js';
import { type Drawing, type DrawnLayer, objectLayer, type Properties, whereIs } from '../drawing/drawing.js';
import { moved, ORIGIN, type Rectangle } from '../geometry.js';
import { cellBudget, checkMapSize, checkNesting } from '../limits.js';
import type { LoadedMap } from '../loaded-map.js';
import { fail, within } from '../map-error.js';
import { isWanted } from '../meaning/rules.js';
import { blockingIn } from '../meaning/vocabulary.js';
import { buildMap } from '../painting/build.js';
import type { Reading } from '../reading.js';
import { isRecord, overlaid } from '../records.js';
import { conform } from '../schema.js';
import { decodeCells } from './cells.js';
import { byCharacterLayer } from './character-layers.js';
import { Classes } from './classes.js';
import { gridOf, projectionOf, viewOf } from './geometry.js';
import { ObjectReader } from './objects.js';
import { layerSchema, mapSchema, type TiledLayer, type TiledMap } from './schema.js';
import { Tilesets } from './tilesets.js';
import { jsonFromXml } from './xml.js';

/** What a layer inherits from its groups. */
interface Inherited {
  readonly path: readonly string[];
  readonly properties: Properties;
  readonly offset: Point;
}

interface Leaf extends Inherited {
  readonly layer: TiledLayer;
}

type Piece = Rectangle & { readonly data: string | unknown[] };

/** Reads a Tiled map from its XML text or its parsed JSON. */
export async function readTiled(source: string | object, reading: Reading): Promise<LoadedMap> {
  const map = conform(mapSchema, typeof source === 'string' ? jsonFromXml(source, 'map') : source);
  const classes = await Classes.load(reading);
  const leaves = leavesOf(map.layers, { path: [], properties: {}, offset: ORIGIN }, classes);
  checkSize(map, leaves);
  const tilesets = await Tilesets.load(map.tilesets, [reading.file], classes, reading);
  const objects = new ObjectReader(map, tilesets, reading);
  const layers: DrawnLayer[] = [];
  for (const leaf of leaves) {
    const { layer, path, properties, offset } = leaf;
    if (layer.type === 'objectgroup') {
      const drawn = await objects.read(layer.objects, objectOffset(map, leaf, leaves));
      layers.push({ ...objectLayer(path, properties, drawn), offset });
    } else if (isWanted(leaf, reading.options)) layers.push(tileLayer(map, leaf, tilesets));
  }
  const drawing: Drawing = {
    format: 'tiled',
    grid: gridOf(map),
    view: viewOf(map),
    bounds: isInfinite(map, leaves) ? undefined : { ...ORIGIN, width: map.width, height: map.height },
    layers: byCharacterLayer(layers, reading),
    leftOut: leaves,
    screen: projectionOf(map),
  };
  return buildMap(drawing, reading);
}

/** The tile and object layers, bottom first, without their groups. */
function leavesOf(list: unknown[], group: Inherited, classes: Classes): Leaf[] {
  checkNesting(group.path.length, 'Groups');
  return list.flatMap((stored) => {
    const name = isRecord(stored) && typeof stored.name === 'string' ? stored.name : '';
    const layer = within(whereIs({ path: [...group.path, name] }), () => conform(layerSchema, stored));
    const inherited = {
      path: [...group.path, layer.name],
      properties: overlaid(
        group.properties,
        blockingIn(layer.class) ? { blocked: true } : {},
        classes.propertiesOf(layer.properties, layer.class),
      ),
      offset: moved(group.offset, { x: layer.offsetx, y: layer.offsety }),
    };
    if (layer.type === 'group') return leavesOf(layer.layers, inherited, classes);
    return layer.type === 'objectgroup' || layer.type === 'tilelayer' || layer.data ? { ...inherited, layer } : [];
  });
}

function isInfinite(map: TiledMap, leaves: Leaf[]): boolean {
  return map.infinite || leaves.some(({ layer }) => layer.chunks);
}

function checkSize(map: TiledMap, leaves: Leaf[]): void {
  if (!isInfinite(map, leaves)) checkMapSize(map.width, map.height);
  const budget = cellBudget();
  for (const leaf of leaves) {
    within(whereIs(leaf), () => {
      for (const { width, height } of piecesOf(map, leaf.layer)) budget.spend(width * height);
    });
  }
}

function piecesOf(map: TiledMap, layer: TiledLayer): Piece[] {
  const { x, y, width = map.width, height = map.height, data, chunks } = layer;
  if (chunks || layer.type === 'objectgroup') return chunks ?? [];
  if (map.infinite && (typeof data === 'string' ? data.trim() : (data ?? [])).length === 0) return [];
  return [{ x: Math.round(x), y: Math.round(y), width, height, data: data ?? fail('It has no data. Save it again.') }];
}

function tileLayer(map: TiledMap, leaf: Leaf, tilesets: Tilesets): DrawnLayer {
  const { layer, path, properties, offset } = leaf;
  const patches = within(whereIs(leaf), () =>
    piecesOf(map, layer).map(({ x, y, width, height, data }) => {
      return { x, y, width, height, codes: decodeCells(data, width * height, layer) };
    }),
  );
  return { path, properties, offset, patches, tileOf: (gid) => tilesets.tileOf(gid) };
}

/** Tiles stay in their cells wherever they are drawn, so objects that are drawn along with them stay too. */
function objectOffset(map: TiledMap, { offset }: Leaf, leaves: Leaf[]): Point {
  if (offset.x === 0 && (offset.y === 0 || map.orientation === 'isometric')) return ORIGIN;
  const alike = (other: Leaf): boolean => other.offset.x === offset.x && other.offset.y === offset.y;
  return leaves.some((other) => other.layer.type === 'tilelayer' && alike(other)) ? ORIGIN : offset;
}
