/** Numbers that are the same for the same seed. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed;
  }

  /** From 0 up to 1. A counter, scrambled by the finaliser of MurmurHash3. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Rolling values from 0 to 1 for x and y from 0 to `size`, with humps about `scale` tiles apart. */
  field(size: number, scale: number): (x: number, y: number) => number {
    const side = Math.floor(size / scale) + 2;
    const knots = Float64Array.from({ length: side * side }, () => this.next());
    return (x, y) => {
      const at = Math.floor(y / scale) * side + Math.floor(x / scale);
      const across = (x / scale) % 1;
      const upper = blend(knots[at], knots[at + 1], across);
      const lower = blend(knots[at + side], knots[at + side + 1], across);
      return blend(upper, lower, (y / scale) % 1);
    };
  }
}

function blend(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share);
}
