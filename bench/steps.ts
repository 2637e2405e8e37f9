import { Direction, Pathfinder, type PlacedTile, type Shape, World } from 'tilewise';
import { check, duration, figure, printTargets, race, table, times } from './harness.ts';
import { Random } from './random.ts';

const SIZE = 36;
const PAIRS = 1_000_000;
const SIDES = [
  { direction: Direction.North, dx: 0, dy: -1 },
  { direction: Direction.East, dx: 1, dy: 0 },
  { direction: Direction.South, dx: 0, dy: 1 },
  { direction: Direction.West, dx: -1, dy: 0 },
];

interface ShapedTile extends PlacedTile {
  shape: Shape;
}

/** The same adjacent pairs as tile objects and as integers. */
interface Pairs {
  from: ShapedTile[];
  to: ShapedTile[];
  ids: Int32Array;
  directions: Uint8Array;
}

export function run(): void {
  const random = new Random(1);
  const world = new World({ width: SIZE, height: SIZE, terrains: { ground: {} } });
  const tiles = Array.from({ length: SIZE * SIZE }, (_, at): ShapedTile => {
    return { x: at % SIZE, y: Math.floor(at / SIZE), z: random.below(2), shape: random.between(1, 15) as Shape };
  });
  for (const tile of tiles) world.set(tile, { terrain: 'ground', shape: tile.shape });
  const paths = new Pathfinder(world);
  const pairs = randomPairs(world, tiles, random);
  checkPairs(paths, pairs);
  const result = race(contenders(paths, pairs), 2000);
  const row = table('1,000,000 adjacent pairs on two layers of random slopes', [
    'check',
    'time',
    'million a second',
    'speed',
  ]);
  for (const [name, time] of Object.entries(result)) {
    row(name, duration(time), figure(PAIRS / time / 1000), times(result.plain / time));
  }
  printTargets([
    { job: '`canStep` against the plain function', measured: result.plain / result.canStep, atLeast: 2 },
    { job: '`canLeave` against the plain function', measured: result.plain / result.canLeave, atLeast: 10 },
  ]);
}

/** What a game would write for itself. It finds each shape on the tile object, with no look-up. */
function shiftMaskCompare(from: ShapedTile, to: ShapedTile): boolean {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const rise = to.z - from.z;
  if (Math.abs(dx) + Math.abs(dy) !== 1 || Math.abs(rise) > 1) return false;
  if (dy === -1) return compare(from.shape, to.shape << 2, 0b1100, rise);
  if (dy === 1) return compare(from.shape, to.shape >> 2, 0b0011, rise);
  if (dx === 1) return compare(from.shape, to.shape >> 1, 0b0101, rise);
  return compare(from.shape, to.shape << 1, 0b1010, rise);
}

function compare(shape: number, shifted: number, mask: number, rise: number): boolean {
  const ours = shape & mask;
  const theirs = shifted & mask;
  if (rise === 0) return ours === theirs;
  return rise === 1 ? ours === mask && theirs === 0 : ours === 0 && theirs === mask;
}

function randomPairs(world: World, tiles: readonly ShapedTile[], random: Random): Pairs {
  const pairs: Pairs = { from: [], to: [], ids: new Int32Array(PAIRS), directions: new Uint8Array(PAIRS) };
  while (pairs.from.length < PAIRS) {
    const from = random.pick(tiles);
    const { direction, dx, dy } = random.pick(SIDES);
    if (world.idAt({ x: from.x + dx, y: from.y + dy }) < 0) continue;
    pairs.ids[pairs.from.length] = world.idAt(from);
    pairs.directions[pairs.from.length] = direction;
    pairs.from.push(from);
    pairs.to.push(tiles[(from.y + dy) * SIZE + from.x + dx]);
  }
  return pairs;
}

function checkPairs(paths: Pathfinder, { from, to, ids, directions }: Pairs): void {
  for (let i = 0; i < PAIRS; i++) {
    const open = shiftMaskCompare(from[i], to[i]);
    check(paths.canStep(from[i], to[i]) === open, 'canStep differs from the plain function');
    check(paths.canLeave(ids[i], directions[i] as Direction) === open, 'canLeave differs from the plain function');
  }
}

/** Each has its own loop: a shared one would measure a call through a variable. Counting takes no branch. */
function contenders(paths: Pathfinder, { from, to, ids, directions }: Pairs): Record<string, () => number> {
  return {
    plain() {
      let open = 0;
      for (let i = 0; i < PAIRS; i++) open += Number(shiftMaskCompare(from[i], to[i]));
      return open;
    },
    canStep() {
      let open = 0;
      for (let i = 0; i < PAIRS; i++) open += Number(paths.canStep(from[i], to[i]));
      return open;
    },
    canLeave() {
      let open = 0;
      for (let i = 0; i < PAIRS; i++) open += Number(paths.canLeave(ids[i], directions[i] as Direction));
      return open;
    },
  };
}
