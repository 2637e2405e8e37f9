import assert from 'node:assert/strict';
import { type Path, Pathfinder } from '../../src/index.js';
import { route } from '../support/drawing.js';
import { centreOf, gapBetween } from '../support/geometry.js';
import { assertCheapest, assertCost, assertPaths, assertWalkable, isBorderline, named } from '../support/judge.js';
import { isBuried, type Spot } from '../support/reference.js';
import { LARGE, MEDIUM, property, type Scene, SMALL } from '../support/scene.js';
import { Solver } from '../support/solver.js';

/** A start and a goal, among other units half of the time. */
function randomQuery(scene: Scene) {
  const [start, goal] = [scene.spot(), scene.spot()];
  const { occupancy, units } = scene.random.chance(0.5) ? scene.units(start, goal) : {};
  return { start, goal, occupancy, solver: new Solver(scene.reference, start, units) };
}

/** Runs a check on unprepared and on prepared pathfinders, since no option may change with an index. */
function queryProperty(name: string, check: (scene: Scene, query: ReturnType<typeof randomQuery>) => void) {
  const run = (scene: Scene) => {
    if (scene.random.chance(0.3)) scene.paths.prepare();
    scene.underEdits(1, () => {
      for (let i = 0; i < 4; i++) check(scene, randomQuery(scene));
    });
  };
  property(name, SMALL, 40, run);
  property(name, MEDIUM, 4, run);
}

const cheapest = 'findPath and distance are cheapest under edits';
property(cheapest, SMALL, 100, (scene) => scene.underEdits(4, () => assertPaths(scene, 2, 6)));
property(cheapest, MEDIUM, 20, (scene) => scene.underEdits(3, () => assertPaths(scene, 2, 12)));
property(cheapest, LARGE, 5, (scene) => scene.underEdits(1, () => assertPaths(scene, 2, 20)));

property('a path does not depend on earlier queries', MEDIUM, 20, (scene) => {
  const queries = Array.from({ length: 10 }, () => [scene.spot(), scene.spot()]);
  const ask = (paths: Pathfinder, [from, to]: Spot[]) => route(paths.findPath(from, to));
  const other = new Pathfinder(scene.world, scene.rules);
  assert.deepEqual(
    queries
      .toReversed()
      .map((query) => ask(other, query))
      .reverse(),
    queries.map((query) => ask(scene.paths, query)),
  );
});

queryProperty('paths obey units, tolls and zones', ({ paths }, { start, goal, occupancy, solver }) => {
  assertCheapest(paths.findPath(start, goal, { occupancy }), solver, [goal]);
});

queryProperty('the nearest of many goals is found', (scene, { start, occupancy, solver }) => {
  const goals = Array.from({ length: scene.random.pick([1, 2, 5, 40]) }, () => scene.spot());
  assertCheapest(scene.paths.findPath(start, goals, { occupancy }), solver, goals);
});

queryProperty(
  'within stops at the cheapest tile in range',
  ({ paths, random, reference }, { start, occupancy, solver }) => {
    const target = random.pick(reference.spots);
    const within = random.between(1, 4);
    const ends = reference.spots.filter((spot) => paths.inRange(spot, target, within));
    const path = paths.findPath(start, target, { within, occupancy });
    const what = `${named(start)} to within ${within} of ${named(target)}`;
    const costs = solver.costs();
    assertCost(path.found ? path.cost : Infinity, Math.min(...ends.map((end) => costs.get(end) ?? Infinity)), what);
    if (path.found) assert.ok(ends.includes(assertWalkable(path, solver)), `${what} ends out of range`);
  },
);

