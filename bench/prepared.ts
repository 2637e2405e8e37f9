import { type MoverOptions, Pathfinder, type World } from 'tilewise';
import { type Course, flatCourses, generated, matchesPublished, type Query } from './courses.ts';
import {
  type BenchOptions,
  check,
  chosen,
  duration,
  geometricMean,
  median,
  memory,
  once,
  printTargets,
  retained,
  type Target,
  table,
  times,
} from './harness.ts';
import { Random } from './random.ts';
import { blockedRows, checkAgainst, l1PathFinder, raceSolvers, type Solver, tilewise } from './solvers.ts';
import { costNoise, hexCaves, mountains, swamps } from './worlds.ts';

const QUERIES = 400;
/** For races that an unprepared search takes part in. */
const SLOW_QUERIES = 40;
const EDITS = 20;

const RICH_COURSES = [
  generated('mountains-512', () => mountains(512)),
  generated('hex-caves-512', () => hexCaves(512)),
  generated('swamps-512', () => swamps(512)),
];
const NOISE_COURSES = [generated('cost-noise-512', () => costNoise(512))];

/** A solver with an index, and what the index took to build. */
interface Built {
  solver: Solver;
  /** The first build, which also pays for compiling the library's code, and the median of later ones. */
  cold: number;
  milliseconds: number;
  bytes: number;
}

interface Prepared extends Built {
  kind: string;
  /** The same rules without an index. */
  unprepared: Solver;
}

/** Everything measured on one flat map. The indexes themselves are let go. */
interface FlatResult {
  name: string;
  query: Record<'l1' | 'fourWay' | 'eightWay', number>;
  builds: Record<'l1' | 'fourWay' | 'eightWay', Omit<Built, 'solver'>>;
  kinds: string;
  edited: Record<'prepared' | 'unprepared', number>[];
}

export async function run(options: BenchOptions): Promise<void> {
  const flat = [];
  for (const course of flatCourses(options)) flat.push(await measureFlat(course));
  const flatTargets = flat.length === 0 ? [] : [...reportQueries(flat), ...reportBuilds(flat), ...reportEdits(flat)];
  const rich = await compareWithUnprepared('Layers, hexes and costs', chosen(RICH_COURSES, options));
  const noise = await compareWithUnprepared('Noise', chosen(NOISE_COURSES, options));
  printTargets([
    ...flatTargets,
    { job: 'mountains, hex caves and swamps over unprepared, worst map', measured: Math.min(...rich), atLeast: 10 },
    { job: 'cost noise over unprepared', measured: Math.min(...noise), atLeast: 1 },
  ]);
}

/**
 * Measures further builds while the first is kept, unless it was slow. Small ones outweigh the heap's noise together,
 * and none is credited with freeing l1-path-finder's last graph, which that library holds on to.
 */
function build(make: () => Solver): Built {
  const first = retained(() => once(make));
  const { value: solver, milliseconds: cold } = first.value;
  if (cold > 1500) return { solver, cold, milliseconds: cold, bytes: first.bytes };
  const length = Math.min(30, 2 + Math.ceil(300 / cold));
  const { value: builds, bytes } = retained(() => Array.from({ length }, () => once(make)));
  return {
    solver,
    cold,
    milliseconds: median(builds.slice(1).map((copy) => copy.milliseconds)),
    bytes: bytes / length,
  };
}

/** Time and memory count from `new Pathfinder`, since the peer's also start from a bare map. */
function prepare(world: World, rules: MoverOptions, [first]: readonly Query[]): Prepared {
  let kind = '';
  const built = build(() => {
    const paths = new Pathfinder(world, rules);
    paths.prepare();
    paths.findPath(first.from, first.to);
    kind = paths.indexStatus.kind;
    return tilewise(paths, 'waypoints');
  });
  return { ...built, kind, unprepared: tilewise(new Pathfinder(world, rules), 'waypoints') };
}

function raceUnprepared(
  { solver, unprepared }: Prepared,
  queries: readonly Query[],
): Record<'prepared' | 'unprepared', number> {
  checkAgainst(solver, unprepared, queries);
  return raceSolvers({ prepared: solver, unprepared }, queries, 150);
}

async function measureFlat({ name, load }: Course): Promise<FlatResult> {
  const { world, queries: draw } = await load();
  const queries = draw(QUERIES);
  const few = draw(SLOW_QUERIES);
  const l1 = build(l1PathFinder(world));
  const fourWay = prepare(world, {}, queries);
  const eightWay = prepare(world, { diagonals: 'clear' }, queries);
  checkAgainst(fourWay.solver, l1.solver, queries);
  for (const query of queries) {
    if (query.length === undefined) checkAgainst(eightWay.solver, eightWay.unprepared, [query]);
    else check(matchesPublished(eightWay.solver.cost(query), query.length), JSON.stringify(query));
  }
  const query = raceSolvers({ l1: l1.solver, fourWay: fourWay.solver, eightWay: eightWay.solver }, queries);
  scatterEdits(world);
  const figures = ({ cold, milliseconds, bytes }: Built): Omit<Built, 'solver'> => ({ cold, milliseconds, bytes });
  return {
    name,
    query,
    builds: { l1: figures(l1), fourWay: figures(fourWay), eightWay: figures(eightWay) },
    kinds: `${fourWay.kind}, ${eightWay.kind}`,
    edited: [raceUnprepared(fourWay, few), raceUnprepared(eightWay, few)],
  };
}

