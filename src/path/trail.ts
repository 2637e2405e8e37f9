import type { Graph } from '../move/graph.js';
import type { World } from '../world/world.js';
import { type Frontier, Via } from './frontier.js';
import { type Path, Route } from './path.js';

/** A walk as surface ids: its start, then a direction (or `Via.Link`) and a number of steps (or the link's end). */
export class Trail {
  start = 0;
  cost = 0.5;
  /** Only the first `length` numbers count. */
  readonly legs: number[] = [];
  length = 0;

  begin(start: number, cost: number): void {
    this.start = start;
    this.cost = cost;
    this.length = 0;
  }

  add(direction: number, steps: number): void {
    if (steps === 0 && direction !== Via.Link) return;
    this.legs[this.length++] = direction;
    this.legs[this.length++] = steps;
  }

  /** Adds one step, or a link, onto the surface `to`. */
  addStep(via: number, to: number): void {
    if (via === Via.Link) this.add(via, to);
    else if (this.length > 0 && this.legs[this.length - 2] === via) this.legs[this.length - 1]++;
    else this.add(via, 1);
  }

  append({ legs, length }: Trail): void {
    for (let at = 0; at < length; at += 2) this.add(legs[at], legs[at + 1]);
  }

  /** Becomes the way from a search's start to one of its records. */
  follow(frontier: Frontier, end: number, graph: Graph): void {
    const { ids, parents, vias } = frontier;
    const { legs } = this;
    this.begin(ids[0], frontier.costs[end]);
    for (let record = end; parents[record] >= 0; record = parents[record]) this.length += 2;
    while (legs.length < this.length) legs.push(0);
    let at = this.length;
    for (let record = end; parents[record] >= 0; record = parents[record]) {
      const from = ids[parents[record]];
      const via = vias[record] & Via.Way;
      legs[--at] = via === Via.Link ? ids[record] : ((ids[record] - from) / (graph.landing(from, via) - from)) | 0;
      legs[--at] = via;
    }
  }

  /** The walk as a result. It must be open in the graph. `into` is refilled if it can be. */
  toRoute(world: World, graph: Graph, into: Path | undefined): Route {
    const { layout, store } = world;
    const { legs, length } = this;
    const cell = store.cellOf(this.start);
    const route = into instanceof Route && into.lattice === layout.lattice ? into : new Route(layout.lattice);
    route.startAt(layout.uOf(cell), layout.vOf(cell), store.layer[this.start], world.version);
    route.cost = this.cost;
    const level = store.lowest === store.highest && store.idLimit === store.cells;
    let id = this.start;
    for (let at = 0; at < length; at += 2) {
      const direction = legs[at];
      const steps = legs[at + 1];
      if (direction === Via.Link) {
        const arc = graph.links.between(id, steps);
        route.addLink({ from: world.tileOf(id), to: world.tileOf(steps), cost: arc?.cost ?? 0, name: arc?.name });
        id = steps;
      } else if (level) {
        route.addSteps(direction, steps, store.lowest);
        id += steps * layout.offsets[direction];
      } else {
        for (let step = 0; step < steps; step++) {
          id = graph.landing(id, direction);
          route.addSteps(direction, 1, store.layer[id]);
        }
      }
    }
    return route;
  }

  /** Visits each step until `visit` returns false or a step is closed. Returns whether it reached the end. */
  walk(graph: Graph, visit: (from: number, to: number, via: number) => boolean): boolean {
    const { legs, length } = this;
    let id = this.start;
    for (let at = 0; at < length; at += 2) {
      const via = legs[at];
      for (let left = via === Via.Link ? 1 : legs[at + 1]; left > 0; left--) {
        const next = via === Via.Link ? (graph.links.between(id, legs[at + 1])?.to ?? -1) : graph.step(id, via);
        if (next < 0 || !visit(id, next, via)) return false;
        id = next;
      }
    }
    return true;
  }
}
