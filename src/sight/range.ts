/** How a radius is measured on squares. Hexes always use hex distance. */
export type Metric = 'euclidean' | 'chebyshev' | 'manhattan';

export const METRICS: readonly Metric[] = ['euclidean', 'chebyshev', 'manhattan'];

/** Farther than any two tiles of a world lie apart. */
const FARTHEST = 100_000;

/** The tiles within a radius, row by row. */
export class Range {
  /** How many rows it reaches each way. */
  rows = 0;
  /** How far east the middle of each row lies of the last: hex rows are shifted by half a tile. */
  readonly shear: number;
  private round = false;
  private squared = 0;
  /** How much narrower each row is than the last, on each side. */
  private taper = 0;

  constructor(hex: boolean) {
    this.shear = hex ? 0.5 : 0;
  }

  set(radius: number, metric: Metric): void {
    const bounded = Math.min(radius, FARTHEST);
    this.rows = bounded | 0;
    this.squared = Math.floor(bounded * bounded);
    this.round = this.shear === 0 && metric === 'euclidean';
    this.taper = this.shear || (metric === 'manhattan' ? 1 : 0);
  }

  /** How far the range reaches to each side, `depth` rows from its centre. */
  halfWidth(depth: number): number {
    return this.round ? Math.floor(Math.sqrt(this.squared - depth * depth)) : this.rows - this.taper * depth;
  }

  holds(du: number, dv: number): boolean {
    return Math.abs(dv) <= this.rows && Math.abs(du + this.shear * dv) <= this.halfWidth(Math.abs(dv));
  }
}
