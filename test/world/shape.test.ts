import { expect, it } from 'vitest';
import { Direction, edgesMeet, Shape, TILESET_SHAPES } from '../../src/index.js';
import { centreQuarters } from '../../src/world/shape.js';

const STEPS = Object.keys(Direction).map((name) => [
  Number(name.includes('East')) - Number(name.includes('West')),
  Number(name.includes('South')) - Number(name.includes('North')),
]);
const SHAPES = Object.values(Shape);

/** The height of each corner, by its place on the map. */
function corners(shape, x, y, z) {
  const bits = shape.toString(2).padStart(4, '0');
  return new Map([0, 1, 2, 3].map((i) => [`${x + (i % 2)},${y + (i >> 1)}`, z - 1 + Number(bits[i])]));
}

it('edges meet exactly when the shared corners are level, for every pair of shapes, direction and rise', () => {
  for (const from of SHAPES) {
    const ours = corners(from, 0, 0, 0);
    for (const to of SHAPES) {
      for (const [direction, [x, y]] of STEPS.entries()) {
        for (let rise = -3; rise <= 3; rise++) {
          const level = [...corners(to, x, y, rise)].every(([place, height]) => (ours.get(place) ?? height) === height);
          expect(edgesMeet(from, to, direction, rise)).toBe(level);
        }
      }
    }
  }
});

it('all fifteen shapes have a name', () => {
  expect(SHAPES.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 15 }, (_, i) => i + 1));
});

it('a slope is named for the way it descends', () => {
  for (const [name, direction] of Object.entries(Direction)) {
    const [x, y] = STEPS[direction];
    const heights = corners(Shape[name], 0, 0, 1);
    expect(heights.get(`${Number(x > 0)},${Number(y > 0)}`)).toBe(0);
    expect(heights.get(`${Number(x < 0)},${Number(y < 0)}`)).toBe(1);
  }
});

it('the tileset lists the nine classic shapes in order', () => {
  const names = 'Flat East South West North SouthWest NorthWest NorthEast SouthEast'.split(' ');
  expect(TILESET_SHAPES).toEqual(names.map((name) => Shape[name]));
});

it('a centre lies at the mean height of the corners', () => {
  for (const shape of SHAPES) {
    expect(centreQuarters(shape, -2)).toBe([...corners(shape, 0, 0, -2).values()].reduce((a, b) => a + b));
  }
});

it('edges do not meet in a direction that does not exist', () => {
  for (const direction of [-1, 8, 0.5, undefined]) expect(edgesMeet(Shape.Flat, Shape.Flat, direction)).toBe(false);
});
