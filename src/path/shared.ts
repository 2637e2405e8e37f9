import { Compass } from '../move/compass.js';
import { Graph } from '../move/graph.js';
import { Movement } from '../move/movement.js';
import { Regions } from '../move/regions.js';
import type { Rules } from '../move/rules.js';
import type { Arc } from '../world/links.js';
import type { Wall } from '../world/walls.js';
import { World, type WorldOptions } from '../world/world.js';
import { Pathfinder } from './pathfinder.js';
import { Planner } from './planner.js';
import type { PrepareOptions } from './prepared/build.js';
import type { Changes } from './prepared/changes.js';
import type { BuiltIndex, PathIndex } from './prepared/path-index.js';

const STORE_FIELDS = ['form', 'layer', 'terrain', 'extraCells', 'idLimit', 'count', 'lowest', 'highest'] as const;
const GRAPH_FIELDS = ['moves', 'offsets', 'costs', 'lifts', 'regular', 'rows', 'cheapest', 'dearest'] as const;

interface SharedGraph {
  readonly fields: object;
  readonly links: readonly Arc[];
}

interface SharedIndex {
  readonly built: BuiltIndex;
  readonly graph: SharedGraph;
  readonly places: object;
  readonly changes: Pick<Changes, 'changed' | 'gains' | 'overflowed'>;
}

/**
 * A pathfinder at one version of its world, fit for `postMessage`. All that grows with the map is in shared memory
 * and is not written while it is in use, so any number of threads read one copy.
 */
export interface SharedState {
  readonly version: number;
  readonly world: WorldOptions;
  readonly rules: Rules;
  readonly store: object;
  readonly stacks: object;
  readonly walls: ReadonlyMap<number, Wall>;
  readonly links: readonly Arc[];
  readonly graph: SharedGraph;
  readonly regions: Pick<Regions, 'labels' | 'between'>;
  readonly index: SharedIndex | undefined;
}

/** Gives shared memory of an exact length. */
export type Allocate = (byteLength: number) => SharedArrayBuffer;

/**
 * Copies the world, graph and regions into memory from `allocate`. The index is moved to shared memory of its own
 * once, and serves every later version.
 */
export function shareState(paths: Pathfinder, allocate: Allocate): SharedState {
  const { world, rules } = paths;
  const { movement, index } = paths.current();
  const { grid, width, height, origin, terrains, store } = world;
  return {
    version: world.version,
    world: { grid, width, height, origin, terrains },
    rules,
    store: shareFields(store, STORE_FIELDS, allocate),
    stacks: inSharedMemory({ ...store.stacks }, allocate),
    walls: new Map(world.wallTable.byEdge),
    links: [...world.arcs],
    graph: shareGraph(movement.graph, allocate),
    regions: { labels: inSharedMemory(movement.regions.labels, allocate), between: movement.regions.between.copy() },
    index: index && shareIndex(index),
  };
}

/** A pathfinder over shared state. Its world must never be edited. */
export function openState(state: SharedState): Pathfinder {
  const world = new World(state.world);
  Object.assign(world.store, state.store);
  Object.assign(world.store.stacks, state.stacks);
  for (const [edge, wall] of state.walls) world.wallTable.byEdge.set(edge, wall);
  for (const arc of state.links) world.arcs.add(arc);
  world.journal.startAt(state.version);
  const paths = new Pathfinder(world, state.rules);
  const movement = new Movement(world, paths.rules, openGraph(state.graph, paths));
  movement.labelled = new Regions(movement.graph, movement.entries, state.regions.labels);
  Object.assign(movement.labelled.between, state.regions.between);
  const planner = new Planner(movement);
  if (state.index) {
    planner.index = planner.newIndex(openGraph(state.index.graph, paths));
    Object.assign(planner.index.places, state.index.places);
    Object.assign(planner.index.changes, state.index.changes);
    planner.index.install(state.index.built);
  }
  paths.adopt(planner);
  return paths;
}

/** Builds an index for shared state, in shared memory. */
export function buildForState(state: SharedState, options: PrepareOptions): BuiltIndex {
  const paths = openState(state);
  paths.prepare(options);
  return inSharedMemory(paths.current().index?.built as BuiltIndex);
}

/**
 * Call together with `shareState`, before another thread runs `buildForState`. Edits from now on are noted, and the
 * function returned installs the index with them allowed for, or gives up if passed nothing. It returns whether it
 * installed one, which it does not after more edits than an index can work round.
 */
export function awaitIndex(paths: Pathfinder): (built?: BuiltIndex) => boolean {
  const planner = paths.current();
  const index = planner.newIndex();
  planner.building.add(index);
  return (built) => {
    const usable = paths.current() === planner;
    planner.building.delete(index);
    if (!built || !usable || index.changes.overflowed) return false;
    index.install(built);
    planner.index = index;
    return true;
  };
}

function shareIndex(index: PathIndex): SharedIndex {
  const { graph, places, changes } = index;
  const built = inSharedMemory(index.built as BuiltIndex);
  const shared = { built, graph: shareGraph(graph), places: shareFields(places, ['extraCells']) };
  Object.assign(graph, shared.graph.fields);
  Object.assign(places, shared.places);
  if (built !== index.built) index.install(built);
  const { changed, gains, overflowed } = changes;
  return { ...shared, changes: { changed: new Set(changed), gains: new Map(gains), overflowed } };
}

function shareGraph(graph: Graph, allocate?: Allocate): SharedGraph {
  return { fields: shareFields(graph, GRAPH_FIELDS, allocate), links: [...graph.links] };
}

function openGraph({ fields, links }: SharedGraph, { world, rules }: Pathfinder): Graph {
  const compass = new Compass(world.layout.lattice, rules.diagonals !== 'never');
  const graph = Object.assign(new Graph(compass, 0, rules.uphill > 0), fields);
  for (const arc of links) graph.links.add(arc);
  return graph;
}

function shareFields<T>(source: T, keys: readonly (keyof T)[], allocate?: Allocate): object {
  return inSharedMemory(Object.fromEntries(keys.map((key) => [key, source[key]])), allocate);
}

/** Plain data with each typed array in shared memory. What already is comes back as the same object. */
function inSharedMemory<T>(value: T, allocate?: Allocate): T {
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof SharedArrayBuffer) return value;
    const buffer = allocate?.(value.byteLength) ?? new SharedArrayBuffer(value.byteLength);
    new Uint8Array(buffer).set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return new (value.constructor as new (buffer: SharedArrayBuffer) => T)(buffer);
  }
  const entries = Object.entries(value).map(([key, item]) => [key, inSharedMemory(item, allocate)]);
  if (entries.every(([key, item]) => item === value[key as keyof T])) return value;
  return (Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries)) as T;
}
