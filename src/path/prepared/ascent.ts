import type { Graph } from '../../move/graph.js';
import { Beeline } from '../beeline.js';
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
  /** After `meet`: the node where the two ends met. */
  meeting = -1;
  /** Edges and entries looked at, for whoever wants to know what a query costs. */
  work = 0;
  private readonly places: Places;
  private readonly beeline: Beeline;
  /** The surface that `costs` is complete for, or -1. Working round edits asks about one many times. */
  private explored = -1;
  private u = 0;
  private v = 0;
  private readonly graph: Graph;
  private readonly tables: HubTables;
  private readonly upward: Lists;
  private readonly labels: Lists;
  private readonly labelled: number;
  /** Whether this is a path's last end, from which ways are walked backward. */
  private readonly isGoal: boolean;
  /** By node: the node below that it was climbed to from, or -1. */
  private readonly parents: Int32Array;
  private readonly touched: Int32Array;
  private touchedCount = 0;
  private readonly gates: Int32Array;
  private readonly gateCosts: Float64Array;
  private gateCount = 0;
  private readonly heap = new Heap();
  private readonly wayStack: number[] = [];

  constructor(graph: Graph, tables: HubTables, places: Places, isGoal: boolean) {
    const side = isGoal ? tables.upward.length - 1 : 0;
    const count = tables.points.length >> 1;
    this.graph = graph;
    this.tables = tables;
    this.isGoal = isGoal;
    this.upward = tables.upward[side];
    this.labels = tables.labels[side];
    this.labelled = this.labels.starts.length - 1;
    this.places = places;
    this.beeline = new Beeline(graph);
    this.costs = new Float64Array(count).fill(Infinity);
    this.parents = new Int32Array(count);
    this.touched = new Int32Array(count + 1);
    this.gates = new Int32Array(this.labelled);
    this.gateCosts = new Float64Array(this.labelled);
  }

  /** Finds the gates of a surface. Costs are true ones from the start, or true ones to the goal. */
  climb(id: number): void {
    const { costs, touched, heap } = this;
    for (let i = this.touchedCount - 1; i >= 0; i--) costs[touched[i]] = Infinity;
    this.touchedCount = 0;
    this.gateCount = 0;
    this.explored = -1;
    this.offerFronts(id);
    const { starts, nodes, weights } = this.upward;
    while (heap.size > 0) {
      const node = heap.pop();
      this.work += 8 + starts[node + 1] - starts[node];
      if (this.isStalled(node)) continue;
      for (let at = starts[node]; at < starts[node + 1]; at++) this.offer(nodes[at], costs[node] + weights[at], node);
    }
    for (let i = 0; i < this.gateCount; i++) this.gateCosts[i] = costs[this.gates[i]];
  }

  /** Climbs, and adds the hubs of every gate to `costs`. */
  explore(id: number): void {
    if (id === this.explored) return;
    this.climb(id);
    this.explored = id;
    const { costs, touched, gates, gateCosts } = this;
    const { starts, nodes, weights } = this.labels;
    let count = this.touchedCount;
    for (let i = 0; i < this.gateCount; i++) {
      const gate = gates[i];
      const spent = gateCosts[i];
      if (costs[gate] < spent) continue;
      const end = starts[gate + 1];
      this.work += end - starts[gate];
      for (let at = starts[gate]; at < end; at++) {
        const hub = nodes[at];
        const cost = spent + weights[at];
        const known = costs[hub];
        if (cost >= known) continue;
        touched[count] = hub;
        count += Number(known === Infinity);
        costs[hub] = cost;
      }
    }
    this.touchedCount = count;
  }

  /** The cheapest way through a node that this end climbs to, and that the other has explored, if below `bound`. */
  meet(other: Ascent, bound: number): number {
    const { costs, touched, gates, gateCosts } = this;
    const { starts, nodes, weights } = this.labels;
    const otherCosts = other.costs;
    let best = bound;
    let meeting = -1;
    for (let i = this.touchedCount - 1; i >= 0; i--) {
      const node = touched[i];
      if (costs[node] + otherCosts[node] >= best) continue;
      best = costs[node] + otherCosts[node];
      meeting = node;
    }
    for (let i = 0; i < this.gateCount; i++) {
      const spent = gateCosts[i];
      const end = starts[gates[i] + 1];
      this.work += end - starts[gates[i]];
      for (let at = starts[gates[i]]; at < end; at++) {
        const cost = spent + weights[at] + otherCosts[nodes[at]];
        if (cost >= best) continue;
        best = cost;
        meeting = nodes[at];
      }
    }
    this.meeting = meeting;
    return best;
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

  /** Adds the walk between this end and a node that it reaches, in the order of travel. */
  trace(top: number, trail: Trail): void {
    const { upward, labels, parents, beeline, wayStack } = this;
    const gate = top < this.labelled ? this.gateTo(top) : top;
    let size = 0;
    let node = gate;
    for (; parents[node] >= 0; node = parents[node])
      wayStack[size++] = upward.ways[findEdge(upward, parents[node], node)];
    reverse(wayStack, size);
    for (let step = gate; step !== top; ) {
      const edge = labels.ways[findHub(labels, step, top)];
      wayStack[size++] = upward.ways[edge];
      step = upward.nodes[edge];
    }
    const { parts, points } = this.tables;
    const toward = this.isGoal ? -1 : 1;
    beeline.aim(Math.imul(toward, points[2 * node] - this.u), Math.imul(toward, points[2 * node + 1] - this.v));
    if (this.isGoal) for (let i = size - 1; i >= 0; i--) unpack(parts, wayStack[i] ^ 1, trail);
    trail.addPair(beeline.first, beeline.second);
    if (!this.isGoal) for (let i = 0; i < size; i++) unpack(parts, wayStack[i], trail);
  }

  private offerFronts(id: number): void {
    const { graph, tables } = this;
    const { compass } = graph;
    const { cells, points } = tables;
    const sectors = compass.directions.length;
    const u = this.places.uOf(id);
    const v = this.places.vOf(id);
    const cost = graph.costOf(id);
    // Two-way weights charge each end half its cost; this puts that right.
    const head = tables.upward.length > 1 ? 0 : potential(graph, id) * (this.isGoal ? 1 : -1);
    for (let sector = 0; sector < sectors; sector++) {
      for (let cell = frontOf(tables, sectors, id, sector); cell !== 0; cell = cells[cell + 1]) {
        const node = cells[cell];
        this.offer(node, head + cost * compass.distance(points[2 * node] - u, points[2 * node + 1] - v), -1);
      }
    }
    this.u = u;
    this.v = v;
  }

  private offer(node: number, cost: number, parent: number): void {
    const { costs } = this;
    if (cost >= costs[node]) return;
    if (costs[node] === Infinity) {
      this.touched[this.touchedCount++] = node;
      if (node < this.labelled) this.gates[this.gateCount++] = node;
      // Edges only climb, so taking the least important node first finds each at its final cost.
      else this.heap.push(-node, node);
    }
    costs[node] = cost;
    this.parents[node] = parent;
  }

  /** Whether coming down from a node above is cheaper, so that no cheapest path climbs through this one. */
  private isStalled(node: number): boolean {
    const { costs, tables } = this;
    const { starts, nodes, weights } = tables.upward[this.isGoal ? 0 : tables.upward.length - 1];
    for (let at = starts[node]; at < starts[node + 1]; at++) {
      if (costs[nodes[at]] + weights[at] < costs[node] - 1e-12 * Math.abs(costs[node])) return true;
    }
    return false;
  }

  /** The gate with the cheapest way to a hub. */
  private gateTo(hub: number): number {
    const { labels, gates, gateCosts } = this;
    let best = Infinity;
    let chosen = hub;
    for (let i = 0; i < this.gateCount; i++) {
      const at = findHub(labels, gates[i], hub);
      if (at < 0 || gateCosts[i] + labels.weights[at] >= best) continue;
      best = gateCosts[i] + labels.weights[at];
      chosen = gates[i];
    }
    return chosen;
  }
}

function findEdge({ starts, nodes }: Lists, from: number, to: number): number {
  return nodes.indexOf(to, starts[from]);
}

/** A hub's place in a node's label, or -1. */
function findHub({ starts, nodes }: Lists, node: number, hub: number): number {
  let low = starts[node];
  for (let size = starts[node + 1] - low; size > 1; size -= size >> 1) {
    low += (size >> 1) & -Number(nodes[low + (size >> 1)] <= hub);
  }
  return nodes[low] === hub ? low : -1;
}

function reverse(items: number[], size: number): void {
  for (let low = 0, high = size - 1; low < high; low++, high--) [items[low], items[high]] = [items[high], items[low]];
}
