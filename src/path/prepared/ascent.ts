import { reverseFirst } from '../../grid/arrays.js';
import type { Graph } from '../../move/graph.js';
import { Beeline } from '../beeline.js';
import { CHEAPER } from '../frontier.js';
import { Heap } from '../heap.js';
import type { Trail } from '../trail.js';
import { potential } from './corners.js';
import { frontOf } from './fronts.js';
import { Gates } from './gates.js';
import type { Lists } from './hierarchy.js';
import type { HubTables } from './hub-tables.js';
import type { Places } from './places.js';
import { unpack } from './ways.js';

/** The nodes that one end climbs to, with their costs, kept for many queries. */
export interface Summit {
  readonly nodes: Int32Array;
  readonly costs: Float64Array;
}

/**
 * One end of a query. It takes the corners of its fronts, climbs the hierarchy from those that have no label, and
 * stops at the first labelled nodes, its **gates**. When every node has a label, the corners are the gates.
 */
export class Ascent {
  /** By node: the cost from this end, or Infinity. */
  readonly costs: Float64Array;
  /** After `meet`: the node where the two ends met, or -1. */
  meeting = -1;
  private readonly graph: Graph;
  private readonly tables: HubTables;
  private readonly places: Places;
  private readonly upward: Lists;
  private readonly downward: Lists;
  private readonly labels: Lists;
  private readonly labelled: number;
  /** Whether this is a path's last end, from which ways are walked backward. */
  private readonly isGoal: boolean;
  /** By node: the label entry that gave its cost, or for one without a label, the node it was climbed to from. */
  private readonly sources: Int32Array;
  private readonly touched: Int32Array;
  private touchedCount = 0;
  private readonly gates = new Gates();
  private best = 0.5;
  /** Two-way weights charge each end half its cost; this term puts that right. */
  private head = 0.5;
  /** The surface that `costs` is complete for, or -1. Working round edits asks about one many times. */
  private explored = -1;
  private u = 0;
  private v = 0;
  private readonly heap = new Heap();
  private readonly beeline: Beeline;
  private readonly ways: number[] = [];

  constructor(graph: Graph, tables: HubTables, places: Places, isGoal: boolean) {
    const last = tables.upward.length - 1;
    const count = tables.points.length >> 1;
    this.graph = graph;
    this.tables = tables;
    this.places = places;
    this.isGoal = isGoal;
    this.upward = tables.upward[isGoal ? last : 0];
    this.downward = tables.upward[isGoal ? 0 : last];
    this.labels = tables.labels[isGoal ? last : 0];
    this.labelled = this.labels.starts.length - 1;
    this.beeline = new Beeline(graph);
    this.costs = new Float64Array(count).fill(Infinity);
    this.sources = new Int32Array(count);
    this.touched = new Int32Array(count + 1);
  }

  /** Finds the gates of a surface. Costs are true ones from the start, or true ones to the goal. */
  climb(id: number): void {
    const { costs, touched } = this;
    for (let i = this.touchedCount - 1; i >= 0; i--) costs[touched[i]] = Infinity;
    this.touchedCount = 0;
    this.gates.count = 0;
    this.explored = -1;
    this.takeFronts(id);
    if (this.heap.size > 0) this.climbToGates();
  }

  /** After both ends have climbed: bounds each gate's paths by geometry. */
  aimAt(other: Ascent, cheapest: number): void {
    this.gates.aimAt(this.tables.points, this.graph.compass, other.u, other.v, cheapest, other.head);
  }

  /** Climbs, and adds the hubs of every gate to `costs`. */
  explore(id: number): void {
    if (id === this.explored) return;
    this.climb(id);
    this.explored = id;
    for (let gate = this.gates.count - 1; gate >= 0; gate--) this.spread(gate);
  }

  /**
   * At the start's end, after `aimAt`: the cheapest cost to the goal's end if it is below `bound`, else `bound`.
   * The two most promising gates go first, because the cost that they give rules out most of the others.
   */
  meet(goal: Ascent, bound: number): number {
    goal.best = bound;
    goal.meeting = -1;
    if (this.gates.promising >= 0 && goal.gates.promising >= 0) {
      this.spread(this.gates.promising);
      goal.collect(goal.gates.promising, this.costs);
    }
    const limit = goal.best * CHEAPER;
    for (let gate = this.gates.count - 1; gate >= 0; gate--) if (this.gates.floors[gate] < limit) this.spread(gate);
    for (let gate = goal.gates.count - 1; gate >= 0; gate--) {
      if (goal.gates.floors[gate] < goal.best * CHEAPER) goal.collect(gate, this.costs);
    }
    if (goal.touchedCount > 0) goal.collectUnlabelled(this.costs);
    return goal.best;
  }

  /** Explores, and keeps the result. */
  summit(id: number): Summit {
    this.explore(id);
    const nodes = this.touched.slice(0, this.touchedCount);
    return { nodes, costs: Float64Array.from(nodes, (node) => this.costs[node]) };
  }

  /** After `explore`: the cheapest way through a node of the other end's summit. */
  meetSummit({ nodes, costs }: Summit): number {
    let best = Infinity;
    for (let i = 0; i < nodes.length; i++) {
      const cost = costs[i] + this.costs[nodes[i]];
      if (cost < best) best = cost;
    }
    return best;
  }

