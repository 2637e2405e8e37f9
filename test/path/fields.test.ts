import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type FlowField, Occupancy, Pathfinder, type Tile } from '../../src/index.js';
import { Search } from '../../src/path/search.js';
import { at, mover, openWorld, route, trail } from '../support/drawing.js';

function follow(field: FlowField, from: Tile): Tile[] {
  const next = field.next(from);
  return next ? [from, ...follow(field, next)] : [from];
}

describe('an area', () => {
  test('holds the tiles that the budget pays for, with their costs and paths', () => {
    const area = mover('..~./.#..').area(at(0, 0), 4);
    expect([...area].map(({ x, y, cost }) => `${x},${y}:${cost}`).sort()).toEqual(['0,0:0', '0,1:1', '1,0:1', '2,0:4']);
    expect([area.size, area.has(at(3, 0)), area.costTo(at(3, 0))]).toEqual([4, false, Infinity]);
    expect(route(area.pathTo(at(2, 0)))).toBe('0,0 1,0 2,0');
  });

  test('is empty from a blocked tile', () => {
    expect(mover('#.').area(at(0, 0), 4).size).toBe(0);
  });

  test("leaves out an ally's tile, but not what lies beyond", () => {
    const paths = mover('...');
    const occupancy = new Occupancy(paths.world);
    occupancy.set(at(1, 0), { cost: 0, canStop: false });
    expect(trail(paths.area(at(0, 0), 2, { occupancy }))).toBe('0,0 2,0');
  });

  test('agrees with findPath about zones of control', () => {
    const axial = (q: number, r: number) => at(q + (r >> 1), r);
    const paths = new Pathfinder(openWorld(11, { grid: 'hex-odd-r', origin: at(-5, -5) }));
    const occupancy = new Occupancy(paths.world);
    occupancy.set(axial(2, -1), { zone: true });
    const area = paths.area(axial(0, 0), 3, { occupancy });
    const goals = [axial(1, 0), axial(2, 0), axial(3, 0)];
    expect(goals.map((goal) => area.costTo(goal))).toEqual([1, 3, Infinity]);
    expect(goals.map((goal) => paths.findPath(axial(0, 0), goal, { occupancy, maxCost: 3 }))).toMatchObject([
      { cost: 1 },
      { cost: 3 },
      { found: false },
    ]);
  });

  test('is refilled in place when passed back', () => {
    const paths = mover('.....');
    const into = paths.area(at(0, 0), 3);
    expect(paths.area(at(4, 0), 0, { into })).toBe(into);
    expect(trail(into)).toBe('4,0');
  });
});

describe('a flow field', () => {
  test('leads each tile to its nearest goal', () => {
    const field = mover('......#.').flowField([at(0, 0), at(5, 0)]);
    expect([2, 3, 5, 7].map((x) => trail(follow(field, at(x, 0))))).toEqual([
      '2,0 1,0 0,0',
      '3,0 4,0 5,0',
      '5,0',
      '7,0',
    ]);
    expect([2, 5, 6, 7].map((x) => field.costFrom(at(x, 0)))).toEqual([2, 0, Infinity, Infinity]);
  });

  test('counts the way toward the goal, not away from it', () => {
    const paths = mover('2.~', { drop: 2 });
    expect(paths.flowField(at(2, 0)).costFrom(at(0, 0))).toBe(4);
    expect(paths.flowField(at(0, 0)).costFrom(at(2, 0))).toBe(Infinity);
  });

  test('stops at maxCost', () => {
    const field = mover('....').flowField(at(0, 0), { maxCost: 2 });
    expect([2, 3].map((x) => field.costFrom(at(x, 0)))).toEqual([2, Infinity]);
  });

  test('leads to a goal that a unit stands on', () => {
    const paths = mover('...');
    const occupancy = new Occupancy(paths.world);
    occupancy.set(at(0, 0));
    expect(paths.flowField(at(0, 0), { occupancy }).costFrom(at(2, 0))).toBe(2);
  });

  test('guides the units that it steers round', () => {
    const paths = mover('.../...');
    const occupancy = new Occupancy(paths.world);
    for (const x of [1, 2]) occupancy.set(at(x, 0));
    const field = paths.flowField(at(0, 0), { occupancy });
    expect([1, 2].map((x) => trail(follow(field, at(x, 0))))).toEqual(['1,0 0,0', '2,0 2,1 1,1 0,1 0,0']);
  });

  test('is refilled in place when passed back', () => {
    const paths = mover('..#..');
    const into = paths.flowField(at(0, 0));
    expect(paths.flowField(at(4, 0), { into })).toBe(into);
    expect([1, 3].map((x) => into.costFrom(at(x, 0)))).toEqual([Infinity, 1]);
  });
});

describe('a flee field', () => {
  test('leads to the far end of a corridor', () => {
    expect(trail(follow(mover('......').fleeField(at(1, 0)), at(2, 0)))).toBe('2,0 3,0 4,0 5,0');
  });

  test('leads between two threats to the tile furthest from both', () => {
    expect(follow(mover('.......').fleeField([at(0, 0), at(6, 0)]), at(1, 0)).at(-1)).toMatchObject(at(3, 0));
  });

  test('prefers a long way out to a dead end', () => {
    const paths = mover(`${'.'.repeat(40)}/#.${'#'.repeat(38)}`);
    expect(follow(paths.fleeField(at(0, 0)), at(1, 1)).at(-1)).toMatchObject(at(39, 0));
  });
});

test('a flood over links far cheaper than a step expands each surface at most twice', () => {
  const world = openWorld(24);
  for (const { x, y } of [...world.surfaces()].filter(({ x, y }) => x < 23 && y < 23)) {
    world.link(at(x, y), at(x + 1, y), { cost: 0.001 * (1 + ((7 * x + 3 * y) % 5)) });
    world.link(at(x, y), at(x, y + 1), { cost: 0.001 * (1 + ((x + 5 * y) % 7)) });
  }
  const paths = new Pathfinder(world);
  const cost = paths.distance(at(0, 0), at(20, 20));
  const expand = vi.spyOn(Search.prototype as never, 'expand');
  onTestFinished(() => expand.mockRestore());
  expect(paths.area(at(0, 0), Infinity).costTo(at(20, 20))).toBeCloseTo(cost, 9);
  expect(expand.mock.calls.length).toBeLessThanOrEqual(2 * world.size);
});
