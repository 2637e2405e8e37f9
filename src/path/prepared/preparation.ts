import type { Planner } from '../planner.js';
import { buildIndex, type PrepareOptions } from './build.js';
import { Effort, type Job } from './effort.js';
import type { PathIndex } from './path-index.js';

/** A few milliseconds. */
const SLICE = 250_000;

/** An index being built a slice at a time. Queries and edits may go on between slices, served as before. */
export class Preparation {
  /** From 0 to 1. It never falls. */
  progress = 0;
  private readonly current: () => Planner;
  private readonly options: PrepareOptions;
  private run: { planner: Planner; index: PathIndex; effort: Effort; job: Job<void> } | undefined = undefined;
  private ended = false;

  /** @internal */
  constructor(current: () => Planner, options: PrepareOptions) {
    this.current = current;
    this.options = options;
  }

  /** Does about `work` looks at an edge. Returns true once the index is in use, or building was cancelled. */
  step(work = SLICE): boolean {
    if (this.ended) return true;
    const planner = this.current();
    if (this.run?.planner !== planner || this.run.index.changes.overflowed) this.release();
    this.run ??= this.start(planner);
    const { effort, job, index } = this.run;
    effort.pauseAt = effort.spent + work;
    const next = job.next();
    this.progress = next.done ? 1 : Math.max(this.progress, Math.min(next.value, 0.99));
    if (!next.done) return false;
    planner.index = index;
    this.cancel();
    return true;
  }

  /** Stops building. Any earlier index stays in use. */
  cancel(): void {
    this.release();
    this.ended = true;
  }

  private start(planner: Planner): NonNullable<Preparation['run']> {
    const index = planner.newIndex();
    const effort = new Effort();
    planner.building.add(index);
    return { planner, index, effort, job: buildIndex(index, planner.movement, this.options, effort) };
  }

  private release(): void {
    this.run?.planner.building.delete(this.run.index);
    this.run = undefined;
  }
}
