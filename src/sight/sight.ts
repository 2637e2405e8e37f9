import { knownKeys, nonNegative, oneOf, refuse } from '../grid/checks.js';
import { isInt32 } from '../grid/layout.js';
import type { Tile } from '../grid/tile.js';
import { Form } from '../world/store.js';
import { World } from '../world/world.js';
import { Atlas } from './atlas.js';
import { clearBit, hasBit } from './bits.js';
import { Cone } from './cone.js';
import { FieldOfView } from './field.js';
import { Frame } from './frame.js';
import { Light } from './light.js';
import {
  type ConeOptions,
  checkFieldKeys,
  eyeParts,
  type FieldOptions,
  isRadius,
  LOOK_KEYS,
  type LookOptions,
  SENSE_KEYS,
  type Senses,
  type SightOptions,
  WHO_SEES_KEYS,
  type WhoSeesOptions,
} from './options.js';
import { Glance, Plain } from './plain.js';
import { METRICS } from './range.js';
import { Relief } from './relief.js';
import { Column, Scenery } from './scenery.js';
import { Shadowcaster } from './shadowcaster.js';
import { SightLine } from './sight-line.js';
import { noTrace, type Trace, traceLine } from './trace.js';
import { toParts } from './units.js';

type Answer<T> = (this: Sight, a: Tile, b: Tile, fromEye: number, toEye: number) => T;

const NO_OPTIONS = {};
/** How many rings past its end a line may look. */
const OVERSHOOT = 4;

/** Exact lines of sight and fields of view in one world, whose edits it follows by itself. */
export class Sight {
  readonly world: World;
  private readonly eye: number;
  private readonly eitherBlocks: boolean;
  private readonly scenery: Scenery;
  private readonly line: SightLine;
  private readonly plain: Plain;
  private readonly frame: Frame;
  private readonly atlas: Atlas;
  private readonly light: Light;
  private readonly caster: Shadowcaster;
  private readonly relief: Relief;
  /** The most that one ring adds to a cell. */
  private readonly ringCells: number;
  private version: number;

  constructor(world: World, options: SightOptions = {}) {
    if (!(world instanceof World)) refuse("A Sight's world", world, 'a World');
    knownKeys("a Sight's options", options, ['eye', 'grazing', 'maxHindrance']);
    const { eye, grazing = 'both-block', maxHindrance = Infinity } = options;
    this.world = world;
    this.version = world.version;
    this.ringCells = Math.abs(world.layout.uStride) + Math.abs(world.layout.vStride);
    this.eye = eyeParts('eye', eye, toParts(0.75));
    this.eitherBlocks = oneOf('grazing', grazing, ['both-block', 'either-blocks']) === 'either-blocks';
    this.scenery = new Scenery(world, nonNegative('maxHindrance', maxHindrance) < Infinity);
    this.line = new SightLine(this.scenery, this.eitherBlocks, toParts(maxHindrance));
    this.plain = new Plain(this.scenery, this.eitherBlocks);
    this.frame = new Frame(world.layout);
    this.atlas = new Atlas(this.frame, this.scenery);
    this.light = new Light(this.frame);
    this.caster = new Shadowcaster(this.light, this.atlas.flat, this.eitherBlocks);
    this.relief = new Relief(this.scenery, this.atlas, this.line, this.light);
  }

  /** Whether the line from an eye above `a` to an eye above `b` is clear. With equal eyes it is the same both ways. */
  canSee(a: Tile, b: Tile, options?: LookOptions): boolean {
    if (options !== undefined) return this.look(a, b, options, this.seesAmongBlockers);
    this.catchUp();
    return this.sees(a, b, this.eye, this.eye);
  }

  /** `canSee` with its reasons: the tiles on the line, what blocks it, and how much hinders it. */
  trace(a: Tile, b: Tile, options: LookOptions = NO_OPTIONS): Trace {
    return this.look(a, b, options, this.traceBetween);
  }

