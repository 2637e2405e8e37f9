import { withRoom } from '../grid/arrays.js';
import { flag, knownKeys, nonNegative, refuse } from '../grid/checks.js';
import { showTile, type Tile } from '../grid/tile.js';
import { Form } from '../world/store.js';
import { checkWorld, type World } from '../world/world.js';
import { Crowd } from './crowd.js';

/** What a unit means to others that want its tile. By default it blocks them. */
export interface Occupant {
  /** Added to the cost of entering its tile. Default Infinity. */
  readonly cost?: number | undefined;
  /** Whether a walk may end there. Default true; an ally is `{ cost: 0, canStop: false }`. */
  readonly canStop?: boolean | undefined;
  /** Whether it has a zone of control: a walk ends on entering a tile one step from it. Default false. */
  readonly zone?: boolean | undefined;
}

/** The bits of `Occupancy.marks`. */
export const enum Mark {
  Present = 1,
  Blocks = 2,
  NoStopping = 4,
  Zone = 8,
  /** It has an entry in `tolls`. */
  Toll = 16,
}

/** Where units stand. Changing it is no edit to the world, so it can change every tick and nothing is recompiled. */
export class Occupancy {
  readonly world: World;
  /** @internal By id, long enough for every surface once `catchUp` has run. */
  marks: Uint8Array = new Uint8Array(0);
  /** @internal How many units have a zone. */
  zones = 0;
  /** @internal Rises with every change. */
  revision = 0;
  /** @internal */
  readonly crowd: Crowd;
  private count = 0;
  /** Costs other than 0 and Infinity. */
  private readonly tolls = new Map<number, number>();
  /** The store's `removals` when each unit was placed, to tell its surface from a later one with the same id. */
  private removals: Uint16Array = new Uint16Array(0);
  /** The cell where each unit on a stacked id was placed. Only those ids change cell. */
  private extraCells: Int32Array = new Int32Array(0);
  private version: number;

  constructor(world: World) {
    checkWorld("An Occupancy's world", world);
    this.world = world;
    this.crowd = new Crowd(world.layout);
    this.version = world.version;
    this.makeRoom();
  }

  get size(): number {
    this.catchUp();
    return this.count;
  }

  /** Puts a unit on a surface, in place of any that is there. It goes when the surface is removed. */
  set(tile: Tile, occupant?: Occupant): void {
    this.setId(this.world.idFor(tile), occupant);
  }

  has(tile: Tile): boolean {
    return this.hasId(this.world.idAt(tile));
  }

  /** Returns whether there was a unit. */
  delete(tile: Tile): boolean {
    return this.deleteId(this.world.idAt(tile));
  }

  /** Moves a unit to a free surface, whether or not it could walk there. */
  move(from: Tile, to: Tile): void {
    this.moveId(this.world.idFor(from), this.world.idFor(to));
  }

  clear(): void {
    this.marks.fill(0);
    this.crowd.clear();
    this.tolls.clear();
    this.count = this.zones = 0;
    this.revision++;
  }

  /** `set` by surface id. */
  setId(id: number, occupant?: Occupant): void {
    const mark = occupant === undefined ? Mark.Present | Mark.Blocks : markOf(occupant);
    this.checkSurface(id);
    this.deleteId(id);
    this.place(id, mark, occupant?.cost);
  }

  /** `has` by surface id. */
  hasId(id: number): boolean {
    this.catchUp();
    return typeof id === 'number' && this.marks[id] > 0;
  }

  /** `delete` by surface id. */
  deleteId(id: number): boolean {
    if (!this.hasId(id)) return false;
    this.drop(id);
    return true;
  }

  /** `move` by surface id. */
  moveId(from: number, to: number): void {
    this.checkSurface(to);
    if (!this.hasId(from)) {
      this.checkSurface(from);
      throw new RangeError(`No unit stands at ${showTile(this.world.tileOf(from))}. Set one first.`);
    }
    if (to !== from && this.marks[to] !== 0) {
      throw new RangeError(`A unit already stands at ${showTile(this.world.tileOf(to))}. Delete or move it first.`);
    }
    const mark = this.marks[from];
    const toll = mark & Mark.Toll ? this.tolls.get(from) : undefined;
    this.drop(from);
    this.place(to, mark, toll);
  }

  /** @internal The extra cost of entering a surface. */
  costAt(id: number): number {
    const mark = this.marks[id];
    if (mark & Mark.Toll) return this.tolls.get(id) ?? 0;
    return mark & Mark.Blocks ? Infinity : 0;
  }

  /** @internal Forgets the units whose surfaces were removed. */
  catchUp(): void {
    if (this.version !== this.world.journal.version) this.followEdits();
  }

  private followEdits(): void {
    const { journal, store } = this.world;
    const check = (id: number): void => {
      if (this.marks[id] !== 0 && this.removals[id] !== store.removals[id]) this.drop(id);
    };
    this.makeRoom();
    if (!journal.replay(this.version, (_cell, id) => check(id))) for (let id = 0; id < store.idLimit; id++) check(id);
    this.version = journal.version;
  }

  private makeRoom(): void {
    const { store } = this.world;
    this.marks = withRoom(this.marks, store.idLimit);
    this.removals = withRoom(this.removals, store.idLimit);
    this.extraCells = withRoom(this.extraCells, store.idLimit - store.cells);
    store.removals = withRoom(store.removals, store.idLimit);
  }

  /** The cell where the unit on a surface was put. */
  private cellOf(id: number): number {
    const { cells } = this.world.store;
    return id < cells ? id : this.extraCells[id - cells];
  }

  private checkSurface(id: number): void {
    if (typeof id !== 'number' || !(this.world.store.form[id] & Form.Shape)) refuse('An id', id, "a surface's id");
  }

  private place(id: number, mark: number, toll: number | undefined): void {
    const { store } = this.world;
    this.marks[id] = mark;
    this.removals[id] = store.removals[id];
    if (id >= store.cells) this.extraCells[id - store.cells] = store.cellOf(id);
    if (mark & Mark.Toll) this.tolls.set(id, toll ?? 0);
    this.tally(id, 1);
  }

  private drop(id: number): void {
    if (this.marks[id] & Mark.Toll) this.tolls.delete(id);
    this.tally(id, -1);
    this.marks[id] = 0;
  }

  private tally(id: number, change: number): void {
    if (this.marks[id] & Mark.Zone) this.zones += change;
    this.count += change;
    this.revision++;
    this.crowd.count(this.cellOf(id), change);
  }
}

function markOf(occupant: Occupant): number {
  knownKeys('an occupant', occupant, ['cost', 'canStop', 'zone']);
  const { cost = Infinity, canStop = true, zone = false } = occupant;
  let mark = Mark.Present;
  if (nonNegative("An occupant's cost", cost) > 0) mark |= cost === Infinity ? Mark.Blocks : Mark.Toll;
  if (!flag('canStop', canStop)) mark |= Mark.NoStopping;
  return flag('zone', zone) ? mark | Mark.Zone : mark;
}
