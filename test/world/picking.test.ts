import { describe, expect, it } from 'vitest';
import { groundHeight, Projection, pickSurface, Shape, World } from '../../src/index.js';
import { TERRAINS, workshop } from './edits.js';

const here = { x: 0, y: 0 };
const isometric = new Projection({ view: 'isometric', tileWidth: 64, tileHeight: 32 });

function worldOf(...surfaces) {
  const world = new World({ width: 3, height: 3, terrains: TERRAINS });
  for (const [x, y, z, terrain = 'grass', shape] of surfaces) world.set({ x, y, z }, { terrain, shape });
  return world;
}

describe('ground height', () => {
  it('is that of four flat triangles between the corners and the centre, for every shape', () => {
    const corners = [
      [-0.5, -0.5, 8],
      [0.5, -0.5, 4],
      [0.5, 0.5, 1],
      [-0.5, 0.5, 2],
    ];
    for (const shape of Object.values(Shape)) {
      const world = worldOf([0, 0, 3, 'grass', shape]);
      const heights = corners.map(([, , bit]) => (shape & bit ? 3 : 2));
      const centre = heights.reduce((a, b) => a + b) / 4;
      for (const [i, first] of corners.entries()) {
        const second = corners[(i + 1) % 4];
        for (const [a, b] of [
          [0, 0],
          [1, 0],
          [0.5, 0.5],
          [0.125, 0.5],
          [0.25, 0],
        ]) {
          const within = { x: a * first[0] + b * second[0], y: a * first[1] + b * second[1] };
          expect(groundHeight(world, here, within)).toBe(
            a * heights[i] + b * heights[(i + 1) % 4] + (1 - a - b) * centre,
          );
        }
      }
    }
  });

  it('stops at the edge of the tile, and is undefined without a surface or a point', () => {
    const world = worldOf([0, 0, 1, 'grass', Shape.East]);
    expect([groundHeight(world, here), groundHeight(world, here, { x: 9, y: 0 })]).toEqual([0.5, 0]);
    expect([groundHeight(world, { x: 1, y: 0 }), groundHeight(world, null), groundHeight(world, here, null)]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe('picking', () => {
  it('finds the hill that hides a tile, by its top or its side', () => {
    const pixel = isometric.toPixel(here);
    expect(pickSurface(worldOf([0, 0, 0], [1, 1, 2]), isometric, pixel)).toMatchObject({
      x: 1,
      y: 1,
      z: 2,
      face: 'top',
    });
    expect(pickSurface(worldOf([0, 0, 0], [1, 1, 5]), isometric, pixel)).toMatchObject({
      z: 5,
      face: 'side',
      height: 3,
    });
  });

  it('sees under a bridge, and through a roof that is hidden', () => {
    const world = worldOf([0, 0, 0], [1, 1, 5, 'bridge'], [0, 0, 2]);
    const pixel = isometric.toPixel({ ...here, z: 0.75 });
    expect(pickSurface(world, isometric, isometric.toPixel({ ...here, z: -0.5 }))).toMatchObject({ ...here, z: 0 });
    expect(pickSurface(world, isometric, pixel)).toMatchObject({ z: 2, face: 'side' });
    expect(pickSurface(world, isometric, pixel, { maxLayer: 1 })).toMatchObject({ ...here, z: 0, face: 'top' });
  });

  it('finds nothing off the map or at what is not a pixel', () => {
    for (const pixel of [
      { x: 0, y: 99 },
      { x: 0, y: 1e300 },
      { x: Infinity, y: 0 },
      { x: Number.NaN, y: 0 },
      null,
      {},
    ]) {
      expect(pickSurface(worldOf([0, 0, 0]), isometric, pixel)).toBeUndefined();
    }
  });

  it('refuses the projection of another grid', () => {
    const hexes = new Projection({ grid: 'hex-odd-r', tileWidth: 8, tileHeight: 8 });
    expect(() => pickSurface(worldOf(), hexes, here)).toThrow('must be "square", not "hex-odd-r"');
  });

  /** Creeps down the eye's ray until it is inside something. */
  function creep(world, projection, pixel, base) {
    const step = 1 / 64;
    for (let height = 7 - step / 2; height > base; height -= step) {
      const tile = projection.toTile(pixel, height);
      const centre = projection.toPixel({ ...tile, z: height });
      const within = projection.toAxes(pixel.x - centre.x, pixel.y - centre.y);
      const column = world.column(tile);
      const isThin = ({ terrain, shape }) => terrain === 'bridge' && shape === Shape.Flat;
      const lowest = column.find((surface) => !isThin(surface));
      const hit = column.findLast((surface) => {
        const bottom = surface === lowest ? base : surface.z - (isThin(surface) ? 0 : 1);
        return height <= groundHeight(world, surface, within) && height + step > bottom;
      });
      if (hit) return `${hit.x},${hit.y},${hit.z}`;
    }
  }

  it('agrees with creeping down the ray, on every grid and view', () => {
    const faces = { top: 0, side: 0, undefined: 0 };
    let grazes = 0;
    for (let seed = 0; seed < 54; seed++) {
      const { random, world, tile, surface } = workshop(seed);
      for (let i = 0; i < 16; i++) world.set(tile(), surface());
      const view = random.pick(['isometric', 'orthogonal']);
      const layerHeight = random.pick([0, 5, 16, 24]);
      const projection = new Projection({ grid: world.grid, view, tileWidth: 64, tileHeight: 32, layerHeight });
      for (let i = 0; i < 40; i++) {
        const pixel = projection.toPixel(tile(), { x: random.next() - 0.5, y: random.next() - 0.5 });
        const picked = pickSurface(world, projection, pixel, { base: -5 });
        faces[picked?.face]++;
        if ((picked && `${picked.x},${picked.y},${picked.z}`) !== creep(world, projection, pixel, -5)) grazes++;
        if (!picked) continue;
        const back = projection.toPixel({ ...picked, z: picked.height }, picked.within);
        expect(Math.hypot(back.x - pixel.x, back.y - pixel.y)).toBeLessThan(1e-6);
        if (picked.face === 'top') expect(picked.height).toBeCloseTo(groundHeight(world, picked, picked.within), 5);
      }
    }
    // Creeping misses what the ray clips for less than one step.
    expect(grazes).toBeLessThan(20);
    expect(Math.min(...Object.values(faces))).toBeGreaterThan(100);
  });
});
