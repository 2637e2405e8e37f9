import { Form } from '../world/store.js';
import { IdList } from './id-list.js';
import type { Movement } from './movement.js';
import { cellsAround, surfacesIn } from './nearby.js';
import type { Traffic } from './traffic.js';

/** Walks backward from a target, a ring of steps at a time, to find where it is in range from. */
export class Range {
  /** The surfaces found, nearest first. */
  readonly found = new IdList();
  private readonly movement: Movement;
  private traffic: Traffic | undefined = undefined;
  private next = 0;

  constructor(movement: Movement) {
    this.movement = movement;
  }

  /** Whether a standable surface is within `steps` of a target. It looks only where such a walk could go. */
  reaches(from: number, target: number, steps: number, traffic: Traffic | undefined): boolean {
    const { world, graph, rules } = this.movement;
    const { layout, store } = world;
    const u = layout.uOf(store.cellOf(from));
    const v = layout.vOf(store.cellOf(from));
    const unbounded = graph.links.byStart.size > 0 || world.arcs.byEnd.has(target);
    const fewestSteps = (id: number): number => {
      const cell = store.cellOf(id);
      return unbounded ? 0 : graph.compass.steps(layout.uOf(cell) - u, layout.vOf(cell) - v);
    };
    if (fewestSteps(target) > steps + 2 * (rules.footprint - 1)) return false;
    this.walkBack(this.startAt(target, steps, traffic), steps, from, fewestSteps);
    return this.found.has(from);
  }

  /** Leaves in `found` every standable surface within `steps` of any target, where `steps` is at least 1. */
  gather(targets: readonly number[], steps: number): void {
    if (targets.length === 1) this.walkBack(this.startAt(targets[0], steps, undefined), steps, -1, undefined);
    else {
      // Only the first step depends on the target, so one walk from there on serves them all.
      const beside = targets.flatMap((target) => {
        this.gather([target], 1);
        return [...this.found.view()];
      });
      this.restart(undefined);
      for (const id of beside) this.found.add(id);
      this.walkBack(1, steps, -1, undefined);
    }
  }

  /** Starts a flood of everything that leads to these goals, for `spread` to continue. */
  besiege(goals: IdList, traffic: Traffic): void {
    this.restart(traffic);
    for (const goal of goals.view()) this.found.add(goal);
    for (; this.next < goals.size; this.next++) this.addEntries(goals.ids[this.next], true);
  }

  /** Floods from up to `work` more surfaces, and returns whether the flood has run dry. */
  spread(work: number): boolean {
    for (let left = work; left > 0 && this.next < this.found.size; left--) {
      this.addEntries(this.found.ids[this.next++], false);
    }
    return this.next === this.found.size;
  }

  /** Adds the rings from `first` up to `steps`, or until one holds `wanted`, leaving out what is too far from it. */
  private walkBack(
    first: number,
    steps: number,
    wanted: number,
    fewestSteps: ((id: number) => number) | undefined,
  ): void {
    const { found } = this;
    for (let taken = first; taken + 1 <= steps && this.next < found.size && !found.has(wanted); taken++) {
      for (const end = found.size; this.next < end; this.next++) {
        const id = found.ids[this.next];
        if (fewestSteps === undefined || taken + fewestSteps(id) <= steps) this.addEntries(id, taken === 0);
      }
    }
  }

  private restart(traffic: Traffic | undefined): void {
    this.found.clear();
    this.next = 0;
    this.traffic = traffic;
  }

  /** Finds the first ring, and returns how many steps from the target it is. */
  private startAt(target: number, steps: number, traffic: Traffic | undefined): number {
    const { world, graph, mover, limb } = this.movement;
    this.restart(traffic);
    if (world.store.form[target] & Form.Buried) return 0;
    if (graph.moves[target] !== 0 && !mover.body) {
      this.found.add(target);
      return 0;
    }
    this.addAnchorsOver([target]);
    if (!(steps >= 1)) return 0;
    const beside = world.arcs.entering(target).map((arc) => arc.from);
    const cell = world.store.cellOf(target);
    for (const direction of graph.compass.directions) {
      surfacesIn(world.store, cell - world.layout.offsets[direction], (id) => {
        if (limb.isOpen(id) && limb.step(id, direction, target) === target) beside.push(id);
      });
    }
    for (const covering = this.found.size; this.next < covering; this.next++)
      this.addEntries(this.found.ids[this.next], true);
    this.addAnchorsOver(beside);
    return 1;
  }

  /** Adds each place where the mover stands with some part of it on one of these surfaces. */
  private addAnchorsOver(surfaces: readonly number[]): void {
    const { world, graph, mover, rules } = this.movement;
    const { body } = mover;
    for (const surface of surfaces) {
      if (!body) {
        if (graph.moves[surface] !== 0) this.found.add(surface);
        continue;
      }
      const addIfOver = (id: number): void => {
        if (graph.moves[id] !== 0 && body.place(id) && body.surfaces.includes(surface)) this.found.add(id);
      };
      const cell = world.store.cellOf(surface);
      cellsAround(world.layout, cell, rules.footprint - 1, (near) => surfacesIn(world.store, near, addIfOver));
    }
  }

  private addEntries(id: number, isEnd: boolean): void {
    if (!isEnd && this.traffic !== undefined && !this.traffic.canPass(id)) return;
    const { entries, graph } = this.movement;
    const count = entries.all(id);
    for (let i = 0; i < count; i++) this.found.add(entries.source(i));
    if (graph.links.byEnd.size > 0) for (const arc of graph.links.entering(id)) this.found.add(arc.from);
  }
}