  /** Adds the walk between this end and the node where the ends met, in the order of travel. */
  trace(top: number, trail: Trail): void {
    const { upward, labels, sources, beeline, ways } = this;
    const { parts, points } = this.tables;
    const entry = top < this.labelled ? sources[top] : -1;
    const gate = entry < 0 ? -1 : this.gates.holding(entry, labels.starts);
    let corner = entry < 0 ? top : this.gates.nodes[gate];
    let size = 0;
    for (let below = entry < 0 ? sources[top] : this.gates.sources[gate]; below >= 0; below = sources[corner]) {
      ways[size++] = upward.ways[upward.nodes.indexOf(corner, upward.starts[below])];
      corner = below;
    }
    reverseFirst(ways, size);
    for (let at = entry; at >= 0 && labels.ways[2 * at] >= 0; at = labels.ways[2 * at + 1])
      ways[size++] = labels.ways[2 * at];
    const du = points[2 * corner] - this.u;
    const dv = points[2 * corner + 1] - this.v;
    if (this.isGoal) {
      for (let i = size - 1; i >= 0; i--) unpack(parts, ways[i] ^ 1, trail);
      beeline.aim(-du | 0, -dv | 0);
      trail.addPair(beeline.first, beeline.second);
    } else {
      beeline.aim(du, dv);
      trail.addPair(beeline.first, beeline.second);
      for (let i = 0; i < size; i++) unpack(parts, ways[i], trail);
    }
  }

  /** Adds the hubs of one gate to `costs`. */
  private spread(gate: number): void {
    const { costs, sources, touched } = this;
    const { starts, nodes, weights } = this.labels;
    const node = this.gates.nodes[gate];
    const spent = this.gates.costs[gate];
    // A gate that is the hub of an earlier one adds nothing.
    if (costs[node] <= spent) return;
    let count = this.touchedCount;
    for (let at = starts[node], end = starts[node + 1]; at < end; at++) {
      const hub = nodes[at];
      const cost = spent + weights[at];
      const known = costs[hub];
      if (cost >= known) continue;
      touched[count] = hub;
      count += +(known === Infinity);
      costs[hub] = cost;
      sources[hub] = at;
    }
    this.touchedCount = count;
  }

  /** Looks for a better meeting among the hubs of one gate. */
  private collect(gate: number, otherCosts: Float64Array): void {
    const { starts, nodes, weights } = this.labels;
    const node = this.gates.nodes[gate];
    const spent = this.gates.costs[gate];
    let best = this.best;
    let entry = -1;
    for (let at = starts[node], end = starts[node + 1]; at < end; at++) {
      const cost = spent + weights[at] + otherCosts[nodes[at]];
      if (cost >= best) continue;
      best = cost;
      entry = at;
    }
    if (entry < 0) return;
    this.best = best;
    this.meeting = nodes[entry];
    this.sources[this.meeting] = entry;
  }

  private collectUnlabelled(otherCosts: Float64Array): void {
    const { costs, touched } = this;
    for (let i = this.touchedCount - 1; i >= 0; i--) {
      const node = touched[i];
      if (costs[node] + otherCosts[node] >= this.best) continue;
      this.best = costs[node] + otherCosts[node];
      this.meeting = node;
    }
  }

  private takeFronts(id: number): void {
    const { graph, tables } = this;
    const { compass } = graph;
    const { cells, points } = tables;
    const sectors = compass.directions.length;
    const u = this.places.uOf(id);
    const v = this.places.vOf(id);
    const cost = graph.costOf(id);
    const head = tables.upward.length > 1 ? 0 : potential(graph, id) * (this.isGoal ? 1 : -1);
    for (let sector = 0; sector < sectors; sector++) {
      for (let cell = frontOf(tables, sectors, id, sector); cell !== 0; cell = cells[cell + 1]) {
        const node = cells[cell];
        const spent = head + cost * compass.distance(points[2 * node] - u, points[2 * node + 1] - v);
        if (node < this.labelled) this.gates.add(node, spent, -1);
        else this.offer(node, spent, -1);
      }
    }
    this.head = head;
    this.u = u;
    this.v = v;
  }

  private climbToGates(): void {
    const { costs, heap, touched, sources } = this;
    const { starts, nodes, weights } = this.upward;
    while (heap.size > 0) {
      const node = heap.pop();
      if (this.isStalled(node)) continue;
      for (let at = starts[node]; at < starts[node + 1]; at++) this.offer(nodes[at], costs[node] + weights[at], node);
    }
    // The labelled nodes reached move from `costs` to the gates, to come back as their own hubs.
    let kept = 0;
    for (let i = 0; i < this.touchedCount; i++) {
      const node = touched[i];
      if (node >= this.labelled) touched[kept++] = node;
      else {
        this.gates.add(node, costs[node], sources[node]);
        costs[node] = Infinity;
      }
    }
    this.touchedCount = kept;
  }

  private offer(node: number, cost: number, source: number): void {
    const { costs } = this;
    if (cost >= costs[node]) return;
    if (costs[node] === Infinity) {
      this.touched[this.touchedCount++] = node;
      // Edges only climb, so taking the least important node first finds each at its final cost.
      if (node >= this.labelled) this.heap.push(-node, node);
    }
    costs[node] = cost;
    this.sources[node] = source;
  }

  /** Whether coming down from a node above is cheaper, so that no cheapest path climbs through this one. */
  private isStalled(node: number): boolean {
    const { costs } = this;
    const { starts, nodes, weights } = this.downward;
    const cost = costs[node] - 1e-12 * Math.abs(costs[node]);
    for (let at = starts[node]; at < starts[node + 1]; at++) if (costs[nodes[at]] + weights[at] < cost) return true;
    return false;
  }
}
