import {
  Direction,
  distance,
  FogOfWar,
  type Grid,
  type Metric,
  type PlacedTile,
  Sight,
  type Terrain,
  type Tile,
  World,
} from 'tilewise';
import { scenarioCourses } from './courses.ts';
import {
  type BenchOptions,
  check,
  chosen,
  duration,
  geometricMean,
  median,
  once,
  printTargets,
  race,
  table,
  times,
} from './harness.ts';
import { Random } from './random.ts';
import { type FieldPeer, hexPeers, squarePeers } from './sight-peers.ts';
import { caves, mountains, plain, rooms, scatter, spiral, tower } from './worlds.ts';

const SIZE = 192;
const VIEWERS = 64;
const MAX_HINDRANCE = 2;

interface Landscape {
  readonly name: string;
  make(): World | Promise<World>;
}

export async function run(options: BenchOptions): Promise<void> {
  const given = options.folder === undefined ? undefined : mapsIn(options.folder);
  const squares = await flatFields('squares', chosen(given ?? flatMaps('square'), options), squarePeers);
  const hexes = await flatFields('hexes', given ? [] : chosen(flatMaps('hex-odd-r'), options), hexPeers);
  const outdoors = await fieldsWithHeight('outdoors', given ? [] : chosen(HILLY_MAPS, options));
  const indoors = await fieldsWithHeight('indoors', given ? [] : chosen(BUILDINGS, options));
  await fieldsWithHeight('among walls, cover and haze', given ? [] : chosen(CLUTTERED_MAPS, options));
  const heights = geometricMean([...outdoors, ...indoors]);
  await otherCalls(chosen(given ?? SAMPLE_MAPS, options));
  if (options.map === undefined && !given) bySizeOfMap();
  printTargets([
    { job: 'field of view, flat squares, against the faster peer', measured: squares, atLeast: 3 },
    { job: "field of view, flat hexes, against rot.js's fastest", measured: hexes, atLeast: 8 },
    { job: 'field of view with height, against one `canSee` per tile', measured: heights, atLeast: 5 },
    // Indoors the ratio is so large that it would hide the rest.
    { job: 'field of view with height, outdoors alone', measured: geometricMean(outdoors), atLeast: 5 },
  ]);
}

function mapsIn(folder: string): Landscape[] {
  return scenarioCourses(folder).map((course) => ({
    name: course.name,
    make: async () => (await course.load()).world,
  }));
}

function flatMaps(grid: Grid): Landscape[] {
  const prefix = grid === 'square' ? 'square' : 'hex';
  return [
    { name: `${prefix} sparse`, make: () => scatter(SIZE, 0.05, { grid }) },
    { name: `${prefix} dense`, make: () => scatter(SIZE, 0.3, { grid }) },
    { name: `${prefix} rooms`, make: () => rooms(SIZE, { grid }) },
    { name: `${prefix} caves`, make: () => caves(SIZE, { grid }) },
  ];
}

const HILLY_MAPS: Landscape[] = [
  { name: 'height, mountains', make: () => mountains(SIZE) },
  { name: 'height, filled mountains', make: () => mountains(SIZE, { seed: 2, filled: true }) },
  { name: 'height, low terraces', make: () => terraces('square', 4, 24) },
  { name: 'height, rough blocks', make: () => terraces('square', 4, 4) },
  { name: 'height, hex hills', make: () => terraces('hex-odd-r', 8, 14) },
];

const BUILDINGS: Landscape[] = [
  { name: 'height, three floors', make: () => tower(SIZE, { floors: 3 }) },
  { name: 'height, fifty floors', make: () => tower(48) },
];

const CLUTTERED_MAPS: Landscape[] = [
  { name: 'clutter, rooms of thin walls', make: thinRooms },
  { name: 'clutter, smoke', make: () => sprinkled(plain(SIZE), { hindrance: 1 }) },
  { name: 'clutter, hedges', make: () => sprinkled(plain(SIZE), { opaque: true, height: 0.5 }) },
  { name: 'clutter, wooded mountains', make: () => sprinkled(mountains(SIZE), { opaque: true, height: 2 }) },
];

const SAMPLE_MAPS: Landscape[] = [
  { name: 'calls, plain', make: () => plain(512) },
  { name: 'calls, spiral', make: () => spiral(512) },
  { name: 'calls, staggered', make: () => scatter(512, 0.05, { grid: 'staggered-odd-r' }) },
  { name: 'calls, mountains', make: () => mountains(512) },
];

/** Rooms twelve tiles wide, whose walls stand on edges and have gaps. */
function thinRooms(): World {
  const random = new Random(2);
  const world = plain(SIZE);
  for (const { x, y } of [...world.surfaces()]) {
    if (x % 12 === 0 && random.chance(0.9)) world.setWall({ x, y }, Direction.East);
    if (y % 12 === 0 && random.chance(0.9)) world.setWall({ x, y }, Direction.South);
  }
  return world;
}

