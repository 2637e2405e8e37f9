import { describe, expect, test } from 'vitest';
import { Direction, Pathfinder, Shape } from '../../src/index.js';
import { at, draw, mover, openWorld } from '../support/drawing.js';

/** Where a step from a tile lands. */
function landing(paths: Pathfinder, from: ReturnType<typeof at>, direction: Direction) {
  return paths.world.tileAt(paths.stepFrom(paths.world.idAt(from), direction));
}

describe('checkStep', () => {
  test.each([
    ['ok', 'level ground', ['..'], at(1, 0)],
    ['ok', 'the foot of a ramp', ['. ', ' <'], at(1, 0)],
    ['off-map', 'a tile past the border', ['.'], at(1, 0)],
    ['off-map', 'an empty column', ['. '], at(1, 0)],
    ['off-map', 'an empty layer', ['..'], at(1, 0, 1)],
    ['not-adjacent', 'a tile two away', ['...'], at(2, 0)],
    ['not-adjacent', 'the same tile', ['..'], at(0, 0)],
    ['not-adjacent', 'the deck overhead', ['.', '='], at(0, 0, 1)],
    ['buried', 'ground under other ground', ['..', ' .'], at(1, 0, 0)],
    ['blocked', 'a rock', ['.#'], at(1, 0)],
    ['too-steep', 'ground two layers up', ['.2'], at(1, 0)],
    ['edge', 'the side of a ramp', ['. ', ' ^'], at(1, 0)],
    ['edge', 'a ramp that starts lower', ['.<'], at(1, 0)],
  ])('says %s for %s', (verdict, _, layers, to) => {
    const paths = mover(layers);
    expect(paths.checkStep(at(0, 0, 0), to)).toBe(verdict);
    expect(paths.canStep(at(0, 0, 0), to)).toBe(verdict === 'ok');
  });

  test('says wall, corner and no-room', () => {
    const fenced = mover('..');
    fenced.world.setWall(at(0, 0), Direction.East);
    expect(fenced.checkStep(at(0, 0), at(1, 0))).toBe('wall');
    expect(mover('.#/..', { diagonals: 'clear' }).checkStep(at(0, 0), at(1, 1))).toBe('corner');
    expect(mover(['..', ' ='], { headroom: 2 }).checkStep(at(0, 0), at(1, 0, 0))).toBe('no-room');
    expect(mover('.../..#', { footprint: 2 }).checkStep(at(0, 0), at(1, 0))).toBe('no-room');
  });

  test('lets nobody leave a blocked or buried surface', () => {
    const paths = mover(['#..', '  .']);
    expect(paths.checkStep(at(0, 0), at(1, 0))).toBe('blocked');
    expect(paths.checkStep(at(2, 0, 0), at(1, 0))).toBe('buried');
    expect(paths.exitsOf(paths.world.idAt(at(0, 0)))).toBe(0);
    expect(paths.canReach(at(0, 0), at(0, 0))).toBe(false);
  });
});

