import { describe, expect, it } from 'vitest';
import { Direction, FogOfWar, fromAxial, line, Shape, Sight, type Tile, World } from '../../src/index.js';
import { draw, names, TERRAINS } from './scenes.js';

const at = (x: number, y: number, z?: number) => ({ x, y, z });
const either = { grazing: 'either-blocks' } as const;

/** The field as a drawing: `o` in view, `-` not. */
function picture(sight: Sight, ...view: Parameters<Sight['fieldOfView']>): string {
  const { width, height } = sight.world;
  const marks = [...sight.fieldOfView(...view).writeTo(new Uint8Array(width * height))].map((byte) =>
    byte ? 'o' : '-',
  );
  return Array.from({ length: height }, (_, y) => marks.slice(y * width, (y + 1) * width).join('')).join('/');
}

describe('hexes', () => {
  const grid = 'hex-odd-r';
  const hex = (q: number, r: number) => fromAxial(grid, { q, r });
  function board(...opaque: Tile[]): World {
    const world = new World({ grid, width: 12, height: 12, origin: { x: -6, y: -6 }, terrains: TERRAINS });
    world.fill({ terrain: 'ground' });
    for (const tile of opaque) world.set(tile, { terrain: 'wall' });
    return world;
  }

  it('sight is not one-way', () => {
    const sight = new Sight(board(hex(-3, 0), hex(-1, 0)));
    expect([sight.canSee(hex(0, 0), hex(-3, 1)), sight.canSee(hex(-3, 1), hex(0, 0))]).toEqual([false, false]);
    expect(sight.fieldOfView(hex(0, 0), 5).has(hex(-3, 1))).toBe(false);
    expect(sight.fieldOfView(hex(-3, 1), 5).has(hex(0, 0))).toBe(false);
  });

  it('a line along an edge grazes both hexes, and one alone blocks only if either may', () => {
    const [a, b, ...sides] = [hex(0, 0), hex(1, 1), hex(1, 0), hex(0, 1)];
    expect(line(grid, a, b)).toEqual([a, { ...sides[1], graze: 'right' }, { ...sides[0], graze: 'left' }, b]);
    for (const side of sides) {
      expect([new Sight(board(side)).canSee(a, b), new Sight(board(side), either).canSee(a, b)]).toEqual([true, false]);
    }
    expect(new Sight(board(...sides)).canSee(a, b)).toBe(false);
  });
});

