import { Projection } from '../../grid/projection.js';
import { type Drawing, otherGridWarning } from '../drawing/drawing.js';
import { type Rectangle, union } from '../geometry.js';
import { parseJson } from '../json.js';
import { checkMapSize } from '../limits.js';
import type { LoadedMap } from '../loaded-map.js';
import { fail, withinAsync } from '../map-error.js';
import { isWanted } from '../meaning/rules.js';
import { blockingIn } from '../meaning/vocabulary.js';
import { buildMap } from '../painting/build.js';
import type { Reading } from '../reading.js';
import { extendChain, resolvePath } from '../references.js';
import { conform } from '../schema.js';
import { listed, quote } from '../wording.js';
import { Definitions } from './definitions.js';
import { LayerReader, pathOf } from './layers.js';
import { arrange } from './rooms.js';
import { type LdtkLayer, type LdtkLevel, type LdtkProject, levelSchema, projectSchema } from './schema.js';

type LdtkWorld = LdtkProject['worlds'][number];

/** Reads an LDtk project, or one of its level files, from its parsed JSON. */
export async function readLdtk(json: Record<string, unknown>, reading: Reading): Promise<LoadedMap> {
  const project = conform(projectSchema, 'layerInstances' in json ? await projectFor(json, reading) : json);
  const world = chooseWorld(project, reading);
  const levels: LdtkLevel[] = [];
  for (const level of world.levels) levels.push(await withLayers(level, [reading.file], reading));
  return buildMap(drawingOf({ ...world, levels }, new Definitions(project), reading), reading);
}

function drawingOf({ levels, worldLayout }: LdtkWorld, definitions: Definitions, reading: Reading): Drawing {
  const { options, notes } = reading;
  const all = levels.flatMap((level) => layersOf(level).map((layer) => ({ layer, path: pathOf(level, layer) })));
  const wanted = all.filter((entry) => isWanted(entry, options)).map(({ layer }) => layer);
  const gridSize = mainGridSize(wanted);
  const rooms = arrange(levels, worldLayout, gridSize, reading);
  const bounds = rooms.reduce<Rectangle | undefined>(union, undefined) ?? fail('The world has no levels. Add one.');
  checkMapSize(bounds.width, bounds.height);
  const reader = new LayerReader(definitions, gridSize);
  const fits = (layer: LdtkLayer): boolean => layer.__type === 'Entities' || layer.__gridSize === gridSize;
  for (const layer of wanted) if (!fits(layer)) notes.warn(otherGridWarning(`${gridSize} pixels`), layer.__identifier);
  const emptyIsFloor = !wanted.some((layer) => definitions.hasFloorValue(layer));
  if (options.empty === undefined) {
    notes.infer(`In a level, a cell without a value is ${emptyIsFloor ? 'floor' : 'not floor'}.`);
  }
  return {
    format: 'ldtk',
    grid: 'square',
    view: 'orthogonal',
    bounds,
    rooms,
    emptyIsFloor,
    layers: rooms.flatMap((room) =>
      layersOf(room.level).flatMap((layer) => (fits(layer) ? reader.read(layer, room) : [])),
    ),
    leftOut: all,
    screen: new Projection({ tileWidth: gridSize, tileHeight: gridSize }),
  };
}

/** A level file lies in a folder named after its project, which holds the names of its values. */
async function projectFor(level: Record<string, unknown>, reading: Reading): Promise<unknown> {
  const file = reading.file.replace(/[\\/][^\\/]*$/, '.ldtk');
  const text = file === reading.file ? undefined : await reading.find(file);
  const project = text && (await withinAsync({ file }, async () => parseJson(text)));
  return { defs: (project as LdtkProject | undefined)?.defs, levels: [level] };
}

function chooseWorld(project: LdtkProject, { options, notes }: Reading): LdtkWorld {
  const all = project.worlds.length > 0 ? project.worlds : [project];
  const names = all.map(({ identifier }) => identifier ?? 'World');
  const worlds = all.filter((_, index) => (options.world ?? names[index]) === names[index]);
  if (worlds.length === 0) fail(`No world is named ${quote(options.world)}. Set world to one of ${listed(names)}.`);
  if (options.level === undefined) {
    if (worlds.length > 1) notes.warn(`Only the first world is loaded. Set world to one of ${listed(names)}.`);
    return worlds[0];
  }
  const levels = worlds.flatMap((world) => world.levels);
  const level = levels.find(({ identifier }) => identifier === options.level);
  if (level) return { levels: [level] };
  const known = listed(levels.map(({ identifier }) => identifier));
  return fail(`No level is named ${quote(options.level)}. Set level to one of ${known}.`);
}

async function withLayers(level: LdtkLevel, chain: readonly string[], reading: Reading): Promise<LdtkLevel> {
  if (level.layerInstances) return level;
  const reference =
    level.externalRelPath ?? fail(`Level ${quote(level.identifier)} has no layers. Save it again from LDtk.`);
  const file = resolvePath(reading.file, reference);
  const longer = extendChain(chain, file);
  const text = await reading.need('level file', file);
  if (text === undefined) return level;
  const { layerInstances } = await withinAsync({ file }, async () =>
    withLayers(conform(levelSchema, parseJson(text)), longer, reading),
  );
  return { ...level, layerInstances };
}

/** LDtk lists them top first. */
function layersOf(level: LdtkLevel): LdtkLayer[] {
  return level.layerInstances?.toReversed() ?? [];
}

/** The grid of the layer most likely to hold collision. */
function mainGridSize(layers: LdtkLayer[]): number {
  const values = layers.filter(({ __type }) => __type === 'IntGrid');
  const main = values.find(({ __identifier }) => blockingIn(__identifier)) ?? values[0];
  const fallback = layers.find(({ __type }) => __type !== 'Entities') ?? layers[0];
  return (main ?? fallback ?? fail('No layers are left to read. Check the levels and onlyLayers.')).__gridSize;
}
