import assert from 'node:assert/strict';
import { onTestFinished, test, vi } from 'vitest';
import { Occupancy, Pathfinder, type Tile, World } from '../../src/index.js';
import { Crowd } from '../../src/move/crowd.js';
import { Search } from '../../src/path/search.js';
import { at, found, mover, openWorld } from '../support/drawing.js';
import { assertCheapest, assertCost } from '../support/judge.js';
import type { Spot } from '../support/reference.js';
import { LARGE, MEDIUM, property, type Scene, SMALL } from '../support/scene.js';
import { Solver, type Unit } from '../support/solver.js';

/** Keeps putting a unit in the way of the last answer, and taking older ones away, so that a few always matter. */
function harass(scene: Scene, rounds: number) {
  const { paths, random, reference, world } = scene;
  const [start, goal] = [scene.spot(), scene.spot()];
  const occupancy = new Occupancy(world);
  const units = new Map<Spot, Unit>();
  const kinds: Unit[] = [{}, {}, { cost: 4 }, { cost: 0.3 }, random.chance(0.3) ? { zone: true, cost: 1 } : {}];
  const most = random.between(2, 12);
  if (random.chance(0.3)) paths.prepare();
  for (let round = 0; round < rounds; round++) {
    const path = paths.findPath(start, goal, { occupancy });
    assertCheapest(path, new Solver(reference, start, units), [goal]);
    if (units.size >= most || !path.found) {
      const gone = random.pick([...units.keys()]);
      units.delete(gone);
      occupancy.delete(gone);
    }
    if (!path.found) continue;
    const spot = reference.at(random.pick(path.tiles()));
    units.set(spot, random.pick(kinds));
    occupancy.set(spot, units.get(spot));
  }
}

property('paths stay cheapest while a few units get in their way', MEDIUM, 30, (scene) => harass(scene, 16));
property('paths stay cheapest while a few units get in their way', LARGE, 4, (scene) => harass(scene, 10));

test('a sliced search goes round a unit that steps into its way between any two slices', () => {
  const world = new World({ width: 20, height: 20, terrains: { ground: {} } });
  world.fill({ terrain: 'ground' });
  const paths = new Pathfinder(world);
  const [start, goal] = [
    { x: 2, y: 2 },
    { x: 15, y: 15 },
  ];
  for (let slices = 1; slices < 8; slices++) {
    for (const blocker of [
      { x: 15, y: 2 },
      { x: 2, y: 15 },
    ]) {
      const occupancy = new Occupancy(world);
      occupancy.set(goal, { cost: 1 });
      const search = paths.startPath(start, goal, { occupancy });
      for (let slice = 0; slice < slices; slice++) search.step(1);
      occupancy.set(blocker);
      const path = search.step(Infinity);
      assert.equal(path?.found && path.cost, 27);
    }
  }
});

property('the crowd finds the first unit near any straight walk', SMALL, 60, ({ world, random }) => {
  const { layout } = world;
  const { du, dv, sides } = layout.lattice;
  const anyCell = () => layout.cellAt(layout.left + random.below(world.width), layout.top + random.below(world.height));
  const crowd = new Crowd(layout);
  const cells: number[] = [];
  for (let round = 0; round < 60; round++) {
    // Several units often share a column, as those on different floors do.
    if (cells.length > random.below(6)) crowd.count(cells.splice(random.below(cells.length), 1)[0], -1);
    else crowd.count(cells[cells.push(cells.length > 0 && random.chance(0.5) ? cells[0] : anyCell()) - 1], 1);
    const [from, side, radius] = [anyCell(), random.pick(sides), random.between(1, 2)];
    const gapAfter = (steps: number, cell: number) => {
      const u = layout.uOf(cell) - layout.uOf(from) - steps * du[side];
      const v = layout.vOf(cell) - layout.vOf(from) - steps * dv[side];
      return Math.max(Math.abs(u), Math.abs(v), layout.lattice.hex ? Math.abs(u + v) : 0);
    };
    const found = crowd.stepsToNear(from, du[side], dv[side], radius, 12);
    for (let steps = 0; steps < found; steps++) assert.ok(cells.every((cell) => gapAfter(steps, cell) > radius));
    if (world.grid === 'square' && found < 12) assert.ok(cells.some((cell) => gapAfter(found, cell) <= radius));
  }
});