describe('flat squares', () => {
  it('grazes on both sides block, however far apart', () => {
    expect(new Sight(draw('.#../..../..../....')).canSee(at(0, 0), at(3, 3))).toBe(true);
    expect(new Sight(draw('.#../..../..../..#.')).trace(at(0, 0), at(3, 3)).blocker).toEqual({
      ...at(2, 3, 0),
      cause: 'terrain',
    });
  });

  it('opaque ends and empty columns do not block', () => {
    expect(new Sight(draw('#. .#')).canSee(at(0, 0), at(4, 0))).toBe(true);
  });

  it('a room shows all its walls and nothing beyond', () => {
    expect(picture(new Sight(draw('#####./#...#./#...#./#####.')), at(1, 1), 9)).toBe('ooooo-/ooooo-/ooooo-/ooooo-');
  });

  it.each([
    ['euclidean', '--o--/-ooo-/ooooo/-ooo-/--o--', 2],
    ['euclidean', '-ooo-/ooooo/ooooo/ooooo/-ooo-', 2.5],
    ['manhattan', '--o--/-ooo-/ooooo/-ooo-/--o--', 2.5],
    ['chebyshev', 'ooooo/ooooo/ooooo/ooooo/ooooo', 2],
  ] as const)('a %s field is %s at radius %d', (metric, shape, radius) => {
    expect(picture(new Sight(draw('...../...../...../...../.....')), at(2, 2), radius, { metric })).toBe(shape);
  });

  it('a cone holds its edges and its viewer', () => {
    const sight = new Sight(draw('...../...../...../...../.....'));
    expect(picture(sight, at(2, 2), 9, { facing: Direction.East })).toBe('----o/---oo/--ooo/---oo/----o');
  });

  it('a blocker is seen, hides what is behind it, and is gone after the call', () => {
    const sight = new Sight(draw('.....'));
    expect(picture(sight, at(0, 0), 9, { blockers: new Set([at(0, 0), at(2, 0)]) })).toBe('ooo--');
    expect(picture(sight, at(0, 0), 9)).toBe('ooooo');
  });

  it('a door blocks both ways until it is opened', () => {
    const world = draw('....');
    const sight = new Sight(world);
    world.setWall(at(1, 0), Direction.East, { way: 'out' });
    expect(sight.trace(at(3, 0), at(0, 0)).blocker).toEqual({ ...at(1, 0, 0), cause: 'wall', side: Direction.East });
    expect(picture(sight, at(0, 0), 9)).toBe('oo--');
    world.removeWall(at(2, 0), Direction.West);
    expect(picture(sight, at(0, 0), 9)).toBe('oooo');
  });

  it('hindrance sums exactly between the ends, and blocks only past the limit', () => {
    const world = draw('**%.*.');
    expect(new Sight(world).trace(at(0, 0), at(5, 0))).toMatchObject({ visible: true, hindrance: 0.4 });
    const sight = new Sight(world, { maxHindrance: 0.3 });
    expect(picture(sight, at(0, 0), 9)).toBe('ooooo-');
    expect(sight.trace(at(0, 0), at(5, 0)).blocker).toEqual({ ...at(4, 0, 0), cause: 'hindrance' });
  });

  it('follows a change to a terrain', () => {
    const world = draw('.h..');
    const sight = new Sight(world);
    expect(picture(sight, at(0, 0), 9)).toBe('oooo');
    world.defineTerrain('hedge', { opaque: true });
    expect(picture(sight, at(0, 0), 9)).toBe('oo--');
  });
});

