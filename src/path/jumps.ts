import { withRoom } from '../grid/arrays.js';
import type { Entries } from '../move/entries.js';
import { type Graph, Move } from '../move/graph.js';
import { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import { cellsAround, surfacesIn } from '../move/nearby.js';
import type { Traffic } from '../move/traffic.js';
import type { SurfaceStore } from '../world/store.js';
import { type Bearing, bearingsOf } from './bearing.js';
import { Turns } from './turns.js';

/** The parts of a jump. */
export const enum Jump {
  /** How many equal steps it takes. */
  Length = 127,
  /** Nothing is worth doing at its end. */
  DeadEnd = 128,
}

/**
 * Jump point search (Harabor and Grastien, 2011), read off exits and costs so that it suits every grid and rule.
 * Of the equal ways to order some steps, a search needs only the one that sweeps first and runs after. So it may
 * skip along a run until something forces a turn.
 *
 * Units are in neither table. A jump ends where it comes near one, and the turns there are judged afresh.
 *
 * Both tables fill in as searches ask, with 0 for unknown. What they hold never depends on the order of asking.
 */
export class Jumps {
  /** For each surface and direction of arrival: the directions that are not worth taking next. */
  private pruned: Uint8Array;
  /** For each surface and run: the jump from there. */
  private jumps: Uint8Array;
  private readonly graph: Graph;
  private readonly entries: Entries;
  private readonly store: SurfaceStore;
  private readonly turns: Turns;
  private readonly runs: readonly Bearing[];
  private readonly ringSize: number;
  private readonly stale = new IdList();

  constructor({ graph, entries, world }: Movement) {
    this.graph = graph;
    this.entries = entries;
    this.store = world.store;
    this.turns = new Turns(graph);
    this.runs = bearingsOf(graph.compass).filter((bearing) => bearing.isRun);
    this.ringSize = graph.compass.directions.length;
    this.pruned = new Uint8Array(graph.moves.length * this.ringSize);
    this.jumps = new Uint8Array(this.pruned.length >> 1);
  }

  /** The directions worth taking from a surface that was entered by a step on a bearing. */
  onward(id: number, bearing: Bearing): number {
    const pruned = this.pruned[(Math.imul(id, this.ringSize) + bearing.place) | 0];
    return pruned === 0 ? this.findOnward(id, bearing) : pruned ^ 255;
  }

  /** `onward` judged afresh, among units if there are any. */
  onwardAmong(id: number, bearing: Bearing, traffic: Traffic | undefined): number {
    const { entries, turns, graph } = this;
    let onward = 0;
    for (let i = entries.heading(id, bearing.direction, 0) - 1; i >= 0; i--)
      onward |= turns.after(entries.source(i), bearing.direction, id, ~graph.compass.runs, traffic);
    return onward;
  }

  /** `jump` among units. */
  jumpAmong(id: number, run: Bearing, traffic: Traffic): number {
    const jump = this.jump(id, run);
    const clear = traffic.clearSteps(id, run.du, run.dv, jump & Jump.Length);
    return clear < (jump & Jump.Length) ? clear + 1 : jump;
  }

  /** The jump along an open run. Its steps all cost the same and add the same to the id. */
  jump(id: number, run: Bearing): number {
    const jump = this.jumps[this.jumpIndex(id, run)];
    return jump === 0 ? this.findJump(id, run) : jump;
  }

  /**
   * How many equal steps an open sweep can take, up to `most`, before there is something to decide: a forced turn, a
   * run that leads somewhere, or a change of ground. 0 if it ends at a wall with nothing found.
   */
  sweep(start: number, sweep: Bearing, offset: number, most: number, traffic: Traffic | undefined): number {
    const { moves } = this.graph;
    const { left, right, bit } = sweep;
    const ground = moves[start] & ~Move.Exits & ~Move.Linked;
    if ((moves[start + offset] & ~Move.Exits) !== ground) return 1;
    if (traffic?.clearSteps(start, left.du, left.dv, 1) === 0) return 1;
    for (let steps = 1, id = (start + offset) | 0; steps < most; steps++) {
      const onward = this.onward(id, sweep);
      if (onward & ~(bit | left.bit | right.bit)) return steps;
      if (onward & left.bit && !(this.jump(id, left) & Jump.DeadEnd)) return steps;
      if (onward & right.bit && !(this.jump(id, right) & Jump.DeadEnd)) return steps;
      if (traffic !== undefined && this.nearsUnits(id, sweep, onward, traffic)) return steps;
      if (!(onward & bit)) return 0;
      id = (id + offset) | 0;
      if ((moves[id] & ~Move.Exits) !== ground) return steps;
    }
    return most;
  }

  /** Forgets all that depends on the surfaces that the last edits changed. */
  forget({ changed, rules }: Movement): void {
    const { store, stale, ringSize } = this;
    this.pruned = withRoom(this.pruned, this.graph.moves.length * ringSize);
    this.jumps = withRoom(this.jumps, (this.graph.moves.length * ringSize) >> 1);
    // A turn reads the surfaces up to two steps away.
    const layers = 2 * (Math.max(rules.climb, rules.drop) + 1);
    stale.clear();
    for (const id of changed.view()) {
      const addIfNear = (other: number): void => {
        if (Math.abs(store.layer[other] - store.layer[id]) <= layers) stale.add(other);
      };
      stale.add(id);
      cellsAround(store.layout, store.cellOf(id), 2, (cell) => surfacesIn(store, cell, addIfNear));
    }
    for (const id of stale.view()) {
      for (let at = id * ringSize; at < (id + 1) * ringSize; at++) this.pruned[at] = this.jumps[at >> 1] = 0;
      for (const run of this.runs) this.forgetJumpsInto(id, run);
    }
  }

  /** Whether a surface on a sweep is near a unit, or either run from it comes near one. */
  private nearsUnits(id: number, { left, right }: Bearing, onward: number, traffic: Traffic): boolean {
    if (onward & right.bit && !(this.jumpAmong(id, right, traffic) & Jump.DeadEnd)) return true;
    if (onward & left.bit) return !(this.jumpAmong(id, left, traffic) & Jump.DeadEnd);
    return traffic.clearSteps(id, left.du, left.dv, 1) === 0;
  }

  private jumpIndex(id: number, run: Bearing): number {
    return (Math.imul(id, this.ringSize) + run.place) >> 1;
  }

  private findOnward(id: number, bearing: Bearing): number {
    const plain = this.graph.isPlain(id) && this.entries.heading(id, bearing.direction, 0) === 1;
    const ahead = bearing.bit | (bearing.isRun ? 0 : bearing.left.bit | bearing.right.bit);
    const onward = plain ? ahead : this.onwardAmong(id, bearing, undefined);
    this.pruned[id * this.ringSize + bearing.place] = onward ^ 255;
    return onward;
  }

  /** Walks far enough to know the jump from every surface within one jump's reach, and notes them all. */
  private findJump(start: number, run: Bearing): number {
    const { graph, jumps } = this;
    const { direction } = run;
    let id = graph.landing(start, direction);
    const offset = id - start;
    const cost = graph.stepCost(start, id, direction);
    let walked = 1;
    // The jump from where the walk stops, if it goes on from there.
    let rest = 0;
    for (; walked <= 2 * Jump.Length && !(graph.moves[id] & Move.Linked); walked++, id += offset) {
      const onward = this.onward(id, run);
      if (onward === 0) rest = Jump.DeadEnd;
      if (onward !== run.bit || graph.landing(id, direction) !== id + offset) break;
      if (graph.stepCost(id, id + offset, direction) !== cost) break;
      rest = jumps[this.jumpIndex(id, run)];
      if (rest !== 0) break;
    }
    for (let i = 0; i < Math.min(walked, Jump.Length); i++) {
      const length = walked - i + (rest & Jump.Length);
      jumps[this.jumpIndex(start + i * offset, run)] =
        length > Jump.Length ? Jump.Length : length | (rest & Jump.DeadEnd);
    }
    return jumps[this.jumpIndex(start, run)];
  }

  private forgetJumpsInto(end: number, run: Bearing): void {
    const { graph, entries, stale } = this;
    for (let i = entries.heading(end, run.direction, 0) - 1; i >= 0; i--) {
      const offset = end - entries.source(i);
      for (let id = end - offset, left = Jump.Length; left > 0 && !stale.has(id); left--, id -= offset) {
        this.jumps[this.jumpIndex(id, run)] = 0;
        if (graph.step(id - offset, run.direction) !== id) break;
      }
    }
  }
}