describe('layers', () => {
  test('a ramp joins two layers, both ways', () => {
    const paths = mover(['.  ', ' <.']);
    expect(landing(paths, at(0, 0), Direction.East)).toEqual(at(1, 0, 1));
    expect(landing(paths, at(1, 0), Direction.East)).toEqual(at(2, 0, 1));
    expect(landing(paths, at(1, 0), Direction.West)).toEqual(at(0, 0, 0));
  });

  test('a mover walks under a deck, and a missing z means the deck', () => {
    const paths = mover(['...', ' = ']);
    expect(landing(paths, at(0, 0), Direction.East)).toEqual(at(1, 0, 0));
    expect(paths.canStep(at(0, 0), at(1, 0))).toBe(false);
  });

  test('a sloping deck buries what is under it', () => {
    const paths = mover('..');
    paths.world.set(at(1, 0, 1), { terrain: 'deck', shape: Shape.East });
    expect(paths.canStand(at(1, 0, 0))).toBe(false);
  });

  test('climb and drop are separate limits', () => {
    const paths = mover('.13', { climb: 1, drop: 2 });
    expect([paths.canStep(at(0, 0), at(1, 0)), paths.canStep(at(1, 0), at(2, 0))]).toEqual([true, false]);
    expect(paths.canStep(at(2, 0), at(1, 0))).toBe(true);
    expect(mover('.9', { climb: Infinity }).canStep(at(0, 0), at(1, 0))).toBe(true);
  });

  test('a gap is taken at the corner where it is larger', () => {
    const layers = ['. ', '  ', ' ^'];
    expect(mover(layers, { climb: 1 }).canStep(at(0, 0), at(1, 0))).toBe(false);
    expect(mover(layers, { climb: 2 }).canStep(at(0, 0), at(1, 0))).toBe(true);
  });

  test('a step lands on the surface that meets, else on the highest in reach', () => {
    expect(landing(mover(['..', ' ='], { climb: 1 }), at(0, 0), Direction.East)).toEqual(at(1, 0, 0));
    expect(landing(mover(['. ', ' =', ' =', ' ='], { climb: 2 }), at(0, 0), Direction.East)).toEqual(at(1, 0, 2));
  });

  test('a blocked landing closes the step, though another surface is in reach', () => {
    expect(landing(mover(['. ', ' .', '  ', ' #'], { climb: 3 }), at(0, 0), Direction.East)).toBeUndefined();
  });

  test('a step never passes through a surface', () => {
    expect(mover(['. ', '= ', ' .'], { climb: 2 }).canStep(at(0, 0, 0), at(1, 0, 2))).toBe(false);
    expect(mover([' .', ' =', '. '], { drop: 2 }).canStep(at(0, 0, 2), at(1, 0, 0))).toBe(false);
  });

  test('headroom is measured to the underside of what is above', () => {
    const paths = mover(['..', '  ', '=.'], { headroom: 2 });
    expect([paths.canStand(at(0, 0, 0)), paths.canStand(at(1, 0, 0))]).toEqual([true, false]);
  });

  test('hexes on different layers are joined only by climb and drop', () => {
    const world = draw('.1', { grid: 'hex-odd-r' });
    expect(new Pathfinder(world).canStep(at(0, 0), at(1, 0))).toBe(false);
    expect(new Pathfinder(world, { climb: 1 }).canStep(at(0, 0), at(1, 0))).toBe(true);
  });
});

describe('diagonals', () => {
  const rules = ['never', 'clear', 'one-corner', 'always'] as const;

  test.each([
    ['../..', ['clear', 'one-corner', 'always']],
    ['.#/..', ['one-corner', 'always']],
    ['.#/#.', ['always']],
    ['. / .', ['always']],
    ['.#/#1', []],
    ['../.#', []],
  ])('across %s is open to %j', (drawing, open) => {
    expect(rules.filter((diagonals) => mover(drawing, { diagonals }).canStep(at(0, 0), at(1, 1)))).toEqual(open);
  });

  test('a diagonal climbs no more than a straight step', () => {
    expect(mover('.1/12', { diagonals: 'clear', climb: 1 }).canStep(at(0, 0), at(1, 1))).toBe(false);
    expect(mover('.1/12', { diagonals: 'clear', climb: 2 }).canStep(at(0, 0), at(1, 1))).toBe(true);
  });

  test('no diagonal crosses a fence beside a slope', () => {
    const paths = mover(['. /. ', ' v/  '], { diagonals: 'always' });
    expect(paths.canStep(at(0, 1), at(1, 0))).toBe(true);
    for (const y of [0, 1]) paths.world.setWall(at(0, y), Direction.East);
    expect(paths.canStep(at(0, 1), at(1, 0))).toBe(false);
  });

  test('no diagonal crosses a straight fence', () => {
    const paths = mover('../..', { diagonals: 'always' });
    paths.world.setWall(at(0, 0), Direction.East);
    expect(paths.canStep(at(0, 0), at(1, 1))).toBe(true);
    paths.world.setWall(at(0, 1), Direction.East);
    expect(paths.canStep(at(0, 0), at(1, 1))).toBe(false);
  });
});

