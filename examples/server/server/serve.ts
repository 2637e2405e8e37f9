import { createServer, type IncomingMessage } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Encoder } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { ISLANDS } from '../shared/rules.js';
import { releaseClaim } from './claims.js';
import { servePage } from './page.js';
import { IslandRoom, type IslandSettings } from './room.js';

export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  /** Joins this process to every other that names the same Redis. */
  readonly redisUrl?: string | undefined;
  /** Where browsers reach this very process, when there are several. Default: its host and port. */
  readonly publicAddress?: string | undefined;
  readonly island: IslandSettings;
}

/** The most that a client may send at once. */
const MAX_MESSAGE_BYTES = 4096;
const STATE_BYTES_PER_PLAYER = 64;

/** Starts one process of the game. An island opens with its first visitor, in the process that holds the fewest. */
export async function serve({ host, port, redisUrl, publicAddress, island }: ServerOptions): Promise<void> {
  Encoder.BUFFER_SIZE += STATE_BYTES_PER_PLAYER * island.players;
  const http = createServer(await servePage());
  const server = new Server({
    greet: false,
    transport: new WebSocketTransport({ server: http, maxPayload: MAX_MESSAGE_BYTES }),
    ...(redisUrl && {
      presence: new RedisPresence(redisUrl),
      driver: new RedisDriver(redisUrl),
      publicAddress: publicAddress ?? `${host}:${port}`,
    }),
  });
  http.prependListener('request', refuseLongBody);
  matchMaker.controller.exposedMethods = ['joinOrCreate'];
  for (const name of ISLANDS) {
    server.define(name, IslandRoom, { settings: island }).on('create', () => releaseClaim(name));
  }
  await server.listen(port, host);
}

/** Colyseus would keep a matchmaking request of any length in memory. */
function refuseLongBody(request: IncomingMessage): void {
  let length = 0;
  request.on('data', (chunk: Buffer) => {
    length += chunk.length;
    if (length > MAX_MESSAGE_BYTES) request.destroy();
  });
}
