import { describe, expect, it } from 'vitest';
import { Random } from '../../bench/random.js';
import { type FieldOptions, GRIDS, line, type Metric, type PlacedTile, Sight, World } from '../../src/index.js';
import { Oracle } from './oracle.js';
import { distanceOf, groundStep } from './polygons.js';
import { EVERYTHING, type Feature, nameOf, names, Scene, seeds, TERRAINS } from './scenes.js';

const METRICS: Metric[] = ['euclidean', 'chebyshev', 'manhattan'];

/** The field that the oracle expects. */
function expectedField(oracle: Oracle, world: World, from: PlacedTile, radius: number, metric?: Metric) {
  const a = oracle.slabs.find((slab) => nameOf(slab) === nameOf(from)) ?? oracle.slabs[0];
  const near = oracle.slabs.filter((b) => distanceOf(world.grid, a, b, metric) <= radius);
  return names(near.filter((b) => oracle.look(a, b).visible || (b.opaque && oracle.hasLitPart(a, b))));
}

describe('against polygon geometry', () => {
  it.each(['square', 'hex-odd-r'] as const)('every 3×3 %s map agrees', (grid) => {
    const world = new World({ grid, width: 3, height: 3, terrains: TERRAINS });
    const sights = (['both-block', 'either-blocks'] as const).map((grazing) => ({
      grazing,
      sight: new Sight(world, { grazing }),
    }));
    for (let walls = 0; walls < 512; walls++) {
      for (let i = 0; i < 9; i++)
        world.set({ x: i % 3, y: (i / 3) | 0 }, { terrain: (walls >> i) & 1 ? 'wall' : 'ground' });
      for (const { grazing, sight } of sights) {
        const oracle = new Oracle(world, { grazing });
        const answers = (sees: (a: (typeof oracle.slabs)[0], b: (typeof oracle.slabs)[0]) => boolean) =>
          oracle.slabs.flatMap((a) => oracle.slabs.map((b) => +sees(a, b))).join('');
        expect(answers((a, b) => sight.canSee(a, b))).toBe(answers((a, b) => oracle.look(a, b).visible));
        const from = oracle.slabs[walls % 9];
        expect(names(sight.fieldOfView(from, 9))).toEqual(expectedField(oracle, world, from, 9));
      }
    }
  });

  it('canSee and trace agree over hills, floors, walls and haze, under edits', () => {
    for (const seed of seeds(200)) {
      const scene = new Scene(seed, 8, EVERYTHING);
      const sight = new Sight(scene.world, scene.options);
      for (let round = 0; round < 3; round++, scene.edit()) {
        const look = scene.look();
        const oracle = new Oracle(scene.world, { ...scene.options, ...look });
        for (let pair = 0; pair < 40 && oracle.slabs.length > 0; pair++) {
          const [a, b] = [scene.random.pick(oracle.slabs), scene.random.pick(oracle.slabs)];
          const { visible, hindrance } = oracle.look(a, b);
          const trace = sight.trace(a, b, look);
          const where = `seed ${seed}, ${nameOf(a)} to ${nameOf(b)}`;
          expect([sight.canSee(a, b, look), trace.visible], where).toEqual([visible, visible]);
          expect(trace.blocker === undefined, where).toBe(visible || a.buried || b.buried);
          if (visible) expect(trace.hindrance, where).toBeCloseTo(hindrance, 9);
        }
      }
    }
  });

  it.each<[string, Feature[]]>([
    ['pillars', ['pillars', 'holes']],
    ['walls on edges', ['pillars', 'holes', 'fences']],
  ])('a flat field with %s holds just the lit tiles, opaque ones too', (_, features) => {
    for (const seed of seeds(120)) {
      const scene = new Scene(seed, 13, features);
      const { world, random } = scene;
      const sight = new Sight(world, scene.options);
      for (let round = 0; round < 2 && world.size > 0; round++, scene.edit()) {
        const look = scene.look(false);
        const oracle = new Oracle(world, { ...scene.options, ...look });
        const [from, radius, metric] = [scene.surface(), random.pick([2.5, 5, 30]), random.pick(METRICS)];
        expect(names(sight.fieldOfView(from, radius, { ...look, metric })), `seed ${seed}`).toEqual(
          expectedField(oracle, world, from, radius, metric),
        );
      }
    }
  });
});

