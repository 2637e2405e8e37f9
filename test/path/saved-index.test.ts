import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBaked } from '../../src/formats/index.js';
import { Pathfinder } from '../../src/index.js';

test.each([
  [1, 'two-way', 'labels'],
  [1, 'one-way', 'labels'],
  [1, 'landmarks', 'landmarks'],
  [2, 'landmarks', 'landmarks'],
])('a version %i %s index opens and gives cheapest paths', (version, name, kind) => {
  const file = new URL(`../fixtures/snapshots/version-${version}-index-${name}.tilewise`, import.meta.url);
  const { world, mover, index } = readBaked(readFileSync(file));
  const loaded = new Pathfinder(world, mover);
  const plain = new Pathfinder(world, mover);
  loaded.loadIndex(index as Uint8Array);
  expect(loaded.indexStatus.kind).toBe(kind);
  const tiles = [...world.surfaces()].filter((tile) => plain.canStand(tile));
  for (const from of tiles) {
    for (const to of tiles) {
      const path = loaded.findPath(from, to);
      const steps = path.found ? path.tiles() : [];
      const walked = steps.slice(1).reduce((sum, tile, i) => sum + plain.stepCost(steps[i], tile), 0);
      expect(walked).toBeCloseTo(plain.distance(from, to), 9);
    }
  }
});