queryProperty(
  'closest ends as near the goal as the mover can get',
  ({ paths, reference }, { start, goal, occupancy, solver }) => {
    const path = paths.findPath(start, goal, { closest: true, occupancy });
    const costs = solver.costs();
    if (costs.has(goal) || costs.size === 0) return assertCheapest(path, solver, [goal], costs);
    assert.ok(path.found && path.partial, `${named(start)} toward ${named(goal)} gives ${route(path)}`);
    const end = assertWalkable(path, solver);
    assertCost(path.cost, costs.get(end) ?? Infinity, `${named(start)} to ${named(end)}`);
    // No one measure is promised, but counting steps and measuring straight differ by √2 at most.
    const gap = (spot: Spot) => gapBetween(centreOf(reference.grid, spot), centreOf(reference.grid, goal));
    const rise = (spot: Spot) => Math.abs(spot.z - goal.z);
    const nearer = [...costs.keys()].find((spot) => gap(spot) * 1.42 < gap(end) && rise(spot) <= rise(end));
    assert.ok(!nearer, `${nearer && named(nearer)} is nearer to ${named(goal)} than ${named(end)}`);
  },
);

queryProperty('maxCost refuses exactly the dearer paths', ({ paths, random }, { start, goal, occupancy, solver }) => {
  const cost = solver.costs().get(goal);
  const maxCost = (cost ?? 10) * random.pick([0, 0.5, 0.99, 1, 1.01, 2]);
  const path = paths.findPath(start, goal, { maxCost, occupancy });
  if (cost === undefined) assert.ok(!path.found);
  else if (isBorderline(cost, maxCost)) return;
  else if (cost > maxCost) assert.equal(route(path), 'limit', `${named(start)} to ${named(goal)} for ${maxCost}`);
  else assertCheapest(path, solver, [goal]);
});

queryProperty(
  'maxWork gives the right answer or says limit',
  ({ paths, random, world }, { start, goal, occupancy, solver }) => {
    const maxWork = random.pick([1, 5, 30, 4 * world.size + 100]);
    const path = paths.findPath(start, goal, { maxWork, occupancy });
    if (route(path) !== 'limit' || maxWork > 30) assertCheapest(path, solver, [goal]);
  },
);

queryProperty('a sliced search survives other queries and edits', (scene, { start, goal }) => {
  const { paths, random } = scene;
  const search = paths.startPath(start, goal);
  let path: Path | undefined;
  for (let slice = 0; !path; slice++) {
    assert.ok(slice < 10 * scene.world.size + 100, 'the search never ends');
    if (slice < 6 && random.chance(0.2)) scene.edit();
    if (slice < 6) paths.findPath(scene.spot(), scene.spot());
    path = search.step(random.pick([1, 3, 40]));
  }
  const [from, to] = [scene.reference.find(start), scene.reference.find(goal)];
  if (from && to) assertCheapest(path, new Solver(scene.reference, from), [to]);
  else assert.equal(route(path), 'off-map');
});

property('a sliced search over landmarks is not steered by the queries between its slices', MEDIUM, 20, (scene) => {
  const { paths, reference } = scene;
  const [start, goal] = [scene.spot(), scene.spot()];
  paths.prepare({ maxWork: 0 });
  const search = paths.startPath(start, goal);
  let path = search.step(3);
  for (; !path; path = search.step(3)) paths.findPath(goal, scene.spot());
  assertCheapest(path, new Solver(reference, start), [goal]);
});

queryProperty('a sliced search obeys units', ({ paths }, { start, goal, occupancy, solver }) => {
  const search = paths.startPath(start, goal, { occupancy });
  let path = search.step(2);
  while (!path) path = search.step(2);
  assertCheapest(path, solver, [goal]);
});

queryProperty('a refilled path keeps nothing of the old one', (scene, { start, goal, occupancy, solver }) => {
  const into = scene.paths.findPath(scene.spot(), scene.spot());
  if (into.found) assert.ok(into.tiles().length >= into.waypoints().length);
  assertCheapest(scene.paths.findPath(start, goal, { occupancy, into }), solver, [goal]);
});

queryProperty('a path read late is the path that was found', (scene, { start, goal, occupancy, solver }) => {
  const costs = solver.costs();
  const path = scene.paths.findPath(start, goal, { occupancy });
  occupancy?.clear();
  for (const tile of [start, goal]) if (scene.world.size > 1 && !isBuried(tile)) scene.world.remove(tile);
  scene.edit();
  scene.paths.findPath(scene.spot(), scene.spot());
  assertCheapest(path, solver, [goal], costs);
});
