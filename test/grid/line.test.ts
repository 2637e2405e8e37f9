import { describe, expect, it } from 'vitest';
import { GRIDS, type Grid, type LineMethod, type LineTile, line, MAX_LINE_LENGTH } from '../../src/index.js';
import { centreOf, contact, cornersOf, distanceOf, isHex, type Spot } from '../sight/polygons.js';

const board = (from: number, to: number): Spot[] =>
  Array.from({ length: (to - from) ** 2 }, (_, i) => ({
    x: from + (i % (to - from)),
    y: from + Math.floor(i / (to - from)),
  }));
const show = (tiles: LineTile[]) => tiles.map(({ x, y, graze }) => `${x},${y}${graze ? graze[0] : ''}`).join(' ');
const STARTS = board(-1, 1);
const ENDS = board(-7, 7);
const AROUND = board(-9, 9);

function touched(grid: Grid, a: Spot, b: Spot) {
  return AROUND.flatMap((tile) => {
    const touch = contact(centreOf(grid, a), centreOf(grid, b), cornersOf(grid, tile));
    if (!touch) return [];
    const graze = touch.left && touch.right ? undefined : touch.left ? 'left' : 'right';
    return [{ name: show([{ ...tile, graze }]), middle: touch.enter + touch.leave }];
  });
}

describe.each(GRIDS)('on %s', (grid) => {
  const pairs = STARTS.flatMap((a) => ENDS.map((b) => [a, b]));

  it('an exact line lists the polygons that the segment meets, in order', () => {
    for (const [a, b] of pairs) {
      const expected = touched(grid, a, b);
      const names = show(line(grid, a, b)).split(' ');
      expect(names.toSorted()).toEqual(expected.map(({ name }) => name).sort());
      const order = names.map((name) => expected.find((tile) => tile.name === name)?.middle ?? Number.NaN);
      expect(order).toEqual(order.toSorted((p, q) => p - q));
    }
  });

  it('a thin line takes one tile of the exact line per step, the same both ways', () => {
    for (const [a, b] of pairs) {
      const thin = line(grid, a, b, { method: 'thin' });
      const exact = line(grid, a, b);
      expect(thin.map((tile) => distanceOf(grid, a, tile))).toEqual([...Array(distanceOf(grid, a, b) + 1).keys()]);
      expect(thin.every((tile) => exact.some(({ x, y }) => x === tile.x && y === tile.y))).toBe(true);
      expect(line(grid, b, a, { method: 'thin' }).reverse()).toEqual(thin);
    }
  });

  it.runIf(isHex(grid))('a triangle line joins its ends by neighbours', () => {
    for (const [a, b] of pairs) {
      const tiles = line(grid, a, b, { method: 'triangles' });
      expect([tiles[0], tiles.at(-1)]).toEqual([a, b]);
      expect(tiles.slice(1).every((tile, i) => distanceOf(grid, tiles[i], tile) === 1)).toBe(true);
    }
  });
});

describe('the triangle method', () => {
  const triangles = (grid: Grid, a: Spot, b: Spot) => show(line(grid, a, b, { method: 'triangles' }));

  /** Bresenham with an error term, straight on the triangle numbers of `'hex-odd-q'`. */
  function bresenham(a: Spot, b: Spot): string {
    const topRow = ({ x, y }: Spot) => 2 * y + (x & 1);
    const down = topRow(b) > topRow(a) ? 1 : 0;
    const at = [3 * a.x + 1, topRow(a) + down];
    const span = [3 * b.x + 1 - at[0], topRow(b) + 1 - down - at[1]];
    const [major, minor] = Math.abs(span[0]) >= Math.abs(span[1]) ? [0, 1] : [1, 0];
    const names = new Set<string>();
    for (let step = 0, error = 0; step <= Math.abs(span[major]); step++) {
      const x = Math.floor(at[0] / 3);
      names.add(`${x},${(at[1] - (x & 1)) >> 1}`);
      at[major] += Math.sign(span[major]);
      error += 2 * Math.abs(span[minor]);
      if (error < Math.abs(span[major])) continue;
      at[minor] += Math.sign(span[minor]);
      error -= 2 * Math.abs(span[major]);
    }
    return [...names].join(' ');
  }

  it('agrees with the exact line from (0,3) to (3,0)', () => {
    const [a, b] = [
      { x: 0, y: 3 },
      { x: 3, y: 0 },
    ];
    expect(triangles('hex-odd-q', a, b)).toBe('0,3 1,2 1,1 2,2 2,1 3,0');
    expect(show(line('hex-odd-q', a, b))).toBe('0,3 1,2 1,1 2,2 2,1 3,0');
  });

  it("is Bresenham's line, but for columns and lines along edges, and is mirrored on pointy hexes", () => {
    const swap = ({ x, y }: Spot) => ({ x: y, y: x });
    for (const [a, b] of STARTS.flatMap((start) => ENDS.map((end) => [start, end]))) {
      if (a.x === b.x || (a.y === b.y && (a.x - b.x) % 2 === 0)) {
        expect(triangles('hex-odd-q', a, b)).toBe(show(line('hex-odd-q', a, b)));
        continue;
      }
      expect(triangles('hex-odd-q', a, b)).toBe(bresenham(a, b));
      expect(show(line('hex-odd-r', swap(a), swap(b), { method: 'triangles' }).map(swap))).toBe(bresenham(a, b));
    }
  });
});

describe('bad input', () => {
  const origin = { x: 0, y: 0 };

  it.each([{ x: 0.5, y: 0 }, { x: 0, y: Number.NaN }, { x: '1', y: 0 }, { x: 2 ** 40, y: 0 }, null, undefined])(
    'an end at %o gives an empty line',
    (end) => {
      expect([line('square', origin, end as Spot), line('square', end as Spot, origin)]).toEqual([[], []]);
    },
  );

  it('a line is drawn up to the limit of length and no further', () => {
    expect(line('hex-odd-r', origin, { x: MAX_LINE_LENGTH, y: 0 })).toHaveLength(MAX_LINE_LENGTH + 1);
    expect(line('hex-odd-r', origin, { x: MAX_LINE_LENGTH + 1, y: 0 })).toEqual([]);
    expect(line('hex-odd-r', { x: -(2 ** 31), y: 0 }, { x: 2 ** 31 - 1, y: 0 })).toEqual([]);
  });

  it('a wrong grid or method is named', () => {
    expect(() => line('hex' as Grid, origin, origin)).toThrow('not "hex"');
    expect(() => line('square', origin, origin, { method: 'fat' as LineMethod })).toThrow('not "fat"');
    expect(() => line('square', origin, origin, { method: 'triangles' })).toThrow('"exact" or "thin"');
  });
});
