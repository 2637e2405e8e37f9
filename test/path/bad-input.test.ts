import { describe, expect, test } from 'vitest';
import { Direction, Occupancy, Pathfinder, type Tile } from '../../src/index.js';
import { at, draw, mover, route } from '../support/drawing.js';

const BAD_TILES = [
  at(0, 2),
  at(-1, 0),
  at(3, 0),
  at(0.5, 0),
  at(NaN, 0),
  at(0, Infinity),
  at(2 ** 32, 0),
  at(0, 0, 5),
  at(0, 0, 0.5),
  at(0, 0, NaN),
  at(0, 0, 65_536),
  { x: '1', y: 0 },
  { x: 1, y: 0, z: '0' },
  { x: null, y: 0 },
  { x: 1n, y: 0 },
  { x: Symbol('x'), y: 0 },
  { x: 1 },
  {},
  null,
  undefined,
  'a1',
  7,
] as Tile[];

const BAD_IDS = [-1, 0.5, NaN, Infinity, 2 ** 31, 1e6, null, undefined, 'length', 1n] as number[];
const GOOD = at(1, 0);

describe.each(['unprepared', 'prepared'])('a pathfinder, %s,', (kind) => {
  const paths = mover('.../...', { diagonals: 'clear' });
  if (kind === 'prepared') paths.prepare();
  const area = paths.area(GOOD, 9);
  const field = paths.flowField(GOOD);

  test.each(BAD_TILES.map((tile) => [tile]))('answers for the tile %o without throwing', (bad) => {
    for (const [from, to] of [
      [bad, GOOD],
      [GOOD, bad],
      [bad, bad],
    ]) {
      expect([paths.canStep(from, to), paths.canReach(from, to), paths.inRange(from, to, 9)]).toEqual([
        false,
        false,
        false,
      ]);
      expect([paths.stepCost(from, to), paths.distance(from, to)]).toEqual([Infinity, Infinity]);
      expect(paths.checkStep(from, to)).toBe('off-map');
      for (const options of [undefined, { within: 1 }, { closest: true }])
        expect(route(paths.findPath(from, to, options))).toBe('off-map');
      expect(route(paths.findPath(from, [to]))).toBe('off-map');
      expect(paths.startPath(from, to).step(9)).toMatchObject({ reason: 'off-map' });
    }
    expect([paths.canStand(bad), paths.regionOf(bad), paths.area(bad, 9).size]).toEqual([false, -1, 0]);
    expect([area.has(bad), area.costTo(bad), area.pathTo(bad).found]).toEqual([false, Infinity, false]);
    expect([field.next(bad), field.costFrom(bad)]).toEqual([undefined, Infinity]);
    expect([paths.flowField(bad).costFrom(GOOD), paths.fleeField(bad).next(GOOD)]).toEqual([Infinity, undefined]);
    expect(new Occupancy(paths.world).has(bad)).toBe(false);
  });

  test.each(BAD_IDS)('answers for the id %o without throwing', (bad) => {
    expect([paths.canLeave(bad, Direction.East), paths.stepFrom(bad, Direction.East), paths.exitsOf(bad)]).toEqual([
      false,
      -1,
      0,
    ]);
    expect([field.nextId(bad), field.costFromId(bad)]).toEqual([-1, Infinity]);
  });

  test.each([-1, 8, 34, 2.5, NaN])('takes no step in direction %d', (bad) => {
    const id = paths.world.idAt(at(1, 1));
    expect([paths.canLeave(id, bad as Direction), paths.stepFrom(id, bad as Direction)]).toEqual([false, -1]);
  });
});

test.each([
  [{ diagonals: true }, /diagonals.*clear.*true/],
  [{ diagonal: 'clear' }, /"diagonal"/],
  [{ climb: -1 }, /climb.*-1/],
  [{ drop: 0.5 }, /drop.*0\.5/],
  [{ footprint: 0 }, /footprint.*0/],
  [{ footprint: 1e9 }, /footprint.*1000000000/],
  [{ headroom: NaN }, /headroom.*NaN/],
  [{ uphill: -2 }, /uphill.*-2/],
  [{ uphill: Infinity }, /uphill.*Infinity/],
  [{ costs: { swamp: 0 } }, /swamp.*0/],
  [{ costs: { swamp: '2' } }, /swamp.*"2"/],
  [{ costs: { swmap: 2 } }, /swmap/],
])('the rules %o are refused by name', (rules, message) => {
  expect(() => new Pathfinder(draw('..'), rules as never)).toThrow(message);
});

test('a pathfinder needs a world', () => {
  expect(() => new Pathfinder({} as never)).toThrow(/World/);
});

test('rules are read once, so changing the object later changes nothing', () => {
  const rules = { costs: { swamp: 2 } };
  const paths = mover('.~', rules);
  rules.costs.swamp = 9;
  paths.world.defineTerrain('road', {});
  expect(paths.distance(at(0, 0), at(1, 0))).toBe(2);
});

test.each([
  [{ within: -1 }, /within.*-1/],
  [{ maxCost: NaN }, /maxCost.*NaN/],
  [{ maxWork: '9' }, /maxWork.*"9"/],
  [{ maxcost: 9 }, /maxcost/],
  [{ occupancy: new Set() }, /occupancy/i],
  [{ occupancy: new Occupancy(draw('..')) }, /world/i],
])('the path options %o are refused by name', (options, message) => {
  expect(() => mover('..').findPath(at(0, 0), at(1, 0), options as never)).toThrow(message);
});

test.each([
  [{ maxBytes: -1 }, /maxBytes.*-1/],
  [{ maxbytes: 1 }, /maxbytes/],
])('the index options %o are refused by name', (options, message) => {
  expect(() => mover('..').prepare(options as never)).toThrow(message);
});

test.each([-1, NaN])('a range or budget of %d reaches nothing', (limit) => {
  expect(mover('..').inRange(at(0, 0), at(1, 0), limit)).toBe(false);
  expect(mover('..').area(at(0, 0), limit).has(at(1, 0))).toBe(false);
});

test('a refused change to an occupancy changes nothing', () => {
  const units = new Occupancy(draw('...'));
  units.set(at(0, 0));
  expect(() => units.set(at(5, 0))).toThrow(/\(5, 0\)/);
  expect(() => units.set(at(1, 0), { cost: -1 })).toThrow(/cost.*-1/);
  expect(() => units.set(at(1, 0), { blocks: true } as never)).toThrow(/blocks/);
  expect(() => units.move(at(0, 0), at(5, 0))).toThrow(/\(5, 0\)/);
  expect([units.size, units.has(at(0, 0))]).toEqual([1, true]);
});
