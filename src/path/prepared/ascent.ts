import { resized, reverseFirst } from '../../grid/arrays.js';
import type { Graph } from '../../move/graph.js';
import { Beeline } from '../beeline.js';
import { CHEAPER } from '../frontier.js';
import { Heap } from '../heap.js';
import type { Trail } from '../trail.js';
import { potential } from './corners.js';
import { frontOf } from './fronts.js';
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
  /** Each gate, the cost to it, and the node that it was climbed to from or -1. A gate may be listed twice. */
  private gates: Int32Array = new Int32Array(64);
  private gateCosts: Float64Array = new Float64Array(64);
  private gateSources: Int32Array = new Int32Array(64);
  private gateFloors: Float64Array = new Float64Array(64);
  private gateCount = 0;
  private promising = -1;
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
    this.gateCount = 0;
    this.explored = -1;
    this.takeFronts(id);
    if (this.heap.size > 0) this.climbToGates();
  }

  /** After both ends have climbed: bounds each gate's paths by geometry, and puts the most promising gate first. */
  aimAt(other: Ascent, cheapest: number): void {
    const { gates, gateCosts, gateFloors } = this;
    const { points } = this.tables;
    const { compass } = this.graph;
    const { u, v } = other;
    let best = 0;
    for (let i = 0; i < this.gateCount; i++) {
      const rest = cheapest * compass.distance(points[2 * gates[i]] - u, points[2 * gates[i] + 1] - v);
      gateFloors[i] = gateCosts[i] + rest + other.head;
      if (gateFloors[i] < gateFloors[best]) best = i;
    }
    this.promising = this.gateCount > 0 ? best : -1;
  }

  /** Climbs, and adds the hubs of every gate to `costs`. */
  explore(id: number): void {
    if (id === this.explored) return;
    this.climb(id);
    this.explored = id;
    for (let gate = this.gateCount - 1; gate >= 0; gate--) this.spread(gate);
  }

  /**
   * At the start's end, after `aimAt`: the cheapest cost to the goal's end if it is below `bound`, else `bound`.
   * The two most promising gates go first, because the cost that they give rules out most of the others.
   */
  meet(goal: Ascent, bound: number): number {
    goal.best = bound;
    goal.meeting = -1;
    if (this.promising >= 0 && goal.promising >= 0) {
      this.spread(this.promising);
      goal.collect(goal.promising, this.costs);
    }
    const limit = goal.best * CHEAPER;
    for (let gate = this.gateCount - 1; gate >= 0; gate--) if (this.gateFloors[gate] < limit) this.spread(gate);
    for (let gate = goal.gateCount - 1; gate >= 0; gate--) {
      if (goal.gateFloors[gate] < goal.best * CHEAPER) goal.collect(gate, this.costs);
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
    const gate = entry < 0 ? -1 : this.gateOf(entry);
    let corner = entry < 0 ? top : this.gates[gate];
    let size = 0;
    for (let below = entry < 0 ? sources[top] : this.gateSources[gate]; below >= 0; below = sources[corner]) {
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
    const node = this.gates[gate];
    const spent = this.gateCosts[gate];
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
    const node = this.gates[gate];
    const spent = this.gateCosts[gate];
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
        if (node < this.labelled) this.addGate(node, spent, -1);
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
        this.addGate(node, costs[node], sources[node]);
        costs[node] = Infinity;
      }
    }
    this.touchedCount = kept;
  }

  private addGate(node: number, cost: number, source: number): void {
    const at = this.gateCount++;
    if (at === this.gates.length) this.growGates();
    this.gates[at] = node;
    this.gateCosts[at] = cost;
    this.gateSources[at] = source;
  }

  private growGates(): void {
    this.gates = resized(this.gates, 2 * this.gateCount);
    this.gateCosts = resized(this.gateCosts, 2 * this.gateCount);
    this.gateFloors = resized(this.gateFloors, 2 * this.gateCount);
    this.gateSources = resized(this.gateSources, 2 * this.gateCount);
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

  /** The cheapest listing of the gate whose label holds an entry. */
  private gateOf(entry: number): number {
    const { gates, gateCosts } = this;
    const { starts } = this.labels;
    let chosen = -1;
    for (let i = this.gateCount - 1; i >= 0; i--) {
      const first = starts[gates[i]];
      const holds = (entry - first) >>> 0 < starts[gates[i] + 1] - first;
      if (holds && (chosen < 0 || gateCosts[i] < gateCosts[chosen])) chosen = i;
    }
    return chosen;
  }
}
