/** A long job, which yields how far along it is, from 0 to 1. */
export type Job<Result> = Generator<number, Result, void>;

/** Counts a job's work, in units of about one look at one edge, so that no clock decides anything. */
export class Effort {
  spent = 0;
  /** A job should yield once it has spent this much. */
  pauseAt = Infinity;
  /** A job should give up once it has spent more than this. */
  limit = Infinity;

  get exhausted(): boolean {
    return this.spent > this.limit;
  }

  /** Adds work, and returns whether it is time to yield. */
  add(work: number): boolean {
    this.spent += work;
    return this.spent >= this.pauseAt;
  }
}

/** Runs a job as the stretch of a larger one from `start` to `end`. */
export function* during<Result>(start: number, end: number, job: Job<Result>): Job<Result> {
  for (;;) {
    const next = job.next();
    if (next.done) return next.value;
    yield start + (end - start) * next.value;
  }
}

/** A multiple of 32. */
const BATCH = 2048;

/** Calls `work` on one stretch after another of the numbers below `count`. It returns the work that it did. */
export function* inBatches(count: number, effort: Effort, work: (start: number, end: number) => number): Job<void> {
  for (let start = 0; start < count && !effort.exhausted; start += BATCH) {
    if (effort.add(work(start, Math.min(count, start + BATCH)))) yield start / count;
  }
}
