import type { Tile } from '../grid/tile.js';
import type { PathOptions } from './options.js';
import { noPath, type Path } from './path.js';
import { type Planner, Workspace } from './planner.js';
import { Trip } from './trip.js';

interface Attempt {
  readonly planner: Planner;
  readonly workspace: Workspace;
  /** The graph's count of changes when it started. */
  readonly changes: number;
  /** The world's version when it was last known to hold. */
  version: number;
  readonly trip: Trip;
  readonly steps: Generator<void, Path, void>;
}

/** About a tenth of a millisecond. */
const SLICE = 1000;
const MAX_SPARE_WORKSPACES = 8;

/**
 * A `findPath` that runs a slice at a time. It starts again after an edit that changes the mover's steps or the path's
 * ends. Units may move between slices; each is seen where it is when the search gets there.
 */
export class PathSearch {
  private readonly current: () => Planner;
  private readonly from: Tile;
  private readonly to: readonly Tile[];
  private readonly options: PathOptions;
  private attempt: Attempt | undefined = undefined;
  private result: Path | undefined = undefined;

  /** @internal */
  constructor(current: () => Planner, from: Tile, to: readonly Tile[], options: PathOptions) {
    const copy = (tile: Tile): Tile => tile && { x: tile.x, y: tile.y, z: tile.z };
    this.current = current;
    this.from = copy(from);
    this.to = to.map(copy);
    this.options = { ...options };
  }

  /** Expands up to `work` surfaces. Returns the answer once there is one, and undefined until then. */
  step(work = SLICE): Path | undefined {
    if (this.result) return this.result;
    const planner = this.current();
    if (this.attempt && !this.holds(this.attempt, planner)) this.release();
    this.attempt ??= this.start(planner);
    this.attempt.trip.budget.slice = work >= 1 ? Math.floor(work) : 1;
    const next = this.attempt.steps.next();
    if (!next.done) return undefined;
    this.release();
    this.result = next.value;
    return this.result;
  }

  /** Stops it and frees its memory. If it had no answer yet, `step` gives `'limit'` from now on. */
  cancel(): void {
    this.release();
    this.result ??= noPath('limit', this.current().movement.version);
  }

  private start(planner: Planner): Attempt {
    const workspace = planner.spare.pop() ?? new Workspace(planner.movement);
    const trip = new Trip(planner, workspace, this.from, this.to, this.options);
    const { changes, version } = planner.movement;
    return { planner, workspace, changes, version, trip, steps: trip.run() };
  }

  /** Whether the edits since the last slice leave an attempt's work good. */
  private holds(attempt: Attempt, planner: Planner): boolean {
    const { changes, version } = planner.movement;
    if (attempt.planner !== planner || attempt.changes !== changes) return false;
    if (attempt.version === version) return true;
    attempt.version = version;
    return attempt.trip.ends === new Trip(planner, attempt.workspace, this.from, this.to, this.options).ends;
  }

  private release(): void {
    const { attempt } = this;
    if (attempt && attempt.planner.spare.length < MAX_SPARE_WORKSPACES) attempt.planner.spare.push(attempt.workspace);
    this.attempt = undefined;
  }
}
