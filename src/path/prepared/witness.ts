import type { Compass } from '../../move/compass.js';
import type { Graph } from '../../move/graph.js';
import { CHEAPER } from '../frontier.js';
import { Heap } from '../heap.js';
import type { Adjacency } from './adjacency.js';

/** Looks for ways round a node that is about to be removed. Giving up early costs a needless shortcut, nothing more. */
export class WitnessSearch {
  /** Edges looked at so far. */
  work = 0;
  private readonly outward: Adjacency;
  private readonly points: Int32Array;
  private readonly compass: Compass;
  private readonly cheapest: number;
  private readonly costs: Float64Array;
  /** The cost to beat at each node that still needs a way round; 0 elsewhere. */
  private readonly wanted: Float64Array;
  private readonly targets: Int32Array;
  private targetCount = 0;
  private readonly touched: Int32Array;
  private readonly heap = new Heap();

  constructor(outward: Adjacency, points: Int32Array, { compass, cheapest }: Graph) {
    const count = points.length >> 1;
    this.points = points;
    this.compass = compass;
    this.cheapest = cheapest;
    this.outward = outward;
    this.costs = new Float64Array(count).fill(Infinity);
    this.wanted = new Float64Array(count);
    this.targets = new Int32Array(count);
    this.touched = new Int32Array(count + 1);
  }

  /** Asks the next `run` for a way to `node` that costs no more than `cost`. */
  want(node: number, cost: number): void {
    this.wanted[node] = cost / CHEAPER;
    this.targets[this.targetCount++] = node;
  }

  /** After `run`, whether no such way was found. Ask once for each wanted node. */
  missed(node: number): boolean {
    const missed = this.wanted[node] > 0;
    this.wanted[node] = 0;
    return missed;
  }

  run(source: number, avoided: number, maxSettled: number): void {
    const { costs, wanted, touched, heap } = this;
    const { starts, sizes, nodes, weights } = this.outward;
    let furthest = this.furthestWanted();
    let count = 2;
    touched[0] = source;
    touched[1] = avoided;
    costs[source] = costs[avoided] = 0;
    heap.size = 0;
    heap.push(0, source);
    for (let left = maxSettled; left > 0 && heap.size > 0 && heap.least < furthest;) {
      const spent = heap.least;
      const node = heap.pop();
      if (spent > costs[node] || !this.promising(node, spent)) continue;
      let found = false;
      left--;
      this.work += sizes[node] + 8;
      for (let at = starts[node], end = at + sizes[node]; at < end; at++) {
        const next = nodes[at];
        const cost = spent + weights[at];
        // One test of both bounds is easier to predict than two.
        if ((+(cost > furthest) | +(cost >= costs[next])) !== 0) continue;
        touched[count] = next;
        count += +(costs[next] === Infinity);
        costs[next] = cost;
        heap.push(cost, next);
        if (cost > wanted[next]) continue;
        wanted[next] = 0;
        found = true;
      }
      if (found) furthest = this.furthestWanted();
    }
    while (count > 0) costs[touched[--count]] = Infinity;
    this.targetCount = 0;
  }

  /** Whether a node lies near enough to the straight way to some target. */
  private promising(node: number, spent: number): boolean {
    const { targets, wanted, points, compass, cheapest } = this;
    const u = points[2 * node];
    const v = points[2 * node + 1];
    this.work += 2 + (this.targetCount >> 1);
    for (let i = this.targetCount - 1; i >= 0; i--) {
      const target = targets[i];
      if (spent + cheapest * compass.distance(points[2 * target] - u, points[2 * target + 1] - v) <= wanted[target])
        return true;
    }
    return false;
  }

  /** Drops the targets that were reached, and returns the highest cost still wanted. */
  private furthestWanted(): number {
    const { targets, wanted } = this;
    let furthest = 0;
    for (let i = this.targetCount - 1; i >= 0; i--) {
      if (wanted[targets[i]] > furthest) furthest = wanted[targets[i]];
      else if (wanted[targets[i]] === 0) targets[i] = targets[--this.targetCount];
    }
    return furthest;
  }
}
