import type { Graph } from '../../move/graph.js';
import { Beeline } from '../beeline.js';
import { BORDER, type Corners, potential, Role, roleIn } from './corners.js';
import { during, type Effort, inBatches, type Job } from './effort.js';
import { FrontFinder } from './front-finder.js';
import { FrontPacker, type Fronts } from './fronts.js';
import type { Hierarchy } from './hierarchy.js';
import { Ordering } from './ordering.js';
import type { Places } from './places.js';

/** Finds every surface's fronts, and joins each corner to its own in the hierarchy. */
export class CornerGraph {
  private readonly graph: Graph;
  private readonly corners: Corners;
  private readonly hierarchy: Hierarchy;
  private readonly effort: Effort;
  private readonly finder: FrontFinder;
  private readonly ordering: Ordering;
  private readonly packer: FrontPacker;
  private readonly beeline: Beeline;

  constructor(graph: Graph, corners: Corners, places: Places, hierarchy: Hierarchy, effort: Effort) {
    this.graph = graph;
    this.corners = corners;
    this.hierarchy = hierarchy;
    this.effort = effort;
    this.finder = new FrontFinder(graph, corners, places);
    this.ordering = new Ordering(graph);
    this.packer = new FrontPacker(graph.moves.length, graph.compass.directions.length);
    this.beeline = new Beeline(graph);
  }

  /** Gives undefined if the fronts would pass `maxBytes`, or the effort runs out. */
  *build(maxBytes: number): Job<Fronts | undefined> {
    const { finder, packer, hierarchy } = this;
    const { directions } = this.graph.compass;
    yield* during(0, 0, this.order(directions[0]));
    for (let sector = 0; sector < directions.length; sector++) {
      yield* during(sector / directions.length, sector / directions.length, this.survey(sector));
      if (this.effort.exhausted || 4 * (packer.changes.length + packer.length + finder.length) > maxBytes)
        return undefined;
    }
    const { numbers } = this.corners;
    for (const { from, to, cost } of this.graph.links)
      hierarchy.connect(numbers[from], numbers[to], cost, hierarchy.ways.addLink(to));
    return {
      changes: packer.changes,
      heads: packer.heads.slice(0, packer.length),
      cells: finder.cells.slice(0, finder.length),
    };
  }

  /** One sector's slide is the next one's look, so each ordering serves twice. */
  private *survey(sector: number): Job<void> {
    const { finder, ordering, packer, graph } = this;
    const { directions } = graph.compass;
    finder.turnTo(sector);
    yield* this.pass(ordering.length, (start, end) => finder.look(ordering.order, start, end));
    yield* this.order(directions[(sector + 1) % directions.length]);
    yield* this.pass(ordering.length, (start, end) => finder.slide(ordering.order, start, end));
    yield* inBatches(this.corners.ids.length, this.effort, (start, end) => this.connect(sector, start, end));
    yield* this.pass(graph.moves.length, (start, end) => packer.pack(sector, finder.fronts, graph.moves, start, end));
  }

  private order(direction: number): Job<void> {
    const count = this.ordering.turnTo(direction) ? this.graph.moves.length : 0;
    return this.pass(count, (start, end) => this.ordering.extend(start, end));
  }

  private pass(count: number, work: (start: number, end: number) => void): Job<void> {
    return inBatches(count, this.effort, (start, end) => {
      work(start, end);
      return (end - start) / 2;
    });
  }

  private connect(sector: number, start: number, end: number): number {
    const { finder, graph } = this;
    const { ids, roles, symmetric } = this.corners;
    const sectors = graph.compass.directions.length;
    // A corner is left within the sectors opposite those that it is entered in. A two-way edge needs finding once.
    const opposite = (sector + sectors / 2) % sectors;
    const joins = !symmetric || sector < opposite;
    let work = end - start;
    for (let corner = start; corner < end; corner++) {
      const id = ids[corner];
      if (joins && roleIn(roles[id], opposite) !== Role.None) {
        for (let cell = finder.fronts[id]; cell !== 0; cell = finder.cells[cell + 1], work += 10)
          this.join(corner, finder.cells[cell]);
      }
      // Steps onto a border are not those from it, so a path that ends on one must go through its own node.
      if (roles[id] === BORDER) finder.fronts[id] = sector === 0 ? finder.prepend(corner, 0) : 0;
    }
    return work;
  }

  private join(from: number, to: number): void {
    const { graph, hierarchy, beeline } = this;
    const { ids, points, symmetric } = this.corners;
    const du = points[2 * to] - points[2 * from];
    const dv = points[2 * to + 1] - points[2 * from + 1];
    // Ground between corners is uniform, so only a lone step can change cost or rise.
    const cost = graph.compass.distance(du, dv) * graph.costOf(ids[to]) + graph.uphillCost(ids[from], ids[to]);
    const weight = symmetric ? cost + potential(graph, ids[from]) - potential(graph, ids[to]) : cost;
    beeline.aim(du, dv);
    hierarchy.connect(from, to, weight, hierarchy.ways.addPair(beeline.first, beeline.second));
  }
}
