// Draws the pictures of maps in docs/images. Run it with `npm run pictures`.
import { writeFileSync } from 'node:fs';
import { Pathfinder, Shape, Sight, type Tile, World } from 'tilewise';
import { parseTextMap } from 'tilewise/formats';
import { loadMap } from 'tilewise/node';
import { type Label, renderSvg, type SvgOptions } from 'tilewise/render';

const COURTYARD = `
terrain grass
terrain road
terrain stone
terrain bridge deck
legend . grass
legend , road
legend s stone
legend v road south
legend = bridge

layer 0
..........
sss...sss.
sss...sss.
sss...sss.
.v........
.v........
.,........
..........
heights
0000000000
2220002220
2220002220
2220002220
0200000000
0100000000
0000000000
0000000000

layer 2 at 3,2
===

wall 3,2,2 north blocks movement
wall 4,2,2 north blocks movement
wall 5,2,2 north blocks movement
wall 4,7 west
wall 4,7 north
wall 5,7 north blocks sight
wall 6,7 north blocks movement
wall 7,7 north blocks movement way in
link 9,5 to 8,3 name ladder
`;

const YARD = `
..............#.......
..............#.......
...####.......#.......
...####...............
...####.......#.......
...####.......#..###..
...####..##...#..###..
...####..##...#..###..
...####.......#.......
...####.......#.......
`;

function save(name: string, world: World, options: SvgOptions): void {
  writeFileSync(`docs/images/${name}.svg`, renderSvg(world, options));
}

function pathBetween(world: World, from: Tile, to: Tile): Tile[] {
  const path = new Pathfinder(world).findPath(from, to);
  if (!path.found) throw new Error(`A picture has no path: ${path.reason}.`);
  return path.tiles();
}

async function drawMountain(): Promise<void> {
  const { world, markers } = await loadMap('assets/mountain.txt');
  const [camp, summit] = markers;
  const title = 'The cheapest path up a mountain, by ramps, ledges and a bridge';
  save('mountain', world, { path: pathBetween(world, camp, summit), markers: [camp, summit], title });
}

async function drawHexes(): Promise<void> {
  const { world, markers } = await loadMap('assets/hexes.txt');
  const [archer, scout] = markers;
  const sight = new Sight(world);
  save('hexes', world, {
    markers,
    fieldOfView: sight.fieldOfView(archer, 12),
    area: new Pathfinder(world).area(archer, 2),
    sightLine: { from: archer, to: scout, ...sight.trace(archer, scout) },
    title: 'A movement area, a field of view and a sight line on hexes',
  });
}

/** Five to a row on the screen. */
function drawShapes(): void {
  const world = new World({ width: 21, height: 21, origin: { x: 0, y: -12 }, terrains: { grass: {} } });
  const markers: Label[] = [];
  for (const [i, [name, shape]] of Object.entries(Shape).entries()) {
    const [across, down] = [3 * (i % 5), 4 * Math.floor(i / 5)];
    const tile = { x: down + across, y: down - across, z: 0 };
    world.set(tile, { terrain: 'grass', shape });
    markers.push({ ...tile, z: 1, name });
  }
  save('shapes', world, { markers, title: 'The fifteen shapes' });
}

function drawCourtyard(): void {
  const { world } = parseTextMap(COURTYARD);
  const path = pathBetween(world, { x: 1, y: 7 }, { x: 7, y: 2 });
  save('courtyard', world, { path, title: 'A ramp, a bridge, walls and a link' });
}

/** The corners of a 4-way mover, and a path that turns only at some of them. */
function drawCorners(): void {
  const { world } = parseTextMap(YARD);
  const paths = new Pathfinder(world, { diagonals: 'clear' });
  const isCorner = (tile: Tile): boolean =>
    [-1, 1].some((dx) =>
      [-1, 1].some((dy) => {
        const leadsTo = (x: number, y: number): boolean => paths.canStep(tile, { x: tile.x + x, y: tile.y + y });
        return leadsTo(dx, 0) && leadsTo(0, dy) && !leadsTo(dx, dy);
      }),
    );
  const [start, goal] = [
    { name: 'start', x: 1, y: 7 },
    { name: 'goal', x: 20, y: 6 },
  ];
  save('corners', world, {
    area: [...world.surfaces()].filter(isCorner),
    path: pathBetween(world, start, goal),
    markers: [start, goal],
    title: 'The corners of a map, and a cheapest path',
  });
}

await drawMountain();
drawCorners();
await drawHexes();
drawShapes();
drawCourtyard();