test('a chaser with little work to spend still gets nearer, whatever it is spent on first', () => {
  const world = new World({ width: 120, height: 120, terrains: { ground: {} } });
  world.fill({ terrain: 'ground' });
  const paths = new Pathfinder(world);
  const occupancy = new Occupancy(world);
  for (const x of [24, 60, 100]) occupancy.set({ x, y: 0 });
  for (const goal of [
    { x: 26, y: 30 },
    { x: 110, y: 0 },
  ]) {
    for (let maxWork = 4; maxWork < 40; maxWork++) {
      const path = paths.findPath({ x: 0, y: 0 }, goal, { occupancy, closest: true, maxWork });
      assert.ok(path.found && path.steps > 0, `it stands still with ${maxWork} to spend`);
    }
  }
});

property('a slice expands no more than it is given, mending included', MEDIUM, 20, (scene) => {
  const { paths, random, world } = scene;
  const [start, goal] = [scene.spot(), scene.spot()];
  const free = paths.findPath(start, goal);
  const occupancy = new Occupancy(world);
  for (let left = 3; free.found && left > 0; left--) occupancy.set(random.pick(free.tiles()));
  const search = paths.startPath(start, goal, { occupancy });
  const expand = vi.spyOn(Search.prototype as never, 'expand');
  onTestFinished(() => expand.mockRestore());
  for (let done = false; !done;) {
    expand.mockClear();
    done = search.step(2) !== undefined;
    assert.ok(expand.mock.calls.length <= 2, `a slice of 2 expanded ${expand.mock.calls.length}`);
  }
});

property('a sliced search obeys a zone that appears after it began', MEDIUM, 60, (scene) => {
  const { paths, random, reference, world } = scene;
  const [start, goal] = [scene.spot(), scene.spot()];
  const free = paths.findPath(start, goal);
  const occupancy = new Occupancy(world);
  const search = paths.startPath(start, goal, { occupancy });
  if (!free.found || search.step(1)) return;
  const enemy = reference.at(random.pick(free.tiles().slice(0, -1)));
  occupancy.set(enemy, { zone: true });
  const path = search.step(Infinity);
  const costs = new Solver(reference, start, new Map([[enemy, { zone: true }]])).costs();
  assertCost(path?.found ? path.cost : Infinity, costs.get(goal) ?? Infinity, 'the way past the enemy');
});

test('a chaser with little work to spend still heads for a goal that units surround', () => {
  const paths = new Pathfinder(openWorld(120));
  const occupancy = new Occupancy(paths.world);
  for (const tile of [at(118, 119), at(119, 118)]) occupancy.set(tile);
  for (const maxWork of [10, 50, 200]) {
    const path = found(paths.findPath(at(0, 0), at(119, 119), { occupancy, closest: true, maxWork }));
    assert.ok(path.steps > 0, `it stands still with ${maxWork} to spend`);
  }
});

test('a sliced search does not end on an ally that arrived between slices', () => {
  const paths = mover('.#.../.#.../.....');
  const endAmong = (goals: Tile[]) => {
    const occupancy = new Occupancy(paths.world);
    const search = paths.startPath(at(0, 0), goals, { occupancy });
    assert.equal(search.step(1), undefined);
    occupancy.set(goals[0], { cost: 0, canStop: false });
    const path = search.step(Infinity);
    return path?.found ? path.end : path?.reason;
  };
  assert.equal(endAmong([at(2, 0)]), 'goal-blocked');
  assert.deepEqual(endAmong([at(2, 0), at(4, 0)]), at(4, 0, 0));
});
