import { lowestBit } from '../../grid/bits.js';
import { refuse, wholeNumber } from '../../grid/checks.js';
import { MAX_LAYER, MIN_LAYER } from '../../world/store.js';
import type { Frame } from './frame.js';
import type { WordVisitor } from './words.js';

/** One byte for each column of a world, row by row from its lowest x and y. */
export type Bytes = Uint8Array | Uint8ClampedArray;

/** Paints words of tiles into a caller's bytes. */
export class Texture {
  private readonly frame: Frame;
  private readonly bytes: Bytes;
  private readonly z: number | undefined;

  /** Clears the bytes. With a `z`, only that layer is painted. */
  constructor(frame: Frame, bytes: Bytes, z: number | undefined) {
    const { width, height } = frame.layout;
    if (bytes?.length !== width * height) {
      refuse("A texture's length", bytes?.length, `${width * height}, a byte for each of ${width}×${height} columns`);
    }
    this.frame = frame;
    this.bytes = bytes;
    this.z = z === undefined ? z : wholeNumber('z', z, MIN_LAYER, MAX_LAYER);
    bytes.fill(0);
  }

  painter(value: number): WordVisitor {
    const { frame, bytes } = this;
    const { width } = frame.layout;
    const byteAt = (spot: number, row: number): number =>
      Math.imul(frame.downAt(spot, row), width) + frame.acrossAt(spot, row);
    // A slanted row may zigzag, but every two steps along it add the same.
    const perPair = byteAt(2, 0) - byteAt(0, 0);
    return (spot, row, z, bits) => {
      if (this.z !== undefined && z !== this.z) return;
      const first = byteAt(spot, row);
      const zigzag = byteAt(spot + 1, row) - first;
      if (bits === -1 && perPair === 2 && zigzag === 1) bytes.fill(value, first, first + 32);
      else {
        for (let rest = bits; rest !== 0; rest &= (rest - 1) | 0) {
          const step = lowestBit(rest);
          bytes[first + Math.imul(step >> 1, perPair) + Math.imul(step & 1, zigzag)] = value;
        }
      }
    };
  }
}
