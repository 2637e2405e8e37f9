import type { Movement } from '../../move/movement.js';
import { CHEAPER } from '../frontier.js';
import { Heap } from '../heap.js';
import type { Summit } from './ascent.js';
import type { Bypass } from './bypasses.js';
import type { Hubs } from './hubs.js';

/** One end of some bypasses. */
interface Portal {
  readonly id: number;
  readonly u: number;
  readonly v: number;
  /** For the old cost from anywhere to here, and from here to anywhere. */
  readonly inward: Summit;
  readonly outward: Summit;
  readonly leaving: { readonly bypass: Bypass; readonly to: number }[];
  /** The old cost from here to each portal, once it has been needed. */
  onward: Float64Array | undefined;
}

/** Finds the cheapest chain of old paths and bypasses, by a search over the bypasses' ends alone. */
export class Overlay {
  /** After `cost`: the bypasses taken, in order. */
  readonly chain: Bypass[] = [];
  readonly portals: Portal[] = [];
  private readonly hubs: Hubs;
  private readonly movement: Movement;
  private readonly indexes = new Map<number, number>();
  private readonly heap = new Heap();
  /** By portal, in this query: the best cost from the start, the least to the goal, and how it was reached. */
  private readonly costs: Float64Array;
  private readonly floors: Float64Array;
  private readonly parents: Int32Array;
  private readonly arrivals: (Bypass | undefined)[];
  /** The portals that a cheaper path could pass. */
  private readonly candidates: number[] = [];

  /** What `previous` knew of the old graph is kept. */
  constructor(bypasses: readonly Bypass[], hubs: Hubs, movement: Movement, previous: Overlay | undefined) {
    this.hubs = hubs;
    this.movement = movement;
    for (const bypass of bypasses) {
      const from = this.addPortal(bypass.from, previous);
      this.portals[from].leaving.push({ bypass, to: this.addPortal(bypass.to, previous) });
    }
    this.costs = new Float64Array(this.portals.length);
    this.floors = new Float64Array(this.portals.length);
    this.parents = new Int32Array(this.portals.length);
    this.arrivals = this.portals.map(() => undefined);
  }

  /** The cheapest cost between two old surfaces if no edit had closed anything, given the old cost. */
  cost(start: number, goal: number, oldCost: number): number {
    const { hubs, heap, portals, costs, floors, candidates } = this;
    let best = oldCost * CHEAPER;
    let last = -1;
    this.chain.length = 0;
    this.reachCandidates(start, goal, best);
    for (const index of candidates) this.takeBypasses(index, best);
    while (heap.size > 0 && heap.least < best) {
      const key = heap.least;
      const index = heap.pop();
      if (key > costs[index] + floors[index]) continue;
      this.takeBypasses(index, best);
      // Two old paths in a row are no better than one, so only a bypass is followed by one.
      if (!this.arrivals[index]) continue;
      const onward = this.onwardFrom(portals[index]);
      for (const next of candidates) this.offer(next, costs[index] + onward[next], index, undefined, best);
      hubs.fromGoal.explore(goal);
      const total =
        costs[index] + this.oldCost(portals[index].id, goal, hubs.fromGoal.meetSummit(portals[index].outward));
      if (total >= best) continue;
      best = total;
      last = index;
    }
    for (let index = last; index >= 0; index = this.parents[index]) {
      const bypass = this.arrivals[index];
      if (bypass) this.chain.unshift(bypass);
    }
    return last < 0 ? oldCost : best;
  }

  /** Picks the candidates by geometry, and gives each its old cost from the start. */
  private reachCandidates(start: number, goal: number, best: number): void {
    const { hubs, portals, costs, floors, candidates } = this;
    const { graph } = this.movement;
    const { places } = hubs;
    const [startU, startV, goalU, goalV] = [places.uOf(start), places.vOf(start), places.uOf(goal), places.vOf(goal)];
    const scale = graph.links.byStart.size + hubs.graph.links.byStart.size > 0 ? 0 : graph.cheapest * CHEAPER;
    this.heap.size = 0;
    candidates.length = 0;
    for (let index = 0; index < portals.length; index++) {
      const { id, u, v, inward } = portals[index];
      // Nothing improves on a cost of 0, which keeps the rest out of the search.
      costs[index] = 0;
      floors[index] = scale * graph.compass.distance(goalU - u, goalV - v);
      if (scale * graph.compass.distance(u - startU, v - startV) + floors[index] >= best) continue;
      hubs.fromStart.explore(start);
      costs[index] = this.oldCost(start, id, hubs.fromStart.meetSummit(inward));
      this.parents[index] = -1;
      this.arrivals[index] = undefined;
      candidates.push(index);
    }
  }

  private takeBypasses(index: number, best: number): void {
    for (const { bypass, to } of this.portals[index].leaving)
      this.offer(to, this.costs[index] + bypass.cost, index, bypass, best);
  }

  private offer(index: number, cost: number, parent: number, arrival: Bypass | undefined, best: number): void {
    if (cost >= this.costs[index] * CHEAPER || cost + this.floors[index] >= best) return;
    this.costs[index] = cost;
    this.parents[index] = parent;
    this.arrivals[index] = arrival;
    this.heap.push(cost + this.floors[index], index);
  }

  private onwardFrom(portal: Portal): Float64Array {
    if (portal.onward) return portal.onward;
    const { fromStart } = this.hubs;
    fromStart.explore(portal.id);
    portal.onward = Float64Array.from(this.portals, ({ id, inward }) =>
      this.oldCost(portal.id, id, fromStart.meetSummit(inward)),
    );
    return portal.onward;
  }

  private oldCost(from: number, to: number, byCorners: number): number {
    return Math.min(byCorners, this.hubs.straightCost(from, to));
  }

  private addPortal(id: number, previous: Overlay | undefined): number {
    const present = this.indexes.get(id);
    if (present !== undefined) return present;
    const { fromStart, fromGoal } = this.hubs;
    const { layout, store } = this.movement.world;
    const known = previous?.portals[previous.indexes.get(id) ?? -1];
    const inward = known?.inward ?? fromGoal.summit(id);
    const outward = known?.outward ?? fromStart.summit(id);
    const cell = store.cellOf(id);
    this.indexes.set(id, this.portals.length);
    return (
      this.portals.push({
        id,
        u: layout.uOf(cell),
        v: layout.vOf(cell),
        inward,
        outward,
        leaving: [],
        onward: undefined,
      }) - 1
    );
  }
}
