import { refuse } from '../grid/checks.js';
import type { Body } from './body.js';
import type { Movement } from './movement.js';
import { Mark, Occupancy } from './occupancy.js';

/** Other units as one mover meets them in one query. Whatever is under the mover at its start is the mover itself. */
export class Traffic {
  readonly occupancy: Occupancy;
  private readonly movement: Movement;
  private readonly body: Body | undefined;
  private readonly start: number;
  private readonly ownSurfaces: readonly number[];

  /** `start` is -1 when the query has no one mover. */
  constructor(occupancy: Occupancy, movement: Movement, start: number) {
    if (!(occupancy instanceof Occupancy) || occupancy.world !== movement.world) {
      refuse('occupancy', occupancy, "an Occupancy of this Pathfinder's world");
    }
    occupancy.catchUp();
    const { body } = movement.mover;
    this.occupancy = occupancy;
    this.movement = movement;
    this.body = body;
    this.start = start;
    this.ownSurfaces = start >= 0 && body?.place(start) ? [...body.surfaces] : [];
  }

  /** How far from a surface a unit can be and still hinder a step from it. Zones may come between a query's slices. */
  private get radius(): number {
    return this.movement.rules.footprint + (this.occupancy.zones > 0 ? 1 : 0);
  }

  /** Whether most ground is far enough from every unit for a search to gain by skipping it. */
  get isSparse(): boolean {
    return 4 * this.occupancy.size * (2 * this.radius + 1) ** 2 < this.movement.world.size;
  }

  /** How many steps of (du, dv) along an axis surely start where no unit hinders any step; at most `most`. */
  clearSteps(id: number, du: number, dv: number, most: number): number {
    return this.occupancy.crowd.stepsToNear(this.movement.world.store.cellOf(id), du, dv, this.radius, most);
  }

  /** False only if no unit hinders any step from a surface, nor from those up to `steps` away. */
  isNear(id: number, steps: number): boolean {
    return this.occupancy.crowd.stepsToNear(this.movement.world.store.cellOf(id), 1, 0, this.radius + steps, 1) === 0;
  }

  /** Whether a unit makes a surface dearer to enter, or ends a walk there. */
  hinders(id: number): boolean {
    return this.toll(id) > 0 || this.halts(id);
  }

  /** The extra cost of entering a surface: the most that any unit under the mover asks. */
  toll(id: number): number {
    const { body, occupancy } = this;
    if (body === undefined) return id === this.start ? 0 : occupancy.costAt(id);
    let toll = 0;
    for (const part of this.othersUnder(id, body)) toll = Math.max(toll, occupancy.costAt(part));
    return toll;
  }

  canStop(id: number): boolean {
    return (this.marksAt(id) & (Mark.Blocks | Mark.NoStopping)) === 0;
  }

  /** Whether a zone of control ends a walk that enters this surface. */
  halts(id: number): boolean {
    if (this.occupancy.zones === 0 || id === this.start) return false;
    const { body } = this;
    if (body === undefined) return this.facesZone(id);
    return body.place(id) && body.surfaces.some((part) => this.facesZone(part));
  }

  /** Whether a walk can enter this surface and go on. */
  canPass(id: number): boolean {
    return (this.marksAt(id) & Mark.Blocks) === 0 && !this.halts(id);
  }

  /** Whether one step from a surface would land on a unit with a zone, whatever terrain that unit stands on. */
  private facesZone(id: number): boolean {
    const { limb, graph, world } = this.movement;
    const { store, layout } = world;
    const { directions } = graph.compass;
    for (let i = 0; i < directions.length; i++) {
      const cell = store.cellOf(id) + layout.offsets[directions[i]];
      for (let level = store.depth(cell) - 1; level >= 0; level--) {
        const other = store.atLevel(cell, level);
        if (!(this.occupancy.marks[other] & Mark.Zone) || other === this.start || this.ownSurfaces.includes(other))
          continue;
        if (limb.step(id, directions[i], other) === other) return true;
      }
    }
    return false;
  }

  private marksAt(id: number): number {
    const { marks } = this.occupancy;
    if (this.body === undefined) return id === this.start ? 0 : marks[id];
    return this.othersUnder(id, this.body).reduce((all, part) => all | marks[part], 0);
  }

  private othersUnder(id: number, body: Body): number[] {
    const others: number[] = [];
    body.place(id);
    for (const part of body.surfaces) {
      if (this.occupancy.marks[part] !== 0 && !this.ownSurfaces.includes(part)) others.push(part);
    }
    return others;
  }
}

export function trafficOf(occupancy: Occupancy | undefined, movement: Movement, start: number): Traffic | undefined {
  return occupancy === undefined ? undefined : new Traffic(occupancy, movement, start);
}
