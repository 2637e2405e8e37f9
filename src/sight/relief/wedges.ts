import { withRoom } from '../../grid/arrays.js';

/** What a horizon keeps for each wedge. */
export const enum Wedge {
  /** Every line below this elevation is blocked, and has been since the arc at this distance. */
  Hidden = 0,
  Since = 1,
  /** Every line from `Peak` up to `Roof` is clear. */
  Peak = 2,
  Roof = 3,
  /** The latest link in its list of crests and bands, or 0. */
  Latest = 4,
  /** Crests that each cover only part of the wedge are pieced together: their bearings, and their least elevation. */
  PieceFrom = 5,
  PieceTo = 6,
  PieceLow = 7,
  Size = 8,
}

/** A hair over a half, so that no centre lies so near the side of a wedge that rounding could matter. */
export const MIDDLE = 0.5 + 2 ** -19;

/**
 * A sector cut into thin **wedges**, each with safe bounds on what has been passed. A **bearing** is across over
 * distance, scaled so that each wedge is 1 wide. Each side of the sector lies in the middle of a wedge, so both sides
 * of the lines along it are known.
 */
export class Wedges {
  /** A `Wedge` for each whole bearing, from 0 to `2 * half`. */
  bounds = new Float64Array(0);
  half = 0;
  /** Finite, so that whatever is solid exceeds it. */
  readonly maxHaze: number;
  /** For each wedge, the summed hindrance of the haze that covers it, and the least elevation of that haze. */
  private hazes = new Float64Array(0);
  private hazeLows = new Float64Array(0);

  constructor(maxHaze: number) {
    this.maxHaze = Math.min(maxHaze, Number.MAX_VALUE);
  }

  /** Starts again, with so many wedges on each side of the middle one. */
  reset(half: number): void {
    const count = 2 * half + 1;
    const bounds = withRoom(this.bounds, count * Wedge.Size);
    this.bounds = bounds;
    this.half = half;
    for (let at = 0; at < count * Wedge.Size; at += Wedge.Size) {
      bounds[at | Wedge.Hidden] = -Infinity;
      bounds[at | Wedge.Peak] = -Infinity;
      bounds[at | Wedge.Roof] = Infinity;
      bounds[at | Wedge.Latest] = 0;
      bounds[at | Wedge.PieceLow] = -Infinity;
    }
    if (this.maxHaze === Number.MAX_VALUE) return;
    this.hazes = withRoom(this.hazes, count).fill(0, 0, count);
    this.hazeLows = withRoom(this.hazeLows, count).fill(Infinity, 0, count);
  }

  /** One division, so that equal bearings are equal doubles. */
  bearing(distance: number, across: number): number {
    return (across * this.half) / distance + (this.half + MIDDLE);
  }

  /** The wedge that holds a bearing, or is nearest to it. */
  at(bearing: number): number {
    return bearing > 0 ? (bearing < 2 * this.half ? bearing | 0 : 2 * this.half) : 0;
  }

  /** Notes haze that covers a wedge up to the elevation `low`. Returns the elevation below which the sum blocks. */
  thicken(wedge: number, low: number, haze: number): number {
    this.hazes[wedge] += haze;
    this.hazeLows[wedge] = Math.min(this.hazeLows[wedge], low);
    return this.hazes[wedge] > this.maxHaze ? this.hazeLows[wedge] : -Infinity;
  }

  /**
   * Notes a solid crest, no lower than `low`, that covers only part of a wedge. Returns the elevation below which it and
   * the wedge's piece cover all of it between them.
   */
  piece(wedge: number, from: number, to: number, low: number): number {
    const { bounds } = this;
    const at = Math.imul(wedge, Wedge.Size);
    const oldLow = bounds[at | Wedge.PieceLow];
    const oldFrom = bounds[at | Wedge.PieceFrom];
    const oldTo = bounds[at | Wedge.PieceTo];
    const joins =
      oldLow > bounds[at | Wedge.Hidden] && oldFrom <= to && oldTo >= from && (oldFrom < from || oldTo > to);
    const whole = joins && (from < wedge || oldFrom < wedge) && (to >= wedge + 1 || oldTo >= wedge + 1);
    const grows = joins && !whole;
    if (grows || low > oldLow) {
      bounds[at | Wedge.PieceFrom] = grows ? Math.min(from, oldFrom) : from;
      bounds[at | Wedge.PieceTo] = grows ? Math.max(to, oldTo) : to;
      bounds[at | Wedge.PieceLow] = grows ? Math.min(low, oldLow) : low;
    }
    return whole ? Math.min(low, oldLow) : -Infinity;
  }
}
