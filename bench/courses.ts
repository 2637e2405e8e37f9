import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Pathfinder, type PlacedTile, type Tile, type World } from 'tilewise';
import { parseScenarios } from 'tilewise/formats';
import { loadMap } from 'tilewise/node';
import { type BenchOptions, chosen } from './harness.ts';
import { Random } from './random.ts';
import { caves, maze, rooms, scatter } from './worlds.ts';

export interface Query {
  readonly from: Tile;
  readonly to: Tile;
  /** A scenario's published length, for 8-way moves that cut no corner. */
  readonly length?: number;
}

/** A world and the paths to ask of it, made on demand so that only one is in memory at a time. */
export interface Course {
  readonly name: string;
  load(): Promise<{ world: World; queries(count: number): Query[] }>;
}

/** Flat square maps of equal costs, which every peer can read: those of the folder, or generated ones. */
export function flatCourses(options: BenchOptions): Course[] {
  if (options.folder !== undefined) return chosen(scenarioCourses(options.folder), options);
  const courses = [
    generated('rooms-64', () => rooms(64)),
    generated('rooms-512', () => rooms(512)),
    generated('caves-256', () => caves(256)),
    generated('caves-512', () => caves(512, { seed: 2 })),
    generated('maze-narrow-128', () => maze(128, 1)),
    generated('maze-wide-512', () => maze(512, 8)),
    generated('scatter-sparse-256', () => scatter(256, 0.01)),
    generated('scatter-dense-256', () => scatter(256, 0.25)),
  ];
  return chosen(courses, options);
}

/** Each `.map` of a folder that has a `.map.scen`, with scenarios taken evenly from the whole file. */
export function scenarioCourses(folder: string): Course[] {
  const files = readdirSync(folder).filter((file) => file.endsWith('.map.scen'));
  if (files.length === 0) throw new Error(`There is no .map.scen file in ${folder}.`);
  return files.sort().map((file) => ({
    name: basename(file, '.map.scen'),
    async load() {
      const { world } = await loadMap(join(folder, basename(file, '.scen')));
      const scenarios = parseScenarios(readFileSync(join(folder, file), 'utf8'));
      return { world, queries: (count) => evenly(scenarios, count) };
    },
  }));
}

/** A generated world, with random queries that all have a path of at least one step. */
export function generated(name: string, make: () => World): Course {
  return {
    name,
    async load() {
      const world = make();
      return { world, queries: (count) => randomQueries(new Pathfinder(world), count) };
    },
  };
}

export function randomQueries(paths: Pathfinder, count: number): Query[] {
  const random = new Random(count);
  const queries: Query[] = [];
  while (queries.length < count) {
    const from = randomTile(paths, random);
    const to = randomTile(paths, random);
    if (paths.canReach(from, to) && !paths.inRange(from, to, 0)) queries.push({ from, to });
  }
  return queries;
}

/** Any tile that the mover can stand on. */
export function randomTile(paths: Pathfinder, random: Random): PlacedTile {
  const { world } = paths;
  for (;;) {
    const surface = random.pick(world.column({ x: random.below(world.width), y: random.below(world.height) }));
    if (paths.canStand(surface)) return { x: surface.x, y: surface.y, z: surface.z };
  }
}

/** At most `count` items, from the middles of equal parts of the list. */
function evenly<T>(items: readonly T[], count: number): T[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / length)]);
}

/** Published lengths are rounded: to two decimals at worst, or to six digits. */
export function matchesPublished(cost: number, length: number): boolean {
  return Math.abs(cost - length) <= 0.0051 + 1e-5 * length;
}
