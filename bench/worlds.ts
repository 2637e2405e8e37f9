import { type Grid, Shape, type Terrain, World } from 'tilewise';
import { Random } from './random.ts';

/** Every generator makes a world of `size` × `size` columns, the same one for the same options. */
export interface GeneratorOptions {
  readonly seed?: number;
  /** Default `'square'`. */
  readonly grid?: Grid;
}

const TERRAINS: Record<string, Terrain> = {
  ground: {},
  wall: { blocked: true, opaque: true },
  swamp: { cost: 3 },
  road: { cost: 0.5 },
  planks: { deck: true },
};

/** A flat world, set tile by tile. */
function paint(
  size: number,
  grid: Grid | undefined,
  terrainAt: (x: number, y: number) => string,
  terrains = TERRAINS,
): World {
  const world = new World({ grid, width: size, height: size, terrains });
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) world.set({ x, y }, { terrain: terrainAt(x, y) });
  }
  return world;
}

/** Nothing in the way. */
export function plain(size: number, { grid }: GeneratorOptions = {}): World {
  return paint(size, grid, () => 'ground');
}

/** Single blocked tiles, a share `density` of all. */
export function scatter(size: number, density: number, { seed = 1, grid }: GeneratorOptions = {}): World {
  const random = new Random(seed);
  return paint(size, grid, () => (random.chance(density) ? 'wall' : 'ground'));
}

/** Square rooms, with a doorway in most of their walls. */
export function rooms(size: number, { seed = 1, grid }: GeneratorOptions = {}): World {
  const random = new Random(seed);
  const side = Math.min(24, size >> 2);
  const world = paint(size, grid, (x, y) => (x % side === 0 || y % side === 0 ? 'wall' : 'ground'));
  const door = (x: number, y: number): void => {
    if (x < size && y < size && random.chance(0.8)) world.set({ x, y }, { terrain: 'ground' });
  };
  for (let y = 0; y < size; y += side) {
    for (let x = 0; x < size; x += side) {
      door(x, y + random.between(1, side - 1));
      door(x + random.between(1, side - 1), y);
    }
  }
  return world;
}

/** Winding caverns with ragged walls. */
export function caves(size: number, { seed = 1, grid }: GeneratorOptions = {}): World {
  const random = new Random(seed);
  const coarse = random.field(size, Math.min(20, size / 6));
  const fine = random.field(size, 4);
  return paint(size, grid, (x, y) => (0.8 * coarse(x, y) + 0.2 * fine(x, y) > 0.56 ? 'wall' : 'ground'));
}

export function hexCaves(size: number, options: GeneratorOptions = {}): World {
  return caves(size, { grid: 'hex-odd-r', ...options });
}

/** A maze without loops, whose corridors are `corridor` tiles wide. */
export function maze(size: number, corridor: number, { seed = 1, grid }: GeneratorOptions = {}): World {
  const random = new Random(seed);
  const world = paint(size, grid, () => 'wall');
  const pitch = corridor + 1;
  const side = Math.floor((size - 1) / pitch);
  const visited = new Uint8Array(side * side).fill(1, 0, 1);
  const trail = [{ x: 0, y: 0 }];
  while (trail.length > 0) {
    const here = trail[trail.length - 1];
    const fresh = [-1, 1]
      .flatMap((step) => [
        { x: here.x + step, y: here.y },
        { x: here.x, y: here.y + step },
      ])
      .filter(({ x, y }) => x >= 0 && x < side && visited[y * side + x] === 0);
    if (fresh.length === 0) {
      trail.pop();
      continue;
    }
    const next = random.pick(fresh);
    visited[next.y * side + next.x] = 1;
    trail.push(next);
    const from = { x: Math.min(here.x, next.x) * pitch + 1, y: Math.min(here.y, next.y) * pitch + 1 };
    const to = { x: Math.max(here.x, next.x) * pitch + corridor, y: Math.max(here.y, next.y) * pitch + corridor };
    world.fill({ terrain: 'ground' }, from, to);
  }
  return world;
}

/** One corridor, three tiles wide, that winds from the north-west corner to the middle. */
export function spiral(size: number, { grid }: GeneratorOptions = {}): World {
  const pitch = 4;
  const world = plain(size, { grid });
  const wall = { terrain: 'wall' };
  for (let near = pitch - 1, far = size - pitch; near < far; near += pitch, far -= pitch) {
    world.fill(wall, { x: Math.max(0, near - pitch), y: near }, { x: far, y: near });
    world.fill(wall, { x: far, y: near }, { x: far, y: far });
    world.fill(wall, { x: far, y: far }, { x: near, y: far });
    if (near + pitch < far) world.fill(wall, { x: near, y: far }, { x: near, y: near + pitch });
  }
  return world;
}