describe('the two promises', () => {
  const mixes: [string, number, Feature[]][] = [
    ['flat', 70, ['pillars', 'holes']],
    ['hilly', 45, ['pillars', 'holes', 'hills']],
    ['mixed', 20, EVERYTHING],
    ['fenced', 45, ['fences', 'lowFences', 'haze']],
  ];

  it.each(mixes)('sight is two-way on %s maps', (_, side, features) => {
    for (const seed of seeds(40)) {
      const scene = new Scene(seed, side, features);
      const sight = new Sight(scene.world, scene.options);
      const [a, surfaces, look] = [scene.surface(), [...scene.world.surfaces()], scene.look()];
      const back = { ...look, fromEye: look.toEye, toEye: look.fromEye };
      expect(names(sight.whoSees(a, surfaces, back)), `seed ${seed}`).toEqual(
        names(surfaces.filter((b) => sight.canSee(a, b, look))),
      );
    }
  });

  it('canSee agrees with trace along short and long lines on any layer, under edits', () => {
    for (const seed of seeds(30)) {
      const { world, random, options } = new Scene(seed, 90, []);
      world.defineTerrain('tower', { opaque: true, height: 2.5 });
      const z = random.pick([0, 0, 3, -64, 63, 64, 128]);
      for (const { x, y } of z === 0 ? [] : [...world.surfaces()]) {
        world.remove({ x, y });
        world.set({ x, y, z }, { terrain: 'ground' });
      }
      const tiles = [...world.surfaces()];
      const pairs = Array.from({ length: 60 }, () =>
        [random.pick(tiles), random.pick(tiles)].map(({ x, y }) => ({ x, y })),
      );
      const sight = new Sight(world, options);
      for (let round = 0; round < 4; round++) {
        for (const look of [undefined, { fromEye: 4 }]) {
          const seen = pairs.map(([a, b]) => sight.canSee(a, b, look));
          expect(seen, `seed ${seed}`).toEqual(pairs.map(([a, b]) => sight.trace(a, b, look).visible));
        }
        for (const [a, b] of pairs.slice(15 * round, 15 * round + 15)) {
          const { x, y } = random.pick(line(world.grid, a, b));
          if (world.idAt({ x, y }) < 0) continue;
          world.set(
            { x, y, z: z + random.pick([0, 0, 0, round]) },
            { terrain: random.pick(['wall', 'tower', 'ground']) },
          );
        }
      }
    }
  });

  it.each(mixes)('a field holds what canSee sees on %s maps, under edits', (_, side, features) => {
    for (const seed of seeds(100)) {
      const scene = new Scene(seed, side, features);
      const { world, random } = scene;
      const { terrains } = world;
      const sight = new Sight(world, scene.options);
      for (let round = 0; round < 3; round++, scene.edit()) {
        const [a, radius, metric] = [scene.surface(), random.pick([0, 3, 7.5, 20, Infinity]), random.pick(METRICS)];
        const look = scene.look();
        const field = sight.fieldOfView(a, radius, { ...look, metric });
        const fresh = new Sight(world, scene.options);
        const wrong = [...world.surfaces()].filter((b) => {
          const near = distanceOf(world.grid, a, b, metric) <= radius;
          const seen = near && fresh.canSee(a, b, look);
          const mayBeLit = near && terrains[b.terrain].opaque && !world.isBuried(b);
          return field.has(b) ? !seen && !mayBeLit : seen;
        });
        expect(names(wrong), `seed ${seed} from ${nameOf(a)}`).toEqual([]);
        expect(new Set(names(field)).size).toBe(field.size);
        expect([...field].every((tile) => field.has(tile) && world.get(tile))).toBe(true);
      }
    }
  });
});

