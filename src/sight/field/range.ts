import { withRoom } from '../../grid/arrays.js';

/** How a radius is measured on squares. Hexes always use hex distance. */
export type Metric = 'euclidean' | 'chebyshev' | 'manhattan';

export const METRICS: readonly Metric[] = ['euclidean', 'chebyshev', 'manhattan'];

/** Farther than any two tiles of a world lie apart. */
const FARTHEST = 100_000;

/** The tiles within a radius, row by row. */
export class Range {
  /** How many rows it reaches each way. */
  rows = 0;
  /** After `tabulate`: by depth, how far it reaches along a row. A hex row is that less its depth, on one side. */
  widths = new Int32Array(0);
  private tabulated = -1;
  private radius = Number.NaN;
  metric: Metric = 'euclidean';
  private readonly hex: boolean;
  private round = false;
  private squared = 0;
  /** How much narrower each row is than the last, on each side. */
  private taper = 0;

  constructor(hex: boolean) {
    this.hex = hex;
  }

  set(radius: number, metric: Metric): void {
    if (radius === this.radius && metric === this.metric) return;
    this.radius = radius;
    this.metric = metric;
    this.tabulated = -1;
    const bounded = Math.min(radius, FARTHEST);
    this.rows = bounded | 0;
    this.squared = Math.floor(bounded * bounded);
    this.round = !this.hex && metric === 'euclidean';
    this.taper = !this.hex && metric === 'manhattan' ? 1 : 0;
  }

  /** Fills `widths` down to a depth. */
  tabulate(deepest: number): void {
    if (deepest <= this.tabulated) return;
    this.widths = withRoom(this.widths, deepest + 1);
    for (let depth = this.tabulated + 1; depth <= deepest; depth++) this.widths[depth] = this.lastU(0 - depth);
    this.tabulated = deepest;
  }

  /** The greatest du in range, at some dv that is. The least is `-lastU(-dv)`. */
  private lastU(dv: number): number {
    if (this.round === true) return Math.sqrt(this.squared - dv * dv) | 0;
    return this.rows - (this.hex === true ? Math.max(dv, 0) : this.taper * Math.abs(dv));
  }

  /**
   * The most by which p and q differ, for a tile in range that lies p steps along one side of a `Sector` and q along the
   * other, where p + q is `distance`. It is negative beyond the range.
   */
  widestAt(distance: number): number {
    if (this.taper === 1) return distance <= this.rows ? distance : -1;
    if (this.round === false) return 2 * this.rows - distance;
    const spare = 2 * this.squared - distance * distance;
    return spare < 0 ? -1 : Math.sqrt(spare) | 0;
  }

  holds(du: number, dv: number): boolean {
    return Math.abs(dv) <= this.rows && du <= this.lastU(dv) && 0 - du <= this.lastU(0 - dv);
  }
}
