import type { Graph } from '../../move/graph.js';
import type { IdList } from '../../move/id-list.js';
import type { Movement } from '../../move/movement.js';
import type { Mender } from '../mender.js';
import type { Trail } from '../trail.js';
import { Changes } from './changes.js';
import { arraysOf, bytesOf, type HubTables } from './hub-tables.js';
import { Hubs } from './hubs.js';
import type { LandmarkTables } from './landmarks.js';
import { PatchedHubs } from './patched-hubs.js';
import { Places } from './places.js';

/** What `prepare` has built, and how well it still serves. */
export interface IndexStatus {
  /** `'labels'` is the full index, and `'landmarks'` the lighter one for maps where that would pass its budget. */
  readonly kind: 'none' | 'labels' | 'landmarks';
  /** The size of its tables. */
  readonly bytes: number;
  /** How many surfaces step differently than when it was built. */
  readonly changed: number;
  /** True once edits have slowed queries so much that building again is worth its time. */
  readonly rebuildPays: boolean;
}

/** What building makes, as plain data. */
export interface BuiltIndex {
  readonly tables: HubTables | LandmarkTables;
  /** The work that it took. */
  readonly work: number;
}

export const enum Answer {
  Found,
  None,
  /** The index cannot tell, so a search must. */
  Unknown,
}

/** For more goals than this, one search beats a look-up for each. */
const MAX_GOALS = 48;
const CACHED_BYTES = 2 ** 23;

/** An index over one frozen graph, with the edits made since. It starts following them before its tables are built. */
export class PathIndex {
  readonly graph: Graph;
  readonly places: Places;
  readonly changes: Changes;
  built: BuiltIndex | undefined = undefined;
  /** The work that searches have done in its place since edits began. */
  lostWork = 0;
  private readonly movement: Movement;
  private readonly mender: () => Mender;
  /** About how many records a search across the map expands. */
  private searchPrice = 0;
  private climbPrice = 0;
  private light: LandmarkTables | undefined = undefined;
  private hubs: Hubs | undefined = undefined;
  private knownPatched: PatchedHubs | undefined = undefined;

  constructor(movement: Movement, mender: () => Mender, frozen: Graph) {
    this.movement = movement;
    this.mender = mender;
    this.graph = frozen;
    this.places = new Places(movement.world.store);
    this.changes = new Changes(this.graph, movement);
  }

  install(built: BuiltIndex): void {
    const { tables } = built;
    this.built = built;
    if ('landmarks' in tables) this.light = tables;
    else {
      this.hubs = new Hubs(this.graph, tables, this.places);
      this.searchPrice = (tables.points.length >> 2) + (this.graph.moves.length >> 9);
      this.climbPrice = priceOf(tables);
    }
  }

  get status(): IndexStatus {
    const { tables, work } = this.built as BuiltIndex;
    const { changed } = this.changes;
    const light = 'landmarks' in tables;
    const idle = light ? this.landmarks === undefined : !this.isPatchable;
    return {
      kind: light ? 'landmarks' : 'labels',
      bytes: light ? tables.costs.byteLength : bytesOf(arraysOf(tables)),
      changed: changed.size,
      rebuildPays: idle || (changed.size > 0 && this.lostWork > work),
    };
  }

  /** Closing steps leaves their bounds true, and opening any does not. */
  get landmarks(): LandmarkTables | undefined {
    return this.changes.overflowed || this.changes.gains.size > 0 ? undefined : this.light;
  }

  /** About how many records a search expands in the time of one look-up, or Infinity if it never wins. */
  get price(): number {
    if (this.hubs === undefined) return Infinity;
    if (this.changes.isEmpty) return this.climbPrice;
    const price = this.isPatchable ? this.climbPrice + this.patched.price : Infinity;
    return 2 * price > this.searchPrice ? Infinity : price;
  }

  /** Made at the first edit, and only for the full index. */
  private get patched(): PatchedHubs {
    const maxWork = 24 + (this.searchPrice >> 2);
    this.knownPatched ??= new PatchedHubs(this.hubs as Hubs, this.changes, this.movement, this.mender(), maxWork);
    return this.knownPatched;
  }

  private get isPatchable(): boolean {
    return this.changes.isEmpty || (!this.changes.overflowed && this.patched.usable);
  }

  /** The look-ups of an index that is fresh and small enough always to win. */
  get quick(): Hubs | undefined {
    return this.climbPrice === 0 && this.changes.isEmpty ? this.hubs : undefined;
  }

  /** Finds the nearest goal. The trail gets its cost, and its legs too if `needsLegs`. */
  lookUp(start: number, goals: IdList, trail: Trail, needsLegs: boolean): Answer {
    const { hubs } = this;
    if (hubs === undefined || goals.size > MAX_GOALS || !this.isPatchable) return Answer.Unknown;
    const patched = this.changes.isEmpty ? undefined : this.patched;
    if (patched?.covers(start) === false) return Answer.Unknown;
    let best = Infinity;
    let nearest = -1;
    for (let i = 0; i < goals.size; i++) {
      const goal = goals.ids[i];
      if (patched?.covers(goal) === false) return Answer.Unknown;
      const cost = (patched ?? hubs).cost(start, goal);
      if (cost >= best) continue;
      best = cost;
      nearest = goal;
    }
    if (nearest < 0) return Answer.None;
    trail.begin(start, best);
    if (!patched && !needsLegs) return Answer.Found;
    if (nearest !== goals.ids[goals.size - 1]) (patched ?? hubs).cost(start, nearest);
    if (patched) return patched.trace(start, nearest, trail) ? Answer.Found : Answer.Unknown;
    hubs.trace(trail);
    return Answer.Found;
  }
}

/** A look-up is dear when it must climb from nodes without labels, or when the tables are too large for the cache. */
function priceOf(tables: HubTables): number {
  const [{ starts, nodes }] = tables.labels;
  const climbs = 2 * (starts.length - 1) < tables.points.length;
  if (!climbs && bytesOf(arraysOf(tables)) < CACHED_BYTES) return 0;
  return (climbs ? 60 : 20) + Math.ceil(nodes.length / starts.length);
}
