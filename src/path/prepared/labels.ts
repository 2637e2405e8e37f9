import { withRoom } from '../../grid/arrays.js';
import { CHEAPER } from '../frontier.js';
import type { Effort, Job } from './effort.js';
import type { Lists } from './hierarchy.js';

export const BYTES_PER_ENTRY = 20;

/**
 * Hub labels (Abraham and others, 2012). A node's **label** lists the more important nodes, its hubs, that its cheapest
 * paths climb to, with their costs. Two labels always share a hub on a cheapest path between their nodes.
 *
 * Labels are made from the top down, each from those above it, until `maxEntries` are made; lower nodes do without.
 * An entry has two `ways`: the way along its first edge, and the entry for the same hub at that edge's end. A label
 * ends with the node itself, whose way is -1.
 */
export function* makeLabels(upward: readonly Lists[], maxEntries: number, effort: Effort): Job<Lists[]> {
  const count = upward[0].starts.length - 1;
  const makers = upward.map((lists) => new LabelMaker(lists, count));
  let entries = 0;
  let node = 0;
  for (; node < count; node++) {
    let work = 0;
    for (const [side, maker] of makers.entries()) work += maker.label(node, makers[makers.length - 1 - side]);
    entries = makers.reduce((sum, maker) => sum + maker.starts[node + 1], 0);
    if (entries > maxEntries) break;
    if (effort.add(work)) yield Math.max(node / count, entries / maxEntries);
  }
  return makers.map((maker) => maker.finish(node));
}

class LabelMaker {
  readonly starts: Int32Array;
  private nodes: Int32Array = new Int32Array(1024);
  private weights: Float64Array = new Float64Array(1024);
  private ways: Int32Array = new Int32Array(2048);
  private readonly upward: Lists;
  /** By hub, for the label being made. */
  private readonly costs: Float64Array;
  private readonly firstWays: Int32Array;
  private readonly nextEntries: Int32Array;
  private readonly hubs: Int32Array;

  constructor(upward: Lists, count: number) {
    this.upward = upward;
    this.starts = new Int32Array(count + 1);
    this.costs = new Float64Array(count).fill(Infinity);
    this.firstWays = new Int32Array(count);
    this.nextEntries = new Int32Array(count);
    this.hubs = new Int32Array(count);
  }

  /** Labels the next node, and returns the work done. `opposite` holds the labels for the other way of travel. */
  label(node: number, opposite: LabelMaker): number {
    const { costs, hubs } = this;
    const count = this.gather(node);
    let end = this.starts[node];
    this.makeRoom(end + count + 1);
    hubs.subarray(0, count).sort();
    for (let i = 0; i < count; i++) {
      const hub = hubs[i];
      if (!opposite.hasCheaperWay(hub, costs)) this.write(end++, hub, costs[hub], this.firstWays[hub]);
    }
    this.write(end++, node, 0, -1);
    this.starts[node + 1] = end;
    for (let i = 0; i < count; i++) costs[hubs[i]] = Infinity;
    return 8 * count + (count * count) / 4;
  }

  finish(labelled: number): Lists {
    const end = this.starts[labelled];
    const { starts, nodes, weights, ways } = this;
    return {
      starts: starts.slice(0, labelled + 1),
      nodes: nodes.slice(0, end),
      weights: weights.slice(0, end),
      ways: ways.slice(0, 2 * end),
    };
  }

  /** Collects the hubs of the nodes one edge up, and returns how many there are. */
  private gather(node: number): number {
    const { upward, starts, nodes, weights, costs, firstWays, nextEntries, hubs } = this;
    let count = 0;
    for (let edge = upward.starts[node]; edge < upward.starts[node + 1]; edge++) {
      const above = upward.nodes[edge];
      const spent = upward.weights[edge];
      for (let at = starts[above], end = starts[above + 1]; at < end; at++) {
        const hub = nodes[at];
        const cost = spent + weights[at];
        if (cost >= costs[hub]) continue;
        if (costs[hub] === Infinity) hubs[count++] = hub;
        costs[hub] = cost;
        firstWays[hub] = upward.ways[edge];
        nextEntries[hub] = at;
      }
    }
    return count;
  }

  /** Whether a more important hub lies on a way to this one that is as cheap, which makes this one needless. */
  private hasCheaperWay(hub: number, costs: Float64Array): boolean {
    const { nodes, weights } = this;
    const cost = costs[hub] / CHEAPER;
    for (let at = this.starts[hub + 1] - 2, start = this.starts[hub]; at >= start; at--) {
      if (costs[nodes[at]] + weights[at] <= cost) return true;
    }
    return false;
  }

  private write(at: number, hub: number, cost: number, way: number): void {
    this.nodes[at] = hub;
    this.weights[at] = cost;
    this.ways[2 * at] = way;
    this.ways[2 * at + 1] = this.nextEntries[hub];
  }

  private makeRoom(length: number): void {
    if (length <= this.nodes.length) return;
    this.nodes = withRoom(this.nodes, (1.5 * length) | 0);
    this.weights = withRoom(this.weights, this.nodes.length);
    this.ways = withRoom(this.ways, 2 * this.nodes.length);
  }
}
