import { Path as RotPath } from 'rot-js';
import { Occupancy, Pathfinder, type Tile, type World } from 'tilewise';
import { flatCourses, randomQueries, randomTile } from './courses.ts';
import {
  type BenchOptions,
  type Contender,
  check,
  checkCost,
  chosen,
  duration,
  geometricMean,
  printTargets,
  race,
  type Target,
  table,
  times,
} from './harness.ts';
import { Random } from './random.ts';
import { blockedRows } from './solvers.ts';
import { caves, maze, mountains, plain, rooms, scatter } from './worlds.ts';

const CHASERS = 10_000;
/** Searching for every chaser would take seconds a tick, so this many do and their time is scaled up. */
const SEARCHERS = 100;
const EDITS = 200;
const UNIT_COUNTS = [0, 50, 500, 5000];

const CHASE_WORLDS = [
  { name: 'rooms-256', make: (): World => rooms(256) },
  { name: 'caves-512', make: (): World => caves(512) },
  { name: 'mountains-256', make: (): World => mountains(256) },
];

const EDIT_WORLDS = [
  { name: 'scatter', make: (size: number): World => scatter(size, 0.25) },
  { name: 'rooms', make: rooms },
  { name: 'caves', make: caves },
  { name: 'maze', make: (size: number): World => maze(size, 1) },
];

export async function run(options: BenchOptions): Promise<void> {
  pathsAmongUnits(options);
  printTargets([
    { job: "whole-map flow field against rot.js's Dijkstra", measured: await flowFields(options), atLeast: 20 },
    { job: '10,000 chasers against a search for each', measured: chases(options), atLeast: 50 },
    ...localQueries(),
    { job: 'an edit and `canReach`, 1024×1024 over 128×128, worst map', measured: edits(options), atMost: 3 },
  ]);
}

function pathsAmongUnits(options: BenchOptions): void {
  const row = table('A long path among units that block', ['map', ...UNIT_COUNTS.map((count) => `${count} units`)]);
  for (const { name, make } of chosen(CHASE_WORLDS, options)) {
    const paths = new Pathfinder(make());
    const queries = randomQueries(paths, 20);
    const random = new Random(1);
    const occupancy = new Occupancy(paths.world);
    const cells = UNIT_COUNTS.map((count) => {
      while (occupancy.size < count) occupancy.set(randomTile(paths, random));
      for (const { from, to } of queries) {
        const path = paths.findPath(from, to, { occupancy });
        checkCost(path.found ? path.cost : Infinity, paths.area(from, Infinity, { occupancy }).costTo(to), name);
      }
      const { all } = race({ all: () => queries.map(({ from, to }) => paths.findPath(from, to, { occupancy })) }, 200);
      return duration(all / queries.length);
    });
    row(name, ...cells);
  }
}

async function flowFields(options: BenchOptions): Promise<number> {
  const row = table('A flow field over the whole map, 4-way', ['map', 'tilewise', 'rot.js', 'speed']);
  const speeds = [];
  for (const { name, load } of flatCourses(options)) {
    const { world, queries: draw } = await load();
    const queries = draw(20);
    const goal = queries[10].to;
    const paths = new Pathfinder(world);
    const rows = blockedRows(world);
    const flood = (): InstanceType<typeof RotPath.Dijkstra> => {
      const dijkstra = new RotPath.Dijkstra(goal.x, goal.y, (x, y) => rows[y]?.[x] === 0, { topology: 4 });
      // It searches until it meets the start, so a start off the map makes it cover everything.
      dijkstra.compute(-1, -1, () => {});
      return dijkstra;
    };
    const [field, dijkstra] = [paths.flowField(goal), flood()];
    for (const { from } of queries) {
      let tiles = 0;
      dijkstra.compute(from.x, from.y, () => tiles++);
      checkCost(field.costFrom(from), tiles === 0 ? Infinity : tiles - 1, `the flow from ${JSON.stringify(from)}`);
    }
    const { ours, rot } = race({ ours: () => paths.flowField(goal), rot: flood }, 200);
    speeds.push(rot / ours);
    row(name, duration(ours), duration(rot), times(rot / ours));
  }
  return geometricMean(speeds);
}

