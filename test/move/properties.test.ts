import assert from 'node:assert/strict';
import { Direction } from '../../src/index.js';
import { directionsOf } from '../support/geometry.js';
import { assertCost, named } from '../support/judge.js';
import type { Spot } from '../support/reference.js';
import { LARGE, MEDIUM, property, type Scene, SMALL } from '../support/scene.js';
import { relax, Solver } from '../support/solver.js';

function assertSteps({ world, paths, reference }: Scene) {
  const directions = Object.values(Direction);
  for (const from of reference.spots) {
    const id = world.idAt(from);
    const landings = directions.map(
      (direction) => reference.moves(from).find((move) => move.direction === direction)?.to,
    );
    const ids = landings.map((to) => (to ? world.idAt(to) : -1));
    const exits = directions.reduce((mask, direction) => (landings[direction] ? mask | (1 << direction) : mask), 0);
    const wrong = directions.find(
      (way) => paths.stepFrom(id, way) !== ids[way] || paths.canLeave(id, way) !== ids[way] >= 0,
    );
    assert.equal(paths.canStand(from), reference.canStand(from), `canStand ${named(from)}`);
    assert.equal(wrong, undefined, `the step from ${named(from)} in direction ${wrong} is wrong`);
    assert.equal(paths.exitsOf(id), exits, `the exits of ${named(from)}`);
  }
}

function assertVerdicts(scene: Scene) {
  const { paths, reference } = scene;
  for (let i = 0; i < 20; i++) {
    const from = scene.spot();
    const around = directionsOf(reference.grid).flatMap((direction) => reference.beside(from, direction));
    for (const to of [...around, ...from.links.map((link) => link.to), ...reference.column(from), scene.spot()]) {
      const cost = reference.stepCost(from, to);
      const what = `the step from ${named(from)} to ${named(to)}`;
      assert.equal(paths.canStep(from, to), cost < Infinity, what);
      assert.equal(paths.checkStep(from, to) === 'ok', cost < Infinity, what);
      assertCost(paths.stepCost(from, to), cost, what);
    }
  }
}

function assertReach(scene: Scene) {
  for (let i = 0; i < 3; i++) {
    const from = scene.spot();
    const reached = new Solver(scene.reference, from).costs();
    for (let j = 0; j < 30; j++) {
      const to = j === 0 ? from : scene.spot();
      assert.equal(scene.paths.canReach(from, to), reached.has(to), `canReach from ${named(from)} to ${named(to)}`);
    }
  }
}

function assertRegions({ paths, reference }: Scene) {
  const steps = (from: Spot) => reference.moves(from).filter(({ direction }) => direction !== undefined);
  const twoWay = (from: Spot) => steps(from).filter(({ to }) => steps(to).some((back) => back.to === from));
  const labels = new Set([-1]);
  const left = new Set(reference.spots);
  for (const spot of left) {
    const label = paths.regionOf(spot);
    if (!reference.canStand(spot)) {
      assert.equal(label, -1, named(spot));
      continue;
    }
    assert.ok(!labels.has(label), `${named(spot)} shares label ${label} with a separate region`);
    labels.add(label);
    for (const member of relax([spot], twoWay).keys()) {
      assert.equal(paths.regionOf(member), label, `${named(member)} is joined to ${named(spot)}`);
      left.delete(member);
    }
  }
}

function assertRanges(scene: Scene, crowded: boolean) {
  for (let i = 0; i < 6; i++) {
    const from = scene.spot();
    const target = i === 0 ? scene.spot() : scene.near(from);
    const { occupancy, units } = crowded ? scene.units(from, target) : {};
    const needed = new Solver(scene.reference, from, units).stepsTo(target);
    for (const steps of needed === Infinity ? [0, 1, 5, 1000] : [Math.max(0, needed - 1), needed, needed + 3]) {
      const what = `inRange from ${named(from)} to ${named(target)} in ${steps}`;
      assert.equal(scene.paths.inRange(from, target, steps, { occupancy }), needed <= steps, what);
    }
  }
}

property('exits match the corner heights under edits', SMALL, 150, (scene) =>
  scene.underEdits(5, () => assertSteps(scene)),
);
property('exits match the corner heights under edits', MEDIUM, 12, (scene) =>
  scene.underEdits(4, () => assertSteps(scene)),
);
property('canStep, checkStep and stepCost agree with the rules', SMALL, 50, (scene) =>
  scene.underEdits(2, () => assertVerdicts(scene)),
);
property('canReach follows edits, drops and links', SMALL, 50, (scene) =>
  scene.underEdits(12, () => assertReach(scene)),
);
property('canReach follows edits, drops and links', LARGE, 2, (scene) => scene.underEdits(4, () => assertReach(scene)));
property('regions are the sets joined by two-way steps', SMALL, 50, (scene) =>
  scene.underEdits(12, () => assertRegions(scene)),
);
property('regions are the sets joined by two-way steps', MEDIUM, 12, (scene) =>
  scene.underEdits(10, () => assertRegions(scene)),
);
property('inRange counts the steps of the shortest walk', SMALL, 150, (scene) =>
  scene.underEdits(2, () => assertRanges(scene, false)),
);
property('inRange walks round other units', SMALL, 50, (scene) => assertRanges(scene, true));
