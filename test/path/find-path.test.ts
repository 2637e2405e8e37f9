import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Direction, Occupancy, Pathfinder } from '../../src/index.js';
import { Entries } from '../../src/move/entries.js';
import { at, draw, found, mover, openWorld, route, trail } from '../support/drawing.js';

describe.each(['unprepared', 'prepared'])('%s paths', (kind) => {
  const ready = (paths: Pathfinder) => {
    if (kind === 'prepared') paths.prepare();
    return paths;
  };
  const on = (...drawing: Parameters<typeof mover>) => ready(mover(...drawing));

  test('are the same when asked twice', () => {
    const paths = on('.../.../...');
    const first = found(paths.findPath(at(0, 0), at(2, 2)));
    expect(first.steps).toBe(4);
    expect(found(paths.findPath(at(0, 0), at(2, 2))).tiles()).toEqual(first.tiles());
  });

  test('are not misled by an estimate that is too high', () => {
    expect(on('..../.#../....', { diagonals: 'one-corner' }).distance(at(0, 0), at(3, 2))).toBeCloseTo(
      1 + 2 * Math.SQRT2,
      6,
    );
  });

  test('have one tile when the start is the goal', () => {
    const path = found(on('.../.../...').findPath(at(1, 1), at(1, 1)));
    expect([path.steps, path.cost, path.tiles(), path.waypoints()]).toEqual([0, 0, [at(1, 1, 0)], [at(1, 1, 0)]]);
  });

  test('do not swap x and y', () => {
    const paths = on('..#../.....');
    expect(found(paths.findPath(at(0, 0), at(4, 0))).steps).toBe(6);
    expect(route(paths.findPath(at(0, 0), at(0, 4)))).toBe('off-map');
  });

  test.each([
    ['clear', 6],
    ['always', 1],
  ] as const)('squeeze between corners under %s in %i steps', (diagonals, steps) => {
    expect(found(on('..../..#./.#../....', { diagonals }).findPath(at(1, 1), at(2, 2))).steps).toBe(steps);
  });

  test('use offset coordinates on hexes, negative ones too', () => {
    const paths = ready(new Pathfinder(openWorld(9, { grid: 'hex-odd-r', origin: at(-4, -4) })));
    expect([paths.distance(at(-2, -3), at(-1, -2)), paths.distance(at(1, 1), at(2, 2))]).toEqual([1, 1]);
  });

  test('give the first reason that applies', () => {
    const paths = on('#.#.');
    const reasons = [
      [0, 4],
      [0, 2],
      [1, 2],
      [1, 3],
    ].map(([from, to]) => route(paths.findPath(at(from, 0), at(to, 0), { maxCost: 1 })));
    expect(reasons).toEqual(['off-map', 'start-blocked', 'goal-blocked', 'unreachable']);
  });

  test('go round a swamp, and out of their way for a road', () => {
    expect(route(on('.~~./....').findPath(at(0, 0), at(3, 0)))).toBe('0,0 0,1 1,1 2,1 3,1 3,0');
    expect(on('......./-------').distance(at(0, 0), at(6, 0))).toBe(4.5);
  });

  test('leave a straight diagonal for a cheap tile beside it', () => {
    const paths = on('....../....../....--/....../...-..', { diagonals: 'clear' });
    expect(paths.distance(at(0, 0), at(4, 4))).toBeCloseTo(2 + 2.5 * Math.SQRT2, 6);
  });

  test('pass under a bridge and then over it', () => {
    const paths = on(['#.###/#...#/###.#', '     / =   / .>  ']);
    expect(found(paths.findPath(at(1, 0), at(1, 1))).tiles()).toEqual([
      at(1, 0, 0),
      at(1, 1, 0),
      at(2, 1, 0),
      at(3, 1, 0),
      at(3, 2, 0),
      at(2, 2, 1),
      at(1, 2, 1),
      at(1, 1, 1),
    ]);
  });

  test('walk away from the goal to take a portal, and say where', () => {
    const world = draw('............');
    world.link(at(0, 0), at(10, 0), { cost: 2, name: 'portal' });
    const path = found(ready(new Pathfinder(world)).findPath(at(2, 0), at(11, 0)));
    expect([path.cost, route(path), trail(path.waypoints())]).toEqual([
      5,
      '2,0 1,0 0,0 10,0 11,0',
      '2,0 0,0 10,0 11,0',
    ]);
    expect(path.links()).toEqual([{ step: 2, from: at(0, 0, 0), to: at(10, 0, 0), cost: 2, name: 'portal' }]);
  });

  test('take a wide mover through the wide gap', () => {
    const drawing = '...../...../..#../..#../...../..#../..#..';
    expect(on(drawing).distance(at(0, 4), at(3, 4))).toBe(3);
    expect(on(drawing, { footprint: 2 }).distance(at(0, 4), at(3, 4))).toBe(11);
  });

  test('stop beside a solid target when asked', () => {
    const paths = on('..#');
    expect(route(paths.findPath(at(0, 0), at(2, 0)))).toBe('goal-blocked');
    expect([1, 2].map((within) => route(paths.findPath(at(0, 0), at(2, 0), { within })))).toEqual(['0,0 1,0', '0,0']);
  });

  test('end at the closest tile to a hole in the map', () => {
    const paths = new Pathfinder(draw('.....'));
    paths.world.remove(at(3, 0));
    expect(paths.findPath(at(0, 0), at(3, 0))).toMatchObject({ reason: 'off-map' });
    expect(paths.findPath(at(0, 0), at(3, 0), { closest: true })).toMatchObject({ partial: true, end: at(2, 0, 0) });
  });

  test('end at the closest tile when asked, and say so', () => {
    const paths = on('...#.');
    expect(paths.findPath(at(0, 0), at(4, 0), { closest: true })).toMatchObject({ partial: true, end: at(2, 0, 0) });
    expect(paths.findPath(at(0, 0), at(2, 0), { closest: true })).toMatchObject({ partial: false, end: at(2, 0, 0) });
  });

  test('go to the cheapest of many goals, skipping bad ones', () => {
    const goals = [at(0, 0), at(9, 9), at(5, 0), at(4, 0)];
    expect(found(on('.~...#').findPath(at(2, 0), goals)).end).toEqual(at(4, 0, 0));
    expect(on('..').findPath(at(0, 0), []).found).toBe(false);
  });

  test('may cost exactly maxCost', () => {
    expect([2.9, 3].map((maxCost) => route(on('....').findPath(at(0, 0), at(3, 0), { maxCost })))).toEqual([
      'limit',
      '0,0 1,0 2,0 3,0',
    ]);
  });

  test('follow an edit at once, and leave earlier results alone', () => {
    const paths = on('.../...');
    const before = paths.findPath(at(0, 0), at(2, 0));
    paths.world.set(at(1, 0), { terrain: 'rock' });
    const after = paths.findPath(at(0, 0), at(2, 0));
    expect([route(before), route(after)]).toEqual(['0,0 1,0 2,0', '0,0 0,1 1,1 2,1 2,0']);
    expect([before.version, after.version]).toEqual([paths.world.version - 1, paths.world.version]);
  });

  test('are not changed by what a caller does to their lists', () => {
    const path = found(on('...').findPath(at(0, 0), at(2, 0)));
    path.tiles().reverse()[0].x = 9;
    path.waypoints().pop();
    expect([route(path), trail(path.waypoints())]).toEqual(['0,0 1,0 2,0', '0,0 2,0']);
  });

  test('can be longer than 65,535 steps', () => {
    const world = openWorld(401);
    for (let y = 1; y < 401; y += 2)
      world.fill({ terrain: 'rock' }, at(y % 4 === 1 ? 0 : 1, y), at(y % 4 === 1 ? 399 : 400, y));
    const path = found(ready(new Pathfinder(world)).findPath(at(0, 0), at(400, 400)));
    expect([path.cost, path.tiles().length, path.waypoints().length]).toEqual([80_800, 80_801, 402]);
  });

  test.each([1e-300, 1e-9, 1e9, 1e300])('are cheapest when ground costs %d', (cost) => {
    const paths = on('.~~./....', { costs: { ground: cost, swamp: 3 * cost } });
    expect(paths.distance(at(0, 0), at(3, 0)) / cost).toBeCloseTo(5, 5);
  });
});

