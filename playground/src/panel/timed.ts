/** Browsers round their clocks to as much as a millisecond, so one quick call cannot be timed. */
const SAMPLE_MILLISECONDS = 2;

/** A query's result, with its mean time over as many calls as fill a short sample. */
export function timed<T>(query: () => T): { result: T; milliseconds: number } {
  const start = performance.now();
  for (let calls = 1; ; calls++) {
    const result = query();
    const elapsed = performance.now() - start;
    if (elapsed >= SAMPLE_MILLISECONDS) return { result, milliseconds: elapsed / calls };
  }
}