describe('walls and links', () => {
  test.each([
    [{}, false, false],
    [{ way: 'out' }, false, true],
    [{ way: 'in' }, true, false],
    [{ blocks: 'movement' }, false, false],
    [{ blocks: 'sight' }, true, true],
  ] as const)('a wall %j leaves the way out %s and the way in %s', (wall, out, back) => {
    const paths = mover('..');
    paths.world.setWall(at(0, 0), Direction.East, wall);
    expect([paths.canStep(at(0, 0), at(1, 0)), paths.canStep(at(1, 0), at(0, 0))]).toEqual([out, back]);
    paths.world.removeWall(at(1, 0), Direction.West);
    expect(paths.canStep(at(0, 0), at(1, 0))).toBe(true);
  });

  test('a railing on a bridge does not stop those under it', () => {
    const paths = mover(['..', '==']);
    paths.world.setWall(at(0, 0, 1), Direction.East);
    expect([0, 1].map((z) => paths.canStep(at(0, 0, z), at(1, 0, z)))).toEqual([true, false]);
  });

  test('a link is a step with its own cost, while both ends are free', () => {
    const paths = mover('.#~');
    paths.world.link(at(0, 0), at(2, 0), { cost: 7, oneWay: true });
    expect([paths.stepCost(at(0, 0), at(2, 0)), paths.stepCost(at(2, 0), at(0, 0))]).toEqual([7, Infinity]);
    expect(paths.checkStep(at(0, 0), at(2, 0))).toBe('ok');
    paths.world.set(at(2, 0), { terrain: 'rock' });
    expect(paths.canStep(at(0, 0), at(2, 0))).toBe(false);
  });
});

describe('costs', () => {
  test('a step costs the terrain entered, times √2 on a diagonal', () => {
    const paths = mover('.~/-~', { diagonals: 'clear' });
    expect([at(1, 0), at(0, 1)].map((to) => paths.stepCost(at(0, 0), to))).toEqual([3, 0.5]);
    expect(paths.stepCost(at(0, 0), at(1, 1))).toBeCloseTo(3 * Math.SQRT2, 6);
  });

  test("a mover's costs open blocked terrain and shut open terrain", () => {
    const paths = mover('#.-', { costs: { rock: 4, road: Infinity } });
    expect([at(0, 0), at(2, 0)].map((to) => paths.stepCost(at(1, 0), to))).toEqual([4, Infinity]);
  });

  test('uphill is paid on the rise between centres, and not refunded', () => {
    const paths = mover(['.  ', ' <.'], { uphill: 4 });
    expect([paths.stepCost(at(0, 0), at(1, 0)), paths.stepCost(at(1, 0), at(0, 0))]).toEqual([3, 1]);
  });

  test('a redefined terrain takes effect at once', () => {
    const paths = mover('.~');
    expect(paths.stepCost(at(0, 0), at(1, 0))).toBe(3);
    paths.world.defineTerrain('swamp', { blocked: true });
    expect(paths.canStep(at(0, 0), at(1, 0))).toBe(false);
  });
});

describe('footprints', () => {
  test('a square body is anchored at its north-west tile', () => {
    const paths = mover('.../.../..#', { footprint: 2 });
    expect([at(0, 0), at(1, 0), at(2, 0), at(0, 1), at(1, 1)].map((tile) => paths.canStand(tile))).toEqual([
      true,
      true,
      false,
      true,
      false,
    ]);
  });

  test('a hex body is rings round its centre', () => {
    const paths = new Pathfinder(openWorld(3, { grid: 'hex-odd-r' }), { footprint: 2 });
    expect([...paths.world.surfaces()].filter((tile) => paths.canStand(tile))).toMatchObject([at(1, 1)]);
  });

  test('a body straddles a ramp, but neither a ledge nor a fence', () => {
    expect(mover(['. /. ', ' </ <'], { footprint: 2 }).canStand(at(0, 0))).toBe(true);
    expect(mover('.1/.1', { footprint: 2 }).canStand(at(0, 0))).toBe(false);
    expect(mover('.1/.1', { footprint: 2, drop: 1 }).canStand(at(0, 0))).toBe(true);
    const fenced = mover('../..', { footprint: 2 });
    fenced.world.setWall(at(0, 1), Direction.East);
    expect(fenced.canStand(at(0, 0))).toBe(false);
  });

  test('every tile of a body keeps to the limits on a diagonal', () => {
    const rules = { footprint: 2, climb: 1, diagonals: 'clear' } as const;
    expect([1, 2].map((drop) => mover('121/110/110', { ...rules, drop }).canStep(at(0, 0), at(1, 1)))).toEqual([
      false,
      true,
    ]);
  });

  test("a step costs the anchor's terrain", () => {
    expect(mover('..~/.~~', { footprint: 2 }).stepCost(at(0, 0), at(1, 0))).toBe(1);
  });
});
