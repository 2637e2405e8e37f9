import { availableParallelism } from 'node:os';
import { type Path, Pathfinder, type World } from 'tilewise';
import { PathPool } from 'tilewise/node';
import { type Query, randomQueries } from './courses.js';
import {
  type BenchOptions,
  checkCost,
  chosen,
  duration,
  figure,
  geometricMean,
  median,
  once,
  printTargets,
  table,
  times,
} from './harness.js';
import { caves, mountains, rooms } from './worlds.js';

/** In milliseconds. Processor time is that of all threads, so other programs disturb it less. */
interface Timing {
  readonly clock: number;
  readonly processor: number;
}

const MAPS = [
  { name: 'rooms-512', make: (): World => rooms(512) },
  { name: 'caves-512', make: (): World => caves(512, { seed: 2 }) },
  { name: 'mountains-256', make: (): World => mountains(256) },
];
const THREADS = 2;
/** A large batch keeps one thread busy for about this long. */
const LARGE_MILLISECONDS = 250;
const ROUNDS = 9;

export async function run(options: BenchOptions): Promise<void> {
  if (availableParallelism() < THREADS) return console.log(`\nThis suite needs ${THREADS} cores.`);
  const row = table(`Large batches on ${THREADS} threads`, [
    'map',
    'index',
    'paths',
    'one thread',
    'pool',
    'gain',
    'processor time',
  ]);
  const gains = { unprepared: [] as number[], prepared: [] as number[] };
  const overheads: string[][] = [];
  for (const { name, make } of chosen(MAPS, options)) {
    const paths = new Pathfinder(make());
    const [query] = randomQueries(paths, 1);
    const start = performance.now();
    const pool = new PathPool(paths, { threads: THREADS });
    await pool.findPaths([query]);
    const first = performance.now() - start;
    for (const index of ['unprepared', 'prepared'] as const) {
      if (index === 'prepared') await pool.prepare();
      const queries = largeBatch(paths);
      const [alone, pooled] = await raceBatch(pool, queries);
      const gain = alone.clock / pooled.clock;
      const ratios = [gain, pooled.processor / alone.processor].map(times);
      gains[index].push(gain);
      row(name, index, figure(queries.length), duration(alone.clock), duration(pooled.clock), ...ratios);
    }
    overheads.push([name, ...[first, ...(await smallBatches(pool, query))].map(duration)]);
    await pool.close();
  }
  const overhead = table('A batch of one path', ['map', 'first, with starting', 'later', 'after an edit']);
  for (const cells of overheads) overhead(...cells);
  printTargets(
    Object.entries(gains).map(([job, ratios]) => ({
      job: `pool, ${job}`,
      measured: geometricMean(ratios),
      atLeast: 1.7,
    })),
  );
}

function findAll(paths: Pathfinder, queries: readonly Query[]): Path[] {
  return queries.map(({ from, to }) => paths.findPath(from, to));
}

function largeBatch(paths: Pathfinder): Query[] {
  const sample = randomQueries(paths, 200);
  const milliseconds = Math.min(...Array.from({ length: 10 }, () => once(() => findAll(paths, sample)).milliseconds));
  return randomQueries(paths, Math.min(200_000, Math.ceil((sample.length * LARGE_MILLISECONDS) / milliseconds)));
}

/** The median milliseconds from requests to a list of paths: on this thread, and through the pool. */
async function raceBatch(pool: PathPool, queries: readonly Query[]): Promise<Timing[]> {
  const costs = (paths: readonly Path[]): number[] => paths.map((path) => (path.found ? path.cost : Infinity));
  const expected = costs(findAll(pool.paths, queries));
  for (const [index, cost] of costs(await pool.findPaths(queries)).entries()) {
    checkCost(cost, expected[index], JSON.stringify(queries[index]));
  }
  const alone: Timing[] = [];
  const pooled: Timing[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    alone.push(await timed(async () => findAll(pool.paths, queries)));
    pooled.push(await timed(() => pool.findPaths(queries)));
  }
  return [alone, pooled].map(medians);
}

/** The median milliseconds for one path, with and without an edit before it. */
async function smallBatches(pool: PathPool, query: Query): Promise<number[]> {
  const { world } = pool.paths;
  const [surface] = world.surfaces();
  const plain: Timing[] = [];
  const edited: Timing[] = [];
  while (plain.length < 200) plain.push(await timed(() => pool.findPaths([query])));
  while (edited.length < 50) {
    world.set(surface, surface);
    edited.push(await timed(() => pool.findPaths([query])));
  }
  return [medians(plain).clock, medians(edited).clock];
}

async function timed(job: () => Promise<unknown>): Promise<Timing> {
  const usage = process.cpuUsage();
  const start = performance.now();
  await job();
  const { user, system } = process.cpuUsage(usage);
  return { clock: performance.now() - start, processor: (user + system) / 1000 };
}

function medians(timings: readonly Timing[]): Timing {
  return {
    clock: median(timings.map(({ clock }) => clock)),
    processor: median(timings.map(({ processor }) => processor)),
  };
}
