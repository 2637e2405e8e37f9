import { knownKeys, nonNegative, refuse } from '../grid/checks.js';
import type { Direction } from '../grid/direction.js';
import type { Layout } from '../grid/layout.js';
import type { PlacedTile, Tile } from '../grid/tile.js';
import { type Graph, Move } from '../move/graph.js';
import { Movement } from '../move/movement.js';
import type { Occupancy } from '../move/occupancy.js';
import { type MoverOptions, type Rules, resolveRules } from '../move/rules.js';
import { trafficOf } from '../move/traffic.js';
import { explainRefusal, type StepVerdict } from '../move/verdict.js';
import type { Journal } from '../world/journal.js';
import type { SurfaceStore } from '../world/store.js';
import { checkWorld, type World } from '../world/world.js';
import { Area, type AreaOptions } from './area.js';
import { FlowField, type FlowFieldOptions } from './flow-field.js';
import { checkPathOptions, isMany, listOf, type PathOptions } from './options.js';
import { noPath, type Path } from './path.js';
import { PathSearch } from './path-search.js';
import { Planner } from './planner.js';
import { checkPrepareOptions, type PrepareOptions } from './prepared/build.js';
import type { IndexStatus } from './prepared/path-index.js';
import { Preparation } from './prepared/preparation.js';
import { readIndex, writeIndex } from './prepared/saved.js';
import { smoothTiles } from './smooth.js';
import { Trip } from './trip.js';

/** Other units, for a query that has no further options. */
export interface OccupancyOptions {
  readonly occupancy?: Occupancy | undefined;
}

/** How much further from a threat is worth how much walking. Above 1, the cornered run past it to open ground. */
const FEAR = 1.2;

/**
 * Answers where one kind of mover can go in a world, and follows the world's edits by itself.
 * No query throws on a coordinate: a tile that is off the map or malformed is simply not there.
 */
export class Pathfinder {
  readonly world: World;
  /** The mover's options, with defaults filled in. */
  readonly rules: Rules;
  private readonly journal: Journal;
  private readonly layout: Layout;
  private readonly store: SurfaceStore;
  /** The world's version that these three show; -1 until the first query. */
  private version = -1;
  private planner!: Planner;
  private graph!: Graph;
  private moves: Int32Array = new Int32Array(0);
  private wasPrepared = false;

  constructor(world: World, options: MoverOptions = {}) {
    checkWorld("A Pathfinder's world", world);
    this.world = world;
    this.rules = resolveRules(world, options);
    this.journal = world.journal;
    this.layout = world.layout;
    this.store = world.store;
  }

  /** Whether the mover fits on a tile. */
  canStand(tile: Tile): boolean {
    return this.standing(tile) >= 0;
  }

  /** Whether one step or link leads from one tile to the other. */
  canStep(from: Tile, to: Tile): boolean {
    if (this.version !== this.journal.version) this.catchUp();
    if (from === undefined || from === null || to === undefined || to === null) return false;
    const { layout, store } = this;
    const { x, y, z } = from;
    const cell = layout.cellAt(x, y);
    if (cell < 0) return false;
    let start = cell;
    let word = this.moves[cell];
    // Most surfaces have their cell as their id.
    if (store.layer[cell] !== z || word === 0) {
      start = store.surfaceAt(cell, z);
      word = start < 0 ? 0 : this.moves[start];
    }
    const direction = layout.directionOf(x, y, to.x, to.y);
    const open = word & ((1 << direction) | Move.Linked);
    if (open === 0) return false;
    if (open & Move.Linked) return this.stepCost(from, to) < Infinity;
    const landing = this.graph.landing(start, direction);
    return to.z === undefined ? store.top(store.cellOf(landing)) === landing : store.layer[landing] === to.z;
  }

  /** `canStep`, with the reason for a refusal. */
  checkStep(from: Tile, to: Tile): StepVerdict {
    if (this.canStep(from, to)) return 'ok';
    const start = this.world.idAt(from);
    const end = this.world.idAt(to);
    if (start < 0 || end < 0) return 'off-map';
    return explainRefusal(this.current().movement, start, end, this.planner.movement.directionBetween(from, to));
  }

