import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lowestBit } from '../../src/grid/bits.js';
import { latticeOf } from '../../src/grid/lattice.js';
import { Layout, MAX_SIDE } from '../../src/grid/layout.js';
import { Direction, GRIDS, opposite } from '../../src/index.js';

describe('directions', () => {
  it('have opposites that undo their step on every grid', () => {
    for (const { du, dv, directions } of GRIDS.map(latticeOf)) {
      for (const d of directions) expect([du[d] + du[opposite(d)], dv[d] + dv[opposite(d)]]).toEqual([0, 0]);
    }
  });

  it('come out of a mask lowest first', () => {
    expect(lowestBit(0b1010_0100)).toBe(Direction.East);
    expect(lowestBit(0b1000_0000)).toBe(Direction.NorthWest);
  });
});

describe.each(GRIDS)('a %s grid', (grid) => {
  const lattice = latticeOf(grid);
  const origin = fc.integer({ min: -(2 ** 28), max: 2 ** 28 });
  const side = fc.integer({ min: 1, max: 7 });

  it('converts to lattice coordinates and back', async () => {
    await fc.assert(
      fc.property(origin, origin, (x, y) => {
        const [u, v] = [lattice.toU(x, y), lattice.toV(x, y)];
        expect([lattice.toX(u, v), lattice.toY(u, v)]).toEqual([x, y]);
      }),
      { seed: 1 },
    );
  });

  it('gives each column its own cell, and a neighbour off the map a cell that no column has', async () => {
    await fc.assert(
      fc.property(side, side, origin, origin, (width, height, left, top) => {
        const layout = new Layout(grid, width, height, left, top);
        const tiles = Array.from({ length: width * height }, (_, i) => [
          left + (i % width),
          top + Math.floor(i / width),
        ]);
        const cells = new Set(tiles.map(([x, y]) => layout.cellAt(x, y)));
        expect(cells.size).toBe(tiles.length);
        for (const [x, y] of tiles) {
          const cell = layout.cellAt(x, y);
          expect([layout.xOf(cell), layout.yOf(cell)]).toEqual([x, y]);
          for (const d of lattice.directions) {
            const [u, v] = [layout.uOf(cell) + lattice.du[d], layout.vOf(cell) + lattice.dv[d]];
            const next = cell + layout.offsets[d];
            expect(cells.has(next) ? next : -1).toBe(layout.cellAt(lattice.toX(u, v), lattice.toY(u, v)));
            expect(next >= 0 && next < layout.cells).toBe(true);
          }
        }
      }),
      { seed: 2, numRuns: 40 },
    );
  });

  it.each([
    [8192, 8192],
    [MAX_SIDE, 2000],
    [2000, MAX_SIDE],
  ])('finds both ends of every line of a %i×%i map from their cells', (width, height) => {
    const layout = new Layout(grid, width, height, -3, -5);
    const ends = [
      ...Array.from({ length: width }, (_, x) => [0, height - 1].map((y) => [x - 3, y - 5])),
      ...Array.from({ length: height }, (_, y) => [0, width - 1].map((x) => [x - 3, y - 5])),
    ].flat();
    const lost = ends.filter(
      ([x, y]) => layout.xOf(layout.cellAt(x, y)) !== x || layout.yOf(layout.cellAt(x, y)) !== y,
    );
    expect(lost).toEqual([]);
  });
});

it('an unknown grid is refused with the names of the known ones', () => {
  expect(() => latticeOf('hex')).toThrow(/grid must be one of "square", "hex-odd-q".*not "hex"/);
});
