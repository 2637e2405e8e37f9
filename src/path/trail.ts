import { reverseFirst } from '../grid/arrays.js';
import type { Graph } from '../move/graph.js';
import type { World } from '../world/world.js';
import { type Frontier, Via } from './frontier.js';
import { Leg, legOf } from './leg.js';
import { type Path, Route } from './path.js';

/** A walk being put together: the id where it starts, and its legs. */
export class Trail {
  start = 0;
  cost = 0.5;
  /** Only the first `length` count. */
  readonly legs: number[] = [];
  length = 0;
  /** The direction of the last leg, or -1 if the next cannot join it. */
  private heading = -1;

  begin(start: number, cost: number): void {
    this.start = start;
    this.cost = cost;
    this.length = 0;
    this.heading = -1;
  }

  /** Adds a link, or at least one step. */
  add(leg: number): void {
    const kind = leg & Leg.Kind;
    if (kind === this.heading) this.legs[this.length - 1] += leg - kind;
    else this.legs[this.length++] = leg;
    this.heading = kind === Leg.Link ? -1 : kind;
  }

  /** Adds two legs that may be empty, in the order that turns less. */
  addPair(one: number, other: number): void {
    if ((other & Leg.Kind) === this.heading) this.addInOrder(other, one);
    else this.addInOrder(one, other);
  }

  /** Adds two legs that may be empty. */
  addInOrder(first: number, second: number): void {
    if (first > Leg.Kind) this.add(first);
    if (second > Leg.Kind) this.add(second);
  }

  /** Adds `count` legs that are already joined where they can be, or walks them `backward` (1) from the last. */
  addAll(list: Int32Array, start: number, count: number, backward: number): void {
    const { legs } = this;
    const turn = backward << 2;
    const stride = 1 - 2 * backward;
    let at = backward === 0 ? start : start + count - 1;
    this.add(list[at] ^ turn);
    if (count === 1) return;
    let { length } = this;
    for (let left = count - 1; left > 0; left--) {
      at += stride;
      legs[length++] = list[at] ^ turn;
    }
    const kind = legs[length - 1] & Leg.Kind;
    this.length = length;
    this.heading = kind === Leg.Link ? -1 : kind;
  }

  append({ legs, length }: Trail): void {
    for (let at = 0; at < length; at++) this.add(legs[at]);
  }

  /** Becomes the way from a search's start to one of its records. */
  follow(frontier: Frontier, end: number, graph: Graph): void {
    const { ids, parents, vias } = frontier;
    this.begin(ids[0], frontier.costs[end]);
    for (let record = end; parents[record] >= 0; record = parents[record]) {
      const from = ids[parents[record]];
      const via = vias[record] & Via.Way;
      this.add(legOf(via, via === Via.Link ? ids[record] : (ids[record] - from) / (graph.landing(from, via) - from)));
    }
    reverseFirst(this.legs, this.length);
    this.heading = -1;
  }

  /** The walk as a result. It must be open in the graph. `into` is refilled if it can be. */
  toRoute(world: World, graph: Graph, into: Path | undefined): Route {
    const { layout, store } = world;
    const cell = store.cellOf(this.start);
    const route = into instanceof Route && into.lattice === layout.lattice ? into : new Route(layout.lattice);
    const level = store.lowest === store.highest && graph.links.byStart.size === 0;
    route.reset(layout.uOf(cell), layout.vOf(cell), store.layer[this.start], this.cost, world.version);
    if (level) route.setLegs(this.legs.slice(0, this.length));
    else this.survey(world, graph, route);
    return route;
  }

  /** Copies the legs with what the world says of them: where the layer changes, and what each link is. */
  private survey(world: World, graph: Graph, route: Route): void {
    const { layer } = world.store;
    const { offsets } = world.layout;
    let id = this.start;
    let z = layer[id];
    route.setLegs([]);
    for (let at = 0; at < this.length; at++) {
      const direction = this.legs[at] & Leg.Kind;
      const amount = this.legs[at] >> Leg.Shift;
      if (direction === Leg.Link) {
        const arc = graph.links.between(id, amount);
        route.addLink({ from: world.tileOf(id), to: world.tileOf(amount), cost: arc?.cost ?? 0, name: arc?.name });
        id = amount;
        z = layer[id];
        continue;
      }
      let pending = 0;
      for (let left = amount; left > 0; left--, pending++) {
        // Branching on the usual case lets the next step start before this one's memory arrives.
        if (graph.landing(id, direction) === id + offsets[direction]) id += offsets[direction];
        else id = graph.landing(id, direction);
        if (layer[id] === z) continue;
        if (pending > 0) route.addSteps(direction, pending, z);
        z = layer[id];
        pending = 0;
      }
      route.addSteps(direction, pending, z);
    }
  }
}
