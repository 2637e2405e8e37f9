import type { Graph } from '../../move/graph.js';

/** Puts the standable surfaces in an order where each comes after the one that it steps to in a direction. */
export class Ordering {
  readonly order: Int32Array;
  length = 0;
  private readonly graph: Graph;
  private readonly listed: Uint8Array;
  private readonly regular: boolean;
  private direction = 0;

  constructor(graph: Graph) {
    this.graph = graph;
    this.regular = !graph.regular.subarray(1, graph.rows).includes(0);
    this.order = new Int32Array(graph.moves.length);
    this.listed = new Uint8Array(graph.moves.length);
  }

  /** Returns whether the order must be made again by `extend`. Where ids follow the cells, it can just be reversed. */
  turnTo(direction: number): boolean {
    const { offsets } = this.graph;
    const flips = offsets[8 + direction] > 0 !== offsets[8 + this.direction] > 0;
    this.direction = direction;
    if (this.regular && this.length > 0) {
      if (flips) this.order.subarray(0, this.length).reverse();
      return false;
    }
    this.length = 0;
    this.listed.fill(0);
    return true;
  }

  /** Going through the ids against the direction, the next surface is nearly always listed already. */
  extend(start: number, end: number): void {
    const { graph, order, listed, direction } = this;
    const { moves } = graph;
    const descending = graph.offsets[8 + direction] > 0;
    let { length } = this;
    for (let i = start; i < end; i++) {
      const first = length;
      let id = descending ? moves.length - 1 - i : i;
      if (moves[id] === 0) continue;
      for (; id >= 0 && listed[id] === 0; id = graph.step(id, direction)) {
        listed[id] = 1;
        order[length++] = id;
      }
      if (length - first > 1) order.subarray(first, length).reverse();
    }
    this.length = length;
  }
}