/** Gives a tenth of a world's surfaces another terrain. */
function sprinkled(world: World, terrain: Terrain): World {
  const random = new Random(3);
  world.defineTerrain('sprinkle', terrain);
  for (const surface of [...world.surfaces()]) {
    if (random.chance(0.1)) world.set(surface, { terrain: 'sprinkle', shape: surface.shape });
  }
  return world;
}

/** Flat tiles on so many layers, in humps about `scale` tiles apart. */
function terraces(grid: Grid, layers: number, scale: number): World {
  const relief = new Random(1).field(SIZE, scale);
  const world = new World({ grid, width: SIZE, height: SIZE, terrains: { ground: {} } });
  for (let y = 0; y < SIZE; y++) {
    for (let x = 0; x < SIZE; x++) world.set({ x, y, z: Math.floor(layers * relief(x, y)) }, { terrain: 'ground' });
  }
  return world;
}

/** Ours is timed once for each peer, over that peer's shape of area. The ratio is to the faster peer. */
async function flatFields(
  kind: string,
  maps: readonly Landscape[],
  peersOf: (world: World) => FieldPeer[],
): Promise<number> {
  if (maps.length === 0) return Number.NaN;
  const row = table(`One field of view on flat ${kind}`, ['map', 'radius', 'tilewise', 'faster peer', 'time', 'speed']);
  const ratios: number[] = [];
  for (const { name, make } of maps) {
    const world = await make();
    const sight = new Sight(world);
    const viewers = viewersOf(world, VIEWERS);
    const peers = peersOf(world);
    for (const radius of [8, 16, 40]) {
      const [{ peer, ours, theirs }] = peers
        .map((peer) => ({ peer, ...raceField(sight, peer, viewers, radius) }))
        .sort((a, b) => a.theirs - b.theirs);
      ratios.push(theirs / ours);
      row(name, `${radius}`, duration(ours / VIEWERS), peer.name, duration(theirs / VIEWERS), times(theirs / ours));
    }
  }
  return geometricMean(ratios);
}

function raceField(
  sight: Sight,
  peer: FieldPeer,
  viewers: PlacedTile[],
  radius: number,
): Record<'ours' | 'theirs', number> {
  const { metric } = peer;
  const ownRadius = peer.ownRadius(radius);
  for (const viewer of viewers.slice(0, 3)) {
    checkField(sight, viewer, ownRadius, metric);
    check(peer.holds(viewer, radius, viewer), `${peer.name} does not see its own tile`);
  }
  return race(
    {
      ours: () => count(viewers, (viewer) => sight.fieldOfView(viewer, ownRadius, { metric }).has(viewer)),
      theirs: () => count(viewers, (viewer) => peer.holds(viewer, radius, viewer)),
    },
    250,
  );
}

async function fieldsWithHeight(where: string, maps: readonly Landscape[]): Promise<number[]> {
  if (maps.length === 0) return [];
  const row = table(`One field of view with height, ${where}`, [
    'map',
    'radius',
    'field',
    'one `canSee` per tile',
    'speed',
  ]);
  const ratios: number[] = [];
  for (const { name, make } of maps) {
    const world = await make();
    const sight = new Sight(world, { maxHindrance: MAX_HINDRANCE });
    const viewers = viewersOf(world, 16);
    for (const radius of [16, 40]) {
      for (const viewer of viewers) checkField(sight, viewer, radius, 'euclidean');
      const views = viewers.map((viewer) => ({ viewer, tiles: surfacesNear(world, viewer, radius, 'euclidean') }));
      const { field, lines } = race({
        field: () => count(viewers, (viewer) => sight.fieldOfView(viewer, radius).has(viewer)),
        lines: () => views.map(({ viewer, tiles }) => count(tiles, (tile) => sight.canSee(viewer, tile))),
      });
      ratios.push(lines / field);
      row(name, `${radius}`, duration(field / views.length), duration(lines / views.length), times(lines / field));
    }
  }
  return ratios;
}

async function otherCalls(maps: readonly Landscape[]): Promise<void> {
  const columns: Record<string, number>[] = [];
  for (const { make } of maps) columns.push(timeCalls(await make()));
  if (columns.length === 0) return;
  const row = table('Other calls, at radius 16 unless stated', ['call', ...maps.map(({ name }) => name)]);
  for (const call of Object.keys(columns[0])) row(call, ...columns.map((column) => duration(column[call])));
}

