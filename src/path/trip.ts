import type { Tile } from '../grid/tile.js';
import { type Traffic, trafficOf } from '../move/traffic.js';
import type { World } from '../world/world.js';
import { Budget } from './budget.js';
import { TIE_BREAK } from './estimate.js';
import { Nearest, type Target } from './nearest.js';
import type { PathOptions } from './options.js';
import { type NoPathReason, noPath, type Path } from './path.js';
import type { Planner, Workspace } from './planner.js';
import { Outcome } from './search.js';

/** Work that yields whenever its slice is used up. */
type Sliced<Result> = Generator<void, Result, void>;
type Verdict = 'found' | NoPathReason;

/** How much searching is done between looks at whether units have walled the goals in. */
const SIEGE_INTERVAL = 128;
const SIEGE_WORK = 32;

/** One `findPath` with its options. It can stop and go on, so sliced searches are the same code. */
export class Trip {
  readonly budget: Budget;
  private readonly planner: Planner;
  private readonly workspace: Workspace;
  private readonly options: PathOptions;
  private readonly start: number;
  /** The goals that have a surface. */
  private readonly targets: readonly number[];
  /** The surfaces where the path may end, units apart. */
  private readonly goals: readonly number[];
  /** For `closest`: the goals that lie on the map, holes included. */
  private readonly aims: readonly Target[];
  private readonly traffic: Traffic | undefined;
  private readonly maxCost: number;
  /** The goal that a search found, or the start until one has. */
  private end = 0;
  /** Whether the cap on work stopped a search. */
  private ranOut = false;
  /** The ground round the goals that units cut off, if they do. */
  private walledIn: Set<number> | undefined = undefined;

  constructor(planner: Planner, workspace: Workspace, from: Tile, to: readonly Tile[], options: PathOptions) {
    const { world } = planner.movement;
    this.planner = planner;
    this.workspace = workspace;
    this.options = options;
    this.start = world.idAt(from);
    this.targets = to.map((tile) => world.idAt(tile)).filter((id) => id >= 0);
    this.goals = this.goalSurfaces();
    this.aims = options.closest ? to.flatMap((tile) => aimOf(world, tile)) : [];
    this.traffic = trafficOf(options.occupancy, planner.movement, this.start);
    this.maxCost = options.maxCost ?? Infinity;
    this.budget = new Budget(options.maxWork ?? Infinity);
  }

  /** What the call's tiles stand for. An edit can change that without changing any of the mover's steps. */
  get ends(): string {
    return JSON.stringify([this.start, this.targets, this.goals, this.aims]);
  }

  *run(): Sliced<Path> {
    const { world, graph } = this.planner.movement;
    if (this.start < 0 || this.targets.length + this.aims.length === 0) return noPath('off-map', world.version);
    if (graph.moves[this.start] === 0) return noPath('start-blocked', world.version);
    const verdict = yield* this.reach(this.goals);
    if (verdict !== 'found' && !this.options.closest) return noPath(verdict, world.version);
    if (verdict !== 'found') yield* this.approach();
    const route = this.workspace.trail.toRoute(world, graph, this.options.into);
    route.partial = verdict !== 'found';
    return route;
  }

  private goalSurfaces(): readonly number[] {
    const { within = 0 } = this.options;
    if (within < 1) return this.targets;
    const { range } = this.planner.workspace;
    range.gather(this.targets, within);
    return [...range.found.view()];
  }

  private canStop(id: number): boolean {
    return this.planner.movement.graph.moves[id] !== 0 && (this.traffic?.canStop(id) ?? true);
  }

  /** Leaves the cheapest path to one of these surfaces in the trail, if there is one. */
  private *reach(surfaces: readonly number[]): Sliced<Verdict> {
    const { planner, start } = this;
    const { search } = this.workspace;
    const open = surfaces.filter((id) => this.canStop(id));
    if (open.length === 0)
      return (this.options.within ?? 0) >= 1 && surfaces.length === 0 ? 'unreachable' : 'goal-blocked';
    search.goals.clear();
    const leadsTo = planner.movement.regions.from(start);
    for (const id of open) if (leadsTo(id)) search.goals.add(id);
    if (search.goals.size === 0) return 'unreachable';
    this.end = start;
    const verdict = yield* this.route();
    // A unit may have taken the end between slices.
    return this.canStop(this.end) ? verdict : yield* this.reach(open);
  }