  /**
   * The surfaces within `radius` that `a` sees: each for which `canSee` is true, and each opaque one with any lit part.
   * The field is empty if `a` has no surface or is buried, or if `radius` is not a number of 0 or more.
   */
  fieldOfView(a: Tile, radius: number, options: FieldOptions = NO_OPTIONS): FieldOfView {
    const { light } = this;
    checkFieldKeys(options);
    const { metric = 'euclidean', into } = options;
    if (into !== undefined && !(into instanceof FieldOfView)) refuse('into', into, 'a result of fieldOfView');
    if (metric !== light.range.metric) oneOf('metric', metric, METRICS);
    const fromEye = eyeParts('fromEye', options.fromEye, this.eye);
    const toEye = eyeParts('toEye', options.toEye, this.eye);
    const blockers = blockersOf(options);
    const id = this.openId(a);
    const cone = id < 0 ? undefined : this.coneOf(a, options.facing, options.angle);
    this.catchUp();
    if (id >= 0 && isRadius(radius)) {
      light.range.set(radius, metric);
      this.atlas.allowFor(Math.max(fromEye, toEye));
      this.seat(a, id, fromEye, toEye);
      this.cover(light.cell, light.cell, light.range.rows);
      this.place(blockers, options.blockerHeight, a, light.range.rows);
      this.cast(Math.max(fromEye, toEye));
      this.lift();
      cone?.trim(light);
    } else light.clear();
    return into === undefined ? new FieldOfView(light, this.version) : into.refill(light, this.version);
  }

  /** Those of `units` that can see `target`, in their order. A unit is any object with a tile's coordinates. */
  whoSees<Unit extends Tile>(target: Tile, units: Iterable<Unit>, options: WhoSeesOptions<Unit> = NO_OPTIONS): Unit[] {
    knownKeys("whoSees's options", options, WHO_SEES_KEYS);
    const { metric = 'euclidean', radius = Infinity, facing, angle, each } = options;
    const { lattice } = this.world.layout;
    oneOf('metric', metric, METRICS);
    const fromEye = eyeParts('fromEye', options.fromEye, this.eye);
    const toEye = eyeParts('toEye', options.toEye, this.eye);
    const blockers = blockersOf(options);
    if (this.openId(target) < 0) return [];
    // The caller's own code has all run before any blocker is placed, so it may ask this Sight questions of its own.
    const near: Unit[] = [];
    const eyes: number[] = [];
    for (const unit of units) {
      if (this.openId(unit) < 0) continue;
      const senses: Senses = each?.(unit) ?? NO_OPTIONS;
      if (senses !== NO_OPTIONS) knownKeys("a unit's senses", senses, SENSE_KEYS);
      const du = lattice.toU(target.x, target.y) - lattice.toU(unit.x, unit.y);
      const dv = lattice.toV(target.x, target.y) - lattice.toV(unit.x, unit.y);
      if (!isRadius(senses.radius ?? radius)) continue;
      this.light.range.set(senses.radius ?? radius, metric);
      if (!this.light.range.holds(du, dv)) continue;
      if (this.coneOf(unit, senses.facing ?? facing, senses.angle ?? angle)?.holds(du, dv) === false) continue;
      near.push(unit);
      eyes.push(eyeParts('fromEye', senses.fromEye, fromEye));
    }
    this.catchUp();
    this.place(blockers, options.blockerHeight, target, Infinity);
    const seeing = near.filter((unit, index) => this.seesAmongBlockers(unit, target, eyes[index], toEye));
    this.lift();
    return seeing;
  }

  private cast(highestEye: number): void {
    if (!this.caster.cast(this.atlas.flat, false) && !this.castStorey(highestEye)) {
      this.caster.cast(this.atlas.pillars(), true);
      this.relief.judge();
    } else if (this.scenery.blockers.size > 0) this.hideBlockers();
  }

  /** Casts as on a flat map, and returns true, if the viewer's floor and ceiling turn out to hide every other level. */
  private castStorey(highestEye: number): boolean {
    const { light, scenery } = this;
    const { store } = scenery;
    if (store.depth(light.cell) === 1 || scenery.summary(light.cell) & Column.Ground) return false;
    if (scenery.isAtRaggedBorder(light.cell)) return false;
    // The rim of a ceiling can be seen from below, and so can whatever is looked at right on it.
    if (light.toEye === 0 || !this.caster.cast(this.atlas.storey(light.id, highestEye), false)) return false;
    light.roofed = light.id !== store.top(light.cell);
    return true;
  }

