import type { Layout } from '../grid/layout.js';
import type { Compass } from '../move/compass.js';
import type { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import type { SurfaceStore } from '../world/store.js';
import { type Bearing, bearingsOf } from './bearing.js';
import { Shortcuts } from './shortcuts.js';

/** Estimates are raised by this factor, so that of two equal prospects the one nearer the goal goes first. */
export const TIE_BREAK = 1 + 1e-9;

/** A further source of lower bounds on the cost to one search's goals. */
export interface Bounds {
  least(id: number): number;
}

/** A place worth heading for, a goal or the start of a link, and the least cost that remains from there. */
interface Beacon {
  readonly u: number;
  readonly v: number;
  readonly rest: number;
  readonly next: Beacon | undefined;
}

/** Up to this many goals each get a beacon. */
const MAX_GOAL_BEACONS = 12;

/** Where the goals lie, and a lower bound on the cost from a surface to the nearest. */
export class Estimate {
  /** By direction, with the lines that hold goals. */
  readonly bearings: readonly Bearing[];
  /** The first of the beacons, which each name the next. */
  private beacon: Beacon | undefined = undefined;
  /** The goal's beacon, when nothing else counts. Most searches are so. */
  private sole: Beacon | undefined = undefined;
  /** Whether the goals are too many for beacons. Then for each sector, this holds the least progress that any lies at. */
  private many = false;
  private readonly nearest = new Float64Array(8);
  private scale = 0.5;
  /** No walk costs less than this through a link that outruns walking and has no beacon. */
  private ceiling = Infinity;
  private bounds: Bounds | undefined = undefined;
  private readonly shortcuts: Shortcuts;
  private readonly movement: Movement;
  private readonly compass: Compass;
  private readonly store: SurfaceStore;
  private readonly layout: Layout;

  constructor(movement: Movement) {
    this.movement = movement;
    this.shortcuts = new Shortcuts(movement);
    this.compass = movement.graph.compass;
    this.bearings = bearingsOf(this.compass);
    this.store = movement.world.store;
    this.layout = movement.world.layout;
  }

  /** Makes every estimate 0, as a flood needs. */
  clear(): void {
    this.bounds = this.beacon = this.sole = undefined;
    this.many = false;
    this.ceiling = 0;
  }

  aim(start: number, goals: IdList, bounds: Bounds | undefined): void {
    const { graph } = this.movement;
    this.clear();
    this.scale = graph.cheapest * TIE_BREAK;
    this.many = goals.size > MAX_GOAL_BEACONS;
    this.ceiling = Infinity;
    for (let i = 0; i < goals.size; i++) this.addGoal(goals.ids[i], i === 0);
    if (graph.links.byStart.size > 0) this.ceiling = this.shortcuts.light(this, start);
    // Bounds that know no more than geometry at the start seldom do further on, and reading them halves the speed.
    if (bounds && bounds.least(start) > this.of(start)) this.bounds = bounds;
    else if (!this.many && !this.beacon?.next && this.ceiling === Infinity) this.sole = this.beacon;
  }

  /** Notes that as little as `rest` may remain from a surface. */
  addBeacon(id: number, rest: number): void {
    const cell = this.store.cellOf(id);
    this.beacon = { u: this.layout.uOf(cell), v: this.layout.vOf(cell), rest, next: this.beacon };
  }

  /** The estimate for the surface `id`, which is at (u, v). */
  at(id: number, u: number, v: number): number {
    const { sole } = this;
    return sole === undefined ? this.weigh(id, u, v) : this.scale * this.compass.distance(u - sole.u, v - sole.v);
  }

  of(id: number): number {
    const cell = this.store.cellOf(id);
    return this.at(id, this.layout.uOf(cell), this.layout.vOf(cell));
  }

  private weigh(id: number, u: number, v: number): number {
    let least = this.many ? Math.min(this.ceiling, this.scale * this.distanceToAny(u, v)) : this.ceiling;
    for (let { beacon } = this; beacon !== undefined; beacon = beacon.next) {
      const cost = beacon.rest + this.scale * this.compass.distance(u - beacon.u, v - beacon.v);
      if (cost < least) least = cost;
    }
    return this.bounds === undefined ? least : Math.max(least, this.bounds.least(id));
  }

  private addGoal(id: number, first: boolean): void {
    const cell = this.store.cellOf(id);
    const { compass, nearest } = this;
    const u = this.layout.uOf(cell);
    const v = this.layout.vOf(cell);
    if (!this.many) this.addBeacon(id, 0);
    for (let sector = 0; sector < compass.directions.length; sector++) {
      const bearing = this.bearings[compass.directions[sector]];
      const line = bearing.lineOf(u, v);
      const progress = compass.progress(u, v, sector);
      if (first || line < bearing.firstLine) bearing.firstLine = line;
      if (first || line > bearing.lastLine) bearing.lastLine = line;
      if (first || progress < nearest[sector]) nearest[sector] = progress;
    }
  }

  /** Exact when the goals all lie in one sector, as they do from afar. */
  private distanceToAny(u: number, v: number): number {
    const { compass, nearest } = this;
    let distance = 0;
    for (let sector = compass.directions.length - 1; sector >= 0; sector--) {
      const left = nearest[sector] - compass.progress(u, v, sector);
      if (left > distance) distance = left;
    }
    return distance;
  }
}
