import type { Graph } from '../../move/graph.js';
import type { Movement } from '../../move/movement.js';
import { CHEAPER } from '../frontier.js';
import type { Jumps } from '../jumps.js';
import { Leg, legOf } from '../leg.js';
import { Outcome, type Search } from '../search.js';
import { Trail } from '../trail.js';
import type { Gain } from './changes.js';

/** How many legs before and after a break a repair may change, in each try. */
const REACHES = [1, 5];
const MAX_WORK_PER_LEG = 40;

/** Checks a planned walk against the graph as it is now, and goes round what has closed if that costs no more. */
export class Mender {
  /** The most records that one try may expand, which must be well below what a whole search would. */
  maxWork = Infinity;
  /** For each leg from 1: the leg, the surface at its end, and the cost so far. Entry 0 is the start. */
  private readonly legs: number[] = [0];
  private readonly ids: number[] = [0];
  private readonly costs: number[] = [0.5];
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
  addTrail({ legs, length }: Trail, graph: Graph): void {
    for (let i = 0; i < length; i++) {
      const end = followLeg(graph, this.ids[this.length - 1], legs[i]);
      this.addLeg(legs[i], end, graph.followedCost);
    }
  }

  addGains(gains: readonly Gain[]): void {
    for (const { to, via, cost } of gains) this.addLeg(legOf(via, via === Leg.Link ? to : 1), to, cost);
  }

  /** Writes an open walk that costs no more than the planned one. Returns false if it finds none. */
  mend(trail: Trail): boolean {
    let written = 0;
    for (let leg = 1; leg < this.length; leg++) {
      if (this.isOpen(leg)) continue;
      const ends = this.findDetour(written, leg);
      if (!ends) return false;
      while (written < ends[0]) trail.add(this.legs[++written]);
      trail.append(this.detour);
      written = leg = ends[1];
    }
    while (written < this.length - 1) trail.add(this.legs[++written]);
    return true;
  }

  private addLeg(leg: number, end: number, cost: number): void {
    const at = this.length++;
    this.legs[at] = leg;
    this.ids[at] = end;
    this.costs[at] = this.costs[at - 1] + cost;
  }

  private isOpen(leg: number): boolean {
    const { ids, costs } = this;
    const { graph } = this.movement;
    return (
      followLeg(graph, ids[leg - 1], this.legs[leg]) === ids[leg] &&
      (costs[leg - 1] + graph.followedCost) * CHEAPER <= costs[leg]
    );
  }

  /** Finds a way round a broken leg that leaves the first legs alone. Gives the legs after which it leaves and rejoins. */
  private findDetour(kept: number, broken: number): [number, number] | undefined {
    const { search, ids, costs } = this;
    const { graph } = this.movement;
    for (const reach of REACHES) {
      const first = Math.max(kept, broken - 1 - reach);
      let last = Math.min(this.length - 1, broken + reach);
      while (graph.moves[ids[last]] === 0) last++;
      search.goals.clear();
      search.goals.add(ids[last]);
      search.begin(ids[first], costs[last] - costs[first], undefined, this.jumps());
      if (search.run(Math.min(this.maxWork, MAX_WORK_PER_LEG * (last - first))) !== Outcome.Found) continue;
      this.detour.follow(search.frontier, search.end, graph);
      return [first, last];
    }
    return undefined;
  }
}

function followLeg(graph: Graph, from: number, leg: number): number {
  const kind = leg & Leg.Kind;
  return kind === Leg.Link ? graph.followLink(from, leg >> Leg.Shift) : graph.follow(from, kind, leg >> Leg.Shift);
}
