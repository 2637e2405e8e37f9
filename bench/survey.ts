import { Direction, type MoverOptions, Occupancy, Pathfinder, type PlacedTile, Sight, World } from 'tilewise';
import { type BenchOptions, check, checkCost, chosen, duration, once, race, table, times } from './harness.ts';
import { costNoise, plain, spiral, tower } from './worlds.ts';

export const SIZES = [36, 512, 4096];
/** A call that takes longer than this many milliseconds is timed once. */
const SLOW = 400;

export const KINDS: Record<string, (size: number) => World> = {
  plain,
  spiral,
  noise: costNoise,
  // A seventh as wide, so that its 50 floors hold about as many surfaces as the flat maps.
  tower: (size) => tower(Math.ceil(size / 7)),
};

/** Milliseconds by feature. */
type Survey = Map<string, number>;

/**
 * Times each feature on each kind and size of map, in Node or in a browser. `--map` matches names such as `spiral-512`.
 * Features that cover the whole map take minutes at the largest size, so they are timed there only under `--map`.
 */
export function surveySizes(options: BenchOptions): void {
  for (const [kind, make] of Object.entries(KINDS)) {
    const maps = chosen(
      SIZES.map((size) => ({ name: `${kind}-${size}`, size })),
      options,
    );
    const columns = maps.map(({ size }) => {
      const wholeMap = options.map !== undefined || size < Math.max(...SIZES);
      return { size, survey: surveyOf(() => make(size), wholeMap) };
    });
    if (columns.length > 0) report(kind, columns);
  }
}

/** The last column compares the two largest maps timed: 1× is growth in step with the surfaces. */
function report(kind: string, columns: readonly { size: number; survey: Survey }[]): void {
  const row = table(kind, ['feature', ...columns.map(({ size }) => String(size)), 'growth over linear']);
  for (const feature of columns[0].survey.keys()) {
    const timed = columns.map(({ survey }) => survey.get(feature));
    const perTile = timed.flatMap((time, index) => (time === undefined ? [] : [time / columns[index].size ** 2]));
    const [last, previous] = perTile.toReversed();
    const cells = timed.map((time) => (time === undefined ? '' : duration(time)));
    row(feature, ...cells, previous === undefined ? '' : times(last / previous));
  }
}

/** Times calls and keeps their answers for checking. */
class Surveyor {
  readonly survey: Survey = new Map();

  first<T>(feature: string, job: () => T): T {
    const { value, milliseconds } = once(job);
    this.survey.set(feature, milliseconds);
    return value;
  }

  again<T>(feature: string, job: () => T): T {
    const { value, milliseconds } = once(job);
    this.survey.set(feature, milliseconds > SLOW ? milliseconds : race({ job }, 60).job);
    return value;
  }
}

function surveyOf(make: () => World, wholeMap: boolean): Survey {
  const time = new Surveyor();
  const world = time.first('building the world', make);
  const from = standingNear(world, 0, 0);
  const to = standingNear(world, 0.4, -1);
  const paths = time.first('`new Pathfinder` and the first `canStep`', () => {
    const fresh = new Pathfinder(world);
    fresh.canStep(from, { x: from.x + 1, y: from.y });
    return fresh;
  });
  check(
    time.first('first `canReach`', () => paths.canReach(from, to)),
    'the ends of the survey are cut off',
  );
  const cost = time.first('first `distance`', () => paths.distance(from, to));
  surveyLocal(time, paths, to);
  surveySight(time, world, to);
  if (!wholeMap) return time.survey;
  surveySearches(time, paths, from, to, cost);
  surveyFields(time, paths, from, to, cost);
  time.first('`prepare`', () => paths.prepare());
  checkCost(
    time.again('prepared `distance`', () => paths.distance(from, to)),
    cost,
    'a prepared path',
  );
  const bytes = time.again('`serialize`', () => world.serialize());
  check(time.again('`deserialize`', () => World.deserialize(bytes)).size === world.size, 'a snapshot lost surfaces');
  return time.survey;
}

