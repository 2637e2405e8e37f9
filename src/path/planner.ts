import type { Graph } from '../move/graph.js';
import type { IdList } from '../move/id-list.js';
import type { Movement } from '../move/movement.js';
import { Range } from '../move/range.js';
import type { Traffic } from '../move/traffic.js';
import { Beeline } from './beeline.js';
import { Jumps } from './jumps.js';
import { Mender } from './mender.js';
import { Landmarks } from './prepared/landmarks.js';
import { Answer, PathIndex } from './prepared/path-index.js';
import { Outcome, Search } from './search.js';
import { Trail } from './trail.js';

/** The scratch memory of one query at a time. */
export class Workspace {
  readonly search: Search;
  readonly range: Range;
  readonly trail = new Trail();

  constructor(movement: Movement) {
    this.search = new Search(movement);
    this.range = new Range(movement);
  }
}

/** What one expanded record costs in the units of building an index. */
const WORK_PER_RECORD = 8;

/** Everything that is derived from one compiled graph, kept in step with it. */
export class Planner {
  readonly movement: Movement;
  /** For queries that finish at once. */
  readonly workspace: Workspace;
  /** Workspaces that sliced searches have handed back. */
  readonly spare: Workspace[] = [];
  index: PathIndex | undefined = undefined;
  readonly building = new Set<PathIndex>();
  private readonly beeline: Beeline;
  private knownJumps: Jumps | undefined = undefined;
  private knownMender: Mender | undefined = undefined;

  constructor(movement: Movement) {
    this.movement = movement;
    this.beeline = new Beeline(movement.graph);
    this.workspace = new Workspace(this.movement);
  }

  get jumps(): Jumps {
    this.knownJumps ??= new Jumps(this.movement);
    return this.knownJumps;
  }

  get mender(): Mender {
    this.knownMender ??= new Mender(this.movement, () => this.jumps);
    return this.knownMender;
  }

  /** Follows the world's edits. Returns false if they were too many, and another planner is needed. */
  catchUp(): boolean {
    if (!this.movement.catchUp()) return false;
    this.knownJumps?.forget(this.movement);
    this.index?.changes.follow();
    for (const index of this.building) index.changes.follow();
    return true;
  }

  /** An empty index of a frozen graph: by default, the graph as it is now. */
  newIndex(frozen: Graph = this.movement.graph.freeze()): PathIndex {
    return new PathIndex(this.movement, () => this.mender, frozen);
  }

  /** Finds the cheapest way between two standable surfaces, into the workspace's trail. */
  connect(start: number, goal: number, needsLegs: boolean): boolean {
    const { search, trail } = this.workspace;
    const hubs = this.index?.quick;
    if (hubs !== undefined) {
      trail.begin(start, hubs.cost(start, goal));
      if (needsLegs && trail.cost < Infinity) hubs.trace(trail);
      return trail.cost < Infinity;
    }
    // With regions at hand, a goal that is cut off costs nothing, however long the straight walk toward it.
    const reachable = this.movement.labelled?.leads(start, goal);
    if (reachable === false) return false;
    if (this.walksStraight(start, goal, trail)) return true;
    search.goals.clear();
    search.goals.add(goal);
    const price = this.index?.price ?? Infinity;
    if (price < Infinity && this.findsNearby(start, goal, price)) return true;
    const answer =
      this.index && price < Infinity ? this.index.lookUp(start, search.goals, trail, needsLegs) : Answer.Unknown;
    if (answer !== Answer.Unknown) return answer === Answer.Found;
    this.begin(search, start, Infinity, undefined);
    // Labelling regions takes a pass over the whole map, so it waits for the first search that fails or drags on.
    const found = reachable === undefined && search.run(this.movement.graph.moves.length >> 5) === Outcome.Found;
    if (!found && !(reachable ?? this.movement.regions.leads(start, goal))) return false;
    if (!found) search.run(Infinity);
    this.finish(search, trail);
    return true;
  }

  /** Puts the way to the nearest goal in the trail, if the index gives it, or a straight walk no longer than `most`. */
  knowsWay(start: number, goals: IdList, trail: Trail, most: number): boolean {
    let nearest = -1;
    let least = Infinity;
    for (let i = 0; i < goals.size; i++) {
      const span = this.movement.span(start, goals.ids[i]);
      if (span >= least) continue;
      least = span;
      nearest = goals.ids[i];
    }
    if (least <= most && this.walksStraight(start, nearest, trail)) return true;
    return this.index?.lookUp(start, goals, trail, true) === Answer.Found;
  }

  /** Starts a search for its present goals, with all the help there is. */
  begin(search: Search, start: number, maxCost: number, traffic: Traffic | undefined, jumping = true): void {
    const tables = this.index?.landmarks;
    search.begin(
      start,
      maxCost,
      traffic,
      jumping ? this.jumps : undefined,
      tables && new Landmarks(tables, search.goals),
    );
  }

  /** Takes the path that a search found. */
  finish(search: Search, trail: Trail): void {
    trail.follow(search.frontier, search.end, this.movement.graph);
    if (this.index !== undefined && !this.index.changes.isEmpty) this.index.lostWork += WORK_PER_RECORD * search.work;
  }

  /** On open ground, two legs in one order or the other are as cheap as anything can be. */
  private walksStraight(start: number, goal: number, trail: Trail): boolean {
    const { beeline } = this;
    const { layout, store } = this.movement.world;
    const from = store.cellOf(start);
    const to = store.cellOf(goal);
    beeline.aim(layout.uOf(to) - layout.uOf(from), layout.vOf(to) - layout.vOf(from));
    for (let order = 0; order < 2; order++, beeline.swap()) {
      const cost = beeline.cost(start, goal);
      if (!beeline.isUnbeatable(cost)) continue;
      trail.begin(start, cost);
      trail.addInOrder(beeline.first, beeline.second);
      return true;
    }
    return false;
  }

  /** Where a look-up is dear and the goal is near, gives a search as long as the look-up would take. */
  private findsNearby(start: number, goal: number, price: number): boolean {
    if (2 * this.movement.span(start, goal) > price) return false;
    const { search, trail } = this.workspace;
    this.begin(search, start, Infinity, undefined);
    if (search.run(price) !== Outcome.Found) return false;
    trail.follow(search.frontier, search.end, this.movement.graph);
    return true;
  }
}