  /** Units only add costs, so a cheapest path without them that gets round them for nothing is still cheapest. */
  private *route(): Sliced<Verdict> {
    const { planner, start, traffic, budget } = this;
    const { search, trail } = this.workspace;
    // Only the search among the units shows how near the goal the mover can get, so it must have its share.
    if (traffic !== undefined && this.options.closest) budget.holdHalf();
    let verdict: Verdict = 'found';
    if (!planner.knowsWay(start, search.goals, trail, budget.allowance)) verdict = yield* this.seek(undefined);
    else if (trail.cost > this.maxCost * TIE_BREAK) verdict = 'limit';
    if (traffic === undefined) return verdict;
    budget.holdHalf();
    const dodged = verdict === 'found' && this.dodges(traffic);
    budget.release();
    return dodged ? verdict : yield* this.seek(traffic);
  }

  private dodges(traffic: Traffic): boolean {
    const { mender, movement } = this.planner;
    const { trail } = this.workspace;
    mender.begin(this.start, traffic);
    mender.addTrail(trail, movement.graph);
    trail.begin(this.start, trail.cost);
    const mended = mender.mend(trail, this.budget.allowance);
    this.budget.spend(mender.work);
    return mended;
  }

  /** Searches for the goals. Among units it also floods backward from them, a little, in case they are walled in. */
  private *seek(traffic: Traffic | undefined, jumping = true): Sliced<Verdict> {
    const { search, range, trail } = this.workspace;
    this.planner.begin(search, this.start, this.maxCost, traffic, jumping);
    const revision = traffic?.occupancy.revision;
    if (traffic) range.besiege(search.goals, traffic);
    let besieging = traffic !== undefined;
    let outcome = Outcome.Paused;
    while (outcome === Outcome.Paused) {
      this.ranOut = this.budget.isSpent;
      const dry = besieging && range.spread(SIEGE_WORK);
      besieging &&= !range.found.has(this.start);
      if (dry && besieging) {
        this.walledIn = new Set(range.found.view().filter((id) => search.goals.has(id) || traffic?.canPass(id)));
        return 'unreachable';
      }
      if (this.ranOut) return 'limit';
      outcome = yield* this.advance(besieging ? SIEGE_INTERVAL : Infinity);
      // A jump counts on ways that it has not tried yet, which units may have closed since the last slice.
      if (jumping && traffic?.occupancy.revision !== revision) return yield* this.seek(traffic, false);
    }
    if (outcome === Outcome.Exhausted) return search.capped ? 'limit' : 'unreachable';
    this.planner.finish(search, trail);
    this.end = search.frontier.ids[search.end];
    return 'found';
  }

  /** Runs the search for up to `most` records, within the slice and the cap on work. */
  private *advance(most: number): Sliced<Outcome> {
    const { search } = this.workspace;
    const { budget } = this;
    while (budget.slice <= 0) yield;
    const before = search.work;
    const outcome = search.run(Math.min(most, budget.allowance));
    budget.spend(search.work - before);
    return outcome;
  }

  /** Leaves in the trail a path to the reachable surface that is nearest a target. */
  private *approach(): Sliced<void> {
    const { movement } = this.planner;
    const { search, trail } = this.workspace;
    const nearest = new Nearest(movement, this.aims);
    const leadsTo = movement.regions.from(this.start);
    const promising = (id: number): boolean => this.canStop(id) && leadsTo(id) && !this.walledIn?.has(id);
    // A search that ran out of work already shows how far it got.
    if (!this.ranOut && (yield* this.explore(nearest, promising))) return;
    const best = nearest.among(search.frontier, (id) => this.canStop(id));
    trail.follow(search.frontier, best, movement.graph);
  }

  /**
   * Looking outward from the targets is quick when they are near reachable ground, and flooding from the start when
   * that ground is small, so the two take turns. Gives true if it found the path, and false if the flood must decide.
   */
  private *explore(nearest: Nearest, promising: (id: number) => boolean): Sliced<boolean> {
    const { search } = this.workspace;
    let outcome = Outcome.Paused;
    search.beginFlood([this.start], this.maxCost, this.traffic, false);
    while (outcome === Outcome.Paused && !nearest.settled && !this.budget.isSpent) {
      outcome = yield* this.advance(1 + nearest.widen(promising));
    }
    if (outcome !== Outcome.Paused || this.budget.isSpent) return false;
    if ((yield* this.reach(nearest.found)) === 'found') return true;
    if (!this.budget.isSpent) search.beginFlood([this.start], this.maxCost, this.traffic, false);
    while (outcome === Outcome.Paused && !this.budget.isSpent) outcome = yield* this.advance(Infinity);
    return false;
  }
}

function aimOf(world: World, tile: Tile): Target[] {
  const { layout, store } = world;
  const cell = tile ? layout.cellAt(tile.x, tile.y) : -1;
  const id = world.idAt(tile);
  return id >= 0 || (cell >= 0 && store.depth(cell) === 0) ? [{ cell, z: id < 0 ? undefined : store.layer[id] }] : [];
}
