import type { Lattice } from '../grid/lattice.js';

/**
 * The directions that a mover uses, and how far things are by them. They alternate round the ring between
 * **sweeps** and **runs**, so any straight-line walk is some steps of one sweep and some of the run beside it.
 * Two such neighbours make a **sector**, numbered by the first one's place in the ring.
 *
 * ```text
 *   4-way      8-way       hex
 *     r        s r s       s r
 *   s . s      r . r      r . s
 *     r        s r s       s r
 * ```
 */
export class Compass {
  readonly directions: readonly number[];
  /** Masks with bit `1 << direction` set. */
  readonly all: number;
  readonly runs: number;
  readonly du: Int32Array;
  readonly dv: Int32Array;
  /** The length of a step: 1, or √2 on a diagonal. */
  readonly lengths = new Float64Array(8).fill(1);
  /** The directions on either side of each one. */
  readonly before = new Int32Array(8);
  readonly after = new Int32Array(8);
  /** Each direction's place in the ring. Half of it numbers the runs from 0. */
  readonly places = new Int32Array(8);
  /** The direction of each step (du, dv), at `3 * dv + du + 4`; -1 where there is none. */
  private readonly byStep = new Int8Array(9).fill(-1);
  private readonly gradients = new Float64Array(16);
  private readonly axisWeight: number;
  private readonly sumWeight: number;
  private readonly differenceWeight: number;

  constructor(lattice: Lattice, diagonal: boolean) {
    const ring = diagonal ? lattice.directions : lattice.sides;
    this.directions = ring;
    this.du = Int32Array.from(lattice.du);
    this.dv = Int32Array.from(lattice.dv);
    let all = 0;
    let runs = 0;
    for (const [place, direction] of ring.entries()) {
      all |= 1 << direction;
      if (place % 2 === 0) runs |= 1 << direction;
      if (diagonal && direction % 2 === 1) this.lengths[direction] = Math.SQRT2;
      this.before[direction] = ring[(place + ring.length - 1) % ring.length];
      this.after[direction] = ring[(place + 1) % ring.length];
      this.places[direction] = place;
      this.byStep[3 * this.dv[direction] + this.du[direction] + 4] = direction;
    }
    for (const [sector, one] of ring.entries()) {
      const other = this.after[one];
      const { du, dv, lengths } = this;
      this.gradients[2 * sector] = lengths[one] * dv[other] - lengths[other] * dv[one];
      this.gradients[2 * sector + 1] = lengths[other] * du[one] - lengths[one] * du[other];
    }
    this.all = all;
    this.runs = runs;
    // One formula gives the Manhattan, octile and hex distances, since max(|a|, |b|) = (|a + b| + |a - b|) / 2.
    this.differenceWeight = diagonal ? 1 - Math.SQRT1_2 : 0;
    this.sumWeight = lattice.hex ? 0.5 : this.differenceWeight;
    this.axisWeight = diagonal ? Math.SQRT2 - 1 : 1 - this.sumWeight;
  }

  /** The direction of one step (du, dv), or -1 if it is not one. */
  directionOf(du: number, dv: number): number {
    return (du + 1) >>> 0 > 2 || (dv + 1) >>> 0 > 2 ? -1 : this.byStep[3 * dv + du + 4];
  }

  /** The length of the shortest walk that covers (du, dv) on open ground. */
  distance(du: number, dv: number): number {
    return (
      this.axisWeight * (Math.abs(du) + Math.abs(dv)) +
      this.sumWeight * Math.abs(du + dv) +
      this.differenceWeight * Math.abs(du - dv)
    );
  }

  /** Rises by the length of each step in a sector's two directions, and by less with any other. */
  progress(u: number, v: number, sector: number): number {
    return this.gradients[2 * sector] * u + this.gradients[2 * sector + 1] * v;
  }

  /** The fewest steps that cover (du, dv) on open ground. */
  steps(du: number, dv: number): number {
    return this.differenceWeight === 0 ? this.distance(du, dv) : Math.max(Math.abs(du), Math.abs(dv));
  }
}
