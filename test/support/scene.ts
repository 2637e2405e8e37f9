import { test } from 'vitest';
import { Random } from '../../bench/random.js';
import { GRIDS, type MoverOptions, Occupancy, Pathfinder, type PlacedTile, Shape, World } from '../../src/index.js';
import { directionsOf, isHex, neighbour, type Point, sidesOf } from './geometry.js';
import { Reference, type Spot } from './reference.js';
import type { Unit, Units } from './solver.js';

/** `SEEDS=50 npx vitest run` tries fifty times as many scenes; `SEED=7` tries only that one. */
const { SEEDS = '1', SEED } = process.env;

export type Sizes = readonly [least: number, most: number];
export const SMALL: Sizes = [1, 12];
export const MEDIUM: Sizes = [14, 40];
export const LARGE: Sizes = [40, 300];

/** A test that must hold on `count` random scenes. A failure names its seed and rules. */
export function property(name: string, sizes: Sizes, count: number, check: (scene: Scene) => void) {
  const seeds = SEED ? [Number(SEED)] : Array.from({ length: Math.ceil(count * Number(SEEDS)) }, (_, seed) => seed);
  test(`${name}, on worlds ${sizes[0]} to ${sizes[1]} wide`, { timeout: 120_000 * Math.max(1, Number(SEEDS)) }, () => {
    for (const seed of seeds) {
      const scene = new Scene(new Random(7919 * seed + name.length), sizes);
      try {
        check(scene);
      } catch (error) {
        throw new Error(`SEED=${seed} ${scene}\n${error}`, { cause: error });
      }
    }
  });
}

const FEATURES = ['costs', 'holes', 'plateaus', 'rubble', 'decks', 'walls', 'links'] as const;
type Feature = (typeof FEATURES)[number] | 'obstacles';

const COST_PAIRS = [
  [2, 3],
  [0.5, 3],
  [0.1, 1.7],
  [1.001, 0.999],
  [1e-4, 1e5],
  [7, 250],
];

/** A random world and mover. Each feature is often absent, so that the fast paths for plain maps are tried too. */
export class Scene {
  readonly world: World;
  readonly rules: MoverOptions;
  readonly paths: Pathfinder;
  private readonly allowed: Feature[];
  private readonly features: Feature[];
  private copy?: { version: number; reference: Reference };

  constructor(
    readonly random: Random,
    [least, most]: Sizes,
  ) {
    const richness = random.pick([0, 0.15, 0.4, 0.8]);
    const [road, swamp] = random.pick(COST_PAIRS);
    const width = random.between(least, most);
    this.world = new World({
      grid: random.chance(0.4) ? 'square' : random.pick(GRIDS),
      // Either side may be the long one, but not both, which keeps the reference quick.
      ...sidesFor(random, width, random.between(least, Math.max(least, Math.min(most, Math.floor(9000 / width))))),
      origin: random.chance(0.5) ? { x: 0, y: 0 } : { x: random.between(-most, 5), y: random.between(-most, 5) },
      terrains: {
        ground: {},
        rock: { blocked: true },
        deck: { deck: true },
        road: { cost: road },
        swamp: { cost: swamp },
      },
    });
    this.rules = randomRules(random, richness);
    // The rules leave open whether a wall on another layer stops a squeeze past a corner, so those two never mix.
    const barred: Feature[] =
      this.rules.diagonals === 'always' ? random.pick([['walls'], ['plateaus', 'rubble', 'decks']]) : [];
    this.allowed = FEATURES.filter((feature) => !barred.includes(feature));
    this.features = ['obstacles', ...this.allowed.filter(() => random.chance(richness))];
    this.world.fill({ terrain: 'ground' });
    const edits = random.pick([0.002, 0.01, 0.05, 0.15, 0.4]) * this.world.size;
    for (let edit = 0; edit < Math.min(edits, 12); edit++) this.paintPatch();
    for (let edit = 0; edit < edits; edit++) this.editTile(random.pick(this.features));
    this.unstackForClimbingBodies();
    this.paths = new Pathfinder(this.world, this.rules);
  }

  /** The reference for the world as it is now. */
  get reference(): Reference {
    const { version } = this.world;
    if (this.copy?.version !== version) this.copy = { version, reference: new Reference(this.world, this.rules) };
    return this.copy.reference;
  }

