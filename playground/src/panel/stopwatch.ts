/** Browsers round their clocks to as much as a millisecond, so one quick call cannot be timed. */
const SAMPLE_MILLISECONDS = 1;
const SAMPLES = 3;
/** The first query gets long enough for the browser to optimise it, so that its time is like the later ones. */
const FIRST_SAMPLES = 60;

/** Times one kind of query by repeating it. The quickest sample counts, as others may hold another program's turn. */
export class Stopwatch {
  /** For one call of the last query. */
  milliseconds = 0;
  private samples = FIRST_SAMPLES;

  time<T>(query: () => T): T {
    const result = query();
    this.milliseconds = Math.min(...Array.from({ length: this.samples }, () => sample(query)));
    this.samples = SAMPLES;
    return result;
  }
}

function sample(query: () => unknown): number {
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    query();
    const elapsed = performance.now() - start;
    if (elapsed >= SAMPLE_MILLISECONDS) return elapsed / calls;
  }
}
