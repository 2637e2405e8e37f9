import type { Layout } from '../grid/layout.js';
import type { Compass } from '../move/compass.js';
import type { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import type { Arc } from '../world/links.js';
import type { SurfaceStore } from '../world/store.js';
import { type Bearing, bearingsOf } from './bearing.js';

/** Estimates are raised by this factor, so that of two equal prospects the one nearer the goal goes first. */
export const TIE_BREAK = 1 + 1e-9;

/** A further source of lower bounds on the cost to the goals. */
export interface Bounds {
  aim(goals: IdList): void;
  least(id: number): number;
}

/** A place worth heading for, a goal or the start of a link, and the least cost that remains from there. */
class Beacon {
  u = 0;
  v = 0;
  rest = 0.5;
  next: Beacon | undefined = undefined;
}

/** Up to this many goals each get a beacon, and so do up to this many links. */
const MAX_BEACONS = 12;
/** With more links that outrun walking than this, paths are too short to repay choosing among them. */
const MAX_SHORTCUTS = 100;

/** Where the goals lie, and a lower bound on the cost from a surface to the nearest. */
export class Estimate {
  /** By direction, with the lines that hold goals. */
  readonly bearings: readonly Bearing[];
  /** The first of the beacons in use, which each name the next. */
  private beacon: Beacon | undefined = undefined;
  /** The goal's beacon, when nothing else counts. Most searches are so. */
  private sole: Beacon | undefined = undefined;
  private readonly beacons: Beacon[] = [];
  private beaconCount = 0;
  /** Whether the goals are too many for beacons. Then for each sector, this holds the least progress that any lies at. */
  private many = false;
  private readonly nearest = new Float64Array(8);
  private scale = 0.5;
  /** No walk costs less than this through a link that outruns walking and has no beacon. */
  private ceiling = Infinity;
  private bounds: Bounds | undefined = undefined;
  private shortcuts: Arc[] = [];
  private shortcutsAsOf = -1;
  private readonly movement: Movement;
  private readonly compass: Compass;
  private readonly store: SurfaceStore;
  private readonly layout: Layout;

  constructor(movement: Movement) {
    this.movement = movement;
    this.compass = movement.graph.compass;
    this.bearings = bearingsOf(this.compass);
    this.store = movement.world.store;
    this.layout = movement.world.layout;
  }

  /** Without goals, every estimate is 0. */
  aim(goals: IdList, bounds: Bounds | undefined): void {
    const { graph } = this.movement;
    this.bounds = this.beacon = this.sole = undefined;
    this.beaconCount = 0;
    this.scale = graph.cheapest * TIE_BREAK;
    this.many = goals.size > MAX_BEACONS;
    this.ceiling = goals.size === 0 ? 0 : Infinity;
    for (let i = 0; i < goals.size; i++) this.addGoal(this.store.cellOf(goals.ids[i]), i === 0);
    if (goals.size > 0 && graph.links.byStart.size > 0) this.allowForLinks();
    this.bounds = bounds;
    bounds?.aim(goals);
    if (this.beaconCount === 1 && !this.many && this.ceiling === Infinity && !bounds) this.sole = this.beacon;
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

  private addGoal(cell: number, first: boolean): void {
    const { compass, nearest } = this;
    const u = this.layout.uOf(cell);
    const v = this.layout.vOf(cell);
    if (!this.many) this.addBeacon(u, v, 0);
    for (let sector = 0; sector < compass.directions.length; sector++) {
      const bearing = this.bearings[compass.directions[sector]];
      const line = bearing.lineOf(u, v);
      const progress = compass.progress(u, v, sector);
      if (first || line < bearing.firstLine) bearing.firstLine = line;
      if (first || line > bearing.lastLine) bearing.lastLine = line;
      if (first || progress < nearest[sector]) nearest[sector] = progress;
    }
  }

  private addBeacon(u: number, v: number, rest: number): void {
    if (this.beaconCount === this.beacons.length) this.beacons.push(new Beacon());
    const beacon = this.beacons[this.beaconCount++];
    beacon.u = u;
    beacon.v = v;
    beacon.rest = rest;
    beacon.next = this.beacon;
    this.beacon = beacon;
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

  /** Takes the links nearest the goals first, as Dijkstra's search would, since one may lead to another. */
  private allowForLinks(): void {
    const { movement, store, layout } = this;
    const shortcuts = this.findShortcuts();
    const rests = shortcuts.map((arc) => arc.cost + this.of(arc.to));
    for (let left = shortcuts.length > MAX_SHORTCUTS ? 0 : Math.min(MAX_BEACONS, shortcuts.length); left > 0; left--) {
      const rest = Math.min(...rests);
      const best = rests.indexOf(rest);
      const { from } = shortcuts[best];
      rests[best] = Infinity;
      if (rest >= this.of(from)) continue;
      this.addBeacon(layout.uOf(store.cellOf(from)), layout.vOf(store.cellOf(from)), rest);
      for (const [i, { to, cost }] of shortcuts.entries())
        if (rests[i] < Infinity) rests[i] = Math.min(rests[i], cost + this.scale * movement.span(to, from) + rest);
    }
    for (const rest of rests) this.ceiling = Math.min(this.ceiling, rest);
  }

  /** The links that cost less than any walk between their ends could. */
  private findShortcuts(): readonly Arc[] {
    const { movement } = this;
    const { graph, changes } = movement;
    if (this.shortcutsAsOf !== changes) {
      this.shortcuts = [...graph.links].filter((arc) => arc.cost < graph.cheapest * movement.span(arc.from, arc.to));
      this.shortcutsAsOf = changes;
    }
    return this.shortcuts;
  }
}
