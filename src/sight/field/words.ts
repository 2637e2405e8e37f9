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

/** A page is 32 rows of one word. Its place holds its rows above this many bits, and its spots below. */
const PAGE_ROW_SHIFT = 11;

/** A set of surfaces, kept as words whose first spot is a multiple of 32. */
export class Words {
  /** The pages of each layer, by place. */
  private readonly layers = new Map<number, Map<number, number[]>>();

  /** The word that holds a spot. */
  get(spot: number, row: number, z: number): number {
    return this.layers.get(z)?.get(placeOf(spot, row))?.[row & 31] ?? 0;
  }

  /** Takes a word that starts at any spot. */
  add(spot: number, row: number, z: number, bits: number): void {
    const head = bits << spot;
    const tail = (bits >>> 1) >>> ~spot;
    if (head !== 0) this.pageAt(spot, row, z)[row & 31] |= head;
    if (tail !== 0) this.pageAt(spot + 32, row, z)[row & 31] |= tail;
  }

  /** Visits the words that are not empty, less the surfaces of `except`. */
  forEachWord(visit: WordVisitor, except?: Words): void {
    for (const [z, pages] of this.layers) {
      for (const [place, page] of pages) {
        const excepted = except?.layers.get(z)?.get(place);
        const spot = (place & ((1 << PAGE_ROW_SHIFT) - 1)) << 5;
        for (let row = 0; row < 32; row++) {
          const bits = excepted === undefined ? page[row] : page[row] & ~excepted[row];
          if (bits !== 0) visit(spot, ((place >> PAGE_ROW_SHIFT) << 5) + row, z, bits);
        }
      }
    }
  }

  private pageAt(spot: number, row: number, z: number): number[] {
    const pages = this.layers.get(z) ?? new Map<number, number[]>();
    if (pages.size === 0) this.layers.set(z, pages);
    let page = pages.get(placeOf(spot, row));
    if (page === undefined) {
      page = new Array<number>(32).fill(0);
      pages.set(placeOf(spot, row), page);
    }
    return page;
  }
}

function placeOf(spot: number, row: number): number {
  return ((row >> 5) << PAGE_ROW_SHIFT) | (spot >> 5);
}
