import assert from 'node:assert/strict';
import { test, vi } from 'vitest';
import { Random } from '../../bench/random.js';
import { PathPool } from '../../dist/node/index.js';
import type { Path } from '../../src/index.js';
import { MEDIUM, Scene, SMALL } from '../support/scene.js';

// Threads load the built library, so the scenes must be made of it too.
vi.mock('../../src/index.js', () => import('../../dist/index.js'));

const SCENES = 15 * Number(process.env.SEEDS ?? 1);

const describe = (path: Path) => JSON.stringify([path, path.found && path.waypoints()]);

/** Asks for a random batch. The check that it returns holds the answers to what this thread said at the time. */
function ask(scene: Scene, pool: PathPool) {
  const { random, paths } = scene;
  const goal = () => (random.chance(0.05) ? { x: Number.NaN, y: 0 } : scene.spot());
  const requests = Array.from({ length: random.pick([1, 5, 80]) }, () => ({
    from: goal(),
    to: random.chance(0.8) ? goal() : Array.from({ length: random.below(4) }, goal),
  }));
  const options = random.pick([
    {},
    {},
    { within: random.between(1, 3) },
    { closest: true, maxCost: random.between(1, 20) },
    { occupancy: scene.units().occupancy, closest: random.chance(0.5) },
  ]);
  const expected = requests.map(({ from, to }) => describe(paths.findPath(from, to, options)));
  const answers = pool.findPaths(requests, options);
  options.occupancy?.clear();
  return async () => assert.deepEqual((await answers).map(describe), expected, `${scene}`);
}

test.each(Array.from({ length: SCENES }, (_, seed) => seed))(
  'threads give the very paths of the main one, while the world is edited and indexed: scene %i',
  async (seed) => {
    const scene = new Scene(new Random(seed), seed % 2 ? SMALL : MEDIUM);
    const pool = new PathPool(scene.paths, { threads: 2 });
    const budget = seed % 5 === 0 ? { maxWork: 100 } : {};
    for (let round = 0; round < 6; round++) {
      if (round === 2 && seed % 3 === 0) scene.paths.prepare(budget);
      const building = round === 2 && seed % 3 === 1 && pool.prepare(budget);
      const checks = [];
      for (let batch = 0; batch < 3; batch++) {
        checks.push(ask(scene, pool));
        if (scene.random.chance(0.6)) scene.edit();
      }
      await Promise.all([building, ...checks.map((check) => check())]);
    }
    await pool.close();
  },
);
