import assert from 'node:assert/strict';
import { Direction, Pathfinder, Shape, World } from '../../src/index.js';
import { property, SMALL } from '../support/scene.js';

property('an edit recompiles every floor that it can affect', SMALL, 40, ({ random, rules }) => {
  const terrains = { ground: {}, rock: { blocked: true }, deck: { deck: true }, road: {}, swamp: {} };
  const world = new World({ width: 4, height: 4, terrains });
  const mover = { ...rules, climb: random.below(5), drop: random.below(5), headroom: random.pick([1, 1, 3, 9]) };
  const edit = () => {
    const tile = { x: random.below(4), y: random.below(4), z: random.below(60) };
    const shape = random.chance(0.7) ? Shape.Flat : (random.between(1, 15) as Shape);
    if (random.chance(0.2)) world.remove(random.pick(world.column(tile)) ?? tile);
    else world.set(tile, { terrain: random.pick(['ground', 'deck', 'deck', 'rock']), shape });
  };
  const stepsOf = (paths: Pathfinder) =>
    [...world.surfaces()].map((tile) => [
      paths.canStand(tile),
      ...Object.values(Direction).map((direction) => paths.stepFrom(world.idAt(tile), direction)),
    ]);
  for (let left = random.pick([60, 200]); left > 0; left--) edit();
  const paths = new Pathfinder(world, mover);
  for (let round = 0; round < 25; round++) {
    assert.equal(String(stepsOf(paths)), String(stepsOf(new Pathfinder(world, mover))), JSON.stringify(mover));
    edit();
  }
});
