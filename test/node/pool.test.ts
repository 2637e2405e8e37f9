import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Occupancy, Pathfinder, World } from '../../dist/index.js';
import { PathPool, PoolFullError } from '../../dist/node/index.js';

const GATE = { x: 20, y: 0 };
const ACROSS = { from: { x: 0, y: 39 }, to: { x: 39, y: 39 } };
const many = (length: number) => Array.from({ length }, () => ACROSS);

let world: World;
let paths: Pathfinder;
let pool: PathPool;
const threads = new Set<Worker>();
const track = (thread: Worker) => threads.add(thread.once('exit', () => threads.delete(thread)));

/** Two fields, parted by a wall with one gate at its far end. */
beforeEach(() => {
  process.on('worker', track);
  world = new World({ width: 40, height: 40, terrains: { grass: {}, wall: { blocked: true } } });
  world.fill({ terrain: 'grass' });
  world.fill({ terrain: 'wall' }, { x: 20, y: 1 }, { x: 20, y: 39 });
  paths = new Pathfinder(world);
  pool = new PathPool(paths, { threads: 2, maxPending: 10_000 });
});

afterEach(async () => {
  vi.restoreAllMocks();
  await pool.close();
  await vi.waitFor(() => expect(threads.size).toBe(0), 20_000);
  process.off('worker', track);
});

async function costs(requests = many(1)) {
  return new Set((await pool.findPaths(requests)).map((path) => (path.found ? path.cost : path.reason)));
}

describe('a batch', () => {
  test('is answered in order, with ordinary paths', async () => {
    const requests = Array.from({ length: 1600 }, (_, at) => ({
      from: GATE,
      to: { x: at % 40, y: Math.floor(at / 40) },
    }));
    const answers = await pool.findPaths(new Set(requests));
    expect(answers).toEqual(requests.map(({ from, to }) => paths.findPath(from, to)));
    expect(paths.findPath(ACROSS.from, ACROSS.to, { into: answers[0] })).toBe(answers[0]);
    expect(await pool.findPaths([])).toEqual([]);
  });

  test('belongs to the version at which it was asked, and says which', async () => {
    const { version } = world;
    const open = pool.findPaths(many(3000));
    world.set(GATE, { terrain: 'wall' });
    const shut = pool.findPaths(many(3000));
    world.set({ x: 20, y: 39 }, { terrain: 'grass' });
    const breached = pool.findPaths(many(3000));
    const said = async (batch) =>
      new Set((await batch).map((path) => `${path.cost ?? path.reason} at ${path.version}`));
    expect(await said(open)).toEqual(new Set([`117 at ${version}`]));
    expect(await said(shut)).toEqual(new Set([`unreachable at ${version + 1}`]));
    expect(await said(breached)).toEqual(new Set([`39 at ${version + 2}`]));
  });

  test('reads its requests at once, so that they may be changed', async () => {
    const request = { from: { ...ACROSS.from }, to: { ...ACROSS.to } };
    const answers = costs(Array(10_000).fill(request));
    request.to.x = 1;
    expect(await answers).toEqual(new Set([117]));
  });

  test('gives off-map for a bad coordinate', async () => {
    const tiles = [undefined, null, 'here', { x: 0.5, y: 0 }, { x: '1', y: 1 }, { x: 1, y: 1, z: 9 }, []];
    const requests = tiles.flatMap((tile) => [
      { from: tile, to: GATE },
      { from: GATE, to: tile },
    ]);
    expect(await costs(requests)).toEqual(new Set(['off-map']));
  });

  test('is refused with the cause when its options are wrong', async () => {
    const foreign = new Occupancy(World.deserialize(world.serialize()));
    await expect(pool.findPaths(ACROSS)).rejects.toThrow('a list of { from, to }');
    await expect(pool.findPaths([null])).rejects.toThrow('A request must be');
    await expect(pool.findPaths(many(1), { within: -1 })).rejects.toThrow('within must be');
    await expect(pool.findPaths(many(1), { nearest: true })).rejects.toThrow('"nearest"');
    await expect(pool.findPaths(many(1), { signal: true })).rejects.toThrow('an AbortSignal');
    await expect(pool.findPaths(many(1), { occupancy: foreign })).rejects.toThrow("this Pathfinder's world");
    expect(() => new PathPool(world)).toThrow('a Pathfinder');
    expect(() => new PathPool(paths, { threads: 0 })).toThrow('threads must be');
    expect(pool.pending).toBe(0);
  });

  test('is refused whole when the pool is full, and taken once there is room', async () => {
    const first = costs(many(6000));
    await expect(pool.findPaths(many(4001))).rejects.toThrow(PoolFullError);
    expect(pool.pending).toBe(6000);
    await first;
    expect(await costs(many(4001))).toEqual(new Set([117]));
  });

  test('can be cancelled while it runs, while it waits, or beforehand, and others go on', async () => {
    const controller = new AbortController();
    const { signal } = controller;
    const running = pool.findPaths(many(4000), { signal });
    const other = costs(many(100));
    const waiting = pool.findPaths(many(4000), { signal });
    controller.abort(new Error('Too late'));
    expect(pool.pending).toBe(100);
    const cancelled = [running, waiting, pool.findPaths(many(1), { signal })];
    await Promise.all(cancelled.map((batch) => expect(batch).rejects.toThrow('Too late')));
    expect(await other).toEqual(new Set([117]));
  });
});