/** Shuts open tiles and opens blocked ones in turn. Each lies beside open ground, where it can change a path. */
function scatterEdits(world: World): void {
  const random = new Random(1);
  const rows = blockedRows(world);
  const terrains = Object.values(world.terrains);
  const open = terrains.find(({ blocked, cost }) => !blocked && cost === 1);
  const shut = terrains.find(({ blocked }) => blocked);
  if (!open || !shut) throw new Error('Edits need a map with both open and blocked terrain.');
  for (let edits = 0; edits < EDITS;) {
    const [x, y] = [random.below(world.width), random.below(world.height)];
    const besideOpen = [rows[y][x - 1], rows[y][x + 1], rows[y - 1]?.[x], rows[y + 1]?.[x]].includes(0);
    if (!besideOpen || rows[y][x] !== edits % 2) continue;
    world.set({ x, y }, { terrain: rows[y][x] === 0 ? shut.name : open.name });
    edits++;
  }
}

function reportQueries(results: readonly FlatResult[]): Target[] {
  const row = table('`findPath(...).waypoints()` beside l1-path-finder', [
    'map',
    'l1 4-way',
    '4-way',
    'speed',
    '8-way',
    'speed',
  ]);
  for (const {
    name,
    query: { l1, fourWay, eightWay },
  } of results) {
    row(name, duration(l1), duration(fourWay), times(l1 / fourWay), duration(eightWay), times(l1 / eightWay));
  }
  const fourWay = results.map(({ query }) => query.l1 / query.fourWay);
  const eightWay = results.map(({ query }) => query.l1 / query.eightWay);
  return [
    { job: '4-way', measured: geometricMean(fourWay), atLeast: 10 },
    { job: '4-way, worst map', measured: Math.min(...fourWay), atLeast: 2 },
    { job: "8-way against l1-path-finder's 4-way", measured: geometricMean(eightWay), atLeast: 4 },
  ];
}

function reportBuilds(results: readonly FlatResult[]): Target[] {
  const row = table('Building from a bare map: the first time, again, and memory', [
    'map',
    'l1 4-way',
    '4-way',
    '8-way',
    'indexes',
  ]);
  for (const { name, builds, kinds } of results) {
    row(
      name,
      ...Object.values(builds).map(
        ({ cold, milliseconds, bytes }) => `${duration(cold)}, ${duration(milliseconds)}, ${memory(bytes)}`,
      ),
      kinds,
    );
  }
  const share = (figure: 'cold' | 'milliseconds' | 'bytes'): number =>
    geometricMean(results.map(({ builds }) => builds.fourWay[figure] / builds.l1[figure]));
  return [
    { job: "4-way first build over l1-path-finder's", measured: share('cold'), atMost: 2 },
    { job: "4-way later builds over l1-path-finder's", measured: share('milliseconds'), atMost: 2 },
    { job: "4-way memory over l1-path-finder's", measured: share('bytes'), atMost: 1 },
  ];
}

function reportEdits(results: readonly FlatResult[]): Target[] {
  const row = table(`After ${EDITS} edits, not rebuilt`, [
    'map',
    '4-way',
    'unprepared',
    'speed',
    '8-way',
    'unprepared',
    'speed',
  ]);
  for (const { name, edited } of results) {
    row(
      name,
      ...edited.flatMap(({ prepared, unprepared }) => [
        duration(prepared),
        duration(unprepared),
        times(unprepared / prepared),
      ]),
    );
  }
  return ['4-way', '8-way'].map((moves, index) => ({
    job: `${moves} after ${EDITS} edits over unprepared`,
    measured: geometricMean(results.map(({ edited }) => edited[index].unprepared / edited[index].prepared)),
    atLeast: 3,
  }));
}

/** Prints a table, and returns each map's speed over the unprepared search. */
async function compareWithUnprepared(title: string, courses: readonly Course[]): Promise<number[]> {
  if (courses.length === 0) return [];
  const row = table(title, ['map', 'index', 'build', 'memory', 'prepared', 'unprepared', 'speed']);
  const speeds = [];
  for (const { name, load } of courses) {
    const { world, queries: draw } = await load();
    const queries = draw(SLOW_QUERIES);
    const built = prepare(world, {}, queries);
    const { prepared, unprepared } = raceUnprepared(built, queries);
    speeds.push(unprepared / prepared);
    row(
      name,
      built.kind,
      duration(built.milliseconds),
      memory(built.bytes),
      duration(prepared),
      duration(unprepared),
      times(unprepared / prepared),
    );
  }
  return speeds;
}
