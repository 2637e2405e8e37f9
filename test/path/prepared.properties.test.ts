import assert from 'node:assert/strict';
import { Pathfinder, World } from '../../src/index.js';
import { assertPaths } from '../support/judge.js';
import { LARGE, MEDIUM, property, type Scene, SMALL } from '../support/scene.js';

function preparedProperty(
  name: string,
  weight: number,
  check: (scene: Scene, judge: (paths?: Pathfinder) => void) => void,
) {
  property(name, SMALL, 25 * weight, (scene) => check(scene, (paths) => assertPaths(scene, 3, 8, paths)));
  property(name, MEDIUM, 5 * weight, (scene) => check(scene, (paths) => assertPaths(scene, 3, 16, paths)));
  property(name, LARGE, weight, (scene) => check(scene, (paths) => assertPaths(scene, 2, 30, paths)));
}

preparedProperty('prepared paths are cheapest', 4, ({ paths }, judge) => {
  paths.prepare();
  judge();
});

preparedProperty('prepared paths stay cheapest under edits and rebuilds', 2, (scene, judge) => {
  scene.paths.prepare();
  scene.underEdits(4, () => {
    judge();
    if (scene.random.chance(0.15)) scene.paths.prepare();
  });
});

preparedProperty('an index keeps to a tiny budget and stays right', 1, (scene, judge) => {
  const { paths, random, world } = scene;
  const maxBytes = random.pick([1, 8, 40, 1000]) * world.size;
  paths.prepare(random.chance(0.5) ? { maxBytes } : { maxBytes, maxWork: random.pick([1, 100, 10_000]) });
  assert.ok(paths.indexStatus.bytes <= maxBytes, `${paths.indexStatus.bytes} bytes exceed ${maxBytes}`);
  scene.underEdits(2, judge);
});

preparedProperty('an index with labels for only some corners stays right', 2, (scene, judge) => {
  const { paths, random } = scene;
  paths.prepare();
  paths.prepare({ maxBytes: paths.indexStatus.bytes * random.pick([0.6, 0.8, 0.95]) });
  scene.underEdits(2, judge);
});

preparedProperty('an index built in slices between edits and queries is right', 1, (scene, judge) => {
  const { paths, random } = scene;
  if (random.chance(0.3)) paths.prepare();
  const preparation = paths.startPrepare();
  const work = random.pick([0.1, 1, 10]) * scene.world.size;
  for (let slice = 0, interruptions = 3; !preparation.step(Math.ceil(work)); slice++) {
    assert.ok(slice < 1e6, 'the preparation never ends');
    assert.ok(preparation.progress >= 0 && preparation.progress <= 1);
    if (!random.chance(0.15) || interruptions-- <= 0) continue;
    if (random.chance(0.7)) scene.edit();
    if (random.chance(0.7)) judge();
  }
  assert.equal(preparation.progress, 1);
  scene.underEdits(1, judge);
});

preparedProperty('a saved index serves a copy of its world', 1, (scene, judge) => {
  const { paths, random, world, rules } = scene;
  scene.edit();
  paths.prepare(random.chance(0.3) ? { maxWork: 100 } : {});
  if (paths.indexStatus.kind === 'none') return;
  const bytes = paths.serializeIndex();
  const copy = World.deserialize(world.serialize());
  const loaded = new Pathfinder(copy, rules);
  loaded.loadIndex(bytes);
  assert.equal(loaded.indexStatus.kind, paths.indexStatus.kind);
  judge(loaded);
  const twin = new Pathfinder(world, rules);
  twin.loadIndex(bytes);
  bytes.fill(0);
  scene.underEdits(2, () => judge(twin));
});
