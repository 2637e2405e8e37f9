import { withRoom } from '../grid/arrays.js';
import { Form, type SurfaceStore } from '../world/store.js';
import type { Graph } from './graph.js';
import type { Rules } from './rules.js';

/** Reads a graph backward: finds the steps that land on a surface. Drops can bring several from one direction. */
export class Entries {
  /** The steps last listed, each as `8 * source + direction`. */
  list: Int32Array = new Int32Array(16);
  private readonly graph: Graph;
  private readonly store: SurfaceStore;
  /** For each of the mover's directions: the entry onto cell 0. Adding `8 * id` gives the one onto a lone surface. */
  readonly around: Int32Array;
  private readonly climb: number;
  private readonly drop: number;

  constructor(graph: Graph, store: SurfaceStore, rules: Rules) {
    this.graph = graph;
    this.store = store;
    this.around = Int32Array.from(graph.compass.directions, (way) => (-store.layout.offsets[way] << 3) | way);
    this.climb = rules.climb;
    this.drop = rules.drop;
  }

  source(index: number): number {
    return this.list[index] >> 3;
  }

  /** Lists the steps onto a surface from all sides, links apart, and returns how many there are. */
  all(id: number): number {
    const { around, list } = this;
    const { moves } = this.graph;
    let count = 0;
    if (!this.isLone(id)) for (let i = 0; i < around.length; i++) count = this.heading(id, around[i] & 7, count);
    else {
      for (let i = 0; i < around.length; i++) {
        const entry = ((id << 3) + around[i]) | 0;
        if (moves[entry >> 3] & (1 << (entry & 7))) list[count++] = entry;
      }
    }
    return count;
  }

  /** Whether no stack is at or beside a surface. Then ids are cells, and any open step toward it lands on it. */
  isLone(id: number): boolean {
    const { around } = this;
    const { form, cells, idLimit } = this.store;
    if (idLimit === cells || id >= cells) return id < cells;
    let forms = form[id];
    for (let i = 0; i < around.length; i++) forms |= form[id + (around[i] >> 3)];
    return (forms & Form.Stacked) === 0;
  }

  /** Adds the steps in one direction to a list of `count`, and returns the new count. */
  heading(id: number, direction: number, count: number): number {
    const { store } = this;
    const cell = store.cellOf(id) - store.layout.offsets[direction];
    if (store.form[cell] & Form.Stacked) return this.fromStack(id, direction, count, cell);
    if (this.graph.step(cell, direction) !== id) return count;
    this.list[count] = (cell << 3) | direction;
    return count + 1;
  }

  private fromStack(id: number, direction: number, listed: number, cell: number): number {
    const { store } = this;
    // Without climbing or dropping, only the surface that meets this one can step here.
    const back = this.climb + this.drop === 0 ? this.graph.stepAndBack(id, direction ^ 4) : -1;
    if (back >= 0) {
      this.list[listed] = (back << 3) | direction;
      return listed + 1;
    }
    const { pool } = store.stacks;
    const z = store.layer[id];
    const first = store.stacks.at(cell) + 1;
    let count = listed;
    for (let at = first + store.levelOf(cell, z - this.climb - 1); at < first + pool[first - 1]; at++) {
      if (store.layer[pool[at]] > z + this.drop + 1) break;
      if (this.graph.step(pool[at], direction) !== id) continue;
      // The spare eight are for the unstacked columns, which do not check for room.
      this.list = withRoom(this.list, count + 9);
      this.list[count++] = (pool[at] << 3) | direction;
    }
    return count;
  }
}
