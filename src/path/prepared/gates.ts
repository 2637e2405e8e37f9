import { resized } from '../../grid/arrays.js';
import type { Compass } from '../../move/compass.js';

/** The first labelled nodes that one end of a query reaches. A node may be listed twice. */
export class Gates {
  count = 0;
  nodes: Int32Array = new Int32Array(64);
  costs: Float64Array = new Float64Array(64);
  /** The node that each was climbed to from, or -1 for a corner of the end's own fronts. */
  sources: Int32Array = new Int32Array(64);
  /** After `aimAt`: no path through a gate costs less than its floor. */
  floors: Float64Array = new Float64Array(64);
  /** After `aimAt`: the gate with the lowest floor, or -1. */
  promising = -1;

  add(node: number, cost: number, source: number): void {
    if (this.count === this.nodes.length) this.grow();
    const at = this.count++;
    this.nodes[at] = node;
    this.costs[at] = cost;
    this.sources[at] = source;
  }

  /** Works out the floors toward (u, v), where each unit of length costs `cheapest` and the far end adds `head`. */
  aimAt(points: Int32Array, compass: Compass, u: number, v: number, cheapest: number, head: number): void {
    const { nodes, costs, floors, count } = this;
    let best = 0;
    for (let i = 0; i < count; i++) {
      floors[i] = costs[i] + cheapest * compass.distance(points[2 * nodes[i]] - u, points[2 * nodes[i] + 1] - v) + head;
      if (floors[i] < floors[best]) best = i;
    }
    this.promising = count > 0 ? best : -1;
  }

  /** The cheapest listing of the gate whose label holds an entry, given where each label starts. */
  holding(entry: number, starts: Int32Array): number {
    const { nodes, costs } = this;
    let chosen = -1;
    for (let i = this.count - 1; i >= 0; i--) {
      const first = starts[nodes[i]];
      const holds = (entry - first) >>> 0 < (starts[nodes[i] + 1] - first) >>> 0;
      if (holds && (chosen < 0 || costs[i] < costs[chosen])) chosen = i;
    }
    return chosen;
  }

  private grow(): void {
    const length = 2 * this.count;
    this.nodes = resized(this.nodes, length);
    this.costs = resized(this.costs, length);
    this.sources = resized(this.sources, length);
    this.floors = resized(this.floors, length);
  }
}
