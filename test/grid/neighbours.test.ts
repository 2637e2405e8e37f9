import { describe, expect, it } from 'vitest';
import {
  Direction,
  directionTo,
  disc,
  distance,
  fromAxial,
  fromCube,
  GRIDS,
  neighbour,
  neighbours,
  ring,
  toAxial,
  toCube,
} from '../../src/index.js';

const text = (tiles) => tiles.map(({ x, y }) => `${x},${y}`).join(' ');
const NOT_TILES = [
  null,
  undefined,
  'a',
  {},
  { x: 0.5, y: 0 },
  { x: Number.NaN, y: 0 },
  { x: '1', y: 1 },
  { x: 1n, y: 1 },
];

describe('neighbours', () => {
  it.each([
    ['square', 1, 1, '1,0 2,1 1,2 0,1'],
    ['hex-odd-r', 1, 1, '2,0 2,1 2,2 1,2 0,1 1,0'],
    ['hex-even-r', 1, 1, '1,0 2,1 1,2 0,2 0,1 0,0'],
    ['hex-odd-q', 1, 1, '1,0 2,1 2,2 1,2 0,2 0,1'],
    ['hex-even-q', 1, 1, '1,0 2,0 2,1 1,2 0,1 0,0'],
    ['hex-odd-r', 0, -1, '1,-2 1,-1 1,0 0,0 -1,-1 0,-2'],
    ['staggered-odd-r', 1, 1, '2,0 2,2 1,2 1,0'],
    ['staggered-even-r', 1, 1, '1,0 1,2 0,2 0,0'],
    ['staggered-odd-q', 1, 1, '2,1 2,2 0,2 0,1'],
    ['staggered-even-q', 1, 1, '2,0 2,1 0,1 0,0'],
  ])('on a %s grid, those of (%i, %i) are %s', (grid, x, y, expected) => {
    expect(text(neighbours(grid, { x, y }))).toBe(expected);
  });

  it('include the corners when asked', () => {
    expect(text(neighbours('square', { x: 1, y: 1 }, { diagonals: true }))).toBe('1,0 2,0 2,1 2,2 1,2 0,2 0,1 0,0');
  });

  it('do not lie north of a pointy-top hex', () => {
    expect(neighbour('hex-odd-r', { x: 0, y: 0 }, Direction.North)).toBeUndefined();
  });

  it.each(GRIDS)('on a %s grid, directionTo undoes neighbour', (grid) => {
    const tile = { x: -3, y: 5 };
    const around = neighbours(grid, tile, { diagonals: true });
    expect(around.map((next) => neighbour(grid, tile, directionTo(grid, tile, next)))).toEqual(around);
    expect(directionTo(grid, tile, tile)).toBeUndefined();
    expect(directionTo(grid, tile, { x: 0, y: 5 })).toBeUndefined();
  });
});

describe.each(GRIDS)('on a %s grid', (grid) => {
  it.each([false, true])('rings and distances agree with a flood of neighbours (diagonals: %s)', (diagonals) => {
    const centre = { x: -1, y: -2 };
    const seen = new Set([text([centre])]);
    let front = [centre];
    for (let radius = 0; radius < 6; radius++) {
      expect(
        text(ring(grid, centre, radius, { diagonals }))
          .split(' ')
          .sort(),
      ).toEqual(text(front).split(' ').sort());
      expect(disc(grid, centre, radius, { diagonals })).toHaveLength(seen.size);
      for (const tile of front) expect(distance(grid, centre, tile, { diagonals })).toBe(radius);
      front = front
        .flatMap((tile) => neighbours(grid, tile, { diagonals }))
        .filter((tile) => !seen.has(text([tile])) && seen.add(text([tile])));
    }
  });
});

describe('axial coordinates', () => {
  it('are right on negative odd rows', () => {
    expect(toAxial('hex-odd-r', { x: -2, y: -3 })).toEqual({ q: 0, r: -3 });
    expect(fromAxial('hex-odd-r', { q: 0, r: -3 })).toEqual({ x: -2, y: -3 });
    expect(distance('hex-odd-r', { x: -2, y: -3 }, { x: -1, y: -2 })).toBe(1);
  });

  it('are never taken for offset ones, nor offset ones for them', () => {
    expect(distance('hex-odd-r', { x: 1, y: 1 }, { x: 2, y: 2 })).toBe(1);
    expect(distance('hex-odd-r', { q: 1, r: 1 }, { q: 2, r: 2 })).toBeNaN();
    expect(fromAxial('hex-odd-r', { x: 1, y: 1 }).x).toBeNaN();
  });

  it('gain a third axis as cube coordinates', () => {
    expect(toCube('hex-even-q', { x: 3, y: 1 })).toEqual({ q: 3, r: -1, s: -2 });
    expect(toCube('hex-odd-q', { x: 0, y: 0 })).toEqual({ q: 0, r: 0, s: 0 });
    expect(fromCube('hex-even-q', { q: 3, r: -1, s: -2 })).toEqual({ x: 3, y: 1 });
  });

  it('need a hex grid', () => {
    expect(() => toAxial('square', { x: 0, y: 0 })).toThrow('must be a hex grid, not "square"');
  });
});

it('what is not a tile gives an empty answer', () => {
  for (const tile of NOT_TILES) {
    expect(neighbours('square', tile)).toEqual([]);
    expect(neighbour('square', tile, Direction.East)).toBeUndefined();
    expect(directionTo('square', tile, { x: 0, y: 0 })).toBeUndefined();
    expect(distance('hex-odd-q', { x: 0, y: 0 }, tile)).toBeNaN();
    expect(toCube('hex-odd-q', tile).s).toBeNaN();
  }
});

it('a radius that is not whole gives no tiles, and a vast one is refused', () => {
  for (const radius of [-1, 1.5, Number.NaN, '2']) expect(disc('square', { x: 0, y: 0 }, radius)).toEqual([]);
  expect(() => ring('square', { x: 0, y: 0 }, 1e9)).toThrow('A radius must be at most 65536');
});

it("a mover's rule for diagonals is refused, rather than taken for true", () => {
  const [tile, options] = [{ x: 0, y: 0 }, { diagonals: 'never' } as never];
  const message = 'diagonals must be true or false, not "never"';
  expect(() => distance('square', tile, tile, options)).toThrow(message);
  expect(() => neighbours('square', tile, options)).toThrow(message);
});
