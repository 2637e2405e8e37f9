import { withRoom } from '../../grid/arrays.js';
import type { Graph } from '../../move/graph.js';
import { Heap } from '../heap.js';
import { Adjacency } from './adjacency.js';
import type { Corners } from './corners.js';
import type { Effort, Job } from './effort.js';
import { Ways } from './ways.js';
import { WitnessSearch } from './witness.js';

/** Lists of (node, weight, way) in shared arrays: node n's list runs from `starts[n]` to `starts[n + 1]`. */
export interface Lists {
  readonly starts: Int32Array;
  readonly nodes: Int32Array;
  readonly weights: Float64Array;
  readonly ways: Int32Array;
}

/** How many nodes a search for a way round may settle. */
const MAX_SETTLED = 200;
/** A node whose priority has risen by less than this since it was queued keeps its turn. */
const SLACK = 2;
/** A node's first priority is guessed from its edges, since examining a crowded one early would be dear and in vain. */
const PRIORITY_PER_EDGE = 0.7;

/**
 * A contraction hierarchy (Geisberger and others, 2008). Nodes are removed one by one, least important first, and
 * shortcuts keep the costs between the rest. Every cheapest path then climbs in importance and comes down again.
 */
export class Hierarchy {
  readonly ways: Ways;
  /** After `contract`, each node's rank: 0 for the most important. */
  readonly ranks: Int32Array;
  readonly outward: Adjacency;
  /** Edges by their far end, with ways that go against them. The same lists as `outward` if all are two-way. */
  readonly inward: Adjacency;
  private readonly count: number;
  private readonly symmetric: boolean;
  private readonly witness: WitnessSearch;
  /** How many removed nodes each one stands for. */
  private readonly covered: Float64Array;
  /** The shortcuts that the node last examined needs, as pairs of places in `inward` and `outward`. */
  private needed: Int32Array = new Int32Array(64);
  private neededLength = 0;

  constructor({ points, symmetric }: Corners, graph: Graph, maxBytes: number) {
    const count = points.length >> 1;
    this.ways = new Ways(count, maxBytes);
    this.count = count;
    this.symmetric = symmetric;
    this.outward = new Adjacency(count);
    this.inward = symmetric ? this.outward : new Adjacency(count);
    this.witness = new WitnessSearch(this.outward, points, graph);
    this.ranks = new Int32Array(count);
    this.covered = new Float64Array(count);
  }

  connect(from: number, to: number, weight: number, way: number): void {
    this.outward.put(from, to, weight, way);
    this.inward.put(to, from, weight, way ^ 1);
  }

  /** Gives false if the effort runs out, or the room for ways. */
  *contract(effort: Effort): Job<boolean> {
    const { count, witness } = this;
    const queue = new Heap();
    for (let node = 0; node < count; node++)
      queue.push(this.outward.sizes[node] * PRIORITY_PER_EDGE + scatter(node), node);
    let pace = 0;
    for (let left = count; left > 0;) {
      const node = queue.pop();
      witness.work = 20;
      const priority = this.examine(node);
      // A priority goes stale as neighbours are removed, so it is checked again when its turn comes.
      if (queue.size > 0 && priority > queue.least + SLACK) queue.push(priority, node);
      else {
        this.remove(node);
        this.ranks[node] = --left;
      }
      // Removals only get dearer, so the recent pace tells early when the effort cannot last.
      pace += (witness.work - pace) / 1024;
      if (effort.add(witness.work)) yield (1 - left / count) ** 3;
      if (effort.spent + 2 * pace * left > effort.limit || this.ways.isFull) return false;
    }
    return true;
  }

  /** After `contract`: each node's edges to more important ones, all numbered by rank. */
  upward(side: Adjacency): Lists {
    const { count, ranks } = this;
    const starts = new Int32Array(count + 1);
    for (let node = 0; node < count; node++) starts[ranks[node] + 1] = side.sizes[node];
    for (let rank = 0; rank < count; rank++) starts[rank + 1] += starts[rank];
    const total = starts[count];
    const lists = {
      starts,
      nodes: new Int32Array(total),
      weights: new Float64Array(total),
      ways: new Int32Array(total),
    };
    for (let node = 0; node < count; node++) {
      for (let i = 0; i < side.sizes[node]; i++) {
        const from = side.starts[node] + i;
        const to = starts[ranks[node]] + i;
        lists.nodes[to] = ranks[side.nodes[from]];
        lists.weights[to] = side.weights[from];
        lists.ways[to] = side.ways[from];
      }
    }
    return lists;
  }

  /** Finds the shortcuts that removing a node needs, and returns how late it should go. */
  private examine(node: number): number {
    const { inward, outward, witness } = this;
    const outEnd = outward.starts[node] + outward.sizes[node];
    this.neededLength = 0;
    for (let into = inward.starts[node], end = into + inward.sizes[node]; into < end; into++) {
      const source = inward.nodes[into];
      const outStart = this.symmetric ? into + 1 : outward.starts[node];
      for (let out = outStart; out < outEnd; out++) {
        if (outward.nodes[out] !== source)
          witness.want(outward.nodes[out], inward.weights[into] + outward.weights[out]);
      }
      witness.run(source, node, MAX_SETTLED);
      for (let out = outStart; out < outEnd; out++) if (witness.missed(outward.nodes[out])) this.need(into, out);
    }
    const removed = this.symmetric ? outward.sizes[node] : outward.sizes[node] + inward.sizes[node];
    // Few shortcuts keep the graph thin, and removing evenly over the map keeps labels short. The weights are tuned.
    return (
      (2 * this.neededLength) / (removed + 1) + removed / 10 + 3 * roughLog2(1 + this.covered[node]) + scatter(node)
    );
  }

  private need(into: number, out: number): void {
    this.needed = withRoom(this.needed, this.neededLength + 2);
    this.needed[this.neededLength++] = into;
    this.needed[this.neededLength++] = out;
  }

  /** The node keeps its own lists, which from now on hold exactly its edges to more important nodes. */
  private remove(node: number): void {
    const { inward, outward, needed } = this;
    this.detach(node, outward, inward);
    if (!this.symmetric) this.detach(node, inward, outward);
    for (let i = 0; i < this.neededLength; i += 2) {
      const into = needed[i];
      const out = needed[i + 1];
      const way = this.ways.addShortcut(inward.ways[into] ^ 1, outward.ways[out]);
      this.connect(inward.nodes[into], outward.nodes[out], inward.weights[into] + outward.weights[out], way);
    }
  }

  private detach(node: number, side: Adjacency, otherSide: Adjacency): void {
    for (let at = side.starts[node], end = at + side.sizes[node]; at < end; at++) {
      const neighbour = side.nodes[at];
      otherSide.remove(neighbour, node);
      this.covered[neighbour] += (1 + this.covered[node]) / side.sizes[node];
    }
  }
}

/** A small fixed number for each node, which breaks ties so that removals are spread over the map. */
function scatter(node: number): number {
  return (Math.imul(node, 0x9e3779b1) >>> 0) / 2 ** 36;
}

/** Exact at powers of two and straight between. Unlike `Math.log2`, it is the same on every engine. */
function roughLog2(value: number): number {
  const power = 31 - Math.clz32(value);
  return power + value / (1 << power) - 1;
}