describe('height', () => {
  it('a line that touches a top is clear', () => {
    const sees = (eye: number) => new Sight(draw('010'), { eye }).canSee(at(0, 0), at(2, 0));
    expect([sees(0.9999), sees(1)]).toEqual([false, true]);
  });

  it('a cliff hides its foot from those who stand back', () => {
    expect(picture(new Sight(draw('220000000')), at(0, 0), 9)).toBe('oo--ooooo');
  });

  it('a higher eye sees over a tower that a lower one did not', () => {
    const sight = new Sight(draw('.T...'));
    expect([picture(sight, at(0, 0), 9), picture(sight, at(0, 0), 9, { fromEye: 9 })]).toEqual(['oo---', 'oo-oo']);
  });

  it('sight passes under a bridge but not through it', () => {
    const sight = new Sight(draw(['...', '   ', ' = ']));
    expect(sight.canSee(at(0, 0), at(2, 0))).toBe(true);
    expect(sight.trace(at(1, 0, 0), at(1, 0, 2)).blocker).toEqual({ ...at(1, 0, 2), cause: 'deck' });
    const field = sight.fieldOfView(at(1, 0, 0), 3);
    expect([field.has(at(1, 0, 0)), field.has(at(1, 0))]).toEqual([true, false]);
  });

  it('a floor does not leak between two of its tiles', () => {
    expect(new Sight(draw(['..', '==']), { eye: 0.5 }).canSee(at(0, 0, 0), at(1, 0, 1))).toBe(false);
  });

  it('a buried surface neither sees nor is seen', () => {
    const sight = new Sight(draw(['..', '. ']));
    expect([sight.canSee(at(0, 0, 0), at(1, 0)), sight.fieldOfView(at(0, 0, 0), 3).size]).toEqual([false, 0]);
    expect(names(sight.fieldOfView(at(1, 0), 3))).toEqual(['0,0,1', '1,0,0']);
  });

  it('a wall is in view if only a sliver of it shows between two slopes', () => {
    const world = new World({ width: 2, height: 6, terrains: TERRAINS });
    world.set(at(1, 0, 2), { terrain: 'ground', shape: Shape.SouthEast });
    world.set(at(0, 3, 4), { terrain: 'ground', shape: Shape.SaddleNorthWest });
    world.set(at(0, 4, 4), { terrain: 'ground', shape: Shape.West });
    world.set(at(1, 4, 5), { terrain: 'ground', shape: Shape.NorthWest });
    world.set(at(0, 5, 4), { terrain: 'wall', shape: Shape.InnerNorthWest });
    const sight = new Sight(world);
    expect([sight.canSee(at(1, 0), at(0, 5)), sight.fieldOfView(at(1, 0), 9).has(at(0, 5))]).toEqual([false, true]);
  });

  it('a tower is in view from above if only the far side of its top shows', () => {
    // The line over the block's far edge, at x = 2.5, comes down to the tower's top at x = 4.17.
    const sight = new Sight(draw('005 T'), { eye: 0.5 });
    const shows = (fromEye: number) => sight.fieldOfView(at(0, 0), 9, { fromEye }).has(at(4, 0));
    expect([shows(8), shows(7.4)]).toEqual([true, false]);
  });

  it.each([9, 1e6, Number.MAX_VALUE])('a tower %d high shows over a hill, but not through a wall', (height) => {
    const shows = (map: string) => {
      const world = draw(map, { terrains: { ...TERRAINS, tower: { opaque: true, height } } });
      return new Sight(world).fieldOfView(at(0, 0), 9).has(at(4, 0));
    };
    expect([shows('0020T'), shows('01#0T')]).toEqual([true, false]);
  });

  it('ties are exact at the far ends of the largest heights and distances', () => {
    const world = new World({ width: 31_999, height: 1, terrains: TERRAINS });
    world.set(at(0, 0, -31_998), { terrain: 'ground' });
    world.set(at(15_999, 0, 0), { terrain: 'ground' });
    world.set(at(31_998, 0, 31_998), { terrain: 'ground' });
    const hit = (eye: number) => new Sight(world, { eye }).trace(at(0, 0), at(31_998, 0)).blocker?.x;
    expect([hit(1), hit(0.9999)]).toEqual([undefined, 15_999]);
  });
});

describe('results', () => {
  it('a field is a snapshot until it is passed back', () => {
    const world = draw('..1..');
    const sight = new Sight(world);
    const field = sight.fieldOfView(at(0, 0), 9);
    const [before, version] = [names(field), world.version];
    world.remove(at(2, 0));
    sight.fieldOfView(at(4, 0), 9);
    expect([names(field), field.version, field.has(at(2, 0))]).toEqual([before, version, true]);
    expect(sight.fieldOfView(at(4, 0), 1, { into: field })).toBe(field);
    expect([names(field), field.version]).toEqual([['3,0,0', '4,0,0'], world.version]);
  });

  it('whoSees returns the units themselves, each with its own senses', () => {
    const units = [
      { x: 0, y: 0, range: 9 },
      { x: 2, y: 0, range: 1 },
      { x: 3, y: 0, range: 9 },
      { x: 5, y: 0, range: 9 },
    ];
    const sight = new Sight(draw('.#....'));
    expect(sight.whoSees(at(4, 0), units)).toEqual(units.slice(1));
    expect(
      sight.whoSees(at(4, 0), units, { facing: Direction.East, each: ({ range }) => ({ radius: range }) }),
    ).toEqual([units[2]]);
  });

  it('fog merges fields, remembers, and lists what changed', () => {
    const world = draw('.'.repeat(70), { origin: { x: -30, y: 0 } });
    const [sight, fog] = [new Sight(world), new FogOfWar(world)];
    const look = (...xs: number[]) => fog.update(xs.map((x) => sight.fieldOfView(at(x, 0), 1)));
    const xs = (tiles: Tile[]) => tiles.map(({ x }) => x).sort((a, b) => a - b);
    expect(xs(look(1, 2).entered)).toEqual([0, 1, 2, 3]);
    expect(Object.values(look(3)).map(xs)).toEqual([[4], [0, 1], [4]]);
    expect(Object.values(look(2)).map(xs)).toEqual([[1], [4], []]);
    expect([fog.isVisible(at(0, 0)), fog.isExplored(at(0, 0)), fog.isExplored(at(5, 0))]).toEqual([false, true, false]);
    expect([...fog.writeTo(new Uint8Array(70)).slice(29, 36)]).toEqual([0, 128, 255, 255, 255, 128, 0]);
    const loaded = new FogOfWar(world);
    loaded.explore(fog.explored());
    expect([xs(loaded.explored()), loaded.visible()]).toEqual([[0, 1, 2, 3, 4], []]);
  });
});

