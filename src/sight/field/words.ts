import { lowestBit } from '../../grid/bits.js';
import type { PlacedTile } from '../../grid/tile.js';
import type { Frame } from './frame.js';

/** Takes a **word** of surfaces on one layer: a bit for each of the 32 tiles from (spot, row) eastward. */
export type WordVisitor = (spot: number, row: number, z: number, bits: number) => void;

/** Adds the surfaces of one word to a list. */
export function listTiles(frame: Frame, spot: number, row: number, z: number, bits: number, tiles: PlacedTile[]): void {
  const { left, top } = frame.layout;
  for (let rest = bits; rest !== 0; rest &= (rest - 1) | 0) {
    const here = spot + lowestBit(rest);
    tiles.push({ x: left + frame.acrossAt(here, row), y: top + frame.downAt(here, row), z });
  }
}

const ROW_SHIFT = 11;

/** A set of surfaces, kept as words whose first spot is a multiple of 32. */
export class Words {
  private readonly layers = new Map<number, Map<number, number>>();

  /** The word that holds a spot. */
  get(spot: number, row: number, z: number): number {
    return this.layers.get(z)?.get(placeOf(spot, row)) ?? 0;
  }

  /** Takes a word that starts at any spot. */
  add(spot: number, row: number, z: number, bits: number): void {
    const words = this.layers.get(z) ?? new Map<number, number>();
    if (words.size === 0) this.layers.set(z, words);
    const place = placeOf(spot, row);
    const head = bits << spot;
    const tail = (bits >>> 1) >>> ~spot;
    if (head !== 0) words.set(place, (words.get(place) ?? 0) | head);
    if (tail !== 0) words.set(place + 1, (words.get(place + 1) ?? 0) | tail);
  }

  forEachWord(visit: WordVisitor): void {
    for (const [z, words] of this.layers) {
      for (const [place, bits] of words) visit((place & ((1 << ROW_SHIFT) - 1)) << 5, place >> ROW_SHIFT, z, bits);
    }
  }
}

function placeOf(spot: number, row: number): number {
  return (row << ROW_SHIFT) | (spot >> 5);
}
