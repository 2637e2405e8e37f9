import { Pathfinder, type World } from 'tilewise';
import { type Course, flatCourses, generated, type Query, randomQueries } from './courses.ts';
import {
  type BenchOptions,
  check,
  chosen,
  duration,
  figure,
  geometricMean,
  once,
  printTargets,
  race,
  retained,
  table,
  times,
} from './harness.ts';
import { checkAgainst, ngraph, pathFindingJs, raceSolvers, type Solver, tilewise } from './solvers.ts';
import { caves, costNoise, hexCaves, mountains, plain, rooms, swamps, tower } from './worlds.ts';

const RICH_COURSES = [
  generated('mountains-36', () => mountains(36)),
  generated('mountains-512', () => mountains(512)),
  generated('swamps-256', () => swamps(256)),
  generated('cost-noise-128', () => costNoise(128)),
  generated('hex-caves-256', () => hexCaves(256)),
];

const MEMORY_WORLDS = [
  { name: 'caves-1024', make: (): World => caves(1024) },
  { name: 'hex-caves-512', make: (): World => hexCaves(512) },
  { name: 'rooms-128', make: (): World => rooms(128) },
  { name: 'mountains-512', make: (): World => mountains(512) },
  { name: 'mountains-filled-256', make: (): World => mountains(256, { filled: true }) },
  { name: 'tower-64', make: (): World => tower(64) },
];

export async function run(options: BenchOptions): Promise<void> {
  const flat = flatCourses(options);
  const fourWay = await compare('4-way paths beside PathFinding.js', flat, 'never', pathFindingJs);
  const eightWay = await compare('8-way paths beside PathFinding.js', flat, 'clear', pathFindingJs);
  const rich = await compare(
    'Layers, costs and hexes beside ngraph.path',
    chosen(RICH_COURSES, options),
    'never',
    ngraph,
  );
  printTargets([
    { job: '4-way paths', measured: fourWay, atLeast: 10 },
    { job: '8-way paths', measured: eightWay, atLeast: 30 },
    { job: 'layered, weighted and hex paths', measured: rich, atLeast: 10 },
    { job: 'unreachable goal, 1024×1024 over 36×36', measured: unreachable(), atMost: 1.5 },
    { job: 'memory, worst map', measured: bytesPerSurface(options), atMost: 32, unit: ' bytes a surface' },
  ]);
}

/** Prints a table, and returns the geometric mean of the speeds over the peer's faster finder. */
async function compare(
  title: string,
  courses: readonly Course[],
  diagonals: 'never' | 'clear',
  peersFor: (world: World, diagonals: 'never' | 'clear') => Record<string, Solver>,
): Promise<number> {
  if (courses.length === 0) return NaN;
  const row = table(`${title}, every tile listed`, [
    'map',
    'queries',
    'tilewise',
    'peer',
    'its faster finder',
    'speed',
  ]);
  const speeds = [];
  for (const course of courses) {
    const { world, queries: draw } = await course.load();
    const queries = draw(queryCount(world));
    const ours = tilewise(new Pathfinder(world, { diagonals }), 'tiles');
    const peers = worthRacing(peersFor(world, diagonals), ours, queries);
    const { ours: time, ...peerTimes } = raceSolvers<string>({ ...peers, ours }, queries, 400);
    const [finder, peerTime] = Object.entries(peerTimes).sort((a, b) => a[1] - b[1])[0];
    speeds.push(peerTime / time);
    row(course.name, String(queries.length), duration(time), duration(peerTime), finder, times(peerTime / time));
  }
  return geometricMean(speeds);
}

/** Peers take tens of milliseconds a query on large maps, so those get fewer queries. */
function queryCount(world: World): number {
  return Math.min(200, Math.max(12, Math.round(3e6 / world.size)));
}

/** Checks the answers, and leaves out a finder that took over twice as long as another to give them. */
function worthRacing(peers: Record<string, Solver>, ours: Solver, queries: readonly Query[]): Record<string, Solver> {
  const entries = Object.entries(peers);
  const trials = entries.map(([, peer]) => once(() => checkAgainst(ours, peer, queries)).milliseconds);
  return Object.fromEntries(entries.filter((_, index) => trials[index] <= 2 * Math.min(...trials)));
}

function unreachable(): number {
  const walledIn = (size: number): (() => boolean) => {
    const world = plain(size);
    const goal = { x: size - 3, y: size - 3 };
    world.fill({ terrain: 'wall' }, { x: size - 4, y: size - 4 }, { x: size - 2, y: size - 2 });
    world.set(goal, { terrain: 'ground' });
    const paths = new Pathfinder(world);
    const path = paths.findPath(world.origin, goal);
    check(!path.found && path.reason === 'unreachable', 'a walled-in goal is not unreachable');
    return () => paths.findPath(world.origin, goal).found;
  };
  const { small, large } = race({ small: walledIn(36), large: walledIn(1024) }, 300);
  table('A walled-in goal', ['36×36', '1024×1024'])(duration(small), duration(large));
  return large / small;
}

/** Counts a search's scratch memory too, by asking for paths first. Returns the worst figure. */
function bytesPerSurface(options: BenchOptions): number {
  const worlds = chosen(MEMORY_WORLDS, options);
  if (worlds.length === 0) return NaN;
  const row = table('Memory of a world and one pathfinder in use', ['map', 'surfaces', 'bytes a surface']);
  const figures = worlds.map(({ name, make }) => {
    const { value, bytes } = retained(() => {
      const paths = new Pathfinder(make());
      for (const { from, to } of randomQueries(paths, 10)) paths.findPath(from, to);
      return paths;
    });
    row(name, value.world.size.toLocaleString('en'), figure(bytes / value.world.size));
    return bytes / value.world.size;
  });
  return Math.max(...figures);
}
