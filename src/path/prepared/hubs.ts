import type { Graph } from '../../move/graph.js';
import { Beeline } from '../beeline.js';
import { CHEAPER } from '../frontier.js';
import type { Trail } from '../trail.js';
import { Ascent } from './ascent.js';
import type { HubTables } from './hub-tables.js';
import type { Places } from './places.js';

/** Answers from the full index, for the graph that it was built on. */
export class Hubs {
  readonly graph: Graph;
  readonly places: Places;
  readonly fromStart: Ascent;
  readonly fromGoal: Ascent;
  private readonly beeline: Beeline;
  /** The node at the top of the last path found, or -1 if it is the straight walk. */
  private meeting = -1;

  constructor(graph: Graph, tables: HubTables, places: Places) {
    this.graph = graph;
    this.places = places;
    this.fromStart = new Ascent(graph, tables, places, false);
    this.fromGoal = new Ascent(graph, tables, places, true);
    this.beeline = new Beeline(graph);
  }

  /** The cheapest cost between two standable surfaces, or Infinity. */
  cost(start: number, goal: number): number {
    const { fromStart, fromGoal } = this;
    const straight = this.straightCost(start, goal);
    this.meeting = -1;
    if (this.beeline.isUnbeatable(straight)) return straight;
    // Links can outrun any bound from geometry.
    const cheapest = this.graph.links.byStart.size > 0 ? 0 : this.graph.cheapest;
    fromStart.climb(start);
    fromGoal.climb(goal);
    fromStart.aimAt(fromGoal, cheapest);
    fromGoal.aimAt(fromStart, cheapest);
    const cost = fromStart.meet(fromGoal, straight * CHEAPER);
    this.meeting = fromGoal.meeting;
    return this.meeting < 0 ? straight : cost;
  }

  /** Adds the path whose finite cost was last asked for. */
  trace(trail: Trail): void {
    if (this.meeting < 0) trail.addInOrder(this.beeline.first, this.beeline.second);
    else {
      this.fromStart.trace(this.meeting, trail);
      this.fromGoal.trace(this.meeting, trail);
    }
  }

  /** The cost of the two legs that join two surfaces, or Infinity. A path with no corner can always be walked so. */
  straightCost(start: number, goal: number): number {
    const { places, beeline } = this;
    beeline.aim(places.uOf(goal) - places.uOf(start), places.vOf(goal) - places.vOf(start));
    beeline.leadWithRow();
    return beeline.cost(start, goal);
  }
}
