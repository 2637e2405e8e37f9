import rsmod from '@2004scape/rsmod-pathfinder';
import { defineHex, Grid as Honeycomb, line as honeycombLine } from 'honeycomb-grid';
import { distance, line, ring, Sight, type Tile, toAxial, type World } from 'tilewise';
import { check, duration, geometricMean, printTargets, race, table, times } from './harness.ts';
import { Random } from './random.ts';
import { plain, rooms, scatter } from './worlds.ts';

const LENGTH = 20;
const PAIRS = 1000;
const SIZE = 192;

interface Pair {
  readonly a: Tile;
  readonly b: Tile;
}

export function run(): void {
  const hexLines = raceHexLines();
  const row = table(`\`canSee\` over ${LENGTH} clear tiles`, ['map', 'tilewise', 'rsmod-pathfinder', 'speed']);
  const maps = { open: plain(SIZE), sparse: scatter(SIZE, 0.05), rooms: rooms(SIZE) };
  const ratios = Object.entries(maps).map(([name, world], level) => {
    const { ours, theirs } = raceSightLines(world, level);
    row(name, duration(ours / PAIRS), duration(theirs / PAIRS), times(theirs / ours));
    return theirs / ours;
  });
  raceUnits(maps.sparse);
  printTargets([
    { job: `exact hex line of length ${LENGTH}, against honeycomb-grid`, measured: hexLines, atLeast: 5 },
    {
      job: `\`canSee\` over ${LENGTH} clear tiles, against rsmod-pathfinder`,
      measured: geometricMean(ratios),
      atLeast: 2,
    },
  ]);
}

function raceHexLines(): number {
  const grid = 'hex-odd-r';
  const a = { x: 30, y: 30 };
  const ends = ring(grid, a, LENGTH);
  const honeycomb = new Honeycomb(defineHex());
  const createHex = honeycomb.createHex.bind(honeycomb);
  const start = toAxial(grid, a);
  const stops = ends.map((end) => toAxial(grid, end));
  for (const [index, stop] of stops.entries()) {
    const ours = line(grid, a, ends[index]);
    const theirs = [...honeycombLine({ start, stop })(createHex)];
    check(theirs.length === distance(grid, a, ends[index]) + 1, "honeycomb-grid's line has the wrong length");
    check(
      theirs.every(({ col, row }) => ours.some(({ x, y }) => x === col && y === row)),
      "an exact line lacks a hex of honeycomb-grid's",
    );
  }
  const result = race(
    {
      'honeycomb-grid': () => stops.map((stop) => honeycombLine({ start, stop })(createHex)),
      exact: () => ends.map((b) => line(grid, a, b)),
      thin: () => ends.map((b) => line(grid, a, b, { method: 'thin' })),
      triangles: () => ends.map((b) => line(grid, a, b, { method: 'triangles' })),
    },
    1000,
  );
  const row = table(`One hex line of length ${LENGTH}`, ['line', 'time', 'speed']);
  for (const [name, time] of Object.entries(result)) {
    row(name, duration(time / ends.length), times(result['honeycomb-grid'] / time));
  }
  return result['honeycomb-grid'] / result.exact;
}

/** The peer keeps one map for the whole process, so each world takes one of its levels. */
function raceSightLines(world: World, level: number): Record<'ours' | 'theirs', number> {
  for (const { x, y, terrain } of world.surfaces()) {
    rsmod.allocateIfAbsent(x, y, level);
    if (terrain === 'wall') rsmod.changeLoc(x, y, level, 1, 1, true, false, true);
  }
  const sight = new Sight(world);
  const peerSees = ({ a, b }: Pair): boolean => rsmod.hasLineOfSight(level, a.x, a.y, b.x, b.y, 1, 1, 1, 1, 0);
  const pairs = pairsWhere((pair) => world.idAt(pair.b) >= 0 && sight.canSee(pair.a, pair.b) && peerSees(pair));
  const ours = (): number => {
    let clear = 0;
    for (const { a, b } of pairs) if (sight.canSee(a, b)) clear++;
    return clear;
  };
  const theirs = (): number => {
    let clear = 0;
    for (const pair of pairs) if (peerSees(pair)) clear++;
    return clear;
  };
  for (const { a, b } of pairs) {
    const crossed = line(world.grid, a, b)
      .slice(1, -1)
      .filter(({ graze }) => !graze);
    check(
      crossed.every((tile) => world.get(tile)?.terrain !== 'wall'),
      'a clear line crosses a wall',
    );
  }
  return race({ ours, theirs }, 1000);
}

/** Pairs in every direction, `LENGTH` steps apart with diagonals. */
function pairsWhere(keep: (pair: Pair) => boolean): Pair[] {
  const random = new Random(1);
  const pairs: Pair[] = [];
  while (pairs.length < PAIRS) {
    const a = { x: random.below(SIZE), y: random.below(SIZE) };
    const along = random.pick([-LENGTH, LENGTH]);
    const across = random.between(-LENGTH, LENGTH);
    const b = random.chance(0.5) ? { x: a.x + along, y: a.y + across } : { x: a.x + across, y: a.y + along };
    if (keep({ a, b })) pairs.push({ a, b });
  }
  return pairs;
}

function raceUnits(world: World): void {
  const random = new Random(2);
  const sight = new Sight(world);
  const target = { x: SIZE / 2, y: SIZE / 2 };
  const units = Array.from({ length: 1000 }, () => ({ x: random.below(SIZE), y: random.below(SIZE) }));
  const oneByOne = (): Tile[] => units.filter((unit) => sight.canSee(unit, target));
  check(sight.whoSees(target, units).length === oneByOne().length, 'whoSees differs from canSee');
  const result = race({
    'one `canSee` each': oneByOne,
    '`whoSees`': () => sight.whoSees(target, units),
    '`whoSees` within 30': () => sight.whoSees(target, units, { radius: 30 }),
  });
  const row = table('Which of 1,000 units see a tile', ['call', 'time']);
  for (const [name, time] of Object.entries(result)) row(name, duration(time));
}