describe('bad input', () => {
  const world = draw('.../. .');
  const sight = new Sight(world);
  const good = at(0, 0);
  const tiles = [
    at(3, 0),
    at(-1, 0),
    at(0.5, 0),
    at(Number.NaN, 0),
    at(1, 1),
    at(0, 0, 1),
    { x: '0', y: 0 },
    null,
    undefined,
  ];

  it.each(tiles as Tile[])('%o sees nothing and is not seen', (bad) => {
    expect([sight.canSee(good, bad), sight.canSee(bad, good), sight.trace(bad, good).visible]).toEqual([
      false,
      false,
      false,
    ]);
    expect([sight.fieldOfView(bad, 3).size, sight.fieldOfView(good, 3, { blockers: [bad] }).has(bad)]).toEqual([
      0,
      false,
    ]);
    expect([sight.whoSees(bad, [good]), sight.whoSees(good, [bad])]).toEqual([[], []]);
    expect(new FogOfWar(world).isExplored(bad)).toBe(false);
  });

  it('a radius that is no number of 0 or more reaches nothing, and a huge one is safe', () => {
    const sizes = [-1, Number.NaN, '3' as never, 0, 1e300, Infinity].map(
      (radius) => sight.fieldOfView(good, radius).size,
    );
    expect(sizes).toEqual([0, 0, 0, 1, 5, 5]);
  });

  it.each([
    [() => new Sight(world, { eye: -1 }), 'eye must be'],
    [() => new Sight(world, { grazing: 'both' as never }), 'not "both"'],
    [() => sight.canSee(good, good, { eye: 2 } as never), 'not "eye"'],
    [() => sight.fieldOfView(good, 3, { metric: 'round' as never }), 'not "round"'],
    [() => sight.fieldOfView(good, 3, { angle: 90 }), 'facing must be'],
    [() => sight.fieldOfView(good, 3, { facing: 90 as never }), 'facing must be'],
    [() => sight.fieldOfView(good, 3).writeTo(new Uint8Array(5)), 'must be 6'],
    [() => new FogOfWar(draw('.')).update([sight.fieldOfView(good, 1)]), 'own world'],
  ])('a wrong option is named (%#)', (call, message) => {
    expect(call).toThrow(message);
  });
});

it('a field passes over opaque terrain of no height, on a layer higher than any before', () => {
  const world = draw('.....');
  world.defineTerrain('hedge', { opaque: true, height: 0 });
  world.defineTerrain('tower', {});
  world.defineTerrain('crate', {});
  const sight = new Sight(world);
  sight.fieldOfView({ x: 0, y: 0 }, 9);
  for (let x = 0; x < 5; x++) world.set({ x, y: 0, z: 1 }, { terrain: x === 2 ? 'hedge' : 'ground' });
  expect(sight.fieldOfView({ x: 0, y: 0 }, 9).size).toBe(5);
});
