import { withRoom } from '../grid/arrays.js';
import { Form, type SurfaceStore } from '../world/store.js';
import type { Graph } from './graph.js';
import type { Rules } from './rules.js';

/** Reads a graph backward: finds the steps that land on a surface. Drops can bring several from one direction. */
export class Entries {
  /** After a search, where each step starts and which way it goes. */
  sources: Int32Array = new Int32Array(16);
  directions: Uint8Array = new Uint8Array(16);
  private readonly graph: Graph;
  private readonly store: SurfaceStore;
  private readonly offsets: Int32Array;
  private readonly climb: number;
  private readonly drop: number;

  constructor(graph: Graph, store: SurfaceStore, rules: Rules) {
    this.graph = graph;
    this.store = store;
    this.offsets = store.layout.offsets;
    this.climb = rules.climb;
    this.drop = rules.drop;
  }

  /** Lists the steps onto a surface from all sides, links apart, and returns how many there are. */
  all(id: number): number {
    const { directions } = this.graph.compass;
    let count = 0;
    for (let i = 0; i < directions.length; i++) count = this.heading(id, directions[i], count);
    return count;
  }

  /** Adds the steps in one direction to a list of `count`, and returns the new count. */
  heading(id: number, direction: number, count: number): number {
    const cell = this.store.cellOf(id) - this.offsets[direction];
    if (this.store.form[cell] & Form.Stacked) return this.fromStack(id, direction, count, cell);
    if (this.graph.step(cell, direction) !== id) return count;
    this.sources[count] = cell;
    this.directions[count] = direction;
    return count + 1;
  }

  private fromStack(id: number, direction: number, listed: number, cell: number): number {
    const { store } = this;
    const z = store.layer[id];
    const end = store.levelOf(cell, z + this.drop + 2);
    let count = listed;
    for (let level = store.levelOf(cell, z - this.climb - 1); level < end; level++) {
      const source = store.atLevel(cell, level);
      if (this.graph.step(source, direction) !== id) continue;
      // The spare eight are for the unstacked columns, which do not check for room.
      this.sources = withRoom(this.sources, count + 9);
      this.directions = withRoom(this.directions, count + 9);
      this.sources[count] = source;
      this.directions[count++] = direction;
    }
    return count;
  }
}
