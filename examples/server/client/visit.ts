import type { Client, Room } from '@colyseus/sdk';
import { Pathfinder, type PlacedTile, World } from 'tilewise';
import { type CreatureView, type IslandState, type Messages, unpackCreatures } from '../shared/protocol.ts';
import { type Action, judge, type Verdict } from '../shared/rules.ts';

type IslandConnection = Room<unknown, IslandState>;

interface Pending {
  /** Where the request is expected to put the player. */
  predicts: PlacedTile | undefined;
  readonly settle: (verdict: Verdict | 'disconnected') => void;
}

/** A stay on one island, with the client's own copy of its world. It needs no browser. */
export class Visit {
  readonly world: World;
  readonly paths: Pathfinder;
  creatures: CreatureView[] = [];
  /** Where the server last said that the player stands. */
  confirmed: PlacedTile;
  /** Settles when the stay ends: with the next one after a crossing, and else with nothing. */
  readonly next: Promise<Visit | undefined>;
  private readonly pending: Pending[] = [];

  private constructor(
    client: Client,
    readonly room: IslandConnection,
    { snapshot, at }: Messages['welcome'],
  ) {
    this.world = World.deserialize(snapshot);
    this.paths = new Pathfinder(this.world);
    this.confirmed = at;
    this.on('answer', (answer) => this.correct(answer));
    this.on('edit', ({ tile, terrain }) => this.world.set(tile, { terrain }));
    this.on('creatures', (bytes) => {
      this.creatures = unpackCreatures(bytes);
    });
    this.next = new Promise((resolve) => {
      this.on('seat', (seat) => resolve(Visit.begin(client, client.consumeSeatReservation(seat))));
      room.onLeave(() => {
        for (const { settle } of this.pending.splice(0)) settle('disconnected');
        resolve(undefined);
      });
    });
  }

  static join(client: Client, island: string): Promise<Visit> {
    return Visit.begin(client, client.joinOrCreate(island));
  }

  private static async begin(client: Client, joining: Promise<IslandConnection>): Promise<Visit> {
    const room = await joining;
    // The server keeps no seat for a player who drops, so retrying would only put off the news.
    room.reconnection.enabled = false;
    return new Promise((resolve, reject) => {
      room.onMessage('welcome', (welcome: Messages['welcome']) => resolve(new Visit(client, room, welcome)));
      room.onLeave(() => reject(new Error('The island closed.')));
    });
  }

  /** Where the player will stand if the server agrees to every move sent. */
  get predicted(): PlacedTile {
    return this.pending.findLast(({ predicts }) => predicts)?.predicts ?? this.confirmed;
  }

  /** Does an action if this copy of the world allows it. A move shows in `predicted` at once. */
  async act(action: Action, { x, y, z }: PlacedTile): Promise<Verdict | 'disconnected'> {
    const target = { x, y, z };
    const verdict = judge(this.paths, this.predicted, action, target);
    return verdict === 'ok' ? this.send({ action, target }, action === 'move' ? target : undefined) : verdict;
  }

  /** Sends anything at all, unchecked, and gives the server's verdict. */
  send(request: unknown, predicts?: PlacedTile): Promise<Verdict | 'disconnected'> {
    return this.expectAnswer(() => this.room.send('act', request), predicts);
  }

  /** Gives the verdict on the one message that `transmit` sends. */
  expectAnswer(transmit: () => void, predicts?: PlacedTile): Promise<Verdict | 'disconnected'> {
    if (!this.room.connection.isOpen) return Promise.resolve('disconnected');
    transmit();
    return new Promise((settle) => this.pending.push({ predicts, settle }));
  }

  private correct({ verdict, at }: Messages['answer']): void {
    const request = this.pending.shift();
    this.confirmed = at;
    // Later moves started from a tile that the player never reached.
    if (verdict !== 'ok' && request?.predicts) for (const later of this.pending) later.predicts = undefined;
    request?.settle(verdict);
  }

  private on<Type extends keyof Messages>(type: Type, listener: (message: Messages[Type]) => void): void {
    this.room.onMessage(type, listener);
  }
}
