import assert from 'node:assert/strict';
import { once } from 'node:events';
import { type RequestOptions, request } from 'node:http';
import { tmpdir } from 'node:os';
import { after, afterEach, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, ErrorCode } from '@colyseus/sdk';
import { type PlacedTile, Sight } from 'tilewise';
import { nextAction } from '../client/errands.ts';
import { Visit } from '../client/visit.ts';
import { Game } from '../game/game.ts';
import { LANDING } from '../game/harbour.ts';
import { ACTIONS_PER_SECOND, type Action, BURST, VIEW_RADIUS } from '../shared/rules.ts';
import { freePort, LOOPBACK, Processes, stop } from './processes.ts';

// The places are drawn in game/harbour.ts.
const at = (x: number, y: number, z = 0) => ({ x, y, z });
const TREE = at(6, -2, 1);
const CHEST = at(7, -3, 1);
const FERRY = at(0, 0);

const CREATURES = 300;
const LIMIT = { timeout: 300_000 };
const processes = new Processes();
const visits: Visit[] = [];

async function join(url: string, island = 'alder') {
  const visit = await Visit.join(new Client(url), island);
  visits.push(visit);
  return visit;
}

async function leaveAll() {
  await Promise.all(visits.splice(0).map(({ room }) => room.connection.isOpen && room.leave()));
}

async function until(holds: () => unknown) {
  for (const deadline = Date.now() + 30_000; !holds(); await sleep(20)) {
    assert.ok(Date.now() < deadline, `It never came true that ${holds}`);
  }
}

/** Sends at the pace of a player. A busy server may still get a bunch at once, and then it sends again. */
async function paced(send: () => Promise<string>) {
  for (;;) {
    await sleep(1000 / ACTIONS_PER_SECOND);
    const verdict = await send();
    if (verdict !== 'too-fast') return verdict;
  }
}

/** Skips the client's own check, as a cheat would. */
const ask = (visit: Visit, action: Action, target: PlacedTile) => paced(() => visit.send({ action, target }));

/** What a click does: walks to a tile, or uses what is on it. */
async function click(visit: Visit, goal: PlacedTile) {
  for (;;) {
    const next = nextAction(visit, goal);
    if (!next) return assert.deepEqual(visit.confirmed, goal);
    const verdict = await paced(() => visit.act(...next));
    // News of another player may still be on its way.
    if (verdict === 'occupied') continue;
    assert.equal(verdict, 'ok');
    if (next[0] !== 'move') return;
  }
}

async function cross(visit: Visit) {
  await click(visit, FERRY);
  const next = await visit.next;
  assert.ok(next);
  visits.push(next);
  return next;
}

/** Unlike `fetch`, this sends any method and header. */
async function statusOf(url: string, options: RequestOptions, body?: string) {
  const [response] = await once(request(url, { agent: false, ...options }).end(body), 'response');
  return response.resume().statusCode;
}

const stateOf = (visit: Visit, other = visit) => visit.room.state.players.get(other.room.sessionId)?.toJSON();
const portOf = (visit: Visit) => new URL((visit.room.connection.transport as { ws?: WebSocket }).ws?.url ?? '').port;

after(() => processes.stopAll());

describe('creatures', () => {
  const wild = (creatures: number) => new Game('alder', { size: 96, creatures, arrival: 'anywhere' });
  const everyone = (game: Game) => game.creatures.near(at(48, 0), 96);

  test('patrol by legal steps, and never share a tile', () => {
    const game = wild(CREATURES);
    const places = () => new Map(everyone(game).map(({ number, surface }) => [number, surface]));
    const walkers = new Set<number>();
    for (let tick = 0; tick < 400; tick++) {
      const earlier = places();
      game.tick();
      assert.equal(new Set(places().values()).size, CREATURES);
      for (const [number, surface] of places()) {
        const [from, to] = [earlier.get(number) ?? -1, surface].map((id) => game.world.tileAt(id) as PlacedTile);
        if (surface === earlier.get(number)) continue;
        assert.equal(game.creatures.paths.checkStep(from, to), 'ok');
        walkers.add(number);
      }
    }
    assert.ok(walkers.size > 0.95 * CREATURES);
  });

  test('start a chase only on sight, and steal when they catch up', () => {
    const game = wild(CREATURES);
    const sight = new Sight(game.world);
    const players = Array.from({ length: 20 }, () => ({ ...LANDING, wood: 0, coins: 100 }));
    for (const player of players) game.join(player);
    const seen = new Set<boolean>();
    for (const player of players) {
      const calm = game.creatures.near(player, 5).filter(({ chasing }) => !chasing);
      game.creatures.notice(player);
      for (const { surface, chasing } of calm) {
        assert.equal(chasing, sight.canSee(game.world.tileAt(surface) as PlacedTile, player));
        seen.add(chasing);
      }
    }
    assert.equal(seen.size, 2);
    for (let tick = 0; tick < 200; tick++) game.tick();
    assert.ok(players.filter(({ coins }) => coins < 100).length > 15);
  });
});

