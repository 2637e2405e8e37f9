import { lowestBit } from '../grid/bits.js';
import type { Layout } from '../grid/layout.js';

/** The lattice's lines: along u, along v, and on hexes those where u + v is constant. */
const enum Axis {
  U,
  V,
  Sum,
}

/**
 * The columns that units stand in, as a bitmap along each axis, so that a straight walk checks 32 tiles at a time.
 * Each bitmap is a square that wraps round, and floors share it, so it may report a unit that is not there.
 */
export class Crowd {
  private readonly layout: Layout;
  private readonly axes: number;
  /** One less than the square's side, which is a power of two. */
  private readonly mask: number;
  /** By axis, then by 32 places along it, then by line, so that neighbouring lines are neighbouring words. */
  private readonly words: Int32Array;
  /** How many units a bit stands for beyond the first, by its place on the first axis. */
  private readonly extras = new Map<number, number>();

  constructor(layout: Layout) {
    const side = Math.max(32, 1 << ((33 - Math.clz32(layout.width * layout.height - 1)) >> 1));
    this.layout = layout;
    this.axes = layout.lattice.sides.length >> 1;
    this.mask = side - 1;
    this.words = new Int32Array(this.axes * side * (side >> 5));
  }

  clear(): void {
    this.words.fill(0);
    this.extras.clear();
  }

  /** Counts a unit into a column (1) or out of it (-1). */
  count(cell: number, change: number): void {
    const { words, extras } = this;
    const u = this.layout.uOf(cell);
    const v = this.layout.vOf(cell);
    const word = this.wordAt(Axis.U, v, u);
    const key = 32 * word + (u & 31);
    const before = ((words[word] >> u) & 1) + (extras.size === 0 ? 0 : (extras.get(key) ?? 0));
    if (before + change > 1) extras.set(key, before + change - 1);
    else if (before > 1) extras.delete(key);
    else {
      words[word] ^= 1 << u;
      words[this.wordAt(Axis.V, u, v)] ^= 1 << v;
      if (this.axes > Axis.Sum) words[this.wordAt(Axis.Sum, u + v, v)] ^= 1 << v;
    }
  }

  /** How many steps of (du, dv) from a cell first come within `radius` of a unit; at most `most`. */
  stepsToNear(cell: number, du: number, dv: number, radius: number, most: number): number {
    const { words } = this;
    const u = this.layout.uOf(cell);
    const v = this.layout.vOf(cell);
    const axis = dv === 0 ? Axis.U : du === 0 ? Axis.V : Axis.Sum;
    const middle = dv === 0 ? v : du === 0 ? u : u + v;
    const place = dv === 0 ? u : v;
    const rising = (dv === 0 ? du : dv) > 0;
    for (let passed = 0; passed < most + 2 * radius; passed += 32) {
      const first = rising ? place - radius + passed : place + radius - passed - 31;
      let low = 0;
      let high = 0;
      for (let line = middle - radius; line <= middle + radius; line++) {
        low |= words[this.wordAt(axis, line, first)];
        high |= words[this.wordAt(axis, line, first + 32)];
      }
      const bits = wordFrom(first, low, high);
      if (bits === 0) continue;
      const steps = passed + (rising ? lowestBit(bits) : Math.clz32(bits)) - 2 * radius;
      return Math.max(0, Math.min(steps, most));
    }
    return most;
  }

  private wordAt(axis: Axis, line: number, place: number): number {
    const { mask } = this;
    return (Math.imul((Math.imul(axis, mask + 1) + (place & mask)) >> 5, mask + 1) + (line & mask)) | 0;
  }
}

/** The 32 bits from a place in the word `low` onward, where `high` is the next word. */
function wordFrom(place: number, low: number, high: number): number {
  // Shifting by 32 would shift by 0, so it takes two shifts.
  return (low >>> place) | ((high << 1) << ~place);
}
