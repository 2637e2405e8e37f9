import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { GRIDS, neighbours, Projection } from '../../src/index.js';

describe('tile centres lie where Tiled draws them', () => {
  it.each([
    [{}, { x: 2, y: 1 }, { x: 160, y: 48 }],
    [{ view: 'isometric' }, { x: 0, y: 0 }, { x: 0, y: 16 }],
    [{ view: 'isometric' }, { x: 2, y: 1, z: 3 }, { x: 32, y: 16 }],
    [
      { view: 'isometric', offset: { x: 100, y: 5 } },
      { x: 0.5, y: 0 },
      { x: 116, y: 29 },
    ],
    [{ grid: 'staggered-odd-r' }, { x: 1, y: 1 }, { x: 128, y: 32 }],
    [{ grid: 'staggered-even-r' }, { x: 1, y: 1 }, { x: 96, y: 32 }],
    [{ grid: 'staggered-odd-q' }, { x: 1, y: 1 }, { x: 64, y: 64 }],
    [{ grid: 'staggered-even-q' }, { x: 0, y: 0 }, { x: 32, y: 32 }],
    [{ grid: 'hex-odd-r' }, { x: 1, y: 1 }, { x: 128, y: 40 }],
    [
      { grid: 'hex-even-r', hexSide: 8 },
      { x: 0, y: 2 },
      { x: 64, y: 56 },
    ],
    [{ grid: 'hex-odd-q' }, { x: 1, y: 1 }, { x: 80, y: 64 }],
    [{ grid: 'hex-even-q' }, { x: -1, y: 0 }, { x: -16, y: 16 }],
  ])('%j draws %j at %j', (options, tile, pixel) => {
    expect(new Projection({ tileWidth: 64, tileHeight: 32, ...options }).toPixel(tile)).toEqual(pixel);
  });
});

function contains(corners, { x, y }) {
  return corners.every((from, i) => {
    const to = corners[(i + 1) % corners.length];
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) >= -1e-6;
  });
}

describe.each(GRIDS)('on a %s grid', (grid) => {
  const projections = fc
    .record({
      view: fc.constantFrom('orthogonal', 'isometric'),
      tileWidth: fc.integer({ min: 12, max: 40 }),
      tileHeight: fc.integer({ min: 12, max: 40 }),
      hexSide: fc.integer({ min: 0, max: 12 }),
      layerHeight: fc.integer({ min: 0, max: 9 }),
    })
    .map((options) => new Projection({ grid, ...options }));
  const pixels = fc.integer({ min: -200, max: 200 }).map((halves) => halves / 2);

  it('a pixel lies inside the outline of its tile', async () => {
    await fc.assert(
      fc.property(projections, pixels, pixels, fc.integer({ min: -3, max: 3 }), (projection, x, y, z) => {
        const tile = projection.toTile({ x, y }, z);
        expect(contains(projection.corners({ ...tile, z }), { x, y })).toBe(true);
        expect(projection.toTile(projection.toPixel({ ...tile, z }), z)).toEqual(tile);
      }),
      { seed: 3, numRuns: 3000 },
    );
  });

  it('neighbours share two corners', () => {
    const projection = new Projection({ grid, tileWidth: 32, tileHeight: 24 });
    const corners = new Set(projection.corners({ x: -1, y: 3 }).map((corner) => JSON.stringify(corner)));
    for (const next of neighbours(grid, { x: -1, y: 3 })) {
      expect(projection.corners(next).filter((corner) => corners.has(JSON.stringify(corner)))).toHaveLength(2);
    }
  });

  it('what is not a point gives NaN', () => {
    const projection = new Projection({ grid, tileWidth: 32, tileHeight: 24 });
    for (const point of [null, {}, { x: '1', y: 1 }, { x: 1n, y: Number.NaN }]) {
      expect(projection.toTile(point).x).toBeNaN();
      expect(projection.toPixel(point).x).toBeNaN();
    }
  });
});

it('bad options are refused by name', () => {
  const size = { tileWidth: 32, tileHeight: 16 };
  expect(() => new Projection({ tileWidth: 32 })).toThrow('tileHeight must be a finite number above 0');
  expect(() => new Projection({ ...size, layerHeight: -1 })).toThrow('layerHeight must be');
  expect(() => new Projection({ ...size, grid: 'hex-odd-r', hexSide: 17 })).toThrow('hexSide must be from 0 to 16');
  expect(() => new Projection({ ...size, offset: { x: 1 } })).toThrow('offset must be a point');
  expect(() => new Projection({ ...size, width: 3 })).toThrow('not "width"');
});
