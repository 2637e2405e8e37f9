import { withRoom } from '../../grid/arrays.js';

/** Each node's edges in one direction, in a block of shared arrays that moves to the end when it is full. */
export class Adjacency {
  readonly starts: Int32Array;
  readonly sizes: Int32Array;
  /** For each edge: the node at its other end, its weight, and the way from this node's side. */
  nodes: Int32Array;
  weights: Float64Array;
  ways: Int32Array;
  private readonly capacities: Int32Array;
  private used = 0;

  constructor(count: number) {
    this.starts = new Int32Array(count);
    this.sizes = new Int32Array(count);
    this.capacities = new Int32Array(count);
    this.nodes = new Int32Array(12 * count);
    this.weights = new Float64Array(12 * count);
    this.ways = new Int32Array(12 * count);
  }

  /** Adds an edge, or replaces a heavier one to the same node. */
  put(node: number, other: number, weight: number, way: number): void {
    let at = this.find(node, other);
    if (at < 0) {
      if (this.sizes[node] === this.capacities[node]) this.relocate(node);
      at = this.starts[node] + this.sizes[node]++;
    } else if (this.weights[at] <= weight) return;
    this.nodes[at] = other;
    this.weights[at] = weight;
    this.ways[at] = way;
  }

  remove(node: number, other: number): void {
    this.move(this.starts[node] + this.sizes[node] - 1, this.find(node, other));
    this.sizes[node]--;
  }

  private find(node: number, other: number): number {
    const { nodes } = this;
    const start = this.starts[node];
    for (let at = start + this.sizes[node] - 1; at >= start; at--) if (nodes[at] === other) return at;
    return -1;
  }

  private relocate(node: number): void {
    const size = this.sizes[node];
    const start = this.used;
    this.capacities[node] = 2 * size + 6;
    this.used += this.capacities[node];
    this.nodes = withRoom(this.nodes, this.used);
    this.weights = withRoom(this.weights, this.used);
    this.ways = withRoom(this.ways, this.used);
    for (let i = 0; i < size; i++) this.move(this.starts[node] + i, start + i);
    this.starts[node] = start;
  }

  private move(from: number, to: number): void {
    this.nodes[to] = this.nodes[from];
    this.weights[to] = this.weights[from];
    this.ways[to] = this.ways[from];
  }
}