  /** The cost of the cheapest single step or link between two tiles; Infinity if there is none. */
  stepCost(from: Tile, to: Tile): number {
    const start = this.standing(from);
    const end = this.standing(to);
    if (start < 0 || end < 0) return Infinity;
    const { graph } = this;
    const direction = this.planner.movement.directionBetween(from, to);
    const walk =
      direction >= 0 && graph.step(start, direction) === end ? graph.stepCost(start, end, direction) : Infinity;
    return this.moves[start] & Move.Linked ? Math.min(walk, graph.links.between(start, end)?.cost ?? Infinity) : walk;
  }

  /** The open steps from a surface id, as a mask with bit `1 << direction` for each. */
  exitsOf(id: number): number {
    if (this.version !== this.journal.version) this.catchUp();
    // Anything but an id reads undefined, which masks to 0.
    return typeof id === 'number' ? this.moves[id] & Move.Exits : 0;
  }

  /** Whether a step from a surface id is open. */
  canLeave(id: number, direction: Direction): boolean {
    return (
      typeof direction === 'number' && (direction & 7) === direction && (this.exitsOf(id) & (1 << direction)) !== 0
    );
  }

  /** The id where a step lands, or -1 if it is closed. */
  stepFrom(id: number, direction: Direction): number {
    return this.canLeave(id, direction) ? this.graph.landing(id, direction) : -1;
  }

  /** A number shared by the tiles that two-way steps join, until the next edit; -1 where the mover cannot stand. */
  regionOf(tile: Tile): number {
    const id = this.standing(tile);
    return id < 0 ? -1 : this.planner.movement.regions.labels[id];
  }

  /** Whether any path leads from one tile to the other. It searches no tiles. */
  canReach(from: Tile, to: Tile): boolean {
    const start = this.standing(from);
    const goal = this.standing(to);
    return start >= 0 && goal >= 0 && this.planner.movement.regions.leads(start, goal);
  }

  /** Whether a walk of at most `steps` ends on the target, which may be blocked but not buried. A link is one step. */
  inRange(from: Tile, target: Tile, steps: number, options?: OccupancyOptions): boolean {
    const start = this.standing(from);
    const end = this.world.idAt(target);
    if (start < 0 || end < 0 || typeof steps !== 'number' || !(steps >= 0)) return false;
    const { movement, workspace } = this.planner;
    return workspace.range.reaches(start, end, steps, trafficOf(occupancyIn(options), movement, start));
  }

  /** A cheapest path to a tile, or to the nearest of several. The same call gives the same tiles. */
  findPath(from: Tile, to: Tile | Iterable<Tile>, options?: PathOptions): Path {
    const planner = this.current();
    const { world, version, moves } = this;
    if ((options !== undefined && checkPathOptions(options)) || isMany(to)) {
      // With no slice set, the trip never yields.
      return new Trip(planner, planner.workspace, from, listOf(to), options ?? {}).run().next().value as Path;
    }
    const start = world.idAt(from);
    const goal = world.idAt(to);
    if (start < 0 || goal < 0) return noPath('off-map', version);
    if (moves[start] === 0) return noPath('start-blocked', version);
    if (moves[goal] === 0) return noPath('goal-blocked', version);
    if (!planner.connect(start, goal, true)) return noPath('unreachable', version);
    return planner.workspace.trail.toRoute(world, this.graph, options?.into);
  }

  /** The cost of the cheapest path, without building it; Infinity if there is none. */
  distance(from: Tile, to: Tile): number {
    const start = this.standing(from);
    const goal = this.standing(to);
    const { planner } = this;
    return start >= 0 && goal >= 0 && planner.connect(start, goal, false) ? planner.workspace.trail.cost : Infinity;
  }

  /** `findPath`, to be run a slice at a time. */
  startPath(from: Tile, to: Tile | Iterable<Tile>, options: PathOptions = {}): PathSearch {
    checkPathOptions(options);
    return new PathSearch(() => this.current(), from, listOf(to), options);
  }

  /** The ends of straight runs, at any angle, that follow a path. None breaks a rule or crosses dearer ground. */
  smooth(path: Path, options?: OccupancyOptions): PlacedTile[] {
    if (typeof path?.found !== 'boolean') refuse('The path to smooth', path, 'a result of findPath');
    return path.found ? smoothTiles(this.current().movement, path.tiles(), occupancyIn(options)) : [];
  }