  /** The caster shows a pillar that has any lit part, but a blocker's tile is seen by its centre. */
  private hideBlockers(): void {
    const { light, scenery, frame, line } = this;
    for (const id of scenery.blockers) {
      const { x, y, z } = this.world.tileOf(id);
      const du = frame.spotAt(x, y) - light.spot;
      const dv = frame.rowAt(x, y) - light.row;
      if (z !== light.layer || scenery.isOpaque(id)) continue;
      if (!light.holds(du, dv) || !hasBit(light.seen, light.bitAt(du, dv))) continue;
      line.aim(light.id, id, du, dv, light.eye, scenery.centre(id) + light.toEye);
      if (!line.isClear()) clearBit(light.seen, light.bitAt(du, dv));
    }
  }

  /** Asks `answer` about a line while the call's blockers stand. */
  private look<T>(a: Tile, b: Tile, options: LookOptions, answer: Answer<T>): T {
    knownKeys("a sight line's options", options, LOOK_KEYS);
    const fromEye = eyeParts('fromEye', options.fromEye, this.eye);
    const toEye = eyeParts('toEye', options.toEye, this.eye);
    const blockers = blockersOf(options);
    this.catchUp();
    if (blockers !== undefined && this.aim(a, b, fromEye, toEye)) {
      this.place(blockers, options.blockerHeight, a, this.line.ray.rings);
    }
    const result = answer.call(this, a, b, fromEye, toEye);
    this.lift();
    return result;
  }

  private traceBetween(a: Tile, b: Tile, fromEye: number, toEye: number): Trace {
    const { world } = this;
    return this.aim(a, b, fromEye, toEye) ? traceLine(world, this.line, a, b, this.eitherBlocks) : noTrace(world);
  }

  /** The plain knows nothing of blockers, which come and go faster than it could follow. */
  private seesAmongBlockers(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    return this.scenery.blockers.size > 0 ? this.follow(a, b, fromEye, toEye) : this.sees(a, b, fromEye, toEye);
  }

  private sees(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    const glance = this.glance(a, b);
    return glance === Glance.Unsure ? this.follow(a, b, fromEye, toEye) : glance === Glance.Clear;
  }

  private glance(a: Tile, b: Tile): Glance {
    if (a === undefined || a === null || b === undefined || b === null) return Glance.Blocked;
    const { x: fromX, y: fromY } = a;
    const { x: toX, y: toY } = b;
    if (!isInt32(fromX) || !isInt32(fromY) || !isInt32(toX) || !isInt32(toY)) return Glance.Blocked;
    const { layout, store } = this.world;
    // One fractional { x, y } anywhere in a program makes V8 keep them all as doubles, which `| 0` turns back.
    const from = layout.cellAt(fromX | 0, fromY | 0);
    const to = layout.cellAt(toX | 0, toY | 0);
    if ((from | to) < 0) return Glance.Blocked;
    let z = store.highest;
    if (z !== store.lowest) {
      z = store.layer[from];
      if (z !== store.layer[to]) return Glance.Unsure;
    }
    if ((a.z !== undefined && a.z !== z) || (b.z !== undefined && b.z !== z)) return Glance.Unsure;
    this.cover(from, to, 0);
    let du = ((toX | 0) - (fromX | 0)) | 0;
    let dv = ((toY | 0) - (fromY | 0)) | 0;
    if (this.frame.slanted === true) {
      du = layout.lattice.toU(toX | 0, toY | 0) - layout.lattice.toU(fromX | 0, fromY | 0);
      dv = layout.lattice.toV(toX | 0, toY | 0) - layout.lattice.toV(fromX | 0, fromY | 0);
    }
    return this.plain.glance(from, z, du, dv);
  }

  private follow(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    return this.aim(a, b, fromEye, toEye) && this.line.isClear();
  }

  /** Returns false if an end has no surface or is buried. */
  private aim(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    const from = this.openId(a);
    const to = this.openId(b);
    if (from < 0 || to < 0) return false;
    const { scenery } = this;
    const { lattice } = this.frame;
    const du = (lattice.toU(b.x, b.y) - lattice.toU(a.x, a.y)) | 0;
    const dv = (lattice.toV(b.x, b.y) - lattice.toV(a.x, a.y)) | 0;
    this.cover(scenery.store.cellOf(from), scenery.store.cellOf(to), 0);
    this.line.aim(from, to, du, dv, scenery.centre(from) + fromEye, scenery.centre(to) + toEye);
    return true;
  }

