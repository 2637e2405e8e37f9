import { withRoom } from '../grid/arrays.js';
import { flag, knownKeys, nonNegative, refuse } from '../grid/checks.js';
import { showTile, type Tile } from '../grid/tile.js';
import { Form } from '../world/store.js';
import type { World } from '../world/world.js';

/** What a unit means to others that want its tile. By default it blocks them. */
export interface Occupant {
  /** Added to the cost of entering its tile. Default Infinity. */
  readonly cost?: number | undefined;
  /** Whether a walk may end there. Default true; an ally is `{ cost: 0, canStop: false }`. */
  readonly canStop?: boolean | undefined;
  /** Whether it has a zone of control: a walk ends on entering a tile one step from it. Default false. */
  readonly zone?: boolean | undefined;
}

/** @internal The bits of `Occupancy.marks`. */
export const enum Mark {
  Present = 1,
  Blocks = 2,
  NoStopping = 4,
  Zone = 8,
}

interface Unit {
  readonly cost: number;
  /** Where it stands, to tell its surface from a later one with the same id. */
  cell: number;
  z: number;
}

/** Where units stand. Changing it is no edit to the world, so it can change every tick and nothing is recompiled. */
export class Occupancy {
  readonly world: World;
  /** @internal By id, long enough for every surface once `catchUp` has run. */
  marks: Uint8Array;
  /** @internal How many units have a zone. */
  zones = 0;
  /** @internal Rises with every change. */
  changes = 0;
  private readonly units = new Map<number, Unit>();
  private version: number;

  constructor(world: World) {
    this.world = world;
    this.marks = new Uint8Array(world.store.idLimit);
    this.version = world.version;
  }

  get size(): number {
    this.catchUp();
    return this.units.size;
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
    for (const id of this.units.keys()) this.drop(id);
  }

  setId(id: number, occupant: Occupant = {}): void {
    knownKeys('an occupant', occupant, ['cost', 'canStop', 'zone']);
    const { cost = Infinity, canStop = true, zone = false } = occupant;
    let mark = Mark.Present;
    if (nonNegative("An occupant's cost", cost) === Infinity) mark |= Mark.Blocks;
    if (!flag('canStop', canStop)) mark |= Mark.NoStopping;
    if (flag('zone', zone)) mark |= Mark.Zone;
    this.checkSurface(id);
    this.deleteId(id);
    this.place(id, { cost, cell: 0, z: 0 }, mark);
  }

  hasId(id: number): boolean {
    this.catchUp();
    return typeof id === 'number' && this.marks[id] > 0;
  }

  deleteId(id: number): boolean {
    if (!this.hasId(id)) return false;
    this.drop(id);
    return true;
  }

  moveId(from: number, to: number): void {
    this.catchUp();
    this.checkSurface(from);
    this.checkSurface(to);
    const unit = this.units.get(from);
    if (!unit) throw new RangeError(`No unit stands at ${showTile(this.world.tileOf(from))}. Set one first.`);
    if (to !== from && this.marks[to] !== 0) {
      throw new RangeError(`A unit already stands at ${showTile(this.world.tileOf(to))}. Delete or move it first.`);
    }
    const mark = this.marks[from];
    this.drop(from);
    this.place(to, unit, mark);
  }

  /** @internal The extra cost of entering a surface. */
  costAt(id: number): number {
    const mark = this.marks[id];
    if (mark === 0) return 0;
    return mark & Mark.Blocks ? Infinity : (this.units.get(id)?.cost ?? 0);
  }

  /** @internal Forgets the units whose surfaces were removed. */
  catchUp(): void {
    const { journal, store } = this.world;
    if (this.version === journal.version) return;
    const check = (id: number): void => {
      const unit = this.units.get(id);
      if (unit && store.find(unit.cell, unit.z) !== id) this.drop(id);
    };
    this.marks = withRoom(this.marks, store.idLimit);
    if (!journal.replay(this.version, (_cell, id) => check(id))) for (const id of this.units.keys()) check(id);
    this.version = journal.version;
  }

  private checkSurface(id: number): void {
    if (typeof id !== 'number' || !(this.world.store.form[id] & Form.Shape)) refuse('An id', id, "a surface's id");
  }

  private place(id: number, unit: Unit, mark: number): void {
    unit.cell = this.world.store.cellOf(id);
    unit.z = this.world.store.layer[id];
    this.units.set(id, unit);
    this.marks[id] = mark;
    if (mark & Mark.Zone) this.zones++;
    this.changes++;
  }

  private drop(id: number): void {
    if (this.marks[id] & Mark.Zone) this.zones--;
    this.units.delete(id);
    this.marks[id] = 0;
    this.changes++;
  }
}
