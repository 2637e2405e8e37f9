import { refuse } from '../grid/checks.js';
import { type MoverOptions, resolveRules } from '../move/rules.js';
import { ByteReader, ByteWriter } from '../world/bytes.js';
import { hasMagic } from '../world/envelope.js';
import { readSnapshot, SNAPSHOT, writeSnapshot } from '../world/snapshot.js';
import { checkWorld, World } from '../world/world.js';
import { bareMap, type LoadedMap, type MapView, type Marker } from './loaded-map.js';
import { MapError } from './map-error.js';

/** What a baked file holds beside its world. A `LoadedMap` will do. */
export interface BakeOptions {
  readonly markers?: readonly Marker[] | undefined;
  readonly view?: MapView | undefined;
  /** The rules of the mover that the map was baked for. */
  readonly mover?: MoverOptions | undefined;
  /** From `serializeIndex` of a `Pathfinder` with those rules. */
  readonly index?: Uint8Array | undefined;
}

export interface BakedMap extends LoadedMap {
  /** Give it to `new Pathfinder`. */
  mover?: MoverOptions;
  /** Give it to that pathfinder's `loadIndex`. It shares the bytes that were read. */
  index?: Uint8Array;
}

/** Whether bytes start as a baked file or a snapshot does. */
export function isBaked(bytes: Uint8Array | ArrayBufferLike): boolean {
  return hasMagic(SNAPSHOT, ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes));
}

/** A snapshot with markers, and optionally a mover's rules and index. `World.deserialize` opens it too. */
export function writeBaked(world: World, { markers = [], view, mover, index }: BakeOptions = {}): Uint8Array {
  checkWorld('The world to bake', world);
  for (const marker of markers) {
    if (typeof marker?.name !== 'string') refuse("A marker's name", marker?.name, 'text');
  }
  if (mover) resolveRules(world, mover);
  const writer = new ByteWriter();
  writer.text(JSON.stringify({ markers, view }));
  // Infinity is written as null, which no rule is, and read back from it.
  writer.text(JSON.stringify({ mover }));
  writer.array(index ?? new Uint8Array());
  return writeSnapshot(world, writer.bytes);
}

/** Opens a baked file, or a plain snapshot as one with no markers. Throws a `MapError` that names `file`. */
export function readBaked(bytes: Uint8Array | ArrayBufferLike, file?: string): BakedMap {
  try {
    const { world, attachment } = readSnapshot(bytes, World);
    const map = bareMap(world, 'baked');
    return attachment.length === 0 ? map : withAttachment(map, new ByteReader(attachment, 'baked file'));
  } catch (error) {
    throw new MapError((error as Error).message, { file }, { cause: error });
  }
}

function withAttachment(map: LoadedMap, reader: ByteReader): BakedMap {
  const { markers, view = map.view } = JSON.parse(reader.text());
  reader.check(Array.isArray(markers) && markers.every((marker) => typeof marker?.name === 'string'), 'a marker');
  const { mover } = JSON.parse(reader.text(), (_, value) => value ?? Infinity);
  const index = reader.array(Uint8Array);
  return { ...map, markers, view, ...(mover && { mover }), ...(index.length > 0 && { index }) };
}
