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
  /** A pillar is solid up to this height, which no line has reached. */
  private sky = -Infinity;
  /** The greatest finite height of an opaque terrain. */
  private tallest = 0;
  private readonly frame: Frame;
  private readonly scenery: Scenery;

  constructor(frame: Frame, scenery: Scenery) {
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
    this.codes = new Int32Array(Axis.Count * this.scenery.summaries.length);
    this.tallest = 0;
    for (const { opaque, height = Infinity } of this.scenery.world.terrainList) {
      if (opaque && height < Infinity) this.tallest = Math.max(this.tallest, toParts(height));
    }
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
    return scenery.isFloor(cell, summary) ? Run.Floor | layer : Run.Uneven;
  }
}