describe('fields', () => {
  it('show the same walls whether or not height has to be judged', () => {
    for (const seed of seeds(150)) {
      const scene = new Scene(seed, 45, ['pillars', 'holes']);
      const { world } = scene;
      const sight = new Sight(world, { ...scene.options, eye: 1 });
      const from = scene.surface();
      const flat = names(sight.fieldOfView(from, 25));
      world.setWall(from, world.grid.endsWith('r') ? 2 : 0, { height: 0.1 });
      expect(names(sight.fieldOfView(from, 25)), `seed ${seed}`).toEqual(flat);
    }
  });

  it.each<[string, Feature[]]>([
    ['hills', ['hills', 'covers', 'pillars']],
    ['everything', EVERYTHING],
  ])('hold just the opaque surfaces with a lit part, among %s', (_, features) => {
    for (const seed of seeds(100)) {
      const scene = new Scene(seed, 9, features);
      // The oracle's heights are doubles, which keep quarters exactly.
      const options = { ...scene.options, eye: scene.random.pick([0, 0.25, 0.75, 0.75, 1, 2]) };
      const [from, look] = [scene.surface(), scene.look()];
      if (from === undefined) continue;
      const field = new Sight(scene.world, options).fieldOfView(from, 20, look);
      const oracle = new Oracle(scene.world, { ...options, ...look });
      expect(names(field), `seed ${seed} from ${nameOf(from)}`).toEqual(expectedField(oracle, scene.world, from, 20));
    }
  });

  it.each(['square', 'hex-odd-q', 'staggered-even-r'] as const)('hold what canSee sees far across %s hills', (grid) => {
    const random = new Random(1);
    const relief = random.field(240, 30);
    const world = new World({ grid, width: 240, height: 240, terrains: TERRAINS });
    for (let y = 0; y < 240; y++) {
      for (let x = 0; x < 240; x++) world.set({ x, y, z: Math.floor(5 * relief(x, y)) }, { terrain: 'ground' });
    }
    const [sight, from] = [new Sight(world, { eye: 2 }), { x: 9, y: 14 }];
    const field = sight.fieldOfView(from, Infinity);
    expect(names([...world.surfaces()].filter((b) => field.has(b) !== sight.canSee(from, b)))).toEqual([]);
    expect([...field].some(({ x, y }) => x > 200 && y > 200)).toBe(true);
  });

  it('are cut by a cone to the centres within its angle', () => {
    for (const seed of seeds(100)) {
      const scene = new Scene(seed, 50, ['pillars', 'hills']);
      const { world, random } = scene;
      const sight = new Sight(world, scene.options);
      const [from, toward, angle] = [scene.surface(), scene.surface(), random.pick([0, 45, 60, 90, 180, 270, 360])];
      const [east, south] = groundStep(world.grid, from, toward);
      if (east === 0 && south === 0) continue;
      const degrees = (Math.atan2(east, -south) * 180) / Math.PI;
      const options: FieldOptions = { facing: random.pick([toward, { degrees }]), angle };
      const inside = [...sight.fieldOfView(from, 40)].filter((tile) => {
        const [x, y] = groundStep(world.grid, from, tile);
        const off = Math.atan2(Math.abs(x * south - y * east), x * east + y * south + 0);
        return (off * 360) / Math.PI <= angle + 1e-7;
      });
      expect(names(sight.fieldOfView(from, 40, options)), `seed ${seed}`).toEqual(names(inside));
    }
  });

  it.each(GRIDS)('reach every tile of an open %s map, however long and thin', (grid) => {
    for (const [width, height] of [
      [1, 300],
      [300, 1],
      [97, 130],
    ]) {
      const world = new World({ grid, width, height, origin: { x: -7, y: 4 }, terrains: TERRAINS });
      world.fill({ terrain: 'ground' });
      const sight = new Sight(world);
      const corners = [-7, width - 8].flatMap((x) => [4, height + 3].map((y) => ({ x, y })));
      expect(corners.map((corner) => sight.fieldOfView(corner, Infinity).size)).toEqual(corners.map(() => world.size));
    }
  });
});