/** The first surface with open ground all round, along the diagonal from a share of the width, at a level of its column. */
export function standingNear(world: World, share: number, level: number): PlacedTile {
  const { terrains } = world;
  const open = (x: number, y: number): boolean =>
    terrains[world.column({ x, y }).at(level)?.terrain ?? 'wall'].blocked === false;
  for (let x = Math.floor(share * world.width); x < world.width; x++) {
    const surface = world.column({ x, y: x }).at(level);
    if (surface && open(x, x) && open(x + 1, x) && open(x, x + 1) && open(x + 1, x + 1))
      return { x, y: x, z: surface.z };
  }
  throw new Error('The map has no open ground on its diagonal.');
}

function surveyLocal(time: Surveyor, paths: Pathfinder, tile: PlacedTile): void {
  const { world } = paths;
  const beside = { ...tile, x: tile.x + 1 };
  const across = { ...beside, y: tile.y + 1 };
  const id = world.idAt(tile);
  const terrain = world.get(beside)?.terrain ?? 'ground';
  check(
    time.again('`canStep`', () => paths.canStep(tile, beside)),
    'canStep on open ground',
  );
  check(
    time.again('`canLeave`', () => paths.canLeave(id, Direction.East)),
    'canLeave on open ground',
  );
  check(
    time.again('`inRange`', () => paths.inRange(tile, across, 6)),
    'inRange on open ground',
  );
  check(time.again('a short `findPath`', () => paths.findPath(tile, across)).found, 'a short path');
  check(time.again('`area` of 12', () => paths.area(tile, 12)).has(across), 'an area on open ground');
  check(
    time.again('`flowField` to 12', () => paths.flowField(tile, { maxCost: 12 })).costFrom(across) <= 12,
    'a bounded flow',
  );
  time.again('two edits, each with `canReach`', () => {
    world.set(beside, { terrain: 'wall' });
    check(!paths.canReach(tile, beside), 'a wall can be reached');
    world.set(beside, { terrain });
    check(paths.canReach(tile, beside), 'an opened tile cannot be reached');
  });
}

function surveySight(time: Surveyor, world: World, tile: PlacedTile): void {
  const beside = { ...tile, x: tile.x + 1 };
  const sight = new Sight(world);
  check(
    time.first('first `canSee`', () => sight.canSee(tile, beside)),
    'sight on open ground',
  );
  check(time.again('`fieldOfView` of 16', () => sight.fieldOfView(tile, 16)).has(beside), 'a field on open ground');
}

function surveySearches(time: Surveyor, paths: Pathfinder, from: PlacedTile, to: PlacedTile, cost: number): void {
  const { world } = paths;
  const path = time.again('`findPath`', () => paths.findPath(from, to));
  check(path.found && path.cost === cost, 'findPath and distance differ');
  time.again('`tiles()`', () => path.tiles());
  time.again('`smooth`', () => paths.smooth(path));
  const occupancy = new Occupancy(world);
  occupancy.set(path.tiles()[path.steps - 1], { cost: 0.25 });
  const variants = {
    '`findPath` with a unit in the way': () => paths.findPath(from, to, { occupancy }),
    '`findPath` to within 3': () => paths.findPath(from, to, { within: 3 }),
    '`findPath` to 100 goals': () => paths.findPath(from, goals),
    '`startPath` in slices of 1,000': () => {
      const search = paths.startPath(from, to);
      for (;;) {
        const result = search.step(1000);
        if (result) return result;
      }
    },
  };
  const goals = Array.from({ length: 100 }, (_, index) => ({
    ...to,
    x: to.x + (index % 10),
    y: to.y + Math.floor(index / 10),
  }));
  for (const [feature, job] of Object.entries(variants)) {
    const result = time.again(feature, job);
    check(result.found && result.cost <= (cost + 0.25) * (1 + 1e-6), feature);
  }
  for (const [name, rules] of Object.entries<MoverOptions>({
    '8-way': { diagonals: 'clear' },
    '2×2': { footprint: 2 },
  })) {
    time.first(`first ${name} \`findPath\` of a new pathfinder`, () => new Pathfinder(world, rules).findPath(from, to));
  }
}

function surveyFields(time: Surveyor, paths: Pathfinder, from: PlacedTile, to: PlacedTile, cost: number): void {
  checkCost(time.again('`flowField`', () => paths.flowField(to)).costFrom(from), cost, 'a flow');
  check(time.again('`fleeField`', () => paths.fleeField(to)).next(to) !== undefined, 'nobody flees');
}
