import { knownKeys, nonNegative, oneOf, refuse } from '../grid/checks.js';
import type { Tile } from '../grid/tile.js';
import { checkWorld, type World } from '../world/world.js';
import { Cone } from './field/cone.js';
import { FieldOfView } from './field/field.js';
import { METRICS, Range } from './field/range.js';
import { Lantern } from './lantern.js';
import { Lines, openId } from './line/lines.js';
import { Sides } from './line/ray.js';
import { SightLine } from './line/sight-line.js';
import {
  blockersOf,
  eyeParts,
  FIELD_KEYS,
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
import { Scenery } from './scenery/scenery.js';
import { Survey } from './scenery/survey.js';
import { toParts } from './scenery/units.js';
import { noTrace, type Trace, traceLine } from './trace.js';

type Answer<T> = (this: Sight, a: Tile, b: Tile, fromEye: number, toEye: number) => T;

const NO_OPTIONS = {};

/** Exact lines of sight and fields of view in one world, whose edits it follows by itself. */
export class Sight {
  readonly world: World;
  private readonly eye: number;
  private readonly survey: Survey;
  private readonly line: SightLine;
  private readonly lines: Lines;
  private readonly lantern: Lantern;

  constructor(world: World, options: SightOptions = {}) {
    checkWorld("A Sight's world", world);
    knownKeys("a Sight's options", options, ['eye', 'grazing', 'maxHindrance']);
    const { eye, grazing = 'both-block', maxHindrance = Infinity } = options;
    const eitherBlocks = oneOf('grazing', grazing, ['both-block', 'either-blocks']) === 'either-blocks';
    this.world = world;
    this.eye = eyeParts('eye', eye, toParts(0.75));
    this.survey = new Survey(new Scenery(world, toParts(nonNegative('maxHindrance', maxHindrance))));
    this.line = new SightLine(this.survey, eitherBlocks ? Sides.Left : Sides.Both);
    this.lines = new Lines(this.survey, this.line, this.eye);
    this.lantern = new Lantern(this.survey, this.line);
  }

  /** Whether the line from an eye above `a` to an eye above `b` is clear. With equal eyes it is the same both ways. */
  canSee(a: Tile, b: Tile, options?: LookOptions): boolean {
    if (options !== undefined) return this.look(a, b, options, this.sees);
    this.survey.catchUp();
    return this.lines.seesAsUsual(a, b, this.eye);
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
    const { world, survey, lantern } = this;
    const { light } = lantern;
    knownKeys("a field's options", options, FIELD_KEYS);
    const { metric = 'euclidean', into, facing, angle } = options;
    if (into !== undefined && !(into instanceof FieldOfView)) refuse('into', into, 'a result of fieldOfView');
    if (metric !== light.range.metric) oneOf('metric', metric, METRICS);
    const fromEye = eyeParts('fromEye', options.fromEye, this.eye);
    const toEye = eyeParts('toEye', options.toEye, this.eye);
    const blockers = blockersOf(options);
    const id = openId(world, a);
    const cone = id < 0 ? undefined : Cone.of(world.layout.lattice, a, facing, angle);
    survey.catchUp();
    if (id >= 0 && isRadius(radius)) {
      light.range.set(radius, metric);
      lantern.seat(a, id, fromEye, toEye, cone);
      if (blockers === undefined) lantern.shine();
      else lantern.shineAmong(blockers, options.blockerHeight);
    } else light.clear();
    return into === undefined ? new FieldOfView(light, survey.version) : into.refill(light, survey.version);
  }

  /** Those of `units` that can see `target`, in their order. A unit is any object with a tile's coordinates. */
  whoSees<Unit extends Tile>(target: Tile, units: Iterable<Unit>, options: WhoSeesOptions<Unit> = NO_OPTIONS): Unit[] {
    const { world, survey } = this;
    const { lattice } = world.layout;
    knownKeys("whoSees's options", options, WHO_SEES_KEYS);
    const { metric = 'euclidean', radius = Infinity, facing, angle, each } = options;
    oneOf('metric', metric, METRICS);
    const fromEye = eyeParts('fromEye', options.fromEye, this.eye);
    const toEye = eyeParts('toEye', options.toEye, this.eye);
    const blockers = blockersOf(options) ?? [];
    if (openId(world, target) < 0) return [];
    // The caller's own code has all run before any blocker stands, so it may ask this Sight questions of its own.
    const range = new Range(lattice.hex);
    const near: Unit[] = [];
    const eyes: number[] = [];
    for (const unit of units) {
      if (openId(world, unit) < 0) continue;
      const senses: Senses = each?.(unit) ?? NO_OPTIONS;
      if (senses !== NO_OPTIONS) knownKeys("a unit's senses", senses, SENSE_KEYS);
      if (!isRadius(senses.radius ?? radius)) continue;
      range.set(senses.radius ?? radius, metric);
      const du = lattice.toU(target.x, target.y) - lattice.toU(unit.x, unit.y);
      const dv = lattice.toV(target.x, target.y) - lattice.toV(unit.x, unit.y);
      if (!range.holds(du, dv)) continue;
      if (Cone.of(lattice, unit, senses.facing ?? facing, senses.angle ?? angle)?.holds(du, dv) === false) continue;
      near.push(unit);
      eyes.push(eyeParts('fromEye', senses.fromEye, fromEye));
    }
    const ids = blockers.map((tile) => world.idAt(tile)).filter((id) => id >= 0);
    survey.catchUp();
    survey.stand(ids, options.blockerHeight);
    const seeing = near.filter((unit, index) => this.sees(unit, target, eyes[index], toEye));
    survey.lift();
    return seeing;
  }

  /** Asks `answer` about a line while the call's blockers stand. */
  private look<T>(a: Tile, b: Tile, options: LookOptions, answer: Answer<T>): T {
    const { survey, lines } = this;
    knownKeys("a sight line's options", options, LOOK_KEYS);
    const fromEye = eyeParts('fromEye', options.fromEye, this.eye);
    const toEye = eyeParts('toEye', options.toEye, this.eye);
    const blockers = blockersOf(options);
    survey.catchUp();
    if (blockers !== undefined && lines.aim(a, b, fromEye, toEye)) {
      survey.stand(lines.idsAlong(a, blockers), options.blockerHeight);
    }
    const result = answer.call(this, a, b, fromEye, toEye);
    survey.lift();
    return result;
  }

  private sees(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    return this.lines.sees(a, b, fromEye, toEye);
  }

  private traceBetween(a: Tile, b: Tile, fromEye: number, toEye: number): Trace {
    return this.lines.aim(a, b, fromEye, toEye) ? traceLine(this.world, this.line, a, b) : noTrace(this.world);
  }
}
