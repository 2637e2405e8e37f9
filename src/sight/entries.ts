/** The numbers of one entry: some tiles of one word, all on one layer. */
export const enum Entry {
  Place = 0,
  /** Twice the layer, plus 1 if these surfaces are the highest of their columns. */
  Layer = 1,
  Bits = 2,
  Size = 3,
}

const WORD_BITS = 11;
const ROW_LIMIT = 1 << 17;

/**
 * A word's place in the order in which a field is found: the viewer's row and those to the south, then the rows to the
 * north, each from west to east.
 */
export function placeOf(row: number, word: number, viewerRow: number): number {
  return ((row >= viewerRow ? row : ROW_LIMIT - row) << WORD_BITS) | word;
}

export function rowOf(place: number): number {
  const row = place >> WORD_BITS;
  return row < ROW_LIMIT / 2 ? row : ROW_LIMIT - row;
}

export function firstSpotOf(place: number): number {
  return (place & ((1 << WORD_BITS) - 1)) << 5;
}

/** A list of entries that keeps its storage when it is emptied. A plain array is the quickest kind to copy. */
export class Entries {
  numbers: number[] = [];
  length = 0;

  add(place: number, layer: number, bits: number): void {
    const { numbers, length } = this;
    numbers[length + Entry.Place] = place;
    numbers[length + Entry.Layer] = layer;
    numbers[length + Entry.Bits] = bits;
    this.length = length + Entry.Size;
  }

  /** As `add`, but joins the last entry if it can. */
  merge(place: number, layer: number, bits: number): void {
    const { numbers } = this;
    const last = this.length - Entry.Size;
    if (last >= 0 && numbers[last + Entry.Layer] === layer && numbers[last + Entry.Place] === place) {
      numbers[last + Entry.Bits] |= bits;
    } else this.add(place, layer, bits);
  }

  /** Reverses the order of the entries from `first` on. */
  reverseFrom(first: number): void {
    const { numbers } = this;
    for (let low = first, high = this.length - Entry.Size; low < high; low += Entry.Size, high -= Entry.Size) {
      for (let i = 0; i < Entry.Size; i++) {
        const kept = numbers[low + i];
        numbers[low + i] = numbers[high + i];
        numbers[high + i] = kept;
      }
    }
  }
}