  toString() {
    const { grid, width, height, origin, version } = this.world;
    const rules = JSON.stringify(this.rules, (_, value) => (value === Infinity ? 'Infinity' : value));
    return `${grid} ${width}×${height} from ${origin.x},${origin.y} at version ${version}, ${this.features}, ${rules}`;
  }

  /** Checks the fresh world, and again after each of some rounds of edits. */
  underEdits(rounds: number, check: () => void) {
    check();
    for (let round = 0; round < rounds; round++) {
      this.edit();
      check();
    }
  }

  /** Usually one edit or a few; sometimes a patch, a changed terrain, or more than the world's journal holds. */
  edit() {
    const { random, world } = this;
    const kind = random.below(40);
    if (kind === 0)
      world.defineTerrain(random.pick(['road', 'swamp', 'deck']), {
        cost: random.pick([0.25, 1, 4]),
        blocked: random.chance(0.2),
        deck: random.chance(0.5),
      });
    else if (kind === 1) this.churn(2000);
    else if (kind < 5) this.paintPatch();
    else if (kind < 7) this.editTile(random.pick(this.allowed));
    else
      for (let left = kind < 28 ? 1 : random.between(2, 20); left > 0; left--)
        this.editTile(random.pick(this.features));
    this.unstackForClimbingBodies();
  }

  /** The rules leave open which floor a wide body rests on when it could climb to several, so it gets only one. */
  private unstackForClimbingBodies() {
    const { world } = this;
    const { footprint = 1, climb = 0, drop = 0 } = this.rules;
    if (footprint === 1 || climb + drop === 0) return;
    for (const { x, y } of [...world.surfaces()])
      for (const lower of world.column({ x, y }).slice(0, -1)) world.remove(lower);
  }

  /** Mostly a tile that the mover can stand on. */
  spot(): Spot {
    const { reference, random } = this;
    let spot = random.pick(reference.spots);
    for (let tries = random.pick([0, 9, 9, 9, 9]); tries > 0 && !reference.canStand(spot); tries--)
      spot = random.pick(reference.spots);
    return spot;
  }

  /** Any surface a few tiles from another. */
  near(spot: Spot): Spot {
    return this.random.pick(this.reference.column(this.wander(spot, this.random.below(6)))) ?? spot;
  }

  /** Random units, as the library and as the reference see them. Some stand on or near the given tiles. */
  units(...around: Spot[]): { occupancy: Occupancy; units: Units } {
    const { random } = this;
    const occupancy = new Occupancy(this.world);
    const units = new Map<Spot, Unit>();
    const kinds: Unit[] = [{}, { cost: 4 }, { cost: 0.3 }, { cost: 0, canStop: false }];
    if (random.chance(0.5)) kinds.push({ zone: true }, { zone: true, cost: 1 });
    for (let left = random.below(2 + Math.min(60, this.world.size / 8)); left > 0; left--) {
      const spot = around.length > 0 && random.chance(0.25) ? this.near(random.pick(around)) : this.spot();
      const unit = random.pick(kinds);
      units.set(spot, unit);
      occupancy.set(spot, unit);
    }
    return { occupancy, units };
  }

  /** Thousands of edits, most of them undone at once so that the world stays walkable. */
  private churn(count: number) {
    for (let edit = 0; edit < count; edit++) {
      const surface = this.surface();
      this.world.set(surface, { terrain: 'rock' });
      if (!this.random.chance(0.005)) this.world.set(surface, surface);
    }
  }

  private place(): Point {
    const { origin, width, height } = this.world;
    return { x: origin.x + this.random.below(width), y: origin.y + this.random.below(height) };
  }

  private surface(): ReturnType<World['column']>[number] {
    return this.random.pick(this.world.column(this.place())) ?? this.surface();
  }

  private wander(from: Point, steps: number): Point {
    const { grid } = this.world;
    return steps === 0 ? from : this.wander(neighbour(grid, from, this.random.pick(directionsOf(grid))), steps - 1);
  }

  private shape(): Shape {
    return isHex(this.world.grid) ? Shape.Flat : (this.random.between(1, 15) as Shape);
  }

