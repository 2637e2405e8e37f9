import { type Grid, type MoverOptions, type Path, Pathfinder, type Shape, Sight, type Tile, World } from 'tilewise';

const SIDE = 40;
const QUERIES = 25;
const COURSES: readonly (readonly [Grid, MoverOptions])[] = [
  ['square', {}],
  ['square', { diagonals: 'clear', climb: 1, drop: 2, uphill: 0.3 }],
  ['hex-odd-q', { climb: 1, drop: 1 }],
  ['staggered-even-r', { diagonals: 'one-corner', climb: 1, drop: 1 }],
];

/** Whole numbers below a limit, from integer arithmetic alone. */
function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % limit;
  };
}

function makeWorld(grid: Grid, random: (limit: number) => number): World {
  const terrains = { grass: {}, mud: { cost: 2.7 }, tree: { blocked: true, opaque: true }, bridge: { deck: true } };
  const world = new World({ grid, width: SIDE, height: SIDE, terrains });
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const z = random(12) === 0 ? 1 : 0;
      const shape = z === 1 && !grid.startsWith('hex') ? ((1 + random(15)) as Shape) : undefined;
      world.set({ x, y, z }, { terrain: ['tree', 'mud', 'mud'][random(12)] ?? 'grass', shape });
      if (random(40) === 0) world.set({ x, y, z: z + 1 }, { terrain: 'bridge' });
    }
  }
  return world;
}

function describe(path: Path): unknown {
  return path.found ? { cost: path.cost, tiles: path.tiles() } : path.reason;
}

/** The answers to a seeded batch of queries, each as its name and its JSON, which keeps every bit of a cost. */
export function answers(seed: number): string[] {
  const random = seeded(seed);
  const place = (): Tile => ({ x: random(SIDE), y: random(SIDE) });
  return COURSES.flatMap(([grid, mover]) => {
    const world = makeWorld(grid, random);
    const [paths, prepared, sight] = [new Pathfinder(world, mover), new Pathfinder(world, mover), new Sight(world)];
    prepared.prepare();
    return Array.from({ length: QUERIES }, () => {
      const [from, to] = [place(), place()];
      const path = paths.findPath(from, to);
      const fields = [paths.flowField(to), paths.fleeField(to)];
      const samples = Array.from({ length: 20 }, place);
      const results = {
        path: describe(path),
        prepared: describe(prepared.findPath(from, to)),
        smooth: paths.smooth(path),
        area: [...paths.area(from, 5)],
        flow: fields.map((field) => samples.map((tile) => [field.next(tile), field.costFrom(tile)])),
        view: [...sight.fieldOfView(from, 8)],
        cone: [...sight.fieldOfView(from, 12, { facing: to, angle: 70 })],
      };
      return Object.entries(results).map(([name, result]) => `${name} ${JSON.stringify(result)}`);
    }).flat();
  });
}
