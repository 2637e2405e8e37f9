import { fromBase64 } from '../base64.js';
import { fail } from '../map-error.js';
import { inflate, unzstdWords } from '../unpack.js';
import { quote } from '../wording.js';
import type { TiledLayer } from './schema.js';

const ZERO = 48;
const SPACE = 32;
const COMMA = 44;
const LARGEST_GID = 2 ** 32 - 1;

/** The gids of a layer or chunk that should hold `size` cells, flip bits included. */
export function decodeCells(data: string | unknown[], size: number, { encoding, compression }: TiledLayer): Int32Array {
  if (typeof data !== 'string') return fromList(data, size);
  if (encoding === 'csv') return fromCsv(data, size);
  const bytes = fromBase64(data);
  if (compression === 'zstd') return unzstdWords(bytes, size);
  if (compression === '') {
    checkCount(bytes.length / 4, size);
    return new Int32Array(bytes.buffer);
  }
  const gids = new Int32Array(size);
  checkCount(inflate(bytes, 4 * size, new Uint8Array(gids.buffer)) / 4, size);
  return gids;
}

function fromList(list: unknown[], size: number): Int32Array {
  checkCount(list.length, size);
  const gids = new Int32Array(size);
  for (let i = 0; i < size; i++) {
    const gid = list[i];
    // Some exporters write the flip bits as a sign.
    if (typeof gid !== 'number' || ((gid | 0) !== gid && gid >>> 0 !== gid)) refuseCell(i, gid);
    gids[i] = gid;
  }
  return gids;
}

function fromCsv(text: string, size: number): Int32Array {
  const gids = new Int32Array(Math.min(size, text.length));
  const bytes = new TextEncoder().encode(text);
  let count = 0;
  for (let at = 0; at < bytes.length; at++) {
    let gid = bytes[at] - ZERO;
    if (gid >>> 0 > 9) {
      if (bytes[at] > SPACE && bytes[at] !== COMMA) refuseCell(count, text.slice(at, at + 12).split(/[\s,]/)[0]);
      continue;
    }
    for (let digit = 0; at + 1 < bytes.length; at++) {
      digit = bytes[at + 1] - ZERO;
      if (digit >>> 0 > 9) break;
      gid = 10 * gid + digit;
    }
    if (gid > LARGEST_GID) refuseCell(count, gid);
    if (count < size) gids[count] = gid;
    count++;
  }
  checkCount(count, size);
  return gids;
}

function checkCount(count: number, size: number): void {
  if (count !== size) {
    fail(`The data holds ${count} cells, but the width and height call for ${size}. Make them agree.`);
  }
}

function refuseCell(index: number, value: unknown): never {
  return fail(`Cell ${index + 1} holds ${quote(value)}. Put a tile's number there, or 0 for none.`);
}
