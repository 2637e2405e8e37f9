import { type AuthContext, type Client, matchMaker, Room } from '@colyseus/core';
import * as v from 'valibot';
import { Game, type GameOptions, type Player } from '../game/game.ts';
import { IslandState, type Messages, PlayerState, packCreatures, type Request } from '../shared/protocol.ts';
import { ISLANDS, TICKS_PER_SECOND, type Verdict, VIEW_RADIUS } from '../shared/rules.ts';
import { Allowance } from './allowance.ts';
import { claimIsland } from './claims.ts';

export interface IslandSettings extends GameOptions {
  /** The most players on one island. */
  readonly players: number;
  /** Told the milliseconds that each tick spent on movement and sight, and in all. */
  readonly onTick?: (simulation: number, whole: number) => void;
}

/** What a player takes from island to island. */
type Luggage = Pick<Player, 'wood' | 'coins'>;

type IslandClient = Client<{ messages: Messages }>;

interface Visitor {
  readonly client: IslandClient;
  readonly player: PlayerState;
  readonly allowance: Allowance;
  /** Settles once every request so far is answered. */
  answered: Promise<void>;
}

const COORDINATE = v.pipe(v.number(), v.integer());
const REQUEST = v.object({
  action: v.picklist(['move', 'chop', 'open', 'cross']),
  target: v.object({ x: COORDINATE, y: COORDINATE, z: COORDINATE }),
}) satisfies v.GenericSchema<Request>;

/** Each player is told of creatures every this many ticks. */
const VIEW_TICKS = 2;
/** The WebSocket close code for a broken policy. */
const FLOODING = 1008;

/** One island: it passes requests to the game, and tells each client what it needs to know. */
export class IslandRoom extends Room<{ state: IslandState; client: IslandClient }> {
  override state = new IslandState();
  override autoDispose = false;
  /** Colyseus answers pings and `room.request` itself, so no allowance sees them. This limit counts them too. */
  override maxMessagesPerSecond = 250;
  private game!: Game;
  private readonly visitors = new Map<IslandClient, Visitor>();
  private snapshot: Uint8Array | undefined;

  /** The place to check a sign-in token. Only a server can fill `context`, so luggage cannot be forged. */
  static override async onAuth(
    _token: string,
    _options: unknown,
    context: AuthContext & { luggage?: Luggage },
  ): Promise<Luggage> {
    return context.luggage ?? { wood: 0, coins: 0 };
  }

  override async onCreate({ settings }: { settings: IslandSettings }): Promise<void> {
    await claimIsland(this.roomName);
    this.maxClients = settings.players;
    this.game = new Game(this.roomName, settings);
    this.game.onEdit = (edit) => {
      this.snapshot = undefined;
      this.broadcast('edit', edit);
    };
    this.onMessage('*', (client, type, message) => this.receive(client, type === 'act' ? message : undefined));
    this.setTimestep(() => this.tick(settings), 1000 / TICKS_PER_SECOND);
    // The tick sends patches. Set any earlier, this would start a second timer for the room's clock.
    this.patchRate = null;
  }

  override onJoin(client: IslandClient, _options: unknown, luggage: Luggage): void {
    const player = new PlayerState().assign(luggage);
    this.game.join(player);
    this.state.players.set(client.sessionId, player);
    this.visitors.set(client, { client, player, allowance: new Allowance(), answered: Promise.resolve() });
    this.snapshot ??= this.game.world.serialize();
    client.send('welcome', { snapshot: this.snapshot, at: placeOf(player) });
  }

  override onLeave(client: IslandClient): void {
    const visitor = this.visitors.get(client);
    if (!visitor) return;
    this.visitors.delete(client);
    this.state.players.delete(client.sessionId);
    this.game.leave(visitor.player);
  }

  private tick({ onTick }: IslandSettings): void {
    const { game } = this;
    const start = performance.now();
    game.tick();
    const simulated = performance.now();
    let turn = game.ticks;
    for (const { client, player } of this.visitors.values()) {
      if (turn++ % VIEW_TICKS !== 0) continue;
      client.sendBytes('creatures', packCreatures(game.creatures.near(player, VIEW_RADIUS)));
    }
    this.broadcastPatch();
    onTick?.(simulated - start, performance.now() - start);
  }

  /** The rate is checked first, so that a flood of any kind costs the least. */
  private receive(client: IslandClient, message: unknown): void {
    const visitor = this.visitors.get(client);
    if (!visitor) return;
    const allowed = visitor.allowance.spend();
    if (visitor.allowance.flooded) this.kickClient(client.sessionId, FLOODING);
    // A crossing takes a while, and answers must keep their order.
    visitor.answered = visitor.answered.then(() =>
      allowed ? this.act(visitor, message) : answer(visitor, 'too-fast'),
    );
  }

  private async act(visitor: Visitor, message: unknown): Promise<void> {
    if (!this.visitors.has(visitor.client)) return;
    const request = v.safeParse(REQUEST, message);
    if (!request.success) return answer(visitor, 'malformed');
    const verdict = this.game.act(visitor.player, request.output);
    return verdict === 'ok' && request.output.action === 'cross' ? this.cross(visitor) : answer(visitor, verdict);
  }

  /** Books a seat on the next island, whichever process holds it. */
  private async cross(visitor: Visitor): Promise<void> {
    const { wood, coins } = visitor.player;
    const name = ISLANDS[(ISLANDS.indexOf(this.roomName) + 1) % ISLANDS.length];
    const context = { headers: new Headers(), ip: undefined, luggage: { wood, coins } };
    const seat = await matchMaker.joinOrCreate(name, {}, context).catch((error: Error) => console.warn(error.message));
    answer(visitor, seat ? 'ok' : 'no-sailing');
    if (!seat) return;
    visitor.client.send('seat', seat);
    this.kickClient(visitor.client.sessionId);
  }
}

function answer({ client, player }: Visitor, verdict: Verdict): void {
  client.send('answer', { verdict, at: placeOf(player) });
}

function placeOf({ x, y, z }: Player): Request['target'] {
  return { x, y, z };
}
