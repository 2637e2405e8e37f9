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

/** Where the goals lie, and a lower bound on the cost from a surface to the nearest. */
export class Estimate {
  /** By direction, with the lines that hold goals. */
  readonly bearings: readonly Bearing[];
  /** The one goal, if there is just one. */
  private single = true;
  private u = 0;
  private v = 0;
  /** Otherwise, for each sector: the least progress that any goal lies at. */
  private readonly nearest = new Float64Array(8);
  private scale = 0.5;
  /** No walk through a link that outruns walking costs less than this. */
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
    this.bounds = undefined;
    this.scale = goals.size === 0 ? 0 : graph.cheapest * TIE_BREAK;
    this.single = goals.size <= 1;
    this.ceiling = Infinity;
    for (let i = 0; i < goals.size; i++) this.addGoal(this.store.cellOf(goals.ids[i]), i === 0);
    if (goals.size > 0 && graph.links.byStart.size > 0) this.allowForLinks();
    this.bounds = bounds;
    bounds?.aim(goals);
  }

  /** The estimate for the surface `id`, which is at (u, v). */
  at(id: number, u: number, v: number): number {
    let walk = this.scale * (this.single ? this.compass.distance(u - this.u, v - this.v) : this.distanceToAny(u, v));
    if (walk > this.ceiling) walk = this.ceiling;
    return this.bounds === undefined ? walk : Math.max(walk, this.bounds.least(id));
  }

  of(id: number): number {
    const cell = this.store.cellOf(id);
    return this.at(id, this.layout.uOf(cell), this.layout.vOf(cell));
  }

  private addGoal(cell: number, first: boolean): void {
    const { compass, nearest } = this;
    const u = this.layout.uOf(cell);
    const v = this.layout.vOf(cell);
    this.u = u;
    this.v = v;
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

  private allowForLinks(): void {
    const { movement } = this;
    const { graph, changes } = movement;
    if (this.shortcutsAsOf !== changes) {
      this.shortcuts = [...graph.links].filter((arc) => arc.cost < graph.cheapest * movement.span(arc.from, arc.to));
      this.shortcutsAsOf = changes;
    }
    for (const arc of this.shortcuts) this.ceiling = Math.min(this.ceiling, arc.cost + this.of(arc.to));
  }
}
