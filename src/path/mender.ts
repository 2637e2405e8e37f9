import type { Graph } from '../move/graph.js';
import type { Movement } from '../move/movement.js';
import type { Traffic } from '../move/traffic.js';
import { CHEAPER } from './frontier.js';
import type { Jumps } from './jumps.js';
import { Leg } from './leg.js';
import { Outcome, Search } from './search.js';
import { Trail } from './trail.js';

/** How many legs before and after a break a repair may change, in each try. */
const REACHES = [1, 5];
const MAX_WORK_PER_LEG = 40;

/** Checks a planned walk against the graph and the units as they are now, and goes round them if that costs no more. */
export class Mender {
  /** How many records the last `mend` expanded. */
  work = 0;
  /** For each leg from 1: the leg, the surface at its end, and the cost so far. Entry 0 is the start. */
  private readonly legs: number[] = [0];
  private readonly ids: number[] = [0];
  private readonly costs: number[] = [0.5];
  private length = 0;
  private traffic: Traffic | undefined = undefined;
  private readonly graph: Graph;
  private readonly jumps: () => Jumps;
  private readonly search: Search;
  private readonly detour = new Trail();

  constructor(movement: Movement, jumps: () => Jumps) {
    this.graph = movement.graph;
    this.search = new Search(movement);
    this.jumps = jumps;
  }

  begin(start: number, traffic?: Traffic): void {
    this.ids[0] = start;
    this.costs[0] = 0;
    this.length = 1;
    this.traffic = traffic;
  }

  /** Adds a walk that is open in `graph`. */
  addTrail({ legs, length }: Trail, graph: Graph): void {
    for (let i = 0; i < length; i++) {
      const end = followLeg(graph, this.ids[this.length - 1], legs[i]);
      this.addLeg(legs[i], end, graph.followedCost);
    }
  }

  addLeg(leg: number, end: number, cost: number): void {
    const at = this.length++;
    this.legs[at] = leg;
    this.ids[at] = end;
    this.costs[at] = this.costs[at - 1] + cost;
  }

  /** Adds an open walk that costs no more than the planned one. Returns false if `maxWork` records find none. */
  mend(trail: Trail, maxWork: number): boolean {
    let written = 0;
    this.work = 0;
    for (let leg = 1; leg < this.length; leg++) {
      if (this.isOpen(leg)) continue;
      const ends = this.findDetour(written, leg, maxWork);
      if (!ends) return false;
      while (written < ends[0]) trail.add(this.legs[++written]);
      trail.append(this.detour);
      written = leg = ends[1];
    }
    while (written < this.length - 1) trail.add(this.legs[++written]);
    return true;
  }

  private isOpen(leg: number): boolean {
    const { graph, ids, costs } = this;
    return (
      followLeg(graph, ids[leg - 1], this.legs[leg]) === ids[leg] &&
      (costs[leg - 1] + graph.followedCost) * CHEAPER <= costs[leg] &&
      (this.traffic === undefined || this.avoidsUnits(leg, this.traffic))
    );
  }

  private avoidsUnits(leg: number, traffic: Traffic): boolean {
    const kind = this.legs[leg] & Leg.Kind;
    let id = this.ids[leg - 1];
    for (let left = kind === Leg.Link ? 0 : this.legs[leg] >> Leg.Shift; left > 1; left--) {
      id = this.graph.landing(id, kind);
      if (traffic.hinders(id)) return false;
    }
    return this.canRejoin(leg);
  }

  /** Whether the end of a leg can be entered at no extra cost and, unless it is the last, left again. */
  private canRejoin(leg: number): boolean {
    const { traffic } = this;
    const id = this.ids[leg];
    if (traffic === undefined) return this.graph.moves[id] !== 0;
    return leg === this.length - 1 ? traffic.toll(id) === 0 : !traffic.hinders(id);
  }

  /** Finds a way round a broken leg that leaves the first legs alone. Gives the legs after which it leaves and rejoins. */
  private findDetour(kept: number, broken: number, maxWork: number): [number, number] | undefined {
    const { search, ids, costs } = this;
    for (const reach of REACHES) {
      const first = Math.max(kept, broken - 1 - reach);
      let last = Math.min(this.length - 1, broken + reach);
      while (last < this.length - 1 && !this.canRejoin(last)) last++;
      search.goals.clear();
      search.goals.add(ids[last]);
      search.begin(ids[first], costs[last] - costs[first], this.traffic, this.jumps());
      const outcome = search.run(Math.min(maxWork - this.work, MAX_WORK_PER_LEG * (last - first)));
      this.work += search.work;
      if (outcome !== Outcome.Found) continue;
      this.detour.follow(search.frontier, search.end, this.graph);
      return [first, last];
    }
    return undefined;
  }
}

function followLeg(graph: Graph, from: number, leg: number): number {
  const kind = leg & Leg.Kind;
  return kind === Leg.Link ? graph.followLink(from, leg >> Leg.Shift) : graph.follow(from, kind, leg >> Leg.Shift);
}
