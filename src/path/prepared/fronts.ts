import { withRoom } from '../../grid/arrays.js';
import { countBits } from '../../grid/bits.js';

/**
 * For each surface and sector, its **front**: the corners that it reaches with no stop between. A front is a linked
 * list, and neighbours share most of theirs. Runs of ids with the same front store it once.
 */
export interface Fronts {
  /** For each 32 ids and each sector: a bit for each id whose front differs from the last, and where its `heads` start. */
  readonly changes: Int32Array;
  readonly heads: Int32Array;
  /** Pairs of a corner and the place of the next pair. Place 0 ends a list. */
  readonly cells: Int32Array;
}

/** The place in `cells` where a front starts. */
export function frontOf({ changes, heads }: Fronts, sectors: number, id: number, sector: number): number {
  const at = 2 * (Math.imul(id >> 5, sectors) + sector);
  return heads[changes[at + 1] + countBits(changes[at] << ~id)];
}

/** Packs the fronts of one sector after another. */
export class FrontPacker {
  readonly changes: Int32Array;
  /** Starts with the empty front, which holds until the first change. */
  heads: Int32Array = new Int32Array(1024);
  length = 1;
  private readonly sectors: number;

  constructor(ids: number, sectors: number) {
    this.sectors = sectors;
    this.changes = new Int32Array(2 * sectors * ((ids >> 5) + 1));
  }

  /** Packs whole words of ids in order. Those whose word in `moves` is 0 are never asked about. */
  pack(sector: number, fronts: Int32Array, moves: Int32Array, start: number, end: number): void {
    this.heads = withRoom(this.heads, this.length + end - start);
    const { changes, heads } = this;
    let { length } = this;
    let head = heads[length - 1];
    for (let first = start; first < end; first += 32) {
      const at = 2 * ((first >> 5) * this.sectors + sector);
      let bits = 0;
      changes[at + 1] = length - 1;
      for (let id = first, last = Math.min(end, first + 32); id < last; id++) {
        if (fronts[id] === head || moves[id] === 0) continue;
        bits |= 1 << id;
        heads[length++] = head = fronts[id];
      }
      changes[at] = bits;
    }
    this.length = length;
  }
}