describe('other units', () => {
  const among = (drawing: string, ...units: Parameters<Occupancy['set']>[]) => {
    const paths = mover(drawing);
    const occupancy = new Occupancy(paths.world);
    for (const unit of units) occupancy.set(...unit);
    return (x: number) => paths.findPath(at(0, 0), at(x, 0), { occupancy });
  };

  test('a mover does not block itself', () => {
    expect(found(among('...', [at(0, 0)])(2)).steps).toBe(2);
    expect(found(among('...', [at(0, 0), { zone: true }])(2)).steps).toBe(2);
  });

  test('a unit blocks its tile', () => {
    expect([1, 2].map(among('...', [at(1, 0)])).map(route)).toEqual(['goal-blocked', 'unreachable']);
  });

  test('an ally can be passed, but not stopped on', () => {
    expect([1, 2].map(among('...', [at(1, 0), { cost: 0, canStop: false }])).map(route)).toEqual([
      'goal-blocked',
      '0,0 1,0 2,0',
    ]);
  });

  test('a toll is paid only when going round costs more', () => {
    expect([1, 4].map((cost) => found(among('.../...', [at(1, 0), { cost }])(2)).cost)).toEqual([3, 4]);
  });

  test('a zone ends the move, but a mover can leave the one it starts in', () => {
    expect([1, 2].map(among('.../#.#', [at(1, 1), { zone: true }])).map(route)).toEqual(['0,0 1,0', 'unreachable']);
    expect(route(among('.../.##', [at(0, 1), { zone: true }])(2))).toBe('0,0 1,0 2,0');
  });

  test('an enemy has a zone though it stands where the mover cannot', () => {
    expect(route(among('.../###', [at(1, 1), { zone: true }])(2))).toBe('unreachable');
  });

  test('a wide mover cannot overlap a unit', () => {
    const paths = mover('...../.....', { footprint: 2 });
    const occupancy = new Occupancy(paths.world);
    occupancy.set(at(2, 1));
    expect(route(paths.findPath(at(0, 0), at(3, 0), { occupancy }))).toBe('unreachable');
  });
});

