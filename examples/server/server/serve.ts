import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import { matchMaker, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Encoder } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { ISLANDS } from '../shared/rules.ts';
import { releaseClaim } from './claims.ts';
import { servePage } from './page.ts';
import { IslandRoom, type IslandSettings } from './room.ts';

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
  const page = await servePage();
  const http = createServer();
  const server = new Server({
    greet: false,
    transport: new WebSocketTransport({
      server: http,
      maxPayload: MAX_MESSAGE_BYTES,
      // A target that is not a path, such as `*%`, would shut the process down.
      verifyClient: ({ req }: { req: IncomingMessage }) => req.url?.startsWith('/') === true,
    }),
    ...(redisUrl && {
      presence: new RedisPresence(redisUrl),
      driver: new RedisDriver(redisUrl),
      publicAddress: publicAddress ?? `${host}:${port}`,
    }),
  });
  matchMaker.controller.exposedMethods = ['joinOrCreate'];
  for (const name of ISLANDS) {
    server.define(name, IslandRoom, { settings: island }).on('create', () => releaseClaim(name));
  }
  await server.listen(port, host);
  // Colyseus's listener answers every path. Leave it only the matchmaking.
  const matchmake = guard(http.listeners('request')[0] as RequestListener);
  http.removeAllListeners('request').on('request', (request, response) => {
    const isMatchmaking = request.url?.startsWith('/matchmake/') && ['POST', 'OPTIONS'].includes(request.method ?? '');
    (isMatchmaking ? matchmake : page)(request, response);
  });
}

/** Keeps from Colyseus the requests that it cannot bear. */
function guard(matchmake: RequestListener): RequestListener {
  return (request, response) => {
    const { headers } = request;
    // It would keep a body of any length in memory.
    if (headers['transfer-encoding']) return response.writeHead(411, { connection: 'close' }).end();
    if (Number(headers['content-length']) > MAX_MESSAGE_BYTES) {
      return response.writeHead(413, { connection: 'close' }).end();
    }
    // It makes a URL of these two, and shuts the process down if that fails.
    headers.host = 'localhost';
    headers['x-forwarded-proto'] = 'http';
    return matchmake(request, response);
  };
}