describe('threads', () => {
  const killOne = () => [...threads].at(-1)?.terminate();

  test('that die while starting, busy or idle lose no request', async () => {
    await vi.waitFor(() => expect(threads.size).toBe(2));
    for (const delay of [0, 5]) {
      const answers = pool.findPaths(many(10_000));
      await sleep(delay);
      await killOne();
      expect((await answers).filter((path) => path.cost === 117)).toHaveLength(10_000);
    }
    await killOne();
    expect(await costs()).toEqual(new Set([117]));
  });

  test('that keep dying fail the batch, and the pool recovers', async () => {
    const kill = (thread: Worker) => void thread.terminate();
    process.on('worker', kill);
    const answers = costs();
    for (const thread of threads) kill(thread);
    await expect(answers).rejects.toThrow('died 8 times');
    process.off('worker', kill);
    expect(await costs()).toEqual(new Set([117]));
  });

  test('end with close, which rejects what is unfinished', async () => {
    const unfinished = [pool.findPaths(many(5000)), pool.prepare()];
    const checks = unfinished.map((work) => expect(work).rejects.toThrow('The pool is closed'));
    await Promise.all([pool.close(), ...checks]);
    await expect(costs()).rejects.toThrow('The pool is closed');
    await expect(pool.prepare()).rejects.toThrow('The pool is closed');
  });

  test('can be ended at any moment while they start', async () => {
    const start = performance.now();
    await costs();
    const startUp = performance.now() - start;
    for (let share = 0.3; share < 1; share += 0.04) {
      const brief = new PathPool(paths, { threads: 2 });
      await sleep(share * startUp);
      await expect(brief.close()).resolves.toBeUndefined();
    }
  });

  test('take no more shared memory, however many versions they serve', async () => {
    const swingGate = async (times: number) => {
      for (let edit = 0; edit < times; edit++) {
        world.set(GATE, { terrain: edit % 2 ? 'grass' : 'wall' });
        expect(await costs()).toEqual(new Set([edit % 2 ? 117 : 'unreachable']));
      }
    };
    await swingGate(2);
    const allocations = vi.spyOn(globalThis, 'SharedArrayBuffer');
    await swingGate(20);
    expect(allocations.mock.calls).toEqual([]);
  });

  test('are not loaded along with loadMap, and keep no program running', () => {
    const program = `
      import { createRequire } from 'node:module';
      import { Pathfinder } from 'tilewise';
      import { loadMap, PathPool } from 'tilewise/node';
      const loaded = () => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes('piscina'));
      const { world, markers } = await loadMap('assets/mountain.txt');
      const before = loaded();
      const [path] = await new PathPool(new Pathfinder(world)).findPaths([{ from: markers[0], to: markers[0] }]);
      console.log(before, loaded(), path.found);`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], { timeout: 60_000 });
    expect(String(output)).toBe('false true true\n');
  });

  describe('build an index', () => {
    test('that allows for the edits made meanwhile, though its thread dies', async () => {
      const building = [pool.prepare(), pool.prepare()];
      world.set({ x: 20, y: 39 }, { terrain: 'grass' });
      await vi.waitFor(() => expect(threads.size).toBe(3), { interval: 1 });
      await Promise.all([killOne(), ...building]);
      expect(paths.indexStatus).toMatchObject({ kind: 'labels', changed: 3 });
      expect(paths.distance(ACROSS.from, ACROSS.to)).toBe(39);
      expect(await costs()).toEqual(new Set([39]));
    });

    test('afresh if the whole world changed meanwhile', async () => {
      const building = pool.prepare();
      world.defineTerrain('grass', { cost: 2 });
      await building;
      expect(paths.indexStatus).toMatchObject({ kind: 'labels', changed: 0 });
      expect(await costs()).toEqual(new Set([234]));
    });

    test('again when that pays, within the same budget', async () => {
      await pool.prepare({ maxWork: 1 });
      world.set({ x: 20, y: 39 }, { terrain: 'grass' });
      expect(paths.indexStatus.rebuildPays).toBe(true);
      expect(await costs()).toEqual(new Set([39]));
      await vi.waitFor(() => expect(paths.indexStatus).toMatchObject({ kind: 'landmarks', changed: 0 }), 30_000);
    });

    test('unless cancelled', async () => {
      const controller = new AbortController();
      const building = pool.prepare({ signal: controller.signal });
      controller.abort(new Error('Never mind'));
      await expect(building).rejects.toThrow('Never mind');
      expect(paths.indexStatus.kind).toBe('none');
      await pool.prepare();
      expect(paths.indexStatus.kind).toBe('labels');
    });
  });
});
