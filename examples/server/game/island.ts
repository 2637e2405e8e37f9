import alea from 'alea';
import { createNoise2D } from 'simplex-noise';
import { type PlacedTile, Shape, World } from 'tilewise';
import { TERRAINS, type TerrainName } from '../shared/rules.ts';
import { buildHarbour, HARBOUR_WIDTH } from './harbour.ts';

/** Gives numbers from 0 up to 1. */
export type Random = () => number;

const LONGEST_BRIDGE = 14;

/** Terraced hills with slopes, cliffs, woods and bridges: the same for the same name and size. */
export function makeIsland(name: string, size: number): World {
  const random = alea(name);
  const world = new World({ width: size, height: size, origin: { x: 0, y: -(size >> 1) }, terrains: TERRAINS });
  raiseLand(world, random);
  for (let attempt = 0; attempt < size ** 2 / 4; attempt++) {
    const east = Math.round(random());
    const x = Math.floor(random() * size);
    const y = Math.floor(random() * size) + world.origin.y;
    buildBridge(world, (step) => ({ x: x + east * step, y: y + (1 - east) * step }));
  }
  buildHarbour(world);
  return world;
}

function raiseLand(world: World, random: Random): void {
  const elevationAt = relief(world.width, random);
  const cliffs = createNoise2D(random);
  const woods = createNoise2D(random);
  const coverAt = (x: number, y: number): TerrainName => {
    if (random() < 0.001) return 'chest';
    return woods(x / 18, y / 18) > 0.5 && random() < 0.3 ? 'tree' : 'grass';
  };
  for (let y = world.origin.y; y < world.origin.y + world.height; y++) {
    for (let x = 0; x < world.width; x++) {
      // North-west, north-east, south-west, south-east: the order of a shape's bits.
      const corners = [0, 1, 2, 3].map((corner) => Math.floor(elevationAt(x + (corner & 1), y + (corner >> 1))));
      const z = Math.max(...corners);
      const slope = corners.reduce((bits, height) => (bits << 1) | Number(height === z), 0) as Shape;
      const shape = z > 1 && cliffs(x / 12, y / 12) > 0 ? Shape.Flat : slope;
      if (z <= 0) world.set({ x, y, z: 0 }, { terrain: z < 0 ? 'water' : 'sand' });
      else world.set({ x, y, z }, { terrain: shape === Shape.Flat ? coverAt(x, y) : 'grass', shape });
    }
  }
}

/** Heights in layers, below 0 at sea. Hills flatten toward the shore, so that it is all beach. */
function relief(size: number, random: Random): (x: number, y: number) => number {
  const hills = createNoise2D(random);
  const radius = (size - HARBOUR_WIDTH) / 2 - 1;
  return (x, y) => {
    const inland = radius - Math.hypot(x - HARBOUR_WIDTH - radius, y) - 2 * (1 + hills(y / 20, x / 20));
    return Math.min(inland / 3, 4 + 3 * hills(x / 48, y / 48));
  };
}

/** Lays planks along a line of columns, if it starts on a ledge and soon meets ground as high. */
function buildBridge(world: World, columnAt: (step: number) => { x: number; y: number }): void {
  const groundAt = (step: number): (PlacedTile & { terrain: string; shape: Shape }) | undefined =>
    world.column(columnAt(step)).at(-1);
  const ledge = groundAt(0);
  for (let step = 1; ledge && step <= LONGEST_BRIDGE; step++) {
    const ground = groundAt(step);
    if (!ground || ground.terrain === 'tree') return;
    if (ground.z < ledge.z) continue;
    const level = [ledge, ground].every((end) => end.z === ledge.z && end.shape === Shape.Flat);
    if (level && step > 3) world.fill({ terrain: 'planks' }, { ...columnAt(1), z: ledge.z }, columnAt(step - 1));
    return;
  }
}