describe('work', () => {
  const ring = [at(199, 200), at(201, 200), at(200, 199), at(200, 201)];

  test('a walled-in goal is unreachable with no search', () => {
    const paths = new Pathfinder(openWorld(256));
    for (const tile of ring) paths.world.set(tile, { terrain: 'rock' });
    expect(route(paths.findPath(at(0, 0), at(200, 200), { maxWork: 1 }))).toBe('unreachable');
    expect(route(paths.findPath(at(0, 0), [at(200, 200)], { maxWork: 1 }))).toBe('unreachable');
    expect(paths.startPath(at(0, 0), at(200, 200)).step(1)).toMatchObject({ reason: 'unreachable' });
  });

  test('a goal up a cliff is unreachable with no search', () => {
    const paths = new Pathfinder(openWorld(256), { drop: 1 });
    paths.world.set(at(200, 200, 1), { terrain: 'ground' });
    expect(route(paths.findPath(at(0, 0), at(200, 200), { maxWork: 1 }))).toBe('unreachable');
  });

  test.each([[{}], [{ zone: true, cost: 1 }]])('units %j round either end cause no flood', (unit) => {
    const paths = new Pathfinder(openWorld(256));
    const occupancy = new Occupancy(paths.world);
    for (const tile of [...ring, at(199, 199), at(201, 201)]) occupancy.set(tile, unit);
    expect(route(paths.findPath(at(0, 0), at(200, 200), { occupancy, maxWork: 2000 }))).toBe('unreachable');
    expect(route(paths.findPath(at(200, 200), at(0, 0), { occupancy, maxWork: 2000 }))).toBe('unreachable');
  });

  test.each(['never', 'clear'] as const)('an open plain is crossed without a flood under %s', (diagonals) => {
    expect(
      new Pathfinder(openWorld(256), { diagonals }).findPath(at(3, 9), at(250, 180), { maxWork: 3000 }).found,
    ).toBe(true);
  });

  test('a cap that stops a search says limit', () => {
    const paths = new Pathfinder(openWorld(256));
    for (let x = 10; x < 250; x += 10)
      paths.world.fill({ terrain: 'rock' }, at(x, x % 20 ? 0 : 1), at(x, x % 20 ? 254 : 255));
    expect(route(paths.findPath(at(0, 0), at(255, 255), { maxWork: 5 }))).toBe('limit');
  });
});

