import type { Layout } from '../../grid/layout.js';
import type { Graph } from '../../move/graph.js';
import { CHEAPER } from '../frontier.js';
import type { Trail } from '../trail.js';
import { Ascent } from './ascent.js';
import type { HubTables } from './hub-tables.js';
import { legOf, type Scanner } from './scanner.js';
import { addLegs } from './ways.js';

/** Answers from the full index, for the graph that it was built on. */
export class Hubs {
  readonly tables: HubTables;
  readonly graph: Graph;
  readonly fromStart: Ascent;
  readonly fromGoal: Ascent;
  private readonly scanner: Scanner;
  private readonly layout: Layout;
  /** Where the stacked surfaces were, since edits reuse their ids. */
  private readonly extraCells: Int32Array;
  /** The legs of the last straight walk tried. */
  private sweepLeg = 0;
  private runLeg = 0;
  /** The cost of that walk on the cheapest ground. */
  private least = 0.5;
  /** The node at the top of the last path found, or -1 if it is the straight walk. */
  private meeting = -1;

  constructor(graph: Graph, tables: HubTables, layout: Layout, extraCells: Int32Array) {
    this.graph = graph;
    this.tables = tables;
    this.layout = layout;
    this.extraCells = extraCells;
    this.fromStart = new Ascent(graph, tables, false);
    this.fromGoal = new Ascent(graph, tables, true);
    this.scanner = this.fromStart.scanner;
  }

  /** The cheapest cost between two standable surfaces, or Infinity. */
  cost(start: number, goal: number): number {
    const { fromStart, fromGoal } = this;
    const straight = this.straightCost(start, goal);
    this.meeting = -1;
    if (straight * CHEAPER <= this.least && this.graph.links.byStart.size === 0) return straight;
    fromStart.explore(start);
    fromGoal.climb(goal);
    const cost = fromGoal.meet(fromStart, straight * CHEAPER);
    this.meeting = fromGoal.meeting;
    return this.meeting < 0 ? straight : cost;
  }

  /** Adds the path whose finite cost was last asked for. */
  trace(trail: Trail): void {
    if (this.meeting < 0) addLegs(trail, this.sweepLeg, this.runLeg, false);
    else {
      this.fromStart.trace(this.meeting, trail);
      this.fromGoal.trace(this.meeting, trail);
    }
  }

  /** The cost of the one sweep and one run that join two surfaces, which is the only kind of path with no corner. */
  straightCost(start: number, goal: number): number {
    const { layout, graph } = this;
    const { directions, after, runs, du, dv } = graph.compass;
    const from = this.cellOf(start);
    const to = this.cellOf(goal);
    const u = layout.uOf(to) - layout.uOf(from);
    const v = layout.vOf(to) - layout.vOf(from);
    this.least = graph.cheapest * graph.compass.distance(u, v);
    for (let i = 0; i < directions.length; i++) {
      // Neighbouring directions span a unit cell, so two cross products give the steps of each.
      const one = directions[i];
      const other = after[one];
      const ones = u * dv[other] - v * du[other];
      const others = du[one] * v - dv[one] * u;
      if (ones < 0 || others < 0) continue;
      const runsFirst = (runs & (1 << one)) !== 0;
      this.sweepLeg = runsFirst ? legOf(other, others) : legOf(one, ones);
      this.runLeg = runsFirst ? legOf(one, ones) : legOf(other, others);
      break;
    }
    return this.scanner.straightCost(start, goal, this.sweepLeg, this.runLeg);
  }

  /** A surface's cell when the index was built. */
  cellOf(id: number): number {
    return id < this.layout.cells ? id : this.extraCells[id - this.layout.cells];
  }
}