/** Open country with patches of swamp (cost 3) and of rock. */
export function swamps(size: number, { seed = 1, grid }: GeneratorOptions = {}): World {
  const random = new Random(seed);
  const wet = random.field(size, Math.min(24, size / 5));
  const rocky = random.field(size, Math.min(14, size / 7));
  return paint(size, grid, (x, y) => {
    if (rocky(x, y) > 0.75) return 'wall';
    return wet(x, y) > 0.6 ? 'swamp' : 'ground';
  });
}

/** A random cost from 1 to 5 on each tile. */
export function costNoise(size: number, { seed = 1, grid }: GeneratorOptions = {}): World {
  const random = new Random(seed);
  const names = Array.from({ length: 1024 }, (_, index) => `cost ${index}`);
  const costs = Object.fromEntries(names.map((name) => [name, { cost: 1 + 4 * random.next() }]));
  return paint(size, grid, () => random.pick(names), { ...TERRAINS, ...costs });
}

/**
 * Terraces joined by slopes of every shape and parted by ledges, with boulders and bridges. Most of it is connected.
 * `filled` puts buried rock under every surface, down to layer 0.
 */
export function mountains(size: number, { seed = 1, filled = false } = {}): World {
  const random = new Random(seed);
  const scale = Math.min(32, size / 3);
  const relief = random.field(size, scale);
  const sheer = random.field(size, Math.min(8, size / 9));
  const heightAt = (x: number, y: number): number => Math.floor((relief(x, y) * scale) / 2);
  const world = new World({ width: size, height: size, terrains: TERRAINS });
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const corners = [heightAt(x, y), heightAt(x + 1, y), heightAt(x, y + 1), heightAt(x + 1, y + 1)];
      const z = Math.max(...corners);
      const slope = corners.reduce((bits, corner) => 2 * bits + (corner === z ? 1 : 0), 0) as Shape;
      for (let below = 0; filled && below < z; below++) world.set({ x, y, z: below }, { terrain: 'ground' });
      const terrain = random.chance(0.01) ? 'wall' : 'ground';
      world.set({ x, y, z }, { terrain, shape: sheer(x, y) > 0.42 ? Shape.Flat : slope });
    }
  }
  for (let attempt = 0; attempt < (size * size) / 3; attempt++) {
    const dx = random.below(2);
    bridge(world, random.below(size), random.below(size), dx, 1 - dx);
  }
  return world;
}

/** Lays planks from a ledge to the next ground at its height, if that is neither too near nor too far. */
function bridge(world: World, x: number, y: number, dx: number, dy: number): void {
  const topAt = (step: number): ReturnType<World['column']>[number] | undefined =>
    world.column({ x: x + step * dx, y: y + step * dy }).at(-1);
  const start = topAt(0);
  if (start?.shape !== Shape.Flat || start.terrain !== 'ground') return;
  let span = 1;
  while (span < 24 && (topAt(span)?.z ?? Infinity) < start.z) span++;
  const end = topAt(span);
  if (span < 4 || end?.z !== start.z || end.shape !== Shape.Flat) return;
  world.fill({ terrain: 'planks' }, { x: x + dx, y: y + dy, z: start.z }, { x: end.x - dx, y: end.y - dy });
}

/** Floors two layers apart, dotted with pillars. The ramp to the next floor is in the corner opposite the last. */
export function tower(size: number, { seed = 1, floors = 50 } = {}): World {
  const random = new Random(seed);
  const world = new World({ width: size, height: size, terrains: TERRAINS });
  for (let z = 0; z < 2 * floors; z += 2) {
    world.fill({ terrain: 'planks' }, { x: 0, y: 0, z });
    for (let pillar = 0; pillar < (size * size) / 50; pillar++) {
      world.set({ x: random.between(2, size - 3), y: random.between(2, size - 3), z }, { terrain: 'wall' });
    }
  }
  for (let z = 0; z < 2 * (floors - 1); z += 2) {
    const [x, y] = z % 4 === 0 ? [1, 0] : [size - 3, size - 1];
    world.set({ x, y, z: z + 1 }, { terrain: 'ground', shape: Shape.West });
    world.set({ x: x + 1, y, z: z + 2 }, { terrain: 'ground', shape: Shape.West });
    world.remove({ x, y, z: z + 2 });
  }
  return world;
}
