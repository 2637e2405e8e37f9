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
  /** For each of the mover's directions: the entry onto cell 0. */
  private readonly around: readonly number[];
  private readonly climb: number;
  private readonly drop: number;

  constructor(graph: Graph, store: SurfaceStore, rules: Rules) {
    this.graph = graph;
    this.store = store;
    this.around = graph.compass.directions.map((direction) => (-store.layout.offsets[direction] << 3) | direction);
    this.climb = rules.climb;
    this.drop = rules.drop;
  }

  source(index: number): number {
    return this.list[index] >> 3;
  }

  /** Lists the steps onto a surface from all sides, links apart, and returns how many there are. */
  all(id: number): number {
    const { store, around } = this;
    const { moves } = this.graph;
    const { form } = store;
    const mayStack = store.idLimit > store.cells;
    const stacked = mayStack && (id >= store.cells || (form[id] & Form.Stacked) !== 0);
    let count = 0;
    for (let i = 0; i < around.length; i++) {
      const entry = ((id << 3) + around[i]) | 0;
      if (stacked || (mayStack && form[entry >> 3] & Form.Stacked)) count = this.heading(id, entry & 7, count);
      // Between lone surfaces, ids are cells, and any open step this way lands here.
      else if (moves[entry >> 3] & (1 << (entry & 7))) this.list[count++] = entry;
    }
    return count;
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
