import assert from 'node:assert/strict';
import { Occupancy, type Path } from '../../src/index.js';
import { assertCheapest, named } from '../support/judge.js';
import type { Spot } from '../support/reference.js';
import { LARGE, MEDIUM, property, type Scene } from '../support/scene.js';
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

property('a sliced search finds a way that no unit ever stood on, however they move', MEDIUM, 60, (scene) => {
  const { paths, random, reference, world } = scene;
  const [start, goal] = [scene.spot(), scene.spot()];
  const free = paths.findPath(start, goal);
  if (!free.found) return;
  const occupancy = new Occupancy(world);
  const visited = new Map<Spot, Unit>();
  const search = paths.startPath(start, goal, { occupancy });
  let path: Path | undefined;
  while (!path) {
    if (visited.size < 8 && random.chance(0.5)) {
      const spot = scene.near(reference.at(random.pick(free.tiles())));
      if (random.chance(0.1)) occupancy.clear();
      visited.set(spot, {});
      occupancy.set(spot);
    }
    path = search.step(2);
  }
  const safe = new Solver(reference, start, visited).costs().get(goal) ?? Infinity;
  const cost = path.found ? path.cost : Infinity;
  assert.ok(cost <= safe * (1 + 1e-6), `${named(start)} to ${named(goal)} costs ${cost}, but ${safe} was always open`);
});
