import * as v from 'valibot';
import { GRIDS } from '../grid/lattice.js';
import { Shape } from '../world/shape.js';
import { MAX_LAYER } from '../world/store.js';
import { shapeNamed } from './names.js';
import { type MapOptions, PROPERTY_ROLES } from './options.js';
import { conform } from './schema.js';

/** An object whose keys are all optional, and which refuses a misspelt one. */
function settings(entries: v.ObjectEntries): v.GenericSchema {
  const object = v.partial(v.strictObject(entries, `Use one of ${Object.keys(entries).join(', ')}.`));
  return v.pipe(notList, object);
}

function byName(value: v.GenericSchema): v.GenericSchema {
  return v.pipe(notList, v.record(v.string(), value));
}

function number(wanted: string, holds: (value: number) => boolean): v.GenericSchema {
  return v.custom((value) => typeof value === 'number' && holds(value), wanted);
}

const notList = v.custom<Record<string, unknown>>((value) => !Array.isArray(value), 'an object');
const positive = number('a finite number above 0', (value) => value > 0 && value < Infinity);
const nonNegative = number('a number of 0 or more', (value) => value >= 0);
const index = number('a whole number of 0 or more', (value) => Number.isInteger(value) && value >= 0);
const small = number(`a whole number within ±${MAX_LAYER}`, (n) => Number.isInteger(n) && Math.abs(n) <= MAX_LAYER);
const cells = v.strictObject({ x: small, y: small }, 'Use x and y.');
const flag = v.boolean();

const terrain = {
  cost: positive,
  blocked: flag,
  opaque: flag,
  height: nonNegative,
  deck: flag,
  hindrance: nonNegative,
};
const shape = v.custom(
  (value) => typeof value === 'string' && shapeNamed(value) !== undefined,
  `one of ${Object.keys(Shape).join(', ')}`,
);
const tileRule = { ...terrain, terrain: v.string(), shape, z: small, ignore: flag };

const entries: Record<keyof MapOptions, v.GenericSchema> = {
  terrains: byName(settings(terrain)),
  tiles: byName(settings(tileRule)),
  layers: byName(settings({ ...tileRule, move: cells })),
  onlyLayers: v.array(v.string()),
  slopes: byName(v.lazy((value) => (Array.isArray(value) ? v.array(index) : index))),
  ramps: v.picklist(['downhill', 'uphill']),
  properties: settings(Object.fromEntries(PROPERTY_ROLES.map((role) => [role, v.string()]))),
  height: v.union([v.literal('flat'), settings({ pixelsPerLayer: positive, shift: cells, unit: positive })]),
  empty: v.union([v.literal(false), settings(tileRule)]),
  collisionShapes: flag,
  ignoreMissing: flag,
  characterLayers: v.picklist(['lowest', 'stacked']),
  tiledProject: v.string(),
  world: v.string(),
  level: v.string(),
  physicsLayers: v.array(index),
  projectRoot: v.string(),
  walkable: v.array(v.number()),
  grid: v.picklist(GRIDS),
  heightMap: settings({
    layers: number(`a whole number from 1 to ${MAX_LAYER}`, (n) => Number.isInteger(n) && n >= 1 && n <= MAX_LAYER),
    slopes: flag,
    seaLevel: small,
  }),
};
const schema = settings(entries);

export function checkOptions(value: unknown): MapOptions {
  conform(schema, value);
  return value as MapOptions;
}
