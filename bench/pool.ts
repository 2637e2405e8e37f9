import { availableParallelism } from 'node:os';
import { Occupancy, type Path, Pathfinder, type Surface, type World } from 'tilewise';
import { PathPool } from 'tilewise/node';
import { type Query, randomQueries } from './courses.ts';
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
  type Target,
  table,
  times,
} from './harness.ts';
import { caves, mountains, plain, rooms, scatter, spiral, tower } from './worlds.ts';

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
/** Every size, and shapes that nothing was tuned to. */
const SCALING_MAPS = [
  ...[36, 512, 4096].map((size) => ({ name: `scatter-${size}`, make: (): World => scatter(size, 0.2) })),
  { name: 'plain-512', make: (): World => plain(512) },
  { name: 'spiral-512', make: (): World => spiral(512) },
  { name: 'tower-128', make: (): World => tower(128) },
];
const THREADS = 2;
/** A large batch keeps one thread busy for about this long. */
const LARGE_MILLISECONDS = 250;
const ROUNDS = 9;
/** What a short path costs at most, and how many of them make a batch. */
const SHORT_COST = 20;
const SHORT_PATHS = 2000;

export async function run(options: BenchOptions): Promise<void> {
  if (availableParallelism() < THREADS) return console.log(`\nThis suite needs ${THREADS} cores.`);
  const targets = await measureGains(options);
  await measureScaling(options);
  printTargets(targets);
}

async function measureGains(options: BenchOptions): Promise<Target[]> {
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
  for (const { name, make } of chosen(MAPS, options)) {
    const paths = new Pathfinder(make());
    const pool = new PathPool(paths, { threads: THREADS });
    for (const index of ['unprepared', 'prepared'] as const) {
      if (index === 'prepared') await pool.prepare();
      const queries = largeBatch(paths);
      const [alone, pooled] = await raceBatch(pool, queries);
      const gain = alone.clock / pooled.clock;
      const ratios = [gain, pooled.processor / alone.processor].map(times);
      gains[index].push(gain);
      row(name, index, figure(queries.length), duration(alone.clock), duration(pooled.clock), ...ratios);
    }
    await pool.close();
  }
  return Object.entries(gains).map(([job, ratios]) => ({
    job: `pool, ${job}`,
    measured: geometricMean(ratios),
    atLeast: 1.7,
  }));
}

/** Short paths take as long on any map, so what grows here is the pool's own work. */
async function measureScaling(options: BenchOptions): Promise<void> {
  const columns = [
    'map',
    'first, with starting',
    'later',
    'with a unit',
    'after an edit',
    `${figure(SHORT_PATHS)} paths`,
  ];
  const row = table('A batch of one short path, and of many', columns);
  for (const { name, make } of chosen(SCALING_MAPS, options)) {
    const paths = new Pathfinder(make());
    const { world } = paths;
    const [{ from }] = randomQueries(paths, 1);
    const near = [...paths.area(from, SHORT_COST)];
    const many = Array.from({ length: SHORT_PATHS }, (_, index) => ({ from, to: near[index % near.length] }));
    const one = [{ from, to: near[near.length - 1] }];
    const occupancy = new Occupancy(world);
    occupancy.set({ x: world.width - 1, y: world.height - 1 });
    const start = performance.now();
    const pool = new PathPool(paths, { threads: THREADS });
    await pool.findPaths(one);
    const first = performance.now() - start;
    await checkBatch(pool, many);
    const later = await medianOf(200, () => pool.findPaths(one));
    const withUnit = await medianOf(20, () => pool.findPaths(one, { occupancy }));
    const batch = await medianOf(20, () => pool.findPaths(many));
    const edited = await medianOf(20, () => {
      world.set(from, world.get(from) as Surface);
      return pool.findPaths(one);
    });
    row(name, ...[first, later, withUnit, edited, batch].map(duration));
    await pool.close();
  }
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
  await checkBatch(pool, queries);
  const alone: Timing[] = [];
  const pooled: Timing[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    alone.push(await timed(async () => findAll(pool.paths, queries)));
    pooled.push(await timed(() => pool.findPaths(queries)));
  }
  return [alone, pooled].map(medians);
}

async function checkBatch(pool: PathPool, queries: readonly Query[]): Promise<void> {
  const costs = (paths: readonly Path[]): number[] => paths.map((path) => (path.found ? path.cost : Infinity));
  const expected = costs(findAll(pool.paths, queries));
  for (const [index, cost] of costs(await pool.findPaths(queries)).entries()) {
    checkCost(cost, expected[index], JSON.stringify(queries[index]));
  }
}

/** The median milliseconds of a job. */
async function medianOf(runs: number, job: () => Promise<unknown>): Promise<number> {
  const timings: Timing[] = [];
  while (timings.length < runs) timings.push(await timed(job));
  return medians(timings).clock;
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
