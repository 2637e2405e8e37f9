import type { Layout } from '../grid/layout.js';
import type { Compass } from '../move/compass.js';
import type { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import type { Arc } from '../world/links.js';
import type { SurfaceStore } from '../world/store.js';

/** Estimates are raised by this factor, so that of two equal prospects the one nearer the goal goes first. */
export const TIE_BREAK = 1 + 1e-9;

/** A further source of lower bounds on the cost to the goals. */
export interface Bounds {
  aim(goals: IdList): void;
  least(id: number): number;
}

/** A lower bound on the cost from a surface to the nearest goal. */
export class Estimate {
  /** The goals lie within `radius` of (u, v). */
  private u = 0;
  private v = 0;
  private radius = 0.5;
  private scale = 0.5;
  /** No walk through a link that outruns walking costs less than this. */
  private ceiling = Infinity;
  private bounds: Bounds | undefined = undefined;
  private shortcuts: Arc[] = [];
  private shortcutsVersion = -1;
  private readonly movement: Movement;
  private readonly compass: Compass;
  private readonly store: SurfaceStore;
  private readonly layout: Layout;

  constructor(movement: Movement) {
    this.movement = movement;
    this.compass = movement.graph.compass;
    this.store = movement.world.store;
    this.layout = movement.world.layout;
  }

  /** Without goals, every estimate is 0. */
  aim(goals: IdList, bounds: Bounds | undefined): void {
    this.bounds = bounds;
    this.scale = goals.size === 0 ? 0 : this.movement.graph.cheapest * TIE_BREAK;
    this.ceiling = Infinity;
    this.radius = 0;
    if (goals.size === 0) return;
    const centre = this.store.cellOf(goals.ids[0]);
    this.u = this.layout.uOf(centre);
    this.v = this.layout.vOf(centre);
    for (let i = 1; i < goals.size; i++)
      this.radius = Math.max(this.radius, this.movement.span(goals.ids[0], goals.ids[i]));
    if (this.movement.graph.links.byStart.size > 0) this.allowForLinks();
    bounds?.aim(goals);
  }

  /** The estimate for the surface `id`, which is at (u, v). */
  at(id: number, u: number, v: number): number {
    let walk = (this.compass.distance(u - this.u, v - this.v) - this.radius) * this.scale;
    if (walk < 0) walk = 0;
    if (walk > this.ceiling) walk = this.ceiling;
    return this.bounds === undefined ? walk : Math.max(walk, this.bounds.least(id));
  }

  of(id: number): number {
    const cell = this.store.cellOf(id);
    return this.at(id, this.layout.uOf(cell), this.layout.vOf(cell));
  }

  private allowForLinks(): void {
    const { graph, version } = this.movement;
    if (this.shortcutsVersion !== version) {
      this.shortcuts = [...graph.links].filter(
        (arc) => arc.cost < graph.cheapest * this.movement.span(arc.from, arc.to),
      );
      this.shortcutsVersion = version;
    }
    const { bounds } = this;
    this.bounds = undefined;
    for (const arc of this.shortcuts) this.ceiling = Math.min(this.ceiling, arc.cost + this.of(arc.to));
    this.bounds = bounds;
  }
}
