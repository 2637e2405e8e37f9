import { Shape } from '../world/shape.js';
import type { Frame } from './frame.js';
import { Column, type Scenery } from './scenery.js';
import { Parts, toParts } from './units.js';

/** A column's **code**: its kind, with the layer of its surface above that and the length of its run below. */
export const enum Run {
  Length = 127,
  /** One flat, clear surface with nothing above it. */
  Floor = 1 << 7,
  Hole = 1 << 8,
  /** It stops every line, at any height. */
  Pillar = 1 << 9,
  /** It is more than a floor or a pillar on one. */
  Uneven = 1 << 10,
  LayerShift = 11,
}

/** Which way a run leads: along u, against u, or along v. */
export const enum Axis {
  East = 0,
  West = 1,
  South = 2,
  Count = 3,
}

/** Runs are measured a block at a time, and end with their block. */
const BLOCK = 32;
/** `isOpenBetween` counts in 65,536ths of a tile, which limits its lines to this length. */
const LONGEST_SHORTCUT = 4096;

/** For each column, how many like it follow in a line. Flat country is crossed a run at a time, not a tile at a time. */
export class Runs {
  /** By `Axis.Count * cell + axis`; 0 until measured. */
  codes: Int32Array;
  /** A pillar is solid up to this height, which no line has reached. */
  private sky = -Infinity;
  /** The greatest finite height of an opaque terrain. */
  private tallest = 0;
  private readonly hex: boolean;
  private readonly frame: Frame;
  private readonly scenery: Scenery;

  constructor(frame: Frame, scenery: Scenery) {
    this.hex = frame.lattice.hex;
    this.frame = frame;
    this.scenery = scenery;
    this.codes = new Int32Array(0);
    this.forgetAll();
  }

  /** Makes sure that no line with an eye this high above any surface can pass over a pillar. */
  allowFor(eye: number): void {
    const sky = this.scenery.store.highest * Parts.Whole + Math.max(eye + 1, this.tallest);
    if (sky <= this.sky) return;
    this.sky = sky;
    if (this.tallest > 0) this.forgetAll();
  }

  forgetAll(): void {
    this.codes = new Int32Array(Axis.Count * this.frame.layout.cells);
    this.tallest = 0;
    for (const { opaque, height = Infinity } of this.scenery.world.terrainList) {
      if (opaque && height < Infinity) this.tallest = Math.max(this.tallest, toParts(height));
    }
  }

  /** Follows a change to one column. */
  update(cell: number): void {
    for (let axis = 0; axis < Axis.Count; axis++) {
      if (this.codes[Axis.Count * cell + axis] !== 0) this.remeasure(cell, axis, false);
    }
  }

  codeAt(cell: number, axis: Axis): number {
    const at = (Axis.Count * cell + axis) | 0;
    return this.codes[at] || this.measure(at);
  }

  /** Measures the block around a place in `codes`, and returns the code there. The margin of the map is holes. */
  measure(at: number): number {
    this.codes[at] = Run.Hole + 1;
    this.remeasure((at / Axis.Count) | 0, at % Axis.Count, true);
    return this.codes[at];
  }

  /**
   * Whether a line runs over nothing but floor of layer `z`, to an end (du, dv) away. False only means that a closer look
   * is needed. It takes one run from each row, or from each column if those are fewer.
   */
  isOpenBetween(cell: number, z: number, du: number, dv: number): boolean {
    const { uStride, vStride } = this.frame.layout;
    const alongU = du < 0 ? (0 - du) | 0 : du;
    const alongV = dv < 0 ? (0 - dv) | 0 : dv;
    const byRows = alongU >= alongV;
    const span = byRows ? alongU : alongV;
    const lines = byRows ? alongV : alongU;
    if (span > LONGEST_SHORTCUT) return false;
    // Start from the end where runs lead toward the other.
    const flip = (byRows ? du : dv) >> 31;
    const step = Math.imul(Axis.Count, byRows ? uStride : vStride);
    const lineStep = Math.imul(byRows ? vStride : uStride, ((byRows ? dv : du) ^ flip) < 0 ? -Axis.Count : Axis.Count);
    const start = (cell + (flip & (Math.imul(du, uStride) + Math.imul(dv, vStride)))) | 0;
    const slope = lines === 0 ? span << 17 : ((span << 16) / lines) | 0;
    // A hex lies within a square 4/3 as wide. The last term covers the rounding of the slope.
    const width = ((1 << 16) + slope) | 0;
    const reach = ((this.hex === true ? ((width << 1) / 3) | 0 : width >> 1) + lines + 2) | 0;
    const floor = Run.Floor | (z << Run.LayerShift);
    const { codes } = this;
    let line = (Math.imul(Axis.Count, start) + (byRows ? Axis.East : Axis.South)) | 0;
    let next = 0;
    let last = Math.min(reach >> 16, span);
    for (let left = lines, middle = 0; ; ) {
      const at = (line + Math.imul(next, step)) | 0;
      const length = codes[at] ^ floor;
      if (length & ~Run.Length) {
        if (length === floor) this.measure(at);
        return false;
      }
      next = (next + length) | 0;
      if (next <= last) continue;
      if (left === 0) return true;
      left = (left - 1) | 0;
      middle = (middle + slope) | 0;
      line = (line + lineStep) | 0;
      next = Math.max(((middle - reach) >> 16) + 1, 0);
      last = Math.min((middle + reach) >> 16, span);
    }
  }

  /** Works backward: from the end of the block if `whole`, else from `cell` for as long as that changes anything. */
  private remeasure(cell: number, axis: Axis, whole: boolean): void {
    const { frame, codes } = this;
    const { layout } = frame;
    const spot = frame.spotAt(layout.xOf(cell), layout.yOf(cell));
    const row = frame.rowAt(layout.xOf(cell), layout.yOf(cell));
    const du = axis === Axis.South ? 0 : axis === Axis.East ? 1 : -1;
    const dv = axis === Axis.South ? 1 : 0;
    const before = (axis === Axis.South ? row : axis === Axis.East ? spot : ~spot) & (BLOCK - 1);
    if (frame.cellAt(spot, row) !== cell) return;
    const following = whole || before === BLOCK - 1 ? -1 : frame.cellAt(spot + du, row + dv);
    let next = following < 0 ? 0 : codes[Axis.Count * following + axis];
    for (let ahead = whole ? BLOCK - 1 - before : 0; ahead + before >= 0; ahead--) {
      const here = frame.cellAt(spot + Math.imul(ahead, du), row + Math.imul(ahead, dv));
      if (here < 0) continue;
      const old = codes[Axis.Count * here + axis];
      const kind = whole || ahead === 0 ? this.kindOf(here) : old & ~Run.Length;
      next = kind === (next & ~Run.Length) ? next + 1 : kind + 1;
      if (next === old && !whole) return;
      codes[Axis.Count * here + axis] = next;
    }
  }

  private kindOf(cell: number): number {
    const { scenery } = this;
    const { store } = scenery;
    const summary = scenery.summary(cell);
    if ((summary & Column.Shape) === 0) return Run.Hole;
    const id = store.top(cell);
    const layer = store.layer[id] << Run.LayerShift;
    const flat = (summary & Column.Shape) === Shape.Flat;
    if (summary & Column.Covered) {
      if (!(summary & Column.Ground) || scenery.coverTop(id) < this.sky) return Run.Uneven;
      return Run.Pillar | (flat ? layer : Run.Uneven);
    }
    const alone = summary & Column.Ground || (summary & Column.Bare && store.depth(cell) === 1);
    return flat && alone ? Run.Floor | layer : Run.Uneven;
  }
}
