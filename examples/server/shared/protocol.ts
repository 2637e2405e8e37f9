import { type SchemaType, schema, t } from '@colyseus/schema';
import type { SeatReservation } from '@colyseus/sdk';
import type { PlacedTile } from 'tilewise';
import type { Action, TerrainName, Verdict } from './rules.ts';

export const PlayerState = schema({ x: t.int16(), y: t.int16(), z: t.int16(), wood: t.uint32(), coins: t.uint32() });
export type PlayerState = SchemaType<typeof PlayerState>;

/** What Colyseus keeps in step for everyone. Creatures are too many for that, and travel as `CreatureView`s. */
export const IslandState = schema({ players: t.map(PlayerState) });
export type IslandState = SchemaType<typeof IslandState>;

/** The one message that a client sends, as `'act'`. */
export interface Request {
  readonly action: Action;
  readonly target: PlacedTile;
}

/** Every message from a client gets one, in order. */
export interface Answer {
  readonly verdict: Verdict;
  /** Where the player now stands. */
  readonly at: PlacedTile;
}

export interface Edit {
  readonly tile: PlacedTile;
  readonly terrain: TerrainName;
}

/** What the server sends, by type. */
export interface Messages {
  welcome: { readonly snapshot: Uint8Array; readonly at: PlacedTile };
  answer: Answer;
  edit: Edit;
  /** From `packCreatures`. */
  creatures: Uint8Array;
  /** A place on the next island. */
  seat: SeatReservation;
}

export interface CreatureView {
  readonly number: number;
  readonly surface: number;
  readonly chasing: boolean;
}

const VIEW_BYTES = 8;

/** A creature's place is its surface's id, which is the same in every copy of a snapshot. */
export function packCreatures(creatures: readonly CreatureView[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(VIEW_BYTES * creatures.length));
  creatures.forEach(({ number, surface, chasing }, index) => {
    view.setInt32(VIEW_BYTES * index, 2 * number + (chasing ? 1 : 0));
    view.setInt32(VIEW_BYTES * index + 4, surface);
  });
  return new Uint8Array(view.buffer);
}

export function unpackCreatures(bytes: Uint8Array): CreatureView[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return Array.from({ length: bytes.length / VIEW_BYTES }, (_, index) => {
    const head = view.getInt32(VIEW_BYTES * index);
    return { number: head >> 1, surface: view.getInt32(VIEW_BYTES * index + 4), chasing: head % 2 === 1 };
  });
}
