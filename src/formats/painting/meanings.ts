import { fail } from '../map-error.js';
import { type Meaning, piled } from '../meaning/meaning.js';
import { overlaid } from '../records.js';

const MOST_MEANINGS = 2 ** 16;

/** Numbers the distinct meanings of a map, so that a cell holds only an index. Index 0 is an unpainted cell. */
export class Meanings {
  readonly list: Meaning[] = [{ footless: true }];
  private readonly indexes = new Map<string, number>();
  private readonly objects = new WeakMap<Meaning, number>();
  private readonly piles = new Map<number, number>();

  indexOf(meaning: Meaning): number {
    const index = this.objects.get(meaning) ?? this.find(meaning);
    this.objects.set(meaning, index);
    return index;
  }

  private find(meaning: Meaning): number {
    const stated = overlaid(meaning);
    const key = JSON.stringify(stated, Object.keys(stated).sort());
    let index = this.indexes.get(key);
    if (index === undefined) {
      if (this.list.length === MOST_MEANINGS) {
        fail(`The map has over ${MOST_MEANINGS} kinds of cell. Let tiles share costs.`);
      }
      index = this.list.push(stated) - 1;
      this.indexes.set(key, index);
    }
    return index;
  }

  /** The meaning of one tile painted over another. */
  pile(below: number, above: number): number {
    if (below === 0 || above === 0) return below | above;
    const key = below * MOST_MEANINGS + above;
    let index = this.piles.get(key);
    if (index === undefined) {
      index = this.indexOf(piled(this.list[below], this.list[above]));
      this.piles.set(key, index);
    }
    return index;
  }
}