  private editTile(feature: Feature) {
    const { random, world } = this;
    const surface = this.surface();
    const above: PlacedTile = { ...surface, z: surface.z + random.between(1, 3) };
    if (feature === 'obstacles') world.set(surface, { ...surface, terrain: random.pick(['rock', 'rock', 'ground']) });
    else if (feature === 'costs') world.set(surface, { ...surface, terrain: random.pick(['road', 'swamp', 'ground']) });
    else if (feature === 'decks') world.set(above, { terrain: random.pick(['deck', 'deck', 'ground', 'rock']) });
    else if (feature === 'holes') {
      if (world.size > 1 && random.chance(0.7)) world.remove(surface);
      else world.set(this.place(), { terrain: 'ground' });
    } else if (feature === 'walls') {
      const side = random.pick(sidesOf(world.grid));
      if (random.chance(0.2)) world.removeWall(surface, side);
      else
        world.setWall(surface, side, {
          way: random.pick(['both', 'both', 'in', 'out']),
          blocks: random.pick(['both', 'both', 'movement', 'sight']),
        });
    } else if (feature === 'links') this.editLink(surface);
    else {
      if (random.chance(0.6)) world.remove(surface);
      const z = feature === 'rubble' ? random.between(-1, 2) : surface.z + random.below(2);
      world.set({ ...surface, z }, { terrain: 'ground', shape: random.chance(0.4) ? Shape.Flat : this.shape() });
    }
  }

  private editLink(from: PlacedTile) {
    const { random, world } = this;
    const links = [...world.links()];
    if (links.length > random.below(30)) {
      const link = random.pick(links);
      world.unlink(link.from, link.to);
      return;
    }
    const to = random.chance(0.6) ? this.surface() : this.wander(from, random.below(3));
    if (world.idAt(to) < 0 || world.idAt(to) === world.idAt(from)) return;
    world.link(from, to, { cost: random.pick([0.01, 1, 1, 2.5, 30]), oneWay: random.chance(0.5), name: 'ladder' });
  }

  /** A rectangle of one feature: a long wall, a marsh, a plateau with ramps, or an upper floor. */
  private paintPatch() {
    const { random, world } = this;
    const feature = random.pick(this.features);
    const from = this.place();
    const far = this.place();
    const to = { x: Math.round((from.x + far.x) / 2), y: Math.round((from.y + far.y) / 2) };
    if (feature === 'costs') world.fill({ terrain: random.pick(['road', 'swamp']) }, from, to);
    else if (feature === 'plateaus') this.raise({ ...from, z: 1 }, to, 'ground');
    else if (feature === 'decks') this.raise({ ...from, z: random.between(1, 2) }, to, 'deck');
    else if (random.chance(0.2)) world.fill({ terrain: random.pick(['rock', 'ground']) }, from, to);
    else world.fill({ terrain: 'rock' }, from, random.chance(0.5) ? { x: from.x, y: far.y } : { x: far.x, y: from.y });
  }

  /** Ramps line the edge that faces west on a square grid. */
  private raise(from: PlacedTile, to: Point, terrain: string) {
    const x = Math.min(from.x, to.x);
    this.world.fill({ terrain }, from, to);
    if (!isHex(this.world.grid)) this.world.fill({ terrain, shape: Shape.West }, { ...from, x }, { ...to, x });
  }
}

function sidesFor(random: Random, one: number, other: number) {
  return random.chance(0.5) ? { width: one, height: other } : { width: other, height: one };
}

function randomRules(random: Random, richness: number): MoverOptions {
  const sometimes = (share: number, rules: MoverOptions) => (random.chance(share * richness) ? rules : {});
  return {
    diagonals: random.pick(['never', 'never', 'clear', 'clear', 'one-corner', 'always']),
    ...sometimes(1, { climb: random.pick([0, 1, 1, 2, Infinity]), drop: random.pick([0, 1, 1, 3, Infinity]) }),
    ...sometimes(0.4, { headroom: random.between(2, 3) }),
    ...sometimes(0.5, { uphill: random.pick([0.5, 3]) }),
    ...sometimes(0.5, {
      costs: random.pick([{ swamp: 1 }, { rock: 5 }, { road: Infinity }, { ground: 0.25 }, { ground: 3, deck: 2 }]),
    }),
    ...(random.chance(0.15) ? { footprint: random.pick([2, 2, 3]) } : {}),
  };
}
