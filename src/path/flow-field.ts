import type { PlacedTile, Tile } from '../grid/tile.js';
import type { Occupancy } from '../move/occupancy.js';
import type { World } from '../world/world.js';
import { Reached } from './reached.js';

export interface FlowFieldOptions {
  /** How far the field reaches, which also bounds the time that it takes. Default: the whole map. */
  readonly maxCost?: number | undefined;
  /** Other units. Nobody is led through one that blocks, but its own tile still has a `next`. */
  readonly occupancy?: Occupancy | undefined;
  /** An earlier field of the same world, to refill in place of making a new one. */
  readonly into?: FlowField | undefined;
}

/** The best next step from every tile at once, for any number of walkers. It is a snapshot. */
export class FlowField {
  /** @internal */
  readonly reached: Reached;

  /** @internal */
  constructor(world: World) {
    this.reached = new Reached(world);
  }

  /** The world's version when it was made. */
  get version(): number {
    return this.reached.version;
  }

  /** Where to step or link to; undefined at a goal, and outside the field. */
  next(tile: Tile): PlacedTile | undefined {
    const next = this.after(this.reached.recordAt(tile));
    return next < 0 ? undefined : this.reached.tileOf(next);
  }

  /** The cost of the walk to the nearest goal; Infinity outside the field. In a flee field, lower is safer. */
  costFrom(tile: Tile): number {
    return this.costOf(this.reached.recordAt(tile));
  }

  /** `next` by surface id, with -1 for none. */
  nextId(id: number): number {
    const next = this.after(this.reached.recordOf(id));
    return next < 0 ? -1 : this.reached.ids[next];
  }

  /** `costFrom` by surface id. */
  costFromId(id: number): number {
    return this.costOf(this.reached.recordOf(id));
  }

  /** @internal What Node's `console.log` shows. */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return `FlowField { version: ${this.version} }`;
  }

  private after(record: number): number {
    return record < 0 ? -1 : this.reached.parents[record];
  }

  private costOf(record: number): number {
    return record < 0 ? Infinity : this.reached.costs[record];
  }
}
