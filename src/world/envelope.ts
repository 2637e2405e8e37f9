import { refuse } from '../grid/checks.js';
import { ByteReader } from './bytes.js';
import { crc32 } from './checksum.js';

/**
 * A kind of saved data. Each is wrapped in the same 16 bytes, little-endian:
 *
 * ```text
 * 0 magic   4 CRC-32 of all that follows it   8 version   12 length of the body   16 body
 * ```
 */
export interface Format {
  /** For errors: "snapshot". */
  readonly name: string;
  /** Four ASCII letters. */
  readonly magic: string;
  /** The version that is written. Every one from 1 is read. */
  readonly version: number;
}

const CHECKSUM_AT = 4;
const VERSION_AT = 8;
const LENGTH_AT = 12;
const BODY_AT = 16;

/** Wraps a body, in a buffer of its own. */
export function seal(format: Format, body: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(BODY_AT + body.length);
  const header = new DataView(bytes.buffer);
  bytes.set(Array.from(format.magic, (letter) => letter.charCodeAt(0)));
  bytes.set(body, BODY_AT);
  header.setUint32(VERSION_AT, format.version, true);
  header.setUint32(LENGTH_AT, body.length, true);
  header.setUint32(CHECKSUM_AT, crc32(bytes.subarray(VERSION_AT)), true);
  return bytes;
}

export function hasMagic(format: Format, bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, CHECKSUM_AT)) === format.magic;
}

/** Checks the envelope, and returns a reader of its body. Throws on bytes that are foreign, cut, damaged or too new. */
export function unseal(format: Format, data: Uint8Array | ArrayBufferLike): ByteReader {
  const { name } = format;
  if (typeof data?.byteLength !== 'number') refuse(`A ${name}`, typeof data, 'a Uint8Array or an ArrayBuffer');
  const bytes = ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
  if (bytes.length >= CHECKSUM_AT && !hasMagic(format, bytes)) throw new Error(`This is not a tilewise ${name}.`);
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const length = BODY_AT + (bytes.length < BODY_AT ? 0 : header.getUint32(LENGTH_AT, true));
  if (bytes.length !== length) {
    const fault = bytes.length < length ? 'is cut short' : 'is too long';
    throw new Error(`The ${name} ${fault}: it has ${bytes.length} bytes, not ${length}. Copy or save it again.`);
  }
  const reader: ByteReader = new ByteReader(bytes.subarray(BODY_AT), name);
  reader.check(header.getUint32(CHECKSUM_AT, true) === crc32(bytes.subarray(VERSION_AT)), 'its checksum');
  const version = header.getUint32(VERSION_AT, true);
  if (version < 1 || version > format.version) {
    throw new Error(
      `The ${name} has format version ${version}, and this release reads up to ${format.version}. Update tilewise.`,
    );
  }
  return reader;
}
