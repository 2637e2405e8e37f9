import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Random } from '../../bench/random.js';
import { Direction, GRIDS, Shape, Sight, World } from '../../src/index.js';
import { SightLine } from '../../src/sight/line/sight-line.js';
import { isHex, sidesOf } from './polygons.js';
import { draw, nameOf, names, seeds, TERRAINS } from './scenes.js';

/** Whole floors of decks or stone, with pillars and rock. */
function building(random: Random) {
  const [width, height] = [random.between(2, 14), random.between(2, 14)];
  const world = new World({ grid: random.pick(['square', 'square', ...GRIDS]), width, height, terrains: TERRAINS });
  const [gap, floors, walled] = [random.between(1, 3), random.pick([2, 3, 6]), random.chance(0.6)];
  const materials = random.pick([['deck'], ['deck'], ['ground'], ['deck', 'ground']]);
  const [pillars, rock] = [random.pick([0, 0.03, 0.15]), random.pick([0, 0, 0.1])];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const border = x < 1 || y < 1 || x > width - 2 || y > height - 2;
      for (let z = 0; z < gap * floors; z += gap) {
        const terrain = (walled && border) || random.chance(pillars) ? 'wall' : random.pick(materials);
        world.set({ x, y, z }, { terrain });
      }
      if (random.chance(rock)) for (let z = 0; z < gap * floors; z++) world.set({ x, y, z }, { terrain: 'ground' });
    }
  }
  return world;
}

/** Makes one hole, wall or stray surface. */
function damage(world: World, random: Random) {
  const { x, y, z } = random.pick([...world.surfaces()]);
  const shape = isHex(world.grid) || random.chance(0.6) ? Shape.Flat : (random.between(1, 15) as Shape);
  const side = random.pick(sidesOf(world.grid)) as Direction;
  random.pick<() => unknown>([
    () => world.remove({ x, y, z }),
    () => world.setWall({ x, y, z }, side, { height: random.pick([undefined, 1, 4]) }),
    () => world.set({ x, y, z: z + random.between(-1, 1) }, { terrain: random.pick(Object.keys(TERRAINS)), shape }),
  ])();
}

describe('indoors', () => {
  it('a field holds what canSee sees, as a building falls apart', () => {
    for (const seed of seeds(80)) {
      const random = new Random(seed);
      const world = building(random);
      const { terrains } = world;
      const grazing = random.pick(['both-block', 'either-blocks'] as const);
      const sight = new Sight(world, { grazing, eye: random.pick([0.75, 0.75, 0.5, 0, 1, 1.5]) });
      for (let round = 0; round < 6; round++, damage(world, random)) {
        const surfaces = [...world.surfaces()];
        const from = random.pick(surfaces);
        const look = {
          fromEye: random.pick([undefined, undefined, 0, 1]),
          blockers: random.chance(0.3) ? [0, 1, 2].map(() => random.pick(surfaces)) : undefined,
        };
        const field = sight.fieldOfView(from, Infinity, look);
        const wrong = surfaces.filter((b) =>
          sight.trace(from, b, look).visible ? !field.has(b) : field.has(b) && !terrains[b.terrain].opaque,
        );
        expect(names(wrong), `seed ${seed} from ${nameOf(from)}`).toEqual([]);
        const tops = surfaces.filter((b) => world.idAt(b) === world.idAt({ x: b.x, y: b.y }));
        expect(tops.map(({ x, y }) => field.has({ x, y }))).toEqual(tops.map((top) => field.has(top)));
      }
    }
  });

  it('a room shows its own walls, and nothing of the floor above', () => {
    const world = draw(['####/#..#/####', '    /    /    ', '====/====/====']);
    const field = new Sight(world).fieldOfView({ x: 1, y: 1, z: 0 }, 9);
    expect(names(field)).toEqual(names([...world.surfaces()].filter(({ z }) => z === 0)));
    expect(field.has({ x: 2, y: 1 })).toBe(false);
  });

  it('ground that reaches down past an opaque deck is still solid', () => {
    const world = draw(['..=..', '     ', '==.==']);
    world.set({ x: 2, y: 0, z: -2 }, { terrain: 'crate' });
    const sight = new Sight(world);
    expect(names(sight.fieldOfView({ x: 0, y: 0, z: 0 }, 9))).toEqual(['0,0,0', '1,0,0']);
    world.set({ x: 2, y: 0, z: 0 }, { terrain: 'crate' });
    expect(names(sight.fieldOfView({ x: 2, y: 0, z: 0 }, 9))).toEqual(['2,0,0']);
  });

  it.each(['square', 'hex-odd-r'] as const)('few lines are followed in a %s hall with a stairwell', (grid) => {
    const world = new World({ grid, width: 60, height: 60, terrains: TERRAINS });
    world.fill({ terrain: 'ground' });
    world.fill({ terrain: 'deck' }, { x: 0, y: 0, z: 2 });
    world.remove({ x: 33, y: 33, z: 2 });
    const isClear = vi.spyOn(SightLine.prototype, 'isClear');
    onTestFinished(() => isClear.mockRestore());
    const field = new Sight(world).fieldOfView({ x: 30, y: 30, z: 0 }, Infinity);
    expect(field.size).toBeGreaterThanOrEqual(3600);
    expect(isClear.mock.calls.length).toBeLessThan(100);
  });

  it('walls on edges shut a room that lies on a wide upper floor', () => {
    const world = new World({ width: 120, height: 120, terrains: TERRAINS });
    world.fill({ terrain: 'ground' });
    world.fill({ terrain: 'deck' }, { x: 0, y: 0, z: 2 });
    for (let i = 0; i < 6; i++) {
      world.setWall({ x: 5, y: i }, Direction.East);
      if (i > 0) world.setWall({ x: i, y: 5 }, Direction.South);
    }
    const [sight, from] = [new Sight(world), { x: 0, y: 0 }];
    const field = sight.fieldOfView(from, Infinity);
    expect(names(field)).toEqual(names([...world.surfaces()].filter((b) => sight.canSee(from, b))));
    expect([field.has({ x: 0, y: 119 }), field.has({ x: 119, y: 119 })]).toEqual([true, false]);
  });

  it('a blocker on a buried surface hides nothing', () => {
    const world = draw(['....', '....']);
    const field = new Sight(world).fieldOfView({ x: 0, y: 0 }, 9, { blockers: [{ x: 2, y: 0, z: 0 }] });
    expect(field.size).toBe(4);
  });
});