  /** The id of a surface that can see and be seen, or -1. */
  private openId(tile: Tile): number {
    const id = this.world.idAt(tile);
    return id < 0 || this.world.store.form[id] & Form.Buried ? -1 : id;
  }

  private seat({ x, y }: Tile, id: number, fromEye: number, toEye: number): void {
    const { light, frame } = this;
    const { store } = this.world;
    light.id = id;
    light.cell = store.cellOf(id);
    light.spot = frame.spotAt(x, y) | 0;
    light.row = frame.rowAt(x, y) | 0;
    light.inland = frame.surrounds(x, y, light.range.rows);
    light.layer = store.layer[id];
    light.eye = this.scenery.centre(id) + fromEye;
    light.toEye = toEye;
  }

  private coneOf(from: Tile, facing: ConeOptions['facing'], angle: number | undefined): Cone | undefined {
    if (facing !== undefined) return new Cone(this.frame.lattice, from, facing, angle ?? 90);
    return angle === undefined || angle === 360 ? undefined : refuse('facing', facing, 'given along with an angle');
  }

  /** Stands the blockers that lie within `rings` of a tile, as an edit that `lift` undoes. */
  private place(blockers: readonly Tile[] | undefined, height: number | undefined, near: Tile, rings: number): void {
    if (blockers === undefined) return;
    const { scenery, world } = this;
    // On a staggered grid a ring spans two rows or columns.
    const reach = 2 * rings + 2;
    scenery.blockerHeight = height;
    for (const tile of blockers) {
      const id = world.idAt(tile);
      if (id < 0 || Math.abs(tile.x - near.x) > reach || Math.abs(tile.y - near.y) > reach) continue;
      scenery.blockers.add(id);
      this.changed(world.store.cellOf(id));
    }
  }

  private lift(): void {
    const { blockers } = this.scenery;
    if (blockers.size === 0) return;
    const ids = [...blockers];
    blockers.clear();
    for (const id of ids) this.changed(this.world.store.cellOf(id));
  }

  /** Makes room to remember the columns between two cells, and `rings` around them. So no call costs the whole map. */
  private cover(from: number, to: number, rings: number): void {
    const { scenery } = this;
    if (scenery.endCell - scenery.firstCell !== scenery.store.cells) this.widen(from, to, rings);
  }

  private widen(from: number, to: number, rings: number): void {
    const { scenery } = this;
    const margin = (rings + OVERSHOOT) * this.ringCells;
    const first = Math.max(Math.min(from, to) - margin, 0);
    const last = Math.min(Math.max(from, to) + margin, scenery.store.cells - 1);
    if (first >= scenery.firstCell && last < scenery.endCell) return;
    scenery.grow(first | 0, last | 0);
    this.forgetAll();
  }

  private catchUp(): void {
    if (this.version !== this.world.journal.version) this.replay();
  }

  private replay(): void {
    const { journal } = this.world;
    const edited = (cell: number): void => {
      this.changed(cell);
      if (this.scenery.holds(cell)) this.plain.forget(cell);
    };
    if (!journal.replay(this.version, edited)) this.forgetAll();
    this.version = journal.version;
  }

  private forgetAll(): void {
    this.scenery.forgetAll();
    this.atlas.forgetAll();
    this.plain.forgetAll();
  }

  private changed(cell: number): void {
    if (!this.scenery.holds(cell)) return;
    this.scenery.forget(cell);
    this.atlas.update(cell);
  }
}

/** Checks the blockers of a call and reads them all, before anything is changed for it. */
function blockersOf({ blockers, blockerHeight }: LookOptions): readonly Tile[] | undefined {
  if (blockerHeight !== undefined) nonNegative('blockerHeight', blockerHeight);
  if (blockers === undefined || Array.isArray(blockers)) return blockers;
  return typeof blockers?.[Symbol.iterator] === 'function'
    ? [...blockers]
    : refuse('blockers', blockers, 'a list of tiles');
}
