import { withRoom } from '../grid/arrays.js';
import type { Entries } from '../move/entries.js';
import { type Graph, Move } from '../move/graph.js';
import { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import { surfacesAround } from '../move/nearby.js';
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

export const enum Onward {
  /** In place of a mask of directions. Finding it again does no harm in the rare case that all eight are worth taking. */
  Unknown = 255,
}

/**
 * Jump point search (Harabor and Grastien, 2011), read off exits and costs so that it suits every grid and rule.
 * Of the equal ways to order some steps, a search needs only the one that sweeps first and runs after. So it may
 * skip along a run until something forces a turn.
 *
 * The tables fill in as searches ask, with 0 for unknown. What they hold never depends on the order of asking.
 */
export class Jumps {
  /** For each surface and direction of arrival: the directions that are not worth taking next. */
  private pruned: Uint8Array;
  /** For each surface and run: the jump from there. */
  private jumps: Uint8Array;
  /** For each surface: the sweeps that are known to pass through it with nothing to decide. `Strides` notes them. */
  quiet: Uint8Array;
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
    this.quiet = new Uint8Array(graph.moves.length);
  }

  /** The directions worth taking from a surface that was entered by a step on a bearing, once found. */
  onward(id: number, bearing: Bearing): number {
    return this.pruned[(Math.imul(id, this.ringSize) + bearing.place) | 0] ^ 255;
  }

  findOnward(id: number, bearing: Bearing): number {
    const plain = this.graph.isPlain(id) && this.entries.heading(id, bearing.direction, 0) === 1;
    const ahead = bearing.bit | (bearing.isRun ? 0 : bearing.left.bit | bearing.right.bit);
    const onward = plain ? ahead : this.judge(id, bearing, undefined);
    this.pruned[id * this.ringSize + bearing.place] = onward ^ 255;
    return onward;
  }

  /** `onward`, worked out from the graph and any units. */
  judge(id: number, bearing: Bearing, traffic: Traffic | undefined): number {
    const { entries, turns, graph } = this;
    let onward = 0;
    for (let i = entries.heading(id, bearing.direction, 0) - 1; i >= 0; i--)
      onward |= turns.after(entries.source(i), bearing.direction, id, ~graph.compass.runs, traffic);
    return onward;
  }

  /** The jump along an open run, or 0 until it is found. Its steps all cost the same and add the same to the id. */
  jump(id: number, run: Bearing): number {
    return this.jumps[this.jumpIndex(id, run)];
  }

  /** Walks far enough to know the jump from every surface within one jump's reach, and notes them all. */
  findJump(start: number, run: Bearing): number {
    const { graph, jumps } = this;
    const { direction } = run;
    let id = graph.landing(start, direction);
    const offset = id - start;
    const cost = graph.stepCost(start, id, direction);
    let walked = 1;
    // The jump from where the walk stops, if it goes on from there.
    let rest = 0;
    for (; walked <= 2 * Jump.Length && !(graph.moves[id] & Move.Linked); walked++, id += offset) {
      const known = this.onward(id, run);
      const onward = known === Onward.Unknown ? this.findOnward(id, run) : known;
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

  /** Forgets all that depends on the surfaces that the last edits changed. */
  forget({ changed, rules }: Movement): void {
    const { store, stale, ringSize } = this;
    this.pruned = withRoom(this.pruned, this.graph.moves.length * ringSize);
    this.jumps = withRoom(this.jumps, (this.graph.moves.length * ringSize) >> 1);
    this.quiet = withRoom(this.quiet, this.graph.moves.length);
    // A turn reads the surfaces up to two steps away.
    const layers = 2 * (Math.max(rules.climb, rules.drop) + 1);
    stale.clear();
    const spoil = (id: number): void => void stale.add(id);
    for (const id of changed.view()) {
      spoil(id);
      surfacesAround(store, store.cellOf(id), store.layer[id], 2, layers, spoil);
    }
    for (const id of stale.view()) {
      for (let at = id * ringSize; at < (id + 1) * ringSize; at++) this.pruned[at] = this.jumps[at >> 1] = 0;
      this.quiet[id] = 0;
      for (const run of this.runs) this.forgetJumpsInto(id, run);
    }
  }

  private jumpIndex(id: number, run: Bearing): number {
    return (Math.imul(id, this.ringSize) + run.place) >> 1;
  }

  private forgetJumpsInto(end: number, run: Bearing): void {
    const { graph, entries, stale } = this;
    for (let i = entries.heading(end, run.direction, 0) - 1; i >= 0; i--) {
      const offset = end - entries.source(i);
      for (let id = end - offset, left = Jump.Length; left > 0 && !stale.has(id); left--, id -= offset) {
        this.jumps[this.jumpIndex(id, run)] = this.quiet[id] = 0;
        if (graph.step(id - offset, run.direction) !== id) break;
      }
    }
  }
}