describe('one process, with no Redis', LIMIT, () => {
  let server: Awaited<ReturnType<Processes['startServer']>>;
  before(async () => {
    server = await processes.startServer('server/main.ts', { PLAYERS: '2' });
  });
  afterEach(leaveAll);
  after(() => stop(server.child));

  test('serves the browser client', async () => {
    assert.match(await (await fetch(server.url)).text(), /<canvas>/);
    assert.match(await (await fetch(`${server.url}/main.js`)).text(), /out-of-reach/);
    assert.equal((await fetch(`${server.url}/package.json`)).status, 404);
  });

  test('holds every island', async () => {
    assert.equal((await cross(await join(server.url))).room.name, 'birch');
  });

  test('opens no second copy of a full island, and its ferry does not sail', async () => {
    await join(server.url, 'birch');
    await join(server.url, 'birch');
    await assert.rejects(join(server.url, 'birch'), /is full/);
    await assert.rejects(new Client(server.url).create('birch'), /invalid method/);
    const stranded = await join(server.url);
    assert.equal(await ask(stranded, 'cross', FERRY), 'no-sailing');
    await click(stranded, at(3, 0));
  });

  test('refuses a long matchmaking request', async () => {
    await assert.rejects(new Client(server.url).joinOrCreate('alder', { padding: 'x'.repeat(10_000) }));
    const url = `${server.url}/matchmake/joinOrCreate/alder`;
    assert.equal(await statusOf(url, { method: 'POST' }, ' '.repeat(5000)), 413);
    assert.equal(await statusOf(url, { method: 'POST', headers: { 'transfer-encoding': 'chunked' } }, '{}'), 411);
  });

  test('outlives requests that make no URL', async () => {
    const visit = await join(server.url);
    const url = `${server.url}/matchmake/joinOrCreate/nowhere`;
    for (const headers of [{ host: 'no host' }, { host: 'a:b@c' }, { 'x-forwarded-proto': 'https, http' }]) {
      assert.equal(await statusOf(url, { method: 'POST', headers }), ErrorCode.MATCHMAKE_NO_HANDLER);
    }
    assert.equal(await statusOf(url, { method: 'TRACE' }), 404);
    const upgrade = {
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': '13',
      'sec-websocket-key': btoa('x'.repeat(16)),
    };
    assert.equal(await statusOf(server.url, { path: '*%', headers: upgrade }), 401);
    await click(visit, at(3, 0));
  });

  test('ends a flood of pings or requests, which the room never sees', async () => {
    const floods = [({ room }: Visit) => room.ping(() => {}), ({ room }: Visit) => room.request('act').catch(() => {})];
    for (const transmit of floods) {
      const visit = await join(server.url);
      for (let count = 0; count < 1000; count++) transmit(visit);
      await until(() => !visit.room.connection.isOpen);
    }
  });
});

