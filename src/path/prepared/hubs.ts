import type { Graph } from '../../move/graph.js';
import { CHEAPER } from '../frontier.js';
import { Leg } from '../leg.js';
import type { Trail } from '../trail.js';
import { Ascent } from './ascent.js';
import type { HubTables } from './hub-tables.js';
import { type Places, Straight } from './places.js';

/** Answers from the full index, for the graph that it was built on. */
export class Hubs {
  readonly graph: Graph;
  readonly places: Places;
  readonly fromStart: Ascent;
  readonly fromGoal: Ascent;
  /** The last straight walk tried, and its cost on the cheapest ground. */
  private readonly straight: Straight;
  private least = 0.5;
  private readonly hasLinks: boolean;
  /** The node at the top of the last path found, or -1 if it is the straight walk. */
  private meeting = -1;

  constructor(graph: Graph, tables: HubTables, places: Places) {
    this.graph = graph;
    this.places = places;
    this.fromStart = new Ascent(graph, tables, places, false);
    this.fromGoal = new Ascent(graph, tables, places, true);
    this.straight = new Straight(graph.compass);
    this.hasLinks = graph.links.byStart.size > 0;
  }

  /** The cheapest cost between two standable surfaces, or Infinity. */
  cost(start: number, goal: number): number {
    const { fromStart, fromGoal } = this;
    const straight = this.straightCost(start, goal);
    this.meeting = -1;
    if (straight * CHEAPER <= this.least && !this.hasLinks) return straight;
    fromStart.explore(start);
    fromGoal.climb(goal);
    const cost = fromGoal.meet(fromStart, straight * CHEAPER);
    this.meeting = fromGoal.meeting;
    return this.meeting < 0 ? straight : cost;
  }

  /** Adds the path whose finite cost was last asked for. */
  trace(trail: Trail): void {
    if (this.meeting < 0) trail.addInOrder(this.straight.first, this.straight.second);
    else {
      this.fromStart.trace(this.meeting, trail);
      this.fromGoal.trace(this.meeting, trail);
    }
  }

  /** The cost of the two legs that join two surfaces, or Infinity. A path with no corner can always be walked so. */
  straightCost(start: number, goal: number): number {
    const { places, graph, straight } = this;
    const du = places.uOf(goal) - places.uOf(start);
    const dv = places.vOf(goal) - places.vOf(start);
    this.least = graph.cheapest * graph.compass.distance(du, dv);
    straight.aim(du, dv);
    const { first, second } = straight;
    const bend = graph.follow(start, first & 7, first >> Leg.Shift);
    const firstCost = graph.followedCost;
    if (bend < 0 || graph.follow(bend, second & 7, second >> Leg.Shift) !== goal) return Infinity;
    return firstCost + graph.followedCost;
  }
}