/** The milliseconds of each call, as a mean over some viewers. */
function timeCalls(world: World): Record<string, number> {
  const random = new Random(5);
  const sight = new Sight(world);
  const fog = new FogOfWar(world);
  const units = viewersOf(world, 1000);
  const bytes = new Uint8Array(world.width * world.height);
  const fields = units.slice(0, 50).map((unit) => sight.fieldOfView(unit, 16));
  const views = units.slice(0, 16).map((viewer, index) => {
    const near = surfacesNear(world, viewer, 16, 'euclidean');
    const blockers = Array.from({ length: 20 }, () => random.pick(near));
    const far = { x: (viewer.x + 200) % world.width, y: (viewer.y + 70) % world.height };
    return { viewer, far, blockers, field: fields[index], team: fields.filter((_, other) => other !== index) };
  });
  const calls: Record<string, (view: (typeof views)[number]) => unknown> = {
    'a field': ({ viewer }) => sight.fieldOfView(viewer, 16),
    'a cone of 90°': ({ viewer }) => sight.fieldOfView(viewer, 16, { facing: Direction.East }),
    'a field among 20 blockers': ({ viewer, blockers }) => sight.fieldOfView(viewer, 16, { blockers }),
    'a field of any radius': ({ viewer }) => sight.fieldOfView(viewer, Infinity),
    'listing a field': ({ field }) => [...field],
    '`canSee` 200 tiles or more away': ({ viewer, far }) => sight.canSee(viewer, far),
    '`canSee` among 20 blockers': ({ viewer, blockers }) => sight.canSee(viewer, blockers[0], { blockers }),
    '`whoSees` of 1,000 units with cones': ({ viewer }) => sight.whoSees(viewer, units, { facing: Direction.East }),
    'fog from 49 fields': ({ team }) => fog.update(team),
    'fog as a texture': () => fog.writeTo(bytes),
  };
  const time = (call: (typeof calls)[string]): number => race({ all: () => views.map(call) }, 200).all / views.length;
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, time(call)]));
}

function bySizeOfMap(): void {
  const row = table('A field of radius 16, by size of map', [
    'map',
    'new `Sight` and first field',
    'field',
    'edit and field',
  ]);
  for (const size of [64, 512, 4096]) {
    const world = new World({ width: size, height: size, terrains: { ground: {}, wall: { opaque: true } } });
    world.fill({ terrain: 'ground' });
    const viewer = { x: size / 2, y: size / 2 };
    const post = { x: viewer.x + 3, y: viewer.y + 2 };
    const first = median(
      Array.from({ length: 50 }, () => once(() => new Sight(world).fieldOfView(viewer, 16)).milliseconds),
    );
    const sight = new Sight(world);
    const { field, edited } = race({
      field: () => sight.fieldOfView(viewer, 16),
      edited: () => {
        world.set(post, { terrain: 'wall' });
        return sight.fieldOfView(viewer, 16);
      },
    });
    row(`${size}×${size}`, duration(first), duration(field), duration(edited));
  }
}

function count<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let total = 0;
  for (const item of items) if (holds(item)) total++;
  return total;
}

function viewersOf(world: World, wanted: number): PlacedTile[] {
  const random = new Random(7);
  const { terrains } = world;
  const viewers: PlacedTile[] = [];
  while (viewers.length < wanted) {
    const column = world.column({ x: random.below(world.width), y: random.below(world.height) });
    const open = column.filter((surface) => !terrains[surface.terrain].opaque && !world.isBuried(surface));
    if (open.length === 0) continue;
    const { x, y, z } = random.pick(open);
    viewers.push({ x, y, z });
  }
  return viewers;
}

/** The surfaces within a radius that are not buried. */
function surfacesNear(world: World, from: Tile, radius: number, metric: Metric): PlacedTile[] {
  const tiles: PlacedTile[] = [];
  const reach = Math.floor(radius);
  for (let y = from.y - reach; y <= from.y + reach; y++) {
    for (let x = from.x - reach; x <= from.x + reach; x++) {
      const round = metric === 'euclidean' && (x - from.x) ** 2 + (y - from.y) ** 2 > radius * radius;
      if (world.grid === 'square' ? round : distance(world.grid, from, { x, y }) > radius) continue;
      for (const { z } of world.column({ x, y })) if (!world.isBuried({ x, y, z })) tiles.push({ x, y, z });
    }
  }
  return tiles;
}

function checkField(sight: Sight, viewer: Tile, radius: number, metric: Metric): void {
  const { world } = sight;
  const { terrains } = world;
  const field = sight.fieldOfView(viewer, radius, { metric });
  const tiles = surfacesNear(world, viewer, radius, metric);
  check(count(tiles, (tile) => field.has(tile)) === field.size, 'a field reaches past its radius');
  for (const tile of tiles) {
    const opaque = terrains[world.get(tile)?.terrain ?? ''].opaque;
    const agrees = sight.canSee(viewer, tile) ? field.has(tile) : opaque || !field.has(tile);
    check(agrees, `a field differs from canSee at (${tile.x}, ${tile.y})`);
  }
}
