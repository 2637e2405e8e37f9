import { firstDirection } from '../grid/direction.js';
import type { Layout } from '../grid/layout.js';
import { type Graph, Move } from '../move/graph.js';
import { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import type { Traffic } from '../move/traffic.js';
import type { SurfaceStore } from '../world/store.js';
import { type Bounds, Estimate, TIE_BREAK } from './estimate.js';
import { Frontier, Via } from './frontier.js';
import { Jump, type Jumps } from './jumps.js';

export const enum Outcome {
  Found,
  Exhausted,
  /** The work allowed ran out; `run` can be called again. */
  Paused,
}

/** Past this many goals, checking each jump for them costs more than jumping saves. */
const MAX_GOALS_TO_JUMP = 64;

/** The one search behind paths, areas and flow fields: A* over a graph, which is Dijkstra's without goals. */
export class Search {
  readonly frontier = new Frontier();
  readonly goals = new IdList();
  readonly estimate: Estimate;
  /** Whether the cost limit hid anything. */
  capped = false;
  /** How many records were expanded since the search began. */
  work = 0;
  /** The record of the goal that was found. */
  end = -1;
  private traffic: Traffic | undefined = undefined;
  /** When set, the search skips surfaces where there is nothing to decide, and only turning points get a record. */
  private jumps: Jumps | undefined = undefined;
  /** Follows steps against their direction, so that costs are those of walking to the seeds. */
  private backward = false;
  /** When above 0, this many first records lead nowhere, and the search keeps to the records that it has. */
  private threats = 0;
  private limit = Infinity;
  private lowestGoal = 0;
  private highestGoal = 0;
  private readonly movement: Movement;
  private readonly graph: Graph;
  private readonly store: SurfaceStore;
  private readonly layout: Layout;

  /** A frozen `graph` can be flooded forward, whatever becomes of the world. */
  constructor(movement: Movement, graph = movement.graph) {
    this.movement = movement;
    this.graph = graph;
    this.store = movement.world.store;
    this.layout = movement.world.layout;
    this.estimate = new Estimate(movement);
  }

  /** Starts toward the present `goals`, for `run` to continue. Jumps are used only where they are exact. */
  begin(start: number, maxCost: number, traffic?: Traffic, jumps?: Jumps, bounds?: Bounds): void {
    this.reset(maxCost, traffic, false, bounds);
    if (traffic === undefined && this.goals.size <= MAX_GOALS_TO_JUMP) this.jumps = jumps;
    this.reach(start, 0, -1, Via.Start, this.estimate.of(start));
  }

  /** Starts toward every surface within `maxCost` of the seeds, or going `backward`, to them. */
  beginFlood(seeds: readonly number[], maxCost: number, traffic: Traffic | undefined, backward: boolean): void {
    this.goals.clear();
    this.reset(maxCost, traffic, backward, undefined);
    for (const seed of seeds) this.reach(seed, 0, -1, Via.Start, 0);
  }

  /**
   * Turns a finished forward flood from some threats into the ways away from them. Each surface starts at a cost that
   * is lower the further it is from a threat, by `fear` times as much, and walkers head for the best bargain.
   */
  flee(fear: number, traffic: Traffic | undefined): void {
    const { frontier } = this;
    const { costs, parents, vias, size } = frontier;
    let furthest = 0;
    for (let record = 0; record < size; record++) {
      if (vias[record] & Via.Done) furthest = Math.max(furthest, costs[record]);
      if (parents[record] < 0) this.threats++;
    }
    this.traffic = traffic;
    this.backward = true;
    this.limit = Infinity;
    frontier.clearQueue();
    for (let record = 0; record < size; record++) {
      // A cost of 0 keeps the surfaces beyond the flood's rim out of the queue for good.
      const inside = vias[record] & Via.Done;
      costs[record] = inside ? fear * (furthest - costs[record]) : 0;
      parents[record] = -1;
      vias[record] = Via.Start;
      if (inside) frontier.enqueue(record, costs[record]);
    }
    this.run(Infinity);
  }

  /** Expands up to `work` records. */
  run(work: number): Outcome {
    const { frontier, traffic } = this;
    for (let left = work; left > 0; left--) {
      const record = frontier.dequeue();
      if (record < 0) return Outcome.Exhausted;
      const id = frontier.ids[record];
      if (id >= this.lowestGoal && id <= this.highestGoal && this.goals.has(id)) {
        this.end = record;
        return Outcome.Found;
      }
      this.work++;
      if (traffic !== undefined && (frontier.parents[record] >= 0 || this.threats > 0) && !traffic.canPass(id))
        continue;
      if (this.backward) this.expandBackward(record, id);
      else this.expand(record, id);
    }
    return Outcome.Paused;
  }

  private reset(maxCost: number, traffic: Traffic | undefined, backward: boolean, bounds: Bounds | undefined): void {
    const { ids, size } = this.goals;
    this.frontier.clear(this.graph.moves.length);
    this.traffic = traffic;
    this.backward = backward;
    this.jumps = undefined;
    this.threats = 0;
    this.capped = false;
    this.work = 0;
    // The slack lets 0.1 + 0.1 + 0.1 fit a budget of 0.3.
    this.limit = maxCost * TIE_BREAK * TIE_BREAK;
    this.lowestGoal = this.graph.moves.length;
    this.highestGoal = -1;
    for (let i = 0; i < size; i++) {
      this.lowestGoal = Math.min(this.lowestGoal, ids[i]);
      this.highestGoal = Math.max(this.highestGoal, ids[i]);
    }
    this.estimate.aim(this.goals, bounds);
  }

  private expand(record: number, id: number): void {
    const { graph, frontier, jumps, traffic, estimate } = this;
    const { du, dv, runs } = graph.compass;
    const spent = frontier.costs[record];
    const via = frontier.vias[record] & Via.Way;
    const cell = this.store.cellOf(id);
    const u = this.layout.uOf(cell);
    const v = this.layout.vOf(cell);
    const word = graph.moves[id];
    const exits = jumps !== undefined && via < Via.Link ? jumps.onward(id, via) : word & Move.Exits;
    // Straight ahead is queued last and so tried first, which keeps turns few.
    const first = (via + 1) & 7;
    for (let rest = ((exits | (exits << 8)) >> first) & 255; rest !== 0; rest &= rest - 1) {
      const direction = (firstDirection(rest) + first) & 7;
      const next = graph.landing(id, direction);
      const steps =
        jumps !== undefined && runs & (1 << direction) ? this.jumpLength(jumps, id, direction, next - id) : 1;
      if (steps === 0) continue;
      const end = (id + Math.imul(steps, next - id)) | 0;
      let cost = spent + steps * graph.stepCost(id, next, direction);
      if (traffic !== undefined) {
        cost += traffic.toll(next);
        if (cost === Infinity) continue;
      }
      const reached = frontier.improve(end, cost, record, direction);
      if (reached >= 0)
        this.enqueue(reached, cost + estimate.at(end, u + steps * du[direction], v + steps * dv[direction]));
    }
    if (word & Move.Linked) this.followLinks(record, id);
  }

  /** How far a run goes before a goal or a turning point; 0 if it meets neither. */
  private jumpLength(jumps: Jumps, id: number, run: number, offset: number): number {
    const jump = jumps.jump(id, run);
    const length = jump & Jump.Length;
    const end = id + Math.imul(length, offset);
    const steps = jump & Jump.DeadEnd ? 0 : length;
    if (Math.max(id, end) < this.lowestGoal || Math.min(id, end) > this.highestGoal) return steps;
    const { ids, size } = this.goals;
    let toGoal = length + 1;
    for (let i = 0; i < size; i++) {
      const away = (ids[i] - id) / offset;
      if (away > 0 && away < toGoal && Number.isInteger(away)) toGoal = away | 0;
    }
    return toGoal <= length ? toGoal : steps;
  }

  private followLinks(record: number, id: number): void {
    for (const { to, cost } of this.graph.links.leaving(id)) {
      const toll = this.traffic?.toll(to) ?? 0;
      if (toll !== Infinity)
        this.reach(to, this.frontier.costs[record] + cost + toll, record, Via.Link, this.estimate.of(to));
    }
  }

  private expandBackward(record: number, id: number): void {
    const { graph } = this;
    const { entries } = this.movement;
    if (record < this.threats) return;
    // A unit that blocks a seed is what the walkers are after.
    const toll = this.traffic?.toll(id) ?? 0;
    const spent = this.frontier.costs[record] + (toll === Infinity ? 0 : toll);
    const count = entries.all(id);
    for (let i = 0; i < count; i++) {
      const source = entries.sources[i];
      const direction = entries.directions[i];
      this.reach(source, spent + graph.stepCost(source, id, direction), record, direction, 0);
    }
    if (graph.links.byEnd.size === 0) return;
    for (const { from, cost } of graph.links.entering(id)) this.reach(from, spent + cost, record, Via.Link, 0);
  }

  private reach(id: number, cost: number, parent: number, via: number, estimate: number): void {
    if (this.threats > 0 && this.frontier.recordOf(id) < 0) return;
    const record = this.frontier.improve(id, cost, parent, via);
    if (record >= 0) this.enqueue(record, cost + estimate);
  }

  private enqueue(record: number, priority: number): void {
    if (priority <= this.limit) this.frontier.enqueue(record, priority);
    else this.capped = true;
  }
}
