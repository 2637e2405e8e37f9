/** Browsers round their clocks to as much as a millisecond, so one quick call cannot be timed. */
const SAMPLE_MILLISECONDS = 2;

/** A query's result, and its mean time when repeated. The first call, which also compiles the world, is not timed. */
export function timed<T>(query: () => T, sample = SAMPLE_MILLISECONDS): { result: T; milliseconds: number } {
  const result = query();
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    query();
    const elapsed = performance.now() - start;
    if (elapsed >= sample) return { result, milliseconds: elapsed / calls };
  }
}