describe('two processes and Redis', LIMIT, () => {
  const servers: Awaited<ReturnType<Processes['startServer']>>[] = [];
  const player = () => join(servers[0].url);
  const holderOf = (visit: Visit) => servers.find(({ url }) => url.endsWith(`:${portOf(visit)}`)) ?? assert.fail();

  before(async () => {
    const port = String(await freePort());
    const options = [
      '--bind',
      LOOPBACK,
      '--port',
      port,
      '--save',
      '',
      '--dir',
      tmpdir(),
      '--dbfilename',
      `${port}.rdb`,
    ];
    await processes.start('redis-server', options, 'Ready to accept connections');
    // On a busy machine, a slow process must not be taken for a dead one.
    const env = {
      REDIS_URL: `redis://${LOOPBACK}:${port}`,
      CREATURES: String(CREATURES),
      COLYSEUS_PRESENCE_SHORT_TIMEOUT: '4000',
    };
    while (servers.length < 2) servers.push(await processes.startServer('server/main.ts', env));
  });
  afterEach(leaveAll);

  test('a rush of first visitors at both processes opens an island only once', async () => {
    const joins = await Promise.allSettled([...servers, ...servers, ...servers].map(({ url }) => join(url)));
    for (const result of joins) if (result.status === 'rejected') assert.match(result.reason.message, /Try again/);
    assert.equal(new Set(visits.map(({ room }) => room.roomId)).size, 1);
  });

  test('players who come by either process meet on one island', async () => {
    const one = await join(servers[0].url);
    const other = await join(servers[1].url);
    assert.equal(one.room.roomId, other.room.roomId);
    assert.notDeepEqual(one.confirmed, other.confirmed);
  });

  test('legal moves lead up a ramp, over a bridge and under it, and others see them', async () => {
    const walker = await player();
    const watcher = await player();
    for (const goal of [at(4, -2, 1), at(5, 0, 1), at(5, 0, 0)]) {
      await click(walker, goal);
      await until(() => stateOf(watcher, walker)?.x === goal.x && stateOf(watcher, walker)?.z === goal.z);
    }
  });

  test('a climb up the side of a slope is refused', async () => {
    const visit = await player();
    await click(visit, at(4, -1));
    assert.equal(await ask(visit, 'move', at(4, -2, 1)), 'edge');
    assert.deepEqual(visit.confirmed, at(4, -1));
  });

  test('a teleport is refused, and the prediction corrected', async () => {
    const visit = await player();
    const verdict = visit.send({ action: 'move', target: at(8, 0) }, at(8, 0));
    const later = visit.act('move', at(9, 0));
    assert.deepEqual(visit.predicted, at(9, 0));
    assert.equal(await verdict, 'not-adjacent');
    assert.deepEqual(visit.predicted, LANDING);
    assert.equal(await later, 'not-adjacent');
    assert.equal(await ask(visit, 'move', at(3, 1)), 'not-adjacent');
    assert.equal(await ask(visit, 'move', at(2 ** 40, 0)), 'off-map');
  });

  test('a wrong layer, a cliff and water are refused, each with its reason', async () => {
    const visit = await player();
    assert.equal(await ask(visit, 'move', at(3, 0, 1)), 'off-map');
    await click(visit, at(8, 2));
    assert.equal(await ask(visit, 'move', at(9, 2, 3)), 'too-steep');
    assert.equal(await ask(visit, 'move', at(8, 3)), 'blocked');
  });

  test('a step onto another player is predicted, then refused, and allowed once they leave', async () => {
    const first = await player();
    const second = await player();
    const start = second.confirmed;
    const verdict = second.act('move', first.confirmed);
    assert.deepEqual(second.predicted, first.confirmed);
    assert.equal(await verdict, 'occupied');
    assert.deepEqual(second.predicted, start);
    await first.room.leave();
    assert.equal(await ask(second, 'move', first.confirmed), 'ok');
  });

  test('a flood of moves gains no speed, and a longer one ends the connection', async () => {
    const visit = await player();
    const flood = (length: number) =>
      Promise.all(Array.from({ length }, (_, index) => visit.send({ action: 'move', target: at(3 - (index % 2), 0) })));
    const start = performance.now();
    const verdicts = await flood(150);
    const allowed = BURST + (ACTIONS_PER_SECOND * (performance.now() - start)) / 1000;
    assert.deepEqual(verdicts.slice(0, BURST), Array(BURST).fill('ok'));
    assert.ok(verdicts.filter((verdict) => verdict !== 'too-fast').length <= allowed);
    const closeCode = new Promise((resolve) => visit.room.onLeave(resolve));
    assert.equal((await flood(1000)).at(-1), 'disconnected');
    assert.equal(await closeCode, 1008);
    await click(await player(), at(3, 0));
  });

  test('malformed messages are refused, and move nobody', async () => {
    const visit = await player();
    const targets = [undefined, null, [3, 0, 0], { x: 3, y: 0 }, at(2.5, 0), at(Number.NaN, 0), { x: '3', y: 0, z: 0 }];
    const requests = [undefined, null, 'move', 7, { action: 'constructor', target: at(3, 0) }];
    for (const request of [...requests, ...targets.map((target) => ({ action: 'move', target }))]) {
      assert.equal(await paced(() => visit.send(request)), 'malformed', JSON.stringify(request));
    }
    const { room } = visit;
    for (const transmit of [
      () => room.send('fly', { action: 'move', target: at(3, 0) }),
      () => room.send('__proto__'),
      () => room.sendBytes('act', new Uint8Array(9)),
    ]) {
      assert.equal(await paced(() => visit.expectAnswer(transmit)), 'malformed');
    }
    assert.deepEqual(visit.confirmed, LANDING);
    await click(visit, at(3, 0));
  });

  test('a message that is too long or cannot be decoded ends only its own connection', async () => {
    const bystander = await player();
    assert.equal(await (await player()).send('x'.repeat(5000)), 'disconnected');
    const garbler = await player();
    const cutShort = Uint8Array.of(13, 0xa3, ...Buffer.from('act'), 0x85);
    assert.equal(await garbler.expectAnswer(() => garbler.room.connection.send(cutShort)), 'disconnected');
    await until(() => bystander.room.state.players.size === 1);
    await click(bystander, at(3, 0));
  });

  test('a chop from the foot of a cliff is refused; from the top it fells the tree for everyone', async () => {
    const feller = await player();
    const watcher = await player();
    await click(feller, at(6, -1));
    assert.equal(await ask(feller, 'chop', TREE), 'out-of-reach');
    assert.equal(await ask(feller, 'open', CHEST), 'out-of-reach');
    assert.equal(watcher.paths.canStand(TREE), false);
    await click(feller, TREE);
    await until(() => watcher.paths.canStand(TREE) && stateOf(feller)?.wood === 1);
    assert.equal(await ask(feller, 'chop', TREE), 'nothing-there');
    assert.deepEqual((await player()).world.serialize(), watcher.world.serialize());
    await click(feller, TREE);
  });

  test('a player is sent only the creatures nearby, and they come for one who leaves the paving', async () => {
    const visit = await player();
    await click(visit, at(9, 0));
    for (let lists = 0; lists < 20; lists++) {
      const last = visit.creatures;
      await until(() => visit.creatures !== last);
      const far = visit.creatures
        .map(({ surface }) => visit.world.tileAt(surface) as PlacedTile)
        .filter(({ x, y }) => Math.max(Math.abs(x - 9), Math.abs(y)) > VIEW_RADIUS);
      assert.deepEqual(far, []);
      assert.ok(visit.creatures.every(({ chasing }) => !chasing));
    }
    await until(() => visit.creatures.length > 0);
    const inland = visit.world.column(at(24, 0))[0];
    for (let steps = 0; !visit.creatures.some(({ chasing }) => chasing); steps++) {
      assert.ok(steps < 400, 'No creature gave chase');
      const next = nextAction(visit, inland);
      await paced(async () => (next?.[0] === 'move' ? visit.act(...next) : 'ok'));
    }
  });

  test('a player crosses to an island in the other process, with what they carry', async () => {
    const visit = await player();
    const watcher = await player();
    await click(visit, CHEST);
    assert.equal(await ask(visit, 'open', CHEST), 'nothing-there');
    assert.equal(await ask(visit, 'cross', FERRY), 'out-of-reach');
    await click(watcher, at(3, 2));
    const arrived = await cross(visit);
    assert.equal(arrived.room.name, 'birch');
    assert.notEqual(holderOf(arrived), holderOf(watcher));
    assert.deepEqual(stateOf(arrived), { ...LANDING, wood: 0, coins: 10 });
    await until(() => stateOf(watcher, visit) === undefined);
    await click(arrived, at(3, 0));
  });

  test('luggage cannot be forged', async () => {
    const room = await new Client(servers[0].url).joinOrCreate('alder', { coins: 99, luggage: { coins: 99 } });
    room.onMessage('*', () => {});
    await until(() => room.state.players?.size > 0);
    assert.equal(room.state.players.get(room.sessionId).coins, 0);
    await room.leave();
  });

  test('when one process is killed the other plays on, and takes over its island', async () => {
    const survivor = await player();
    const lost = await join(servers[0].url, 'birch');
    // Otherwise Colyseus's client would not try to reconnect so soon in any case.
    lost.room.reconnection.minUptime = 0;
    await stop(holderOf(lost).child);
    assert.equal(await lost.next, undefined);
    assert.equal(lost.room.reconnection.retryCount, 0);
    await click(survivor, at(4, 1));
    const arrived = await cross(survivor);
    assert.equal(arrived.room.name, 'birch');
    assert.equal(holderOf(arrived), holderOf(survivor));
    await click(arrived, at(3, 0));
  });

  test('a process that is asked to stop sends its players away and exits cleanly', async () => {
    const { child, url } = servers.find((server) => !server.child.killed) ?? assert.fail();
    const visit = await join(url);
    await stop(child, 'SIGTERM');
    assert.equal(await visit.next, undefined);
    assert.equal(child.exitCode, 0);
  });
});
