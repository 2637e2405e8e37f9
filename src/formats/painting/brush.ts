import type { Meanings } from './meanings.js';

const enum Table {
  Slots = 1 << 14,
}

/** Paints codes over meanings. Two tables of recent answers spare most cells a look-up in a map. */
export class Brush {
  /** Pairs: a code and its meaning. */
  private readonly recentCodes = new Int32Array(2 * Table.Slots);
  /** Pairs: two meanings in one number, and what they make together. */
  private readonly recentPiles = new Int32Array(2 * Table.Slots);
  private readonly meanings: Meanings;
  private readonly known = new Map<number, number>();
  private meaningOf: (code: number) => number = () => 0;

  constructor(meanings: Meanings) {
    this.meanings = meanings;
  }

  /** Starts on a layer whose codes have these meanings. */
  dip(meaningOf: (code: number) => number): void {
    for (const code of this.known.keys()) this.recentCodes.fill(0, codeSlot(code), codeSlot(code) + 2);
    this.known.clear();
    this.known.set(0, 0);
    this.meaningOf = meaningOf;
  }

  paintRow(codes: Int32Array, cells: Uint16Array): void {
    for (let at = this.paintKnown(codes, cells, 0); at < cells.length; at = this.paintKnown(codes, cells, at)) {
      this.learn(codes[at], cells[at]);
    }
  }

  /**
   * Paints from `start` until the tables lack an answer, and returns how far it came. The loop makes no call, and
   * unpainted cells take the same way as the rest, since a branch on them would often be mispredicted.
   */
  private paintKnown(codes: Int32Array, cells: Uint16Array, start: number): number {
    const { recentCodes, recentPiles } = this;
    const end = cells.length;
    for (let at = start; at < end; at++) {
      const code = codes[at];
      const codeAt = codeSlot(code);
      const pair = (cells[at] << 16) | recentCodes[codeAt + 1];
      const pairAt = pairSlot(pair);
      if (recentCodes[codeAt] !== code || recentPiles[pairAt] !== pair) return at;
      cells[at] = recentPiles[pairAt + 1];
    }
    return end;
  }

  private learn(code: number, below: number): void {
    const above = this.known.get(code) ?? this.meaningOf(code);
    const pair = (below << 16) | above;
    this.known.set(code, above);
    this.recentCodes[codeSlot(code)] = code;
    this.recentCodes[codeSlot(code) + 1] = above;
    this.recentPiles[pairSlot(pair)] = pair;
    this.recentPiles[pairSlot(pair) + 1] = this.meanings.pile(below, above);
  }
}

/** Tiled's flip bits are folded in, so that a tile and its mirror image take different slots. */
function codeSlot(code: number): number {
  return ((code ^ (code >>> 18)) & (Table.Slots - 1)) << 1;
}

function pairSlot(pair: number): number {
  return ((pair ^ (pair >>> 9)) & (Table.Slots - 1)) << 1;
}
