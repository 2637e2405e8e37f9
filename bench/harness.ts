/** What the command line asks of a suite. */
export interface BenchOptions {
  /** A folder of Moving AI `.map` and `.scen` files. Without one, suites generate their maps. */
  readonly folder: string | undefined;
  /** Only maps whose name contains this. */
  readonly map: string | undefined;
}

/** Runs `work` with the clock stopped. */
export type Untimed = (work: () => void) => void;

/** One run of a job. It should return something that depends on all of its work, so that none is optimised away. */
export type Contender = (untimed: Untimed) => unknown;

const SAMPLE_MILLISECONDS = 4;
const FEWEST_ROUNDS = 3;
const WARM_UP_SHARE = 0.25;

/**
 * The median milliseconds that one run of each contender takes. After a warm-up they take turns, so that noise falls
 * on all alike, for about `budget` milliseconds and three rounds at least. Quick jobs repeat within a turn.
 */
export function race<Name extends string>(contenders: Record<Name, Contender>, budget = 500): Record<Name, number> {
  const entries = Object.entries<Contender>(contenders);
  const lanes = entries.map(([name, run]) => {
    const repeats = warmUp(run, (budget * WARM_UP_SHARE) / entries.length);
    return { name, run, repeats, samples: [] as number[] };
  });
  const deadline = performance.now() + budget * (1 - WARM_UP_SHARE);
  for (let round = 0; round < FEWEST_ROUNDS || performance.now() < deadline; round++) {
    for (const { run, repeats, samples } of lanes) samples.push(sample(run, repeats));
  }
  return Object.fromEntries(lanes.map(({ name, samples }) => [name, median(samples)])) as Record<Name, number>;
}

/** Returns how many runs fill a sample. */
function warmUp(run: Contender, budget: number): number {
  const deadline = performance.now() + budget;
  let repeats = 1;
  let milliseconds = 0;
  // However slow the first runs are, a sample must come to last longer than the clock's grain.
  do {
    milliseconds = once(() => sample(run, repeats)).milliseconds;
    repeats = Math.min(4 * repeats, Math.ceil((repeats * SAMPLE_MILLISECONDS) / milliseconds));
  } while (performance.now() < deadline || milliseconds < SAMPLE_MILLISECONDS / 4);
  return repeats;
}

function sample(run: Contender, repeats: number): number {
  let excluded = 0;
  const untimed: Untimed = (work) => {
    excluded += once(work).milliseconds;
  };
  const answers: unknown[] = [undefined];
  const start = performance.now();
  for (let i = 0; i < repeats; i++) answers[0] = run(untimed);
  return (performance.now() - start - excluded) / repeats;
}

/** Times a job that can run only once, such as a first call. */
export function once<T>(job: () => T): { value: T; milliseconds: number } {
  const start = performance.now();
  const value = job();
  return { value, milliseconds: performance.now() - start };
}

/** The bytes that a job's result keeps alive, on the heap and in typed arrays. Needs `node --expose-gc`. */
export function retained<T>(job: () => T): { value: T; bytes: number } {
  const before = liveBytes();
  const value = job();
  return { value, bytes: liveBytes() - before };
}

function liveBytes(): number {
  if (!globalThis.gc) throw new Error('Measuring memory needs node --expose-gc; `npm run bench` passes it.');
  // Buffers are freed in the background, and counted as free once the next collection has begun.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Stops the benchmark on a wrong answer. */
export function check(holds: boolean, what: string): asserts holds {
  if (!holds) throw new Error(`Wrong answer: ${what}.`);
}

/** Stops the benchmark unless two costs agree to one part in a million. */
export function checkCost(actual: number, expected: number, what: string): void {
  const agree = actual === expected || Math.abs(actual - expected) <= 1e-6 * Math.min(actual, expected);
  check(agree, `${what} costs ${actual}, not ${expected}`);
}

/** The items that `--map` asks for. */
export function chosen<T extends { readonly name: string }>(items: readonly T[], { map = '' }: BenchOptions): T[] {
  return items.filter(({ name }) => name.toLowerCase().includes(map.toLowerCase()));
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Three significant digits. */
export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1e-3) return `${figure(milliseconds * 1e6)} ns`;
  if (milliseconds < 1) return `${figure(milliseconds * 1e3)} µs`;
  return milliseconds < 1e3 ? `${figure(milliseconds)} ms` : `${figure(milliseconds / 1e3)} s`;
}

export function memory(bytes: number): string {
  return bytes < 1e6 ? `${figure(bytes / 1e3)} kB` : `${figure(bytes / 1e6)} MB`;
}

export function times(ratio: number): string {
  return `${figure(ratio)}×`;
}

/** Prints a Markdown table's heading, and returns a function that prints a row as soon as it is measured. */
export function table(title: string, columns: readonly string[]): (...cells: string[]) => void {
  const row = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map((_, index) => (index === 0 ? '---' : '--:')));
  return row;
}

/** A measured figure and the bound that it should keep. */
export interface Target {
  readonly job: string;
  readonly measured: number;
  readonly atLeast?: number;
  readonly atMost?: number;
  /** Default `'×'`. */
  readonly unit?: string;
}

/** Prints whether each target was met. Those with nothing measured, as under `--map`, are left out. */
export function printTargets(targets: readonly Target[]): void {
  const row = table('Targets', ['job', 'measured', 'target', 'result']);
  for (const { job, measured, atLeast, atMost = Infinity, unit = '×' } of targets) {
    if (!Number.isFinite(measured)) continue;
    const bound = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
    const met = measured >= (atLeast ?? -Infinity) && measured <= atMost;
    row(job, figure(measured) + unit, bound + unit, met ? 'met' : '**missed**');
  }
}