  /** Every tile where a move that costs at most `budget` can end. */
  area(from: Tile, budget: number, options: AreaOptions = {}): Area {
    knownKeys('the options of an area', options, ['occupancy', 'into']);
    const { movement, workspace } = this.current();
    const area = options.into ?? new Area(this.world);
    if (area.reached?.world !== this.world || !(area instanceof Area))
      refuse('into', area, 'an area of the same world');
    const limit = typeof budget === 'number' && budget >= 0 ? budget : -1;
    return area.fill(workspace.search, movement, this.world.idAt(from), limit, options.occupancy);
  }

  /** The next step toward the nearest goal, from every tile at once. */
  flowField(goals: Tile | Iterable<Tile>, options: FlowFieldOptions = {}): FlowField {
    return this.field(goals, options, false);
  }

  /** The next step away from some threats. It leads to open ground rather than into the nearest corner. */
  fleeField(threats: Tile | Iterable<Tile>, options: FlowFieldOptions = {}): FlowField {
    return this.field(threats, options, true);
  }

  /** Builds an index, after which paths cost the same and come far sooner. Edits never make its answers wrong. */
  prepare(options?: PrepareOptions): void {
    this.startPrepare(options).step(Infinity);
  }

  /** `prepare`, to be run a slice at a time. */
  startPrepare(options: PrepareOptions = {}): Preparation {
    return new Preparation(() => this.current(), checkPrepareOptions(options));
  }

  get indexStatus(): IndexStatus {
    return this.current().index?.status ?? { kind: 'none', bytes: 0, changed: 0, rebuildPays: this.wasPrepared };
  }

  /** The index as bytes, for `loadIndex`. Throws if there is none, or if the world was edited since it was built. */
  serializeIndex(): Uint8Array {
    const { index, movement } = this.current();
    if (!index?.built) throw new Error('There is no index to save. Call prepare() first.');
    if (!index.changes.isEmpty) throw new Error('The world was edited after prepare(). Call it again first.');
    return writeIndex(index.built, movement);
  }

  /** Takes a saved index in place of `prepare`. Throws if it is damaged, or is for another world or other rules. */
  loadIndex(bytes: Uint8Array | ArrayBufferLike): void {
    const planner = this.current();
    const built = readIndex(bytes, planner.movement);
    planner.index = planner.newIndex();
    planner.index.install(built);
  }

  private field(tiles: Tile | Iterable<Tile>, options: FlowFieldOptions, flees: boolean): FlowField {
    knownKeys('the options of a field', options, ['maxCost', 'occupancy', 'into']);
    const { maxCost = Infinity, occupancy, into: field = new FlowField(this.world) } = options;
    if (field.reached?.world !== this.world || !(field instanceof FlowField))
      refuse('into', field, 'a field of the same world');
    const { movement, workspace } = this.current();
    const { search } = workspace;
    const traffic = trafficOf(occupancy, movement, -1);
    const seeds = listOf(tiles)
      .map((tile) => this.standing(tile))
      .filter((id) => id >= 0);
    search.beginFlood(seeds, nonNegative('maxCost', maxCost), flees ? undefined : traffic, !flees);
    search.run(Infinity);
    if (flees) search.flee(FEAR, traffic);
    field.reached.copy(search.frontier);
    return field;
  }

  /** The id of a tile that the mover can stand on, or -1. It catches up with edits first. */
  private standing(tile: Tile): number {
    if (this.version !== this.journal.version) this.catchUp();
    const id = this.world.idAt(tile);
    return id >= 0 && this.moves[id] !== 0 ? id : -1;
  }

  /** @internal */
  current(): Planner {
    if (this.version !== this.journal.version) this.catchUp();
    return this.planner;
  }

  /** @internal Takes a planner that shows the world as it is now. */
  adopt(planner: Planner): void {
    this.wasPrepared ||= this.planner?.index !== undefined;
    this.planner = planner;
    this.graph = planner.movement.graph;
    this.moves = this.graph.moves;
    this.version = this.journal.version;
  }

  private catchUp(): void {
    const followed = this.version >= 0 && this.planner.catchUp();
    this.adopt(followed ? this.planner : new Planner(new Movement(this.world, this.rules)));
  }
}

function occupancyIn(options: OccupancyOptions | undefined): Occupancy | undefined {
  if (options !== undefined) knownKeys('the options', options, ['occupancy']);
  return options?.occupancy;
}
