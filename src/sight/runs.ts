import type { Frame } from './frame.js';
import type { Scenery } from './scenery.js';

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
  /** A pillar with no surface to be seen. */
  Unseen = 1 << 11,
  LayerShift = 12,
}

/** Which way a run leads: along u or against it. */
export const enum Axis {
  East = 0,
  West = 1,
  Count = 2,
}

/** Runs are measured a block at a time, and end with their block. */
const BLOCK = 64;

/** For each column, how many like it follow in its row. Flat country is crossed a run at a time, not a tile at a time. */
export class Runs {
  /** By `placeOf`; 0 until measured. */
  codes: Int32Array;
  private readonly frame: Frame;
  private readonly scenery: Scenery;
  private readonly kindOf: (cell: number) => number;

  constructor(frame: Frame, scenery: Scenery, kindOf: (cell: number) => number) {
    this.frame = frame;
    this.scenery = scenery;
    this.kindOf = kindOf;
    this.codes = new Int32Array(Axis.Count * scenery.summaries.length);
  }

  forgetAll(): void {
    this.codes = new Int32Array(Axis.Count * this.scenery.summaries.length);
  }

  /** Follows a change to one column. */
  update(cell: number): void {
    for (let axis = 0; axis < Axis.Count; axis++) {
      if (this.codes[this.placeOf(cell, axis)] !== 0) this.remeasure(cell, axis, false);
    }
  }

  placeOf(cell: number, axis: Axis): number {
    return (Math.imul(Axis.Count, cell - this.scenery.firstCell) + axis) | 0;
  }

  codeAt(cell: number, axis: Axis): number {
    const at = this.placeOf(cell, axis);
    return this.codes[at] || this.measure(at);
  }

  /** Measures the block around a place in `codes`, and returns the code there. The margin of the map is holes. */
  measure(at: number): number {
    this.codes[at] = Run.Hole + 1;
    this.remeasure(this.scenery.firstCell + ((at / Axis.Count) | 0), at % Axis.Count, true);
    return this.codes[at];
  }

  /** Works backward: from the end of the block if `whole`, else from `cell` for as long as that changes anything. */
  private remeasure(cell: number, axis: Axis, whole: boolean): void {
    const { frame, codes, scenery } = this;
    const { layout } = frame;
    const spot = frame.spotAt(layout.xOf(cell), layout.yOf(cell));
    const row = frame.rowAt(layout.xOf(cell), layout.yOf(cell));
    const du = axis === Axis.East ? 1 : -1;
    const before = (axis === Axis.East ? spot : ~spot) & (BLOCK - 1);
    if (frame.cellAt(spot, row) !== cell) return;
    const following = whole || before === BLOCK - 1 ? -1 : frame.cellAt(spot + du, row);
    let next = scenery.holds(following) ? codes[this.placeOf(following, axis)] : 0;
    for (let ahead = whole ? BLOCK - 1 - before : 0; ahead + before >= 0; ahead--) {
      const here = frame.cellAt(spot + Math.imul(ahead, du), row);
      if (!scenery.holds(here)) continue;
      const old = codes[this.placeOf(here, axis)];
      const kind = whole || ahead === 0 ? this.kindOf(here) : old & ~Run.Length;
      next = kind === (next & ~Run.Length) ? next + 1 : kind + 1;
      if (next === old && !whole) return;
      codes[this.placeOf(here, axis)] = next;
    }
  }
}
