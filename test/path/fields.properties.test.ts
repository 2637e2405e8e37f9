import assert from 'node:assert/strict';
import type { Area, FlowField } from '../../src/index.js';
import { assertCheapest, assertCost, isBorderline, named, tileOf } from '../support/judge.js';
import type { Spot } from '../support/reference.js';
import { LARGE, MEDIUM, property, type Scene, SMALL } from '../support/scene.js';
import { Solver } from '../support/solver.js';

const LIMITS = [0, 1, 2.5, 4, 9, 30, Infinity];

/** Edits the world and runs other queries, which a result made before must not notice. */
function disturb(scene: Scene) {
  scene.edit();
  scene.paths.area(scene.spot(), 6);
  scene.paths.flowField(scene.spot(), { maxCost: 6 });
}

function assertAreas(scene: Scene, rounds: number) {
  const { paths, random } = scene;
  let into: Area | undefined;
  for (let round = 0; round < rounds; round++) {
    const { reference, world } = scene;
    const { version } = world;
    const start = scene.spot();
    const budget = random.pick(LIMITS);
    const { occupancy, units } = random.chance(0.5) ? scene.units(start) : {};
    const area = paths.area(start, budget, { occupancy, into });
    if (random.chance(0.5)) disturb(scene);
    const solver = new Solver(reference, start, units);
    const costs = solver.costs();
    const listed = new Map([...area].map((tile) => [reference.at(tile), tile.cost]));
    assert.deepEqual([area.size, [...area].length, area.version], [listed.size, listed.size, version]);
    for (const spot of reference.spots) {
      const cost = costs.get(spot) ?? Infinity;
      if (isBorderline(cost, budget)) continue;
      const expected = cost <= budget ? cost : Infinity;
      const what = `${named(spot)} in the area of ${budget} from ${named(start)}`;
      assertCost(area.costTo(spot), expected, what);
      assertCost(listed.get(spot) ?? Infinity, expected, what);
      assert.equal(area.has(spot), expected < Infinity, what);
      if (expected === Infinity) assert.equal(area.pathTo(spot).found, false, what);
      else if (random.chance(10 / area.size)) assertCheapest(area.pathTo(spot), solver, [spot], costs);
    }
    into = random.chance(0.5) ? area : undefined;
  }
}

function assertFlows(scene: Scene, rounds: number) {
  const { paths, random } = scene;
  let into: FlowField | undefined;
  for (let round = 0; round < rounds; round++) {
    const { reference, world } = scene;
    const ids = new Map(reference.spots.map((spot) => [spot, world.idAt(spot)]));
    const goals = Array.from({ length: random.pick([1, 1, 3]) }, () => scene.spot());
    const maxCost = random.chance(0.5) ? Infinity : random.pick(LIMITS);
    const { occupancy, units } = random.chance(0.4) ? scene.units(...goals) : {};
    const field = paths.flowField(goals.length === 1 ? goals[0] : goals, { maxCost, occupancy, into });
    assert.equal(field.version, world.version);
    if (random.chance(0.5)) disturb(scene);
    const solver = new Solver(reference, undefined, units);
    const costs = solver.costsTo(goals);
    for (const [spot, id] of ids) {
      const cost = costs.get(spot) ?? Infinity;
      if (isBorderline(cost, maxCost)) continue;
      const expected = cost <= maxCost ? cost : Infinity;
      const what = `the flow from ${named(spot)} to ${goals.map(named)} within ${maxCost}`;
      assertCost(field.costFrom(spot), expected, what);
      assertCost(field.costFromId(id), expected, what);
      const next = field.next(spot);
      assert.equal(next === undefined, expected === 0 || expected === Infinity, what);
      const to = next && reference.at(next);
      assert.equal(field.nextId(id), to ? ids.get(to) : -1, what);
      if (to)
        assertCost(
          reference.stepCost(spot, to) + solver.tollToward(goals, to) + (costs.get(to) ?? Infinity),
          cost,
          `${what} by ${named(to)}`,
        );
    }
    into = random.chance(0.5) ? field : undefined;
  }
}

function assertFlight(scene: Scene) {
  const { reference, paths, random } = scene;
  const threats = Array.from({ length: random.pick([1, 3]) }, () => scene.spot());
  const { occupancy, units } = random.chance(0.4) ? scene.units() : {};
  const solver = new Solver(reference, undefined, units);
  const field = paths.fleeField(threats, { maxCost: random.pick([5, 20, Infinity]), occupancy });
  for (let i = 0; i < 10; i++) {
    const visited = new Set<Spot>([scene.spot()]);
    for (const spot of visited) {
      const next = field.next(spot);
      if (!next) break;
      const to = reference.at(next);
      assert.deepEqual(next, tileOf(to));
      assert.ok(
        reference.stepCost(spot, to) + solver.toll(to) < Infinity,
        `fleeing from ${named(spot)} to ${named(to)} is closed`,
      );
      assert.ok(!visited.has(to), `fleeing goes round in a circle at ${named(to)}`);
      visited.add(to);
    }
  }
}

const areas = 'an area holds the tiles within its budget, and stays as it was made';
property(areas, SMALL, 70, (scene) => assertAreas(scene, 4));
property(areas, MEDIUM, 6, (scene) => assertAreas(scene, 4));
property(areas, LARGE, 2, (scene) => assertAreas(scene, 2));

const flows = 'a flow field leads along cheapest paths, and stays as it was made';
property(flows, SMALL, 70, (scene) => assertFlows(scene, 4));
property(flows, MEDIUM, 6, (scene) => assertFlows(scene, 4));
property(flows, LARGE, 2, (scene) => assertFlows(scene, 2));

property('fleeing takes open steps and comes to rest', SMALL, 70, (scene) =>
  scene.underEdits(2, () => assertFlight(scene)),
);
property('fleeing takes open steps and comes to rest', MEDIUM, 6, assertFlight);
