import { expect, test } from 'vitest';
import { Direction, type MoverOptions, Pathfinder, type World } from '../../src/index.js';
import { at, openWorld } from '../support/drawing.js';

/** Walls with gaps at alternate ends. From corner to corner is `ACROSS` steps. */
function slalom(): World {
  const world = openWorld(60);
  for (let x = 10; x < 50; x += 10) world.fill({ terrain: 'rock' }, at(x, x % 20 ? 0 : 1), at(x, x % 20 ? 58 : 59));
  return world;
}

const ACROSS = 6 * 59;
const across = (paths: Pathfinder) => paths.distance(at(0, 0), at(59, 59));

function prepared(): Pathfinder {
  const paths = new Pathfinder(slalom());
  paths.prepare();
  return paths;
}

test('there is no index until one is asked for', () => {
  const paths = new Pathfinder(slalom());
  expect(across(paths)).toBe(ACROSS);
  expect(paths.indexStatus).toMatchObject({ kind: 'none', bytes: 0 });
  paths.prepare();
  expect(paths.indexStatus).toMatchObject({ kind: 'labels', rebuildPays: false });
  expect(paths.indexStatus.bytes).toBeGreaterThan(0);
  expect(across(paths)).toBe(ACROSS);
});

test('an opened short cut is taken without a rebuild', () => {
  const paths = prepared();
  paths.world.set(at(10, 0), { terrain: 'ground' });
  expect(across(paths)).toBe(4 * 59);
  expect(paths.indexStatus.changed).toBeTruthy();
});

test('the status says when a rebuild would pay', () => {
  const paths = prepared();
  for (let x = 1; x < 59; x += 2) for (let y = 2; y < 58; y += 2) paths.world.set(at(x, y), { terrain: 'rock' });
  expect(across(paths)).toBe(ACROSS);
  expect(paths.indexStatus.rebuildPays).toBe(true);
  paths.prepare();
  expect(paths.indexStatus.rebuildPays).toBe(false);
  expect(paths.indexStatus.changed).toBeFalsy();
});

test('progress only rises, and ends at 1', () => {
  const preparation = new Pathfinder(slalom()).startPrepare();
  const seen = [preparation.progress];
  while (!preparation.step(200)) seen.push(preparation.progress);
  expect(seen.length).toBeGreaterThan(2);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(preparation.progress).toBe(1);
});

test('a cancelled preparation installs nothing', () => {
  const paths = new Pathfinder(slalom());
  const preparation = paths.startPrepare();
  expect(preparation.step(1)).toBe(false);
  preparation.cancel();
  preparation.step(Infinity);
  expect([paths.indexStatus.kind, across(paths)]).toEqual(['none', ACROSS]);
});

test.each<[string, (world: World) => void]>([
  ['a shut tile', (world) => world.set(at(5, 5), { terrain: 'rock' })],
  ['a wall', (world) => world.setWall(at(5, 5), Direction.East)],
  ['a link', (world) => world.link(at(5, 5), at(55, 5))],
  ['another cost', (world) => world.defineTerrain('ground', { cost: 2 })],
])('a saved index is refused by a world with %s', (_, edit) => {
  const world = slalom();
  edit(world);
  const paths = new Pathfinder(world);
  expect(() => paths.loadIndex(prepared().serializeIndex())).toThrow(/world|rules/);
  expect(paths.indexStatus.kind).toBe('none');
});

test.each<MoverOptions>([{ diagonals: 'clear' }, { footprint: 2 }, { costs: { rock: 2 } }])(
  'a saved index is refused under %j',
  (rules) => {
    expect(() => new Pathfinder(slalom(), rules).loadIndex(prepared().serializeIndex())).toThrow(/rules/);
  },
);

test('a cut or damaged index is refused, and the one in use is kept', () => {
  const paths = prepared();
  const bytes = paths.serializeIndex();
  const flipped = bytes.map((byte, index) => (index === bytes.length >> 1 ? byte ^ 1 : byte));
  for (const bad of [bytes.subarray(0, bytes.length - 1), flipped, new Uint8Array(0), paths.world.serialize()]) {
    expect(() => paths.loadIndex(bad)).toThrow(/index/i);
  }
  expect([paths.indexStatus.kind, across(paths)]).toEqual(['labels', ACROSS]);
});

test('an index loads from the middle of a larger buffer', () => {
  const paths = new Pathfinder(slalom());
  paths.loadIndex(Uint8Array.from([0, ...prepared().serializeIndex()]).subarray(1));
  expect([paths.indexStatus.kind, across(paths)]).toEqual(['labels', ACROSS]);
});

test('saving without an index names the call to make first', () => {
  expect(() => new Pathfinder(slalom()).serializeIndex()).toThrow(/prepare/);
});

test('closest with no work to spare stays at the start, whatever was searched before', () => {
  const paths = prepared();
  paths.area(at(30, 30), 5);
  const path = paths.findPath(at(0, 0), at(59, 59), { closest: true, maxCost: 5, maxWork: 0 });
  expect(path).toMatchObject({ partial: true, steps: 0, end: at(0, 0, 0) });
});
