import type { Graph } from '../../move/graph.js';
import type { IdList } from '../../move/id-list.js';
import type { Movement } from '../../move/movement.js';
import type { Trail } from '../trail.js';
import { Changes } from './changes.js';
import { arraysOf, bytesOf, type HubTables } from './hub-tables.js';
import { Hubs } from './hubs.js';
import { Landmarks } from './landmarks.js';
import type { Mender } from './mender.js';
import { PatchedHubs } from './patched-hubs.js';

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

export const enum Answer {
  Found,
  None,
  /** The index cannot tell, so a search must. */
  Unknown,
}

/** For more goals than this, one search beats a look-up for each. */
const MAX_GOALS = 48;

/** An index over one frozen graph, with the edits made since. It starts following them before its tables are built. */
export class PathIndex {
  readonly graph: Graph;
  readonly changes: Changes;
  tables: HubTables | Landmarks | undefined = undefined;
  /** The work that building took, and the work that searches have since done in its place. */
  buildWork = 0;
  lostWork = 0;
  private readonly movement: Movement;
  private readonly mender: Mender;
  private readonly extraCells: Int32Array;
  private hubs: Hubs | undefined = undefined;
  private patched: PatchedHubs | undefined = undefined;

  constructor(movement: Movement, mender: Mender) {
    this.movement = movement;
    this.mender = mender;
    this.graph = movement.graph.freeze();
    this.extraCells = movement.world.store.extraCells.slice();
    this.changes = new Changes(this.graph, movement);
  }

  install(tables: HubTables | Landmarks, buildWork: number): void {
    this.tables = tables;
    this.buildWork = buildWork;
    if (tables instanceof Landmarks) return;
    this.hubs = new Hubs(this.graph, tables, this.movement.world.layout, this.extraCells);
    this.patched = new PatchedHubs(this.hubs, this.changes, this.movement, this.mender);
  }

  get status(): IndexStatus {
    const { tables, changes } = this;
    const light = tables instanceof Landmarks;
    const idle = changes.overflowed || (light ? this.landmarks === undefined : !this.patched?.usable);
    return {
      kind: light ? 'landmarks' : 'labels',
      bytes: tables ? bytesOf(light ? [tables.costs] : arraysOf(tables)) : 0,
      changed: changes.changed.size,
      rebuildPays: idle || (changes.changed.size > 0 && this.lostWork > this.buildWork),
    };
  }

  /** Closing steps leaves their bounds true, and opening any does not. */
  get landmarks(): Landmarks | undefined {
    const { tables, changes } = this;
    return tables instanceof Landmarks && !changes.overflowed && changes.gains.size === 0 ? tables : undefined;
  }

  /** Finds the nearest goal. The trail gets its cost, and its legs too if `needsLegs`. */
  lookUp(start: number, goals: IdList, trail: Trail, needsLegs: boolean): Answer {
    const { hubs, patched, changes } = this;
    if (hubs === undefined || patched === undefined || goals.size > MAX_GOALS) return Answer.Unknown;
    const fresh = changes.changed.size === 0;
    if (!fresh && (changes.overflowed || !patched.usable || !patched.covers(start))) return Answer.Unknown;
    let best = Infinity;
    let nearest = -1;
    for (let i = 0; i < goals.size; i++) {
      const goal = goals.ids[i];
      if (!fresh && !patched.covers(goal)) return Answer.Unknown;
      const cost = fresh ? hubs.cost(start, goal) : patched.cost(start, goal);
      if (cost >= best) continue;
      best = cost;
      nearest = goal;
    }
    if (nearest < 0) return Answer.None;
    trail.begin(start, best);
    if (fresh && !needsLegs) return Answer.Found;
    if (nearest !== goals.ids[goals.size - 1]) (fresh ? hubs : patched).cost(start, nearest);
    if (!fresh) return patched.trace(start, nearest, trail) ? Answer.Found : Answer.Unknown;
    hubs.trace(trail);
    return Answer.Found;
  }
}
