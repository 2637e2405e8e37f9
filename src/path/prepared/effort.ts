/** A long job, which yields how far along it is, from 0 to 1. */
export type Job<Result> = Generator<number, Result, void>;

/** Counts a job's work, in units of about one look at one edge, so that no clock decides anything. */
export class Effort {
  spent = 0;
  /** A job should yield once it has spent this much. */
  pauseAt = Infinity;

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
