import type { Survey } from '../scenery/survey.js';

/**
 * A column's **code**: how many more like it follow along u and against it, its kind, and the layer of its surface.
 *
 * ```text
 *   columns   . . . # # .
 *   east      2 1 0 1 0 0
 *   west      0 1 2 0 1 0
 * ```
 */
export const enum Run {
  More = 63,
  WestShift = 6,
  Lengths = More | (More << WestShift),
  /** One flat, clear surface. */
  Floor = 1 << 12,
  /** It stops every line, at any height. */
  Pillar = 1 << 13,
  /** With `Pillar`: it has no surface to be seen. */
  Unseen = 1 << 14,
  Hole = 1 << 15,
  /** Height matters here. */
  Uneven = Unseen,
  LayerShift = 16,
}

/** Runs are measured a block at a time, and end with their block. */
const BLOCK = Run.More + 1;

/** A map read as runs of like columns, so that flat country is crossed a run at a time and not a tile at a time. */
export class Runs {
  /** By cell, from the survey's first; 0 until measured. */
  codes: Int32Array;
  private readonly survey: Survey;
  private readonly kindOf: (cell: number) => number;

  constructor(survey: Survey, kindOf: (cell: number) => number) {
    this.survey = survey;
    this.kindOf = kindOf;
    this.codes = new Int32Array(survey.summaries.length);
  }

  placeOf(cell: number): number {
    return cell - this.survey.firstCell;
  }

  codeAt(cell: number): number {
    const at = this.placeOf(cell);
    return this.codes[at] || this.measure(at);
  }

  /** Measures the block around a place in `codes`, and returns the code there. */
  measure(at: number): number {
    const { codes } = this;
    const { firstCell, store } = this.survey;
    const step = store.layout.uStride;
    const first = this.blockStart(at);
    const end = Math.min(first + BLOCK * step, codes.length);
    for (let here = first; here < end; here += step) codes[here] = this.kindOf(firstCell + here);
    this.count(first);
    return codes[at];
  }

  forget(cell: number): void {
    const at = this.placeOf(cell);
    if (this.codes[at] === 0) return;
    const kind = this.kindOf(cell);
    if (kind === (this.codes[at] & ~Run.Lengths)) return;
    this.codes[at] = kind;
    this.count(this.blockStart(at));
  }

  forgetAll(): void {
    this.codes = new Int32Array(this.survey.summaries.length);
  }

  private blockStart(at: number): number {
    const step = this.survey.store.layout.uStride;
    return at - ((at / step) & (BLOCK - 1)) * step;
  }

  /** Counts the runs of a block, whose kinds are known. */
  private count(first: number): void {
    const { codes } = this;
    const step = this.survey.store.layout.uStride;
    const end = Math.min(first + BLOCK * step, codes.length);
    let here = first;
    for (let last = 0; here < end; here += step) {
      const kind = codes[here] & ~Run.Lengths;
      last = kind === (last & ~Run.Lengths) ? last + (1 << Run.WestShift) : kind;
      codes[here] = last;
    }
    // A column with a like one to its west adds itself to that one's count.
    for (let more = 0; here > first;) {
      here -= step;
      codes[here] |= more;
      more = codes[here] & (Run.More << Run.WestShift) ? more + 1 : 0;
    }
  }
}

/** Whether height does not matter at a column, to a viewer on `layer`. */
export function isLevel(code: number, layer: number): boolean {
  return (code & Run.Hole) !== 0 || ((code & (Run.Floor | Run.Pillar)) !== 0 && code >> Run.LayerShift === layer);
}
