import { Layout } from '../../grid/layout.js';
import { Projection } from '../../grid/projection.js';
import type { Drawing } from '../drawing/drawing.js';
import { type Rectangle, union } from '../drawing/patches.js';
import { isWanted } from '../drawing/rules.js';
import { blockingIn } from '../drawing/vocabulary.js';
import { parseJson } from '../json.js';
import { fail, quote, withinAsync } from '../map-error.js';
import { listed } from '../notes.js';
import { extendChain, type Reading, resolvePath } from '../reading.js';
import { conform } from '../schema.js';
import { Definitions } from './definitions.js';
import { LayerReader, type Room } from './layers.js';
import { type LdtkLayer, type LdtkLevel, type LdtkProject, levelSchema, projectSchema } from './schema.js';

type LdtkWorld = LdtkProject['worlds'][number];

/** Reads an LDtk project, or one of its level files, from its parsed JSON. */
export async function readLdtk(json: Record<string, unknown>, reading: Reading): Promise<Drawing> {
  const { options, notes } = reading;
  const project = conform(projectSchema, 'layerInstances' in json ? await projectFor(json, reading) : json);
  const world = chooseWorld(project, reading);
  const levels: LdtkLevel[] = [];
  for (const level of world.levels) levels.push(await withLayers(level, [reading.file], reading));
  const all = levels.flatMap((level) => layersOf(level).map((layer) => ({ layer, path: pathOf(level, layer) })));
  const wanted = all.filter((entry) => isWanted(entry, options)).map(({ layer }) => layer);
  const gridSize = mainGridSize(wanted);
  const rooms = arrange(levels, world.worldLayout, gridSize, reading);
  const bounds = rooms.reduce<Rectangle | undefined>(union, undefined) ?? fail('The world has no levels. Add one.');
  new Layout('square', bounds.width, bounds.height, bounds.x, bounds.y);
  const definitions = new Definitions(project);
  const reader = new LayerReader(definitions, gridSize);
  const fits = (layer: LdtkLayer, { level }: Room): boolean => {
    if (layer.__type === 'Entities' || layer.__gridSize === gridSize) return true;
    if (isWanted({ path: pathOf(level, layer) }, options)) {
      const fix = 'Name the layers of one grid in onlyLayers';
      notes.warn(
        `Layers %s are on another grid than ${gridSize} pixels, and are left out. ${fix}.`,
        layer.__identifier,
      );
    }
    return false;
  };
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
      layersOf(room.level).flatMap((layer) => (fits(layer, room) ? reader.read(layer, room) : [])),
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

function pathOf(level: LdtkLevel, layer: LdtkLayer): string[] {
  return [level.identifier, layer.__identifier];
}

/** The grid of the layer most likely to hold collision. */
function mainGridSize(layers: LdtkLayer[]): number {
  const values = layers.filter(({ __type }) => __type === 'IntGrid');
  const main = values.find(({ __identifier }) => blockingIn(__identifier)) ?? values[0];
  const fallback = layers.find(({ __type }) => __type !== 'Entities') ?? layers[0];
  return (main ?? fallback ?? fail('No layers are left to read. Check the levels and onlyLayers.')).__gridSize;
}

/** A level on its own starts at (0, 0). Those of a linear world have no places, so they are set in a line, apart. */
function arrange(levels: LdtkLevel[], layout: string | null | undefined, gridSize: number, { notes }: Reading): Room[] {
  const inLine = levels.length === 1 || layout?.startsWith('Linear');
  const lowest = levels.reduce((least, { worldDepth }) => Math.min(least, worldDepth), Infinity);
  let next = 0;
  const rooms = levels.map((level) => {
    const size = { width: Math.ceil(level.pxWid / gridSize), height: Math.ceil(level.pxHei / gridSize) };
    const room = { level, ...size, z: level.worldDepth, deck: level.worldDepth > lowest || undefined };
    if (inLine) {
      const vertical = layout === 'LinearVertical';
      const start = next;
      next += (vertical ? size.height : size.width) + 1;
      return { ...room, x: vertical ? 0 : start, y: vertical ? start : 0 };
    }
    if (level.worldX % gridSize !== 0 || level.worldY % gridSize !== 0) {
      notes.warn(
        'Levels %s lie between cells, and are moved to the nearest. Load one alone with level.',
        level.identifier,
      );
    }
    return { ...room, x: Math.round(level.worldX / gridSize), y: Math.round(level.worldY / gridSize) };
  });
  for (const { level, x, y } of levels.length > 1 ? rooms : []) {
    notes.infer(
      'The levels start at these cells: %s. The level option loads one in its own coordinates.',
      `${level.identifier} ${x},${y}`,
    );
  }
  return rooms.filter(({ level }) => level.layerInstances);
}
