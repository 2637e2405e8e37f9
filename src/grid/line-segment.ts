import type { Lattice } from './lattice.js';

/**
 * The segment from the centre of tile (0, 0) to the centre of (du, dv), turned and mirrored so that every segment on
 * squares or hexes looks alike: it passes `rings` rings of tiles while it slides `slide` tiles along them.
 *
 * ```text
 * place 2          . . b        rings = 4, slide = 2
 * place 1      . o o o .
 * place 0      a o . . .        offset = place * rings - ring * slide
 *         ring 0 1 2 3 4
 * ```
 *
 * A tile's **offset** measures how far its centre lies from the line. The line crosses the tile when the offset's size
 * is below `reach`, and grazes it when they are equal. By ring and then by place, tiles come in the order they are met.
 */
export class Segment {
  du = 0;
  dv = 0;
  rings = 0;
  slide = 0;
  reach = 0;
  /** What one ring outward adds to (u, v). */
  ringU = 0;
  ringV = 0;
  /** What one place along a ring adds to (u, v). */
  placeU = 0;
  placeV = 0;
  readonly hex: boolean;

  constructor(lattice: Lattice) {
    this.hex = lattice.hex;
  }

  aim(du: number, dv: number): void {
    const alongU = Math.abs(du);
    const alongV = Math.abs(dv);
    const signU = (du >> 31) | 1;
    const signV = (dv >> 31) | 1;
    this.du = du;
    this.dv = dv;
    // Rings and places count the largest and the second largest coordinate. Hexes have a third one, u + v.
    const alongBoth = this.hex === true ? Math.abs(du + dv) : -1;
    if (alongBoth <= alongU && alongBoth <= alongV) {
      if (alongU >= alongV) this.turn(alongU, signU, 0, alongV, 0, signV);
      else this.turn(alongV, 0, signV, alongU, signU, 0);
      return;
    }
    const sign = ((du + dv) >> 31) | 1;
    if (alongBoth >= alongU && alongBoth >= alongV) {
      if (alongU >= alongV) this.turn(alongBoth, 0, sign, alongU, sign, -sign);
      else this.turn(alongBoth, sign, 0, alongV, -sign, sign);
    } else if (alongU > alongV) this.turn(alongU, sign, -sign, alongBoth, 0, sign);
    else this.turn(alongV, -sign, sign, alongBoth, sign, 0);
  }

  /** How far a point lies to the traveller's right, on the scale of `reach`; negative on the left. */
  rightOf(u: number, v: number): number {
    return this.du * v - this.dv * u;
  }

  private turn(rings: number, ringU: number, ringV: number, slide: number, placeU: number, placeV: number): void {
    this.rings = rings;
    this.ringU = ringU;
    this.ringV = ringV;
    this.slide = slide;
    this.placeU = placeU;
    this.placeV = placeV;
    this.reach = this.hex === true ? (rings + slide) / 3 : (rings + slide) / 2;
  }
}
