import type { Light } from '../field/light.js';
import { isLevel, Run, type Runs } from './runs.js';

/**
 * Slopes have denominators under a million, so a position computed from one is either a whole number or more than 1e-6
 * from it, while rounding errs by less than 1e-9. This margin between the two makes each floor exact.
 */
export const enum Slope {
  Margin = 2 ** -26,
}

export const enum Corner {
  Depth = 0,
  X = 1,
  /** The slopes of the beam. */
  Low = 2,
  High = 3,
  /** The slopes to the pillar's deeper shoulder and tip. */
  Shoulder = 4,
  Tip = 5,
  Size = 6,
}

/**
 * The pillars of a quarter that stop a beam only after it has touched the next row. They are rare, so the
 * `Shadowcaster` notes them and leaves them for later.
 *
 * ```text
 *    `.    |    |
 *       `. | P  |       the beam ends at the shoulder of pillar P,
 *     -----*----+       and lights that one point of A and of B
 *       A  | B
 * ```
 */
export class Corners {
  length = 0;
  list = new Float64Array(64 * Corner.Size);
  private readonly light: Light;
  private readonly hex: boolean;

  constructor(light: Light) {
    this.light = light;
    this.hex = light.frame.lattice.hex;
  }

  /** Lights the pillars that each beam touches before it stops. Returns false if height turns out to matter. */
  lightBehind(runs: Runs, side: number, sign: number): boolean {
    const { list, hex } = this;
    let met = 0;
    for (let at = 0; at < this.length; at += Corner.Size) {
      const depth = list[at + Corner.Depth] | 0;
      const x = list[at + Corner.X];
      const low = list[at + Corner.Low];
      const high = list[at + Corner.High];
      const halves = (2 * x) | 0;
      const nextRow = Math.imul(sign, depth + 1);
      const shoulder = list[at + Corner.Shoulder];
      if (low === shoulder) {
        // The beam ends at the very corner, unless it ran along the pillar's side to get there.
        if (low > 0) met |= this.touch(runs, side, halves - (hex ? 1 : 2), nextRow);
        if (low > 0 && !hex) met |= this.touch(runs, side, halves, nextRow);
        continue;
      }
      // Flat light runs between two rows of hexes, where it may meet the tips of the next row first.
      const tip = list[at + Corner.Tip];
      const until = Math.min(high, shoulder);
      let last = 0;
      let next = halves - 1 - 2 * ((x - 0.5 - Math.max(low, tip) * (depth + 1 / 3) + Slope.Margin) | 0);
      for (; next < halves && last < until; next += 2) {
        const code = this.touch(runs, side, next, nextRow);
        met |= code;
        if (code & Run.Pillar) last = (1.5 * next) / (3 * depth + 1);
      }
      if (last < until && high < shoulder) met |= this.touch(runs, side, halves, nextRow - sign);
      if (last < until && Math.max(low, last) === tip) met |= this.touch(runs, side, halves + 1, nextRow);
    }
    return !(met & Run.Uneven);
  }

  /** Shows the tile at x = `halves` / 2 if it is a pillar. Returns `Run.Pillar` if so, or `Run.Uneven` if height matters there. */
  private touch(runs: Runs, side: number, halves: number, dv: number): number {
    const { light } = this;
    const du = (Math.imul(side, halves) - (this.hex ? dv : 0)) >> 1;
    if (!light.frame.holds(light.spot + du, light.row + dv) || !light.range.holds(du, dv)) return 0;
    const code = runs.codeAt(light.cellAt(du, dv));
    if (!isLevel(code, light.layer)) return Run.Uneven;
    if ((code & (Run.Pillar | Run.Unseen)) === Run.Pillar) {
      light.extend(dv);
      light.show(du, du, dv);
    }
    return code & Run.Pillar;
  }
}