function chases(options: BenchOptions): number {
  const row = table('10,000 chasers take a step toward a moving player', [
    'map',
    'one flow field',
    'a search each',
    'speed',
  ]);
  const speeds = chosen(CHASE_WORLDS, options).map(({ name, make }) => {
    const { flow, search } = race(chase(new Pathfinder(make())));
    const searches = (search * CHASERS) / SEARCHERS;
    row(name, duration(flow), duration(searches), times(searches / flow));
    return searches / flow;
  });
  return geometricMean(speeds);
}

/** One tick each way. The player paces along a path; the chasers only choose their step, so that ticks stay alike. */
function chase(paths: Pathfinder): Record<'flow' | 'search', Contender> {
  const random = new Random(1);
  const [{ from, to }] = randomQueries(paths, 1);
  const route = paths.findPath(from, to);
  check(route.found, 'the player has no route');
  const beat = route.tiles();
  const chasers: Tile[] = [];
  while (chasers.length < CHASERS) {
    const tile = randomTile(paths, random);
    if (paths.canReach(tile, from)) chasers.push(tile);
  }
  const searchers = chasers.slice(0, SEARCHERS);
  let field = paths.flowField(from);
  for (const chaser of searchers) {
    const next = field.next(chaser);
    const cost = next ? paths.stepCost(chaser, next) + paths.distance(next, from) : 0;
    checkCost(cost, paths.distance(chaser, from), "a chaser's step");
  }
  let tick = 0;
  return {
    flow() {
      field = paths.flowField(beat[tick++ % beat.length], { into: field });
      return chasers.map((chaser) => field.next(chaser));
    },
    search() {
      const player = beat[tick++ % beat.length];
      return searchers.map((chaser) => {
        const path = paths.findPath(chaser, player);
        return path.found ? path.tiles()[1] : undefined;
      });
    },
  };
}

function localQueries(): Target[] {
  const row = table('Local queries on an open plain', ['query', '64×64', '2048×2048']);
  const [small, large] = [64, 2048].map((size): Record<string, Contender> => {
    const paths = new Pathfinder(plain(size));
    const from = { x: size / 2, y: size / 2 };
    const target = { x: from.x + 5, y: from.y + 3 };
    check(paths.area(from, 12).size === 2 * 12 * 13 + 1, 'an area on a plain is no diamond');
    paths.world.set(target, { terrain: 'wall' });
    check(paths.inRange(from, target, 8) && !paths.inRange(from, target, 7), 'inRange miscounts on a plain');
    return { area: () => paths.area(from, 12), inRange: () => paths.inRange(from, target, 8) };
  });
  return Object.keys(small).map((query) => {
    const result = race({ small: small[query], large: large[query] });
    row(`\`${query}\``, duration(result.small), duration(result.large));
    return { job: `\`${query}\`, 2048×2048 over 64×64`, measured: result.large / result.small, atMost: 1.5 };
  });
}

/** Returns the worst ratio. */
function edits(options: BenchOptions): number {
  const row = table('One edit and the next `canReach`, on average', ['map', '128×128', '1024×1024', 'ratio']);
  const ratios = chosen(EDIT_WORLDS, options).map(({ name, make }) => {
    const { small, large } = race({ small: editor(make(128)), large: editor(make(1024)) });
    row(name, duration(small / EDITS), duration(large / EDITS), times(large / small));
    return large / small;
  });
  return Math.max(...ratios);
}

/** Flips a random tile and flips it back, asking `canReach` after each, so that the map keeps its character. */
function editor(world: World): Contender {
  const random = new Random(1);
  const paths = new Pathfinder(world);
  const queries = randomQueries(paths, 16);
  const flip = (tile: Tile): boolean => {
    world.set(tile, { terrain: world.get(tile)?.terrain === 'wall' ? 'ground' : 'wall' });
    const { from, to } = random.pick(queries);
    return paths.canReach(from, to);
  };
  return () => {
    for (let edit = 0; edit < EDITS; edit += 2) {
      const tile = { x: random.below(world.width), y: random.below(world.height) };
      flip(tile);
      check(flip(tile), 'canReach is false on the restored map');
    }
  };
}