describe('a sliced search', () => {
  /** One very cheap tile weakens the estimate, so that a search takes many slices. */
  const slowSearcher = () => {
    const paths = new Pathfinder(openWorld(30), { costs: { road: 0.01 } });
    paths.world.set(at(0, 29), { terrain: 'road' });
    return paths;
  };

  test('does a little at a time, and starts again after an edit', () => {
    const paths = slowSearcher();
    const search = paths.startPath(at(0, 0), at(29, 0));
    expect(search.step(3)).toBeUndefined();
    paths.world.fill({ terrain: 'rock' }, at(1, 0), at(1, 1));
    expect(search.step(Infinity)).toMatchObject({ cost: 33, version: paths.world.version });
  });

  test('runs beside another without disturbing it', () => {
    const paths = slowSearcher();
    const searches = [paths.startPath(at(0, 0), at(29, 0)), paths.startPath(at(20, 5), at(2, 9))];
    for (const search of [...searches, ...searches]) search.step(4);
    expect(searches.map((search) => found(search.step(Infinity)).cost)).toEqual([29, 22]);
  });

  test('finds nothing once cancelled', () => {
    const paths = slowSearcher();
    const search = paths.startPath(at(0, 0), at(29, 0));
    search.step(3);
    search.cancel();
    expect(search.step(Infinity)?.found).not.toBe(true);
    expect(paths.distance(at(0, 0), at(29, 0))).toBe(29);
  });
});

const MARSH = [
  '###################~',
  '###################~',
  '###################~',
  '###################.',
  '##################.~',
  '##################.#',
  '#################~~#',
  '############...~..##',
  '###########.~#######',
  '###########.########',
  '###########.########',
  '########.~#...######',
  '########....#.~~####',
  '###.~.#....####~####',
  '###.#.......###.####',
  '...~###~..~.###.####',
  '.########~..###~####',
  '.##############.####',
  '..######~.~####.####',
  '#~#####..#.~###.####',
  '#.#####.###~.##.####',
  '#.#####.####.##~~.##',
  '#~~.~..~####~####.##',
  '#######.####......##',
].join('/');

test.each([1e13, 1e20, 1e300])(
  'a path stays cheapest when a swamp costs %d, which rounds small costs away',
  (swamp) => {
    const paths = mover(MARSH, { diagonals: 'clear', costs: { swamp } });
    expect(paths.distance(at(7, 23), at(19, 0)) / swamp).toBeCloseTo(15, 6);
  },
);

describe('a sliced search follows an edit that changes no step', () => {
  const begin = (within: number) => {
    const paths = mover('.#..#/.#.../.....');
    const search = paths.startPath(at(0, 0), within > 0 ? at(4, 0) : at(3, 0), { within });
    expect(search.step(1)).toBeUndefined();
    return { world: paths.world, search };
  };

  test('a wall beside its solid goal', () => {
    const { world, search } = begin(1);
    world.setWall(at(4, 0), Direction.South);
    expect(found(search.step(Infinity)).end).toEqual(at(3, 0, 0));
  });

  test('the removal of its solid goal', () => {
    const { world, search } = begin(1);
    world.remove(at(4, 0));
    expect(search.step(Infinity)).toMatchObject({ reason: 'off-map' });
  });

  test('a new highest surface over its goal', () => {
    const { world, search } = begin(0);
    world.set(at(3, 0, 5), { terrain: 'rock' });
    expect(search.step(Infinity)).toMatchObject({ reason: 'goal-blocked' });
  });
});

test('the ranges of many goals are walked once where they overlap', () => {
  const paths = new Pathfinder(openWorld(60));
  const goals = Array.from({ length: 60 }, (_, y) => at(59, y));
  paths.world.set(goals[0], { terrain: 'rock' });
  const all = vi.spyOn(Entries.prototype, 'all');
  onTestFinished(() => all.mockRestore());
  expect(found(paths.findPath(at(0, 0), goals, { within: 20 })).end).toEqual(at(39, 0, 0));
  expect(all.mock.calls.length).toBeLessThan(paths.world.size);
});
