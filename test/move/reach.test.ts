import { describe, expect, test } from 'vitest';
import { Direction, Occupancy, Pathfinder } from '../../src/index.js';
import { RegionGraph } from '../../src/move/region-graph.js';
import { at, mover, openWorld } from '../support/drawing.js';

describe('canReach and regions', () => {
  test('a drop is one-way, and parts two regions', () => {
    const paths = mover('22..', { drop: 2 });
    expect([paths.canReach(at(0, 0), at(3, 0)), paths.canReach(at(3, 0), at(0, 0))]).toEqual([true, false]);
    expect(paths.regionOf(at(0, 0))).toBe(paths.regionOf(at(1, 0)));
    expect(paths.regionOf(at(1, 0))).not.toBe(paths.regionOf(at(2, 0)));
  });

  test('a chain of drops and links is followed to its end', () => {
    const paths = mover('321#.', { drop: 1 });
    paths.world.link(at(2, 0), at(4, 0), { oneWay: true });
    expect(paths.canReach(at(0, 0), at(4, 0))).toBe(true);
    paths.world.unlink(at(2, 0), at(4, 0));
    expect(paths.canReach(at(0, 0), at(4, 0))).toBe(false);
  });

  test('the last tile of a long wall splits a map, and one door joins it again', () => {
    const paths = new Pathfinder(openWorld(200));
    for (let y = 0; y < 200; y++) {
      expect(paths.canReach(at(0, 0), at(199, 199))).toBe(true);
      paths.world.set(at(90, y), { terrain: 'rock' });
    }
    expect(paths.canReach(at(0, 0), at(199, 199))).toBe(false);
    expect(paths.regionOf(at(90, 7))).toBe(-1);
    paths.world.set(at(90, 7), { terrain: 'ground' });
    expect(paths.canReach(at(0, 0), at(199, 199))).toBe(true);
  });

  test('a new surface inherits nothing from the removed one whose id it takes', () => {
    const paths = mover(['....', '==  ']);
    expect(paths.canReach(at(0, 0, 1), at(1, 0, 1))).toBe(true);
    paths.world.remove(at(1, 0, 1));
    paths.world.set(at(3, 0, 1), { terrain: 'deck' });
    expect(paths.canReach(at(0, 0, 1), at(3, 0, 1))).toBe(false);
    expect(paths.exitsOf(paths.world.idAt(at(3, 0, 1)))).toBe(0);
  });
});

describe('inRange', () => {
  test('measures the walk, not the straight line or the cost', () => {
    const paths = mover('.#./~~~');
    expect([3, 4].map((steps) => paths.inRange(at(0, 0), at(2, 0), steps))).toEqual([false, true]);
  });

  test('enters a blocked target, but no buried one', () => {
    expect([1, 2].map((steps) => mover('..#').inRange(at(0, 0), at(2, 0), steps))).toEqual([false, true]);
    expect(mover(['..', ' .']).inRange(at(0, 0), at(1, 0, 0), 5)).toBe(false);
  });

  test('reaches neither through a fence nor up a ledge', () => {
    const paths = mover('.#');
    paths.world.setWall(at(0, 0), Direction.East);
    expect(paths.inRange(at(0, 0), at(1, 0), 5)).toBe(false);
    expect(mover(['. ', ' #']).inRange(at(0, 0), at(1, 0), 5)).toBe(false);
  });

  test('holds at no steps only for the tile itself', () => {
    expect([at(0, 0), at(1, 0)].map((to) => mover('..').inRange(at(0, 0), to, 0))).toEqual([true, false]);
    expect(mover('#').inRange(at(0, 0), at(0, 0), 0)).toBe(false);
  });

  test('reaches an occupied target, but not through another unit', () => {
    const paths = mover('....');
    const occupancy = new Occupancy(paths.world);
    occupancy.set(at(2, 0));
    expect([at(2, 0), at(3, 0)].map((to) => paths.inRange(at(0, 0), to, 9, { occupancy }))).toEqual([true, false]);
  });
});

describe('Occupancy', () => {
  test('keeps units by tile and by id, without editing the world', () => {
    const { world } = mover('....');
    const { version } = world;
    const id = (x: number) => world.idAt(at(x, 0));
    const units = new Occupancy(world);
    const held = () => [0, 1, 2, 3].filter((x) => units.has(at(x, 0)) && units.hasId(id(x)));
    units.set(at(0, 0));
    units.setId(id(1));
    units.set(at(1, 0), { cost: 2 });
    expect([held(), units.size]).toEqual([[0, 1], 2]);
    units.move(at(0, 0), at(2, 0));
    units.moveId(id(1), id(3));
    expect(held()).toEqual([2, 3]);
    units.delete(at(2, 0));
    expect(held()).toEqual([3]);
    units.deleteId(id(3));
    expect(units.size).toBe(0);
    units.set(at(0, 0));
    units.clear();
    expect([held(), units.size, world.version]).toEqual([[], 0, version]);
  });

  test('a unit takes its toll with it when it moves', () => {
    const paths = mover('..../....');
    const occupancy = new Occupancy(paths.world);
    occupancy.set(at(1, 1), { cost: 0.5 });
    occupancy.move(at(1, 1), at(1, 0));
    expect(paths.findPath(at(0, 0), at(3, 0), { occupancy })).toMatchObject({ cost: 3.5 });
  });

  test.each([0, 1000])('a unit goes with its surface though that is put back unseen, after %i other edits', (edits) => {
    const { world } = mover('...');
    const units = new Occupancy(world);
    units.set(at(1, 0));
    units.set(at(2, 0));
    world.remove(at(1, 0));
    for (let edit = 0; edit < edits; edit++) world.set(at(0, 0), { terrain: 'ground' });
    world.fill({ terrain: 'swamp' });
    expect([units.has(at(1, 0)), units.has(at(2, 0)), units.size]).toEqual([false, true, 1]);
  });

  test("a removed surface's unit does not haunt the surface that takes its id", () => {
    const paths = mover(['....', '= = ']);
    const occupancy = new Occupancy(paths.world);
    occupancy.set(at(0, 0, 1));
    paths.world.remove(at(0, 0, 1));
    paths.world.set(at(3, 0, 1), { terrain: 'deck' });
    expect(paths.findPath(at(2, 0, 1), at(3, 0, 1), { occupancy }).found).toBe(true);
    expect(occupancy.has(at(3, 0, 1))).toBe(false);
  });
});

test('asking about every region of a long one-way chain takes one search, not one for each', () => {
  const regions = new RegionGraph();
  const length = 40_000;
  for (let region = 1; region < length; region++) regions.count(region - 1, region, 1);
  const leadsTo = regions.from(length / 2);
  const all = Array.from({ length }, (_, place) => (7919 * place) % length);
  expect(all.filter((region) => leadsTo(region) !== region >= length / 2)).toEqual([]);
});
