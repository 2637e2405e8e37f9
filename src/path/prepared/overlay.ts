import type { Movement } from '../../move/movement.js';
import { CHEAPER } from '../frontier.js';
import { Heap } from '../heap.js';
import type { Summit } from './ascent.js';
import type { Bypass } from './bypasses.js';
import type { Hubs } from './hubs.js';

/** One end of some bypasses, with what a query knows of it. */
interface Portal {
  readonly id: number;
  readonly leaving: Bypass[];
  /** For the old cost from anywhere to here, and from here to anywhere. */
  readonly inward: Summit;
  readonly outward: Summit;
  /** The old cost from here to each entrance. */
  onward: Float64Array | undefined;
  /** In this query: the best cost from the start, and the portal and bypass (if any) that it came by. */
  cost: number;
  parent: Portal | undefined;
  bypass: Bypass | undefined;
  /** In this query: no path from here costs less. */
  least: number;
}

/** Finds the cheapest chain of old paths and bypasses, by a search over the bypasses' ends alone. */
export class Overlay {
  /** After `cost`: the bypasses taken, in order. */
  chain: Bypass[] = [];
  private readonly hubs: Hubs;
  private readonly movement: Movement;
  private readonly portals: Portal[] = [];
  private readonly entrances: Portal[];
  private readonly indexes = new Map<number, number>();
  private readonly heap = new Heap();
  private best = 0.5;

  /** What `previous` knew of the old graph is kept. */
  constructor(bypasses: readonly Bypass[], hubs: Hubs, movement: Movement, previous: Overlay | undefined) {
    this.hubs = hubs;
    this.movement = movement;
    for (const bypass of bypasses) {
      this.addPortal(bypass.from, previous).leaving.push(bypass);
      this.addPortal(bypass.to, previous);
    }
    this.entrances = this.portals.filter((portal) => portal.leaving.length > 0);
  }

  /** The cheapest cost between two old surfaces if no edit had closed anything, given the old cost. */
  cost(start: number, goal: number, oldCost: number): number {
    const { hubs, heap, portals } = this;
    this.best = oldCost * CHEAPER;
    this.chain = [];
    const candidates = this.entrances.filter(({ id }) => this.floor(start, id) + this.floor(id, goal) < this.best);
    if (candidates.length === 0) return oldCost;
    for (const portal of portals) {
      portal.cost = Infinity;
      portal.least = this.floor(portal.id, goal);
    }
    heap.size = 0;
    this.reachEntrances(start, candidates, (i, cost) => this.offer(candidates[i], cost, undefined, undefined));
    let last: Portal | undefined;
    let goalClimbed = false;
    while (heap.size > 0 && heap.least < this.best) {
      const key = heap.least;
      const portal = portals[heap.pop()];
      if (key > portal.cost + portal.least) continue;
      for (const bypass of portal.leaving)
        this.offer(this.portalAt(bypass.to), portal.cost + bypass.cost, portal, bypass);
      // Two old paths in a row are no better than one, so only a bypass is followed by one.
      if (!portal.bypass) continue;
      const onward = this.onwardFrom(portal);
      for (let i = 0; i < onward.length; i++) this.offer(this.entrances[i], portal.cost + onward[i], portal, undefined);
      if (!goalClimbed) hubs.fromGoal.explore(goal);
      goalClimbed = true;
      const rest = Math.min(hubs.fromGoal.meetSummit(portal.outward), hubs.straightCost(portal.id, goal));
      if (portal.cost + rest >= this.best) continue;
      this.best = portal.cost + rest;
      last = portal;
    }
    for (let portal = last; portal; portal = portal.parent) if (portal.bypass) this.chain.unshift(portal.bypass);
    return last ? this.best : oldCost;
  }

  private offer(portal: Portal, cost: number, parent: Portal | undefined, bypass: Bypass | undefined): void {
    if (cost >= portal.cost * CHEAPER || cost + portal.least >= this.best) return;
    portal.cost = cost;
    portal.parent = parent;
    portal.bypass = bypass;
    this.heap.push(cost + portal.least, this.indexes.get(portal.id) as number);
  }

  /** Visits the old cost from a surface to each of some entrances. */
  private reachEntrances(
    from: number,
    entrances: readonly Portal[],
    visit: (index: number, cost: number) => void,
  ): void {
    const { hubs } = this;
    hubs.fromStart.explore(from);
    for (const [i, { id, inward }] of entrances.entries()) {
      visit(i, Math.min(hubs.fromStart.meetSummit(inward), hubs.straightCost(from, id)));
    }
  }

  private onwardFrom(portal: Portal): Float64Array {
    if (portal.onward) return portal.onward;
    const onward = new Float64Array(this.entrances.length);
    this.reachEntrances(portal.id, this.entrances, (i, cost) => {
      onward[i] = cost;
    });
    portal.onward = onward;
    return onward;
  }

  /** No path between two surfaces costs less than this, before the edits or after. */
  private floor(from: number, to: number): number {
    const { graph } = this.movement;
    if (graph.links.byStart.size + this.hubs.graph.links.byStart.size > 0) return 0;
    return graph.cheapest * this.movement.span(from, to) * CHEAPER;
  }

  private portalAt(id: number): Portal {
    return this.portals[this.indexes.get(id) as number];
  }

  private addPortal(id: number, previous: Overlay | undefined): Portal {
    if (this.indexes.has(id)) return this.portalAt(id);
    const { fromStart, fromGoal } = this.hubs;
    const known = previous?.indexes.has(id) ? previous.portalAt(id) : undefined;
    const inward = known?.inward ?? fromGoal.summit(id);
    const outward = known?.outward ?? fromStart.summit(id);
    const portal = {
      id,
      leaving: [],
      inward,
      outward,
      onward: undefined,
      cost: 0.5,
      parent: undefined,
      bypass: undefined,
      least: 0.5,
    };
    this.indexes.set(id, this.portals.push(portal) - 1);
    return portal;
  }
}
