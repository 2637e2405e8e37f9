import { lowestBit } from '../grid/bits.js';
import type { Layout } from '../grid/layout.js';
import { Entries } from '../move/entries.js';
import { type Graph, Move } from '../move/graph.js';
import { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import type { Traffic } from '../move/traffic.js';
import type { SurfaceStore } from '../world/store.js';
import { type Bounds, Estimate, TIE_BREAK } from './estimate.js';
import { Frontier, Via } from './frontier.js';
import type { Jumps } from './jumps.js';
import { Order, Queue } from './queue.js';
import { Strides } from './strides.js';

export const enum Outcome {
  Found,
  Exhausted,
  /** The work allowed ran out; `run` can be called again. */
  Paused,
}

/** Past this many cheapest steps' worth of cost, rounding hides the small differences that jumping relies on. */
const MAX_EXACT_STEPS = 1e9;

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
  private strides: Strides | undefined = undefined;
  /** Follows steps against their direction, so that costs are those of walking to the seeds. */
  private backward = false;
  /** When above 0, this many first records lead nowhere, and the search keeps to the records that it has. */
  private threats = 0;
  private limit = Infinity;
  private readonly queue = new Queue();
  private readonly entries: Entries;
  private readonly graph: Graph;
  private readonly store: SurfaceStore;
  private readonly layout: Layout;

  /** A frozen `graph` can be flooded forward whatever becomes of the world, and backward while the two agree. */
  constructor(movement: Movement, graph = movement.graph) {
    this.entries = new Entries(graph, movement.world.store, movement.rules);
    this.graph = graph;
    this.store = movement.world.store;
    this.layout = movement.world.layout;
    this.estimate = new Estimate(movement);
  }

  /** Starts toward the present `goals`, for `run` to continue. With `jumps`, units must not move meanwhile. */
  begin(start: number, maxCost: number, traffic?: Traffic, jumps?: Jumps, bounds?: Bounds): void {
    this.reset(maxCost, traffic, false, Order.Exact);
    this.estimate.aim(start, this.goals, bounds);
    if (jumps !== undefined && (traffic === undefined || traffic.isSparse))
      this.strides = new Strides(this.graph, jumps, this.goals, this.estimate.bearings, traffic);
    this.reach(start, 0, -1, Via.Start, this.estimate.of(start));
  }

  /** Starts toward every surface within `maxCost` of the seeds, or going `backward`, to them. */
  beginFlood(seeds: readonly number[], maxCost: number, traffic: Traffic | undefined, backward: boolean): void {
    this.goals.clear();
    this.reset(maxCost, traffic, backward, this.graph.isUniform && !traffic ? Order.Arrival : Order.ByBucket);
    this.estimate.clear();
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
    this.queue.clear(this.graph.cheapest, Order.ByBucket);
    for (let record = 0; record < size; record++) {
      // A cost of 0 keeps the surfaces beyond the flood's rim out of the queue for good.
      const inside = vias[record] & Via.Done;
      costs[record] = inside ? fear * (furthest - costs[record]) : 0;
      parents[record] = -1;
      vias[record] = Via.Start;
      if (inside) this.queue.push(record, costs[record]);
    }
    this.run(Infinity);
  }

  /** Expands up to `work` records. */
  run(work: number): Outcome {
    const { frontier, queue, goals, traffic } = this;
    for (let left = work; left > 0;) {
      const record = queue.pop();
      if (record < 0) return Outcome.Exhausted;
      const via = frontier.vias[record];
      if (via & Via.Done) continue;
      frontier.vias[record] = via | Via.Done;
      const id = frontier.ids[record];
      if (goals.size === 1 ? id === goals.ids[0] : goals.size > 0 && goals.has(id)) {
        this.end = record;
        return Outcome.Found;
      }
      left--;
      this.work++;
      if (traffic !== undefined && !this.isSeed(record) && !traffic.canPass(id)) continue;
      if (this.backward) this.expandBackward(record, id);
      else this.expand(record, id, via);
    }
    return Outcome.Paused;
  }

  private isSeed(record: number): boolean {
    return this.frontier.parents[record] < 0 && this.threats === 0;
  }

  private reset(maxCost: number, traffic: Traffic | undefined, backward: boolean, order: Order): void {
    const { graph } = this;
    this.frontier.clear(graph.moves.length);
    this.queue.clear(graph.cheapest, order);
    this.traffic = traffic;
    this.backward = backward;
    this.strides = undefined;
    this.threats = 0;
    this.capped = false;
    this.work = 0;
    // The slack lets 0.1 + 0.1 + 0.1 fit a budget of 0.3.
    this.limit = maxCost * TIE_BREAK * TIE_BREAK;
  }

  private expand(record: number, id: number, via: number): void {
    const { graph, frontier, traffic, estimate, layout } = this;
    const { bearings } = estimate;
    const spent = frontier.costs[record];
    const word = graph.moves[id];
    const cell = this.store.cellOf(id);
    const u = layout.uOf(cell);
    const v = layout.vOf(cell);
    const strides = spent < graph.cheapest * MAX_EXACT_STEPS ? this.strides : undefined;
    const exits = strides === undefined ? word & Move.Exits : strides.from(id, via, u, v);
    // Straight ahead is queued last and so tried first, which keeps turns few.
    const first = (via + 1) & 7;
    for (let rest = ((exits | (exits << 8)) >> first) & 255; rest !== 0; rest &= rest - 1) {
      const bearing = bearings[(lowestBit(rest) + first) & 7];
      const offset = graph.offsets[((word >>> Move.RowShift) << 3) | bearing.direction];
      const steps = strides === undefined ? 1 : bearing.steps;
      const next = (id + offset) | 0;
      const end = (id + Math.imul(steps, offset)) | 0;
      let cost = spent + steps * bearing.length * graph.costOf(next);
      if (graph.hasLifts) cost += steps * graph.uphillCost(id, next);
      if (traffic !== undefined) {
        cost += traffic.toll(end);
        if (cost === Infinity) continue;
      }
      const reached = frontier.improve(end, cost, record, bearing.direction);
      if (reached < 0) continue;
      const left = estimate.at(end, (u + Math.imul(steps, bearing.du)) | 0, (v + Math.imul(steps, bearing.dv)) | 0);
      this.enqueue(reached, cost + left);
    }
    if (word & Move.Linked) this.followLinks(record, id);
  }

  private followLinks(record: number, id: number): void {
    for (const { to, cost } of this.graph.links.leaving(id)) {
      const toll = this.traffic?.toll(to) ?? 0;
      if (toll !== Infinity)
        this.reach(to, this.frontier.costs[record] + cost + toll, record, Via.Link, this.estimate.of(to));
    }
  }

  private expandBackward(record: number, id: number): void {
    const { graph, frontier, entries } = this;
    if (record < this.threats) return;
    // A unit that blocks a seed is what the walkers are after.
    const toll = this.traffic === undefined ? 0 : this.traffic.toll(id);
    const spent = frontier.costs[record] + (toll === Infinity ? 0 : toll);
    const ground = graph.costOf(id);
    // Most neighbours have a way that is as cheap already, so a lone surface's are not even checked for a step to here.
    const lone = entries.isLone(id);
    const count = lone ? entries.around.length : entries.all(id);
    const list = lone ? entries.around : entries.list;
    const origin = lone ? id << 3 : 0;
    const firstIsBest = this.queue.order === Order.Arrival;
    for (let i = 0; i < count; i++) {
      const entry = (origin + list[i]) | 0;
      const source = entry >> 3;
      const known = frontier.recordOf(source);
      if (known < 0 ? this.threats > 0 : firstIsBest || frontier.costs[known] <= spent + ground) continue;
      if (!(graph.moves[source] & (1 << (entry & 7)))) continue;
      const cost =
        spent + graph.compass.lengths[entry & 7] * ground + (graph.hasLifts ? graph.uphillCost(source, id) : 0);
      const reached = frontier.improve(source, cost, record, entry & 7);
      if (reached >= 0) this.enqueue(reached, cost);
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
    if (priority <= this.limit) this.queue.push(record, priority);
    else this.capped = true;
  }
}
