import { decompress } from 'fzstd';
import { Inflate } from 'pako';
import { decoding, fail } from './map-error.js';

const LARGEST_CHUNK = 2 ** 16;

/** Unpacks zlib or gzip data piece by piece, and stops once it passes `limit` bytes. Returns its length. */
export function inflate(packed: Uint8Array, limit: number, into?: Uint8Array): number {
  const inflater = new Inflate({ chunkSize: Math.min(limit + 1, LARGEST_CHUNK) });
  let length = 0;
  inflater.onData = (chunk): void => {
    if (length + chunk.length > limit) tooLong(limit);
    into?.set(chunk, length);
    length += chunk.length;
  };
  decoding('compressed data', () => {
    if (!inflater.push(packed, true)) throw new Error(inflater.msg);
  });
  return length;
}

/** Unpacks Zstandard data that should hold exactly `words` 32-bit words, the last of which is not all ones. */
export function unzstdWords(packed: Uint8Array, words: number): Int32Array {
  // The library does not say how much it wrote, so two marks show it: one to be covered, and one to be left.
  const marked = new Int32Array(words + 1).fill(-1, Math.max(0, words - 1));
  decoding('compressed data', () => decompress(packed, new Uint8Array(marked.buffer)));
  if (marked[words] !== -1) tooLong(4 * words);
  if (marked[words - 1] === -1) fail(`The data unpacks to less than ${4 * words} bytes. Check its width and height.`);
  return marked.subarray(0, words);
}

function tooLong(limit: number): never {
  return fail(`The data unpacks to more than ${limit} bytes. Check its width and height.`);
}
