import type { Graph } from '../../move/graph.js';
import type { Movement } from '../../move/movement.js';
import { CHEAPER, Via } from '../frontier.js';
import type { Jumps } from '../jumps.js';
import { legOf } from '../leg.js';
import { Outcome, type Search } from '../search.js';
import { Trail } from '../trail.js';
import type { Gain } from './changes.js';

/** How many steps before and after a break a repair may change, in each try. */
const REACHES = [12, 48];
const WORK_PER_STEP = 8;

/** Checks a planned walk against the graph as it is now, and goes round what has closed if that costs no more. */
export class Mender {
  /** The walk, a step at a time: the surface after each, how it is entered, and the cost so far. Step 0 is the start. */
  private readonly ids: number[] = [];
  private readonly vias: number[] = [];
  private readonly costs: number[] = [];
  private length = 0;
  private readonly movement: Movement;
  private readonly jumps: () => Jumps;
  private readonly search: Search;
  private readonly detour = new Trail();

  constructor(movement: Movement, search: Search, jumps: () => Jumps) {
    this.movement = movement;
    this.search = search;
    this.jumps = jumps;
  }

  begin(start: number): void {
    this.ids[0] = start;
    this.costs[0] = 0;
    this.length = 1;
  }

  /** Adds a walk that is open in `graph`. */
  addTrail(trail: Trail, graph: Graph): void {
    trail.walk(graph, (from, to, via) => {
      this.addStep(to, via, costOf(graph, from, to, via));
      return true;
    });
  }

  addGains(gains: readonly Gain[]): void {
    for (const { to, via, cost } of gains) this.addStep(to, via, cost);
  }

  /** Writes an open walk that costs no more than the planned one. Returns false if it finds none. */
  mend(trail: Trail): boolean {
    const { ids, vias } = this;
    let written = 0;
    const writeUpTo = (end: number): void => {
      for (; written < end; written++)
        trail.add(legOf(vias[written + 1], vias[written + 1] === Via.Link ? ids[written + 1] : 1));
    };
    for (let step = 1; step < this.length; step++) {
      if (this.isOpen(step)) continue;
      const reach = REACHES.find((tried) =>
        this.findDetour(Math.max(written, step - tried), this.standingFrom(step + tried)),
      );
      if (reach === undefined) return false;
      writeUpTo(Math.max(written, step - reach));
      trail.append(this.detour);
      written = step = this.standingFrom(step + reach);
    }
    writeUpTo(this.length - 1);
    return true;
  }

  private addStep(id: number, via: number, cost: number): void {
    const step = this.length++;
    this.ids[step] = id;
    this.vias[step] = via;
    this.costs[step] = this.costs[step - 1] + cost;
  }

  private isOpen(step: number): boolean {
    const { ids, costs } = this;
    const cost = costOf(this.movement.graph, ids[step - 1], ids[step], this.vias[step]);
    return (costs[step - 1] + cost) * CHEAPER <= costs[step];
  }

  /** The first step from this one on whose surface the mover can still stand. It can on the last. */
  private standingFrom(wanted: number): number {
    let step = Math.min(wanted, this.length - 1);
    while (this.movement.graph.moves[this.ids[step]] === 0) step++;
    return step;
  }

  private findDetour(first: number, last: number): boolean {
    const { search, ids, costs, detour } = this;
    search.goals.clear();
    search.goals.add(ids[last]);
    search.begin(ids[first], costs[last] - costs[first], undefined, this.jumps());
    if (search.run(WORK_PER_STEP * (last - first)) !== Outcome.Found) return false;
    detour.follow(search.frontier, search.end, this.movement.graph);
    return true;
  }
}

/** Infinity if the graph has no such step or link. */
function costOf(graph: Graph, from: number, to: number, via: number): number {
  if (via === Via.Link) return graph.links.between(from, to)?.cost ?? Infinity;
  return graph.step(from, via) === to ? graph.stepCost(from, to, via) : Infinity;
}
