import { Random } from '../../bench/random.js';
import {
  type Direction,
  GRIDS,
  type LookOptions,
  Shape,
  type SightOptions,
  World,
  type WorldOptions,
} from '../../src/index.js';
import { draw as drawWith } from '../support/drawing.js';
import { isHex, sidesOf } from './polygons.js';

export const TERRAINS = {
  ground: {},
  wall: { opaque: true },
  hedge: { opaque: true, height: 0.5 },
  tower: { opaque: true, height: 3 },
  deck: { deck: true },
  crate: { deck: true, opaque: true, height: 1 },
  smoke: { hindrance: 0.1 },
  scrub: { hindrance: 0.2, height: 1 },
};

const MARKS: Record<string, string> = { '#': 'wall', h: 'hedge', T: 'tower', '=': 'deck', '*': 'smoke', '%': 'scrub' };

export const draw = (layers: string | string[], options: Partial<WorldOptions> = {}) =>
  drawWith(layers, { terrains: TERRAINS, ...options }, MARKS);

/** `SEEDS=50 npx vitest run test/sight` tries fifty times as many. */
export const seeds = (count: number) => Array.from({ length: count * Number(process.env.SEEDS ?? 1) }, (_, i) => i);

export type Feature = 'pillars' | 'holes' | 'hills' | 'floors' | 'covers' | 'fences' | 'lowFences' | 'haze';
export const EVERYTHING: Feature[] = ['pillars', 'holes', 'hills', 'floors', 'covers', 'fences', 'lowFences', 'haze'];

/** A seeded world on any grid, with each of the given features in some amount, or none. */
export class Scene {
  readonly random: Random;
  readonly world: World;
  readonly options: SightOptions;
  private readonly amounts: Partial<Record<Feature, number>>;
  private readonly relief: (x: number, y: number) => number;

  constructor(seed: number, side: number, features: Feature[]) {
    const random = new Random(seed);
    this.random = random;
    const grid = random.chance(0.25) ? 'square' : random.pick(GRIDS);
    const [width, height] = [random.between(1 + (side >> 2), side), random.between(1 + (side >> 2), side)];
    const origin = { x: random.between(-40, 5), y: random.between(-40, 5) };
    const terrains = features.includes('covers') ? TERRAINS : { ...TERRAINS, hedge: {}, tower: {}, crate: {} };
    this.world = new World({ grid, width, height, origin, terrains });
    this.amounts = Object.fromEntries(features.map((feature) => [feature, random.pick([0, 0.03, 0.1, 0.1, 0.3])]));
    const field = random.field(side + 1, random.pick([2, 4, 8]));
    this.relief = (x, y) => Math.floor(field(x - origin.x, y - origin.y) * 25 * (this.amounts.hills ?? 0));
    this.options = {
      eye: random.pick([undefined, undefined, 0, 0.5, 1, 1.1, 2]),
      grazing: random.pick(['both-block', 'both-block', 'either-blocks'] as const),
      maxHindrance: random.pick([undefined, 0, 0.3]),
    };
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.build(origin.x + x, origin.y + y);
  }

  /** Any surface; undefined in an empty world. */
  surface() {
    return this.random.pick([...this.world.surfaces()]);
  }

  /** Options for one call. */
  look(tall = true): LookOptions {
    const { random } = this;
    const eye = () => random.pick([undefined, undefined, undefined, 0, 0.25, 1.5, 4]);
    const blockers = random.chance(0.3) ? [0, 1, 2, 3].map(() => this.surface()) : undefined;
    return { fromEye: eye(), toEye: eye(), blockers, blockerHeight: tall ? random.pick([undefined, 1, 5]) : undefined };
  }

  /** Clears a few columns and builds them again. */
  edit(): void {
    const { random, world } = this;
    for (let left = random.pick([1, 1, 3, 150]); left > 0; left--) {
      const x = world.origin.x + random.below(world.width);
      const y = world.origin.y + random.below(world.height);
      for (const surface of world.column({ x, y })) world.remove(surface);
      this.build(x, y);
    }
  }

  private has(feature: Feature): boolean {
    return this.random.chance(this.amounts[feature] ?? 0);
  }

  private build(x: number, y: number): void {
    const { random, world } = this;
    if (this.has('holes')) return;
    const corners = [this.relief(x, y), this.relief(x + 1, y), this.relief(x, y + 1), this.relief(x + 1, y + 1)];
    let z = Math.max(...corners);
    let shape = corners.reduce((bits, corner) => 2 * bits + (corner === z ? 1 : 0), 0);
    if (this.has('hills')) shape = random.between(1, 15);
    do {
      world.set({ x, y, z }, { terrain: this.terrain(), shape: isHex(world.grid) ? Shape.Flat : (shape as Shape) });
      for (const side of sidesOf(world.grid) as Direction[]) {
        if (this.has('fences'))
          world.setWall({ x, y, z }, side, { blocks: random.pick(['both', 'sight', 'movement']) });
        if (this.has('lowFences')) world.setWall({ x, y, z }, side, { height: random.pick([0, 0.5, 0.75, 1, 2.5]) });
      }
      z += random.between(1, 3);
      shape = this.has('hills') ? random.between(1, 15) : Shape.Flat;
    } while (this.has('floors') || this.has('floors') || this.has('floors'));
  }

  private terrain(): string {
    if (this.has('pillars')) return 'wall';
    if (this.has('covers')) return this.random.pick(['hedge', 'tower', 'crate']);
    if (this.has('haze')) return this.random.pick(['smoke', 'scrub']);
    return this.amounts.floors && this.random.chance(0.4) ? 'deck' : 'ground';
  }
}

export const nameOf = ({ x, y, z }: { x: number; y: number; z?: number }) => `${x},${y},${z}`;
export const names = (tiles: Iterable<{ x: number; y: number; z?: number }>) => [...tiles].map(nameOf).sort();
