import { centreQuarters, Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import { Column, isBuriedBlock } from '../scenery/summary.js';
import type { Memory, Survey } from '../scenery/survey.js';
import { Parts } from '../scenery/units.js';

/** A column's **contour**: the lie of its ground, and where that could make a skyline. */
export const enum Contour {
  /** A bit for each edge that rises above the ground beyond it. */
  Ledges = 63,
  /** Squares have only four of those, and then a bit for each edge that meets the ground beyond it in a ridge. */
  RidgeShift = 4,
  /** The corners that are low, as in a shape. */
  LowShift = 8,
  Sloped = 15 << LowShift,
  /** It is ground and nothing else, or it is not. A contour has one of the two. */
  Plain = 1 << 12,
  Busy = 1 << 13,
  /** The height of its centre, in quarter layers. */
  CentreShift = 14,
}

/** The place in a shape of each corner, clockwise, from the lowest digit up. */
const CORNER_BITS = 0x1023;

/** The contours of a survey's columns, found when first needed. */
export class Contours implements Memory {
  /** By cell, from the survey's first; 0 until measured. */
  codes = new Int32Array(0);
  private readonly survey: Survey;

  constructor(survey: Survey) {
    this.survey = survey;
    this.forgetAll();
  }

  placeOf(cell: number): number {
    return cell - this.survey.firstCell;
  }

  at(cell: number): number {
    return this.codes[this.placeOf(cell)] || this.measure(cell);
  }

  /** The surface that tops a column's ground, or -1. */
  groundOf(cell: number): number {
    const { store, scenery } = this.survey;
    const summary = this.survey.summary(cell);
    if (summary & Column.Solid) return store.top(cell);
    let level = scenery.groundLevel(cell);
    if (level === store.depth(cell)) return -1;
    while (summary & Column.Bare && isBuriedBlock(store.form[store.atLevel(cell, level)])) level++;
    return store.atLevel(cell, level);
  }

  forget(cell: number): void {
    const at = this.placeOf(cell);
    this.codes[at] = 0;
    for (const offset of this.survey.store.layout.offsets) this.codes[at + offset] = 0;
  }

  forgetAll(): void {
    this.codes = new Int32Array(this.survey.summaries.length);
  }

  private measure(cell: number): number {
    const { survey } = this;
    const { form, layer, layout } = survey.store;
    const { sides } = layout.lattice;
    const id = this.groundOf(cell);
    const busy = (survey.summary(cell) & (Column.Solid | Column.Covered | Column.Detailed)) !== Column.Solid;
    let code = busy ? Contour.Busy : Contour.Plain;
    if (id >= 0) {
      code |=
        (centreQuarters(form[id], layer[id]) << Contour.CentreShift) | ((~form[id] & Form.Shape) << Contour.LowShift);
      for (let edge = 0; edge < sides.length; edge++)
        code |= this.compare(id, cell + layout.offsets[sides[edge]], edge);
    }
    this.codes[this.placeOf(cell)] = code;
    return code;
  }

  /** The bit for an edge that is a ledge or a ridge, or 0. */
  private compare(id: number, beyond: number, edge: number): number {
    const { form, layer } = this.survey.store;
    const other = this.groundOf(beyond);
    if (other < 0) return 1 << edge;
    const ours = form[id] & Form.Shape;
    const theirs = form[other] & Form.Shape;
    const drop = layer[id] - layer[other];
    if ((ours & theirs) === Shape.Flat) return drop > 0 ? 1 << edge : 0;
    const first = cornerOf(ours, edge);
    const second = cornerOf(ours, edge + 1);
    const firstGap = drop + first - cornerOf(theirs, edge + 3);
    const secondGap = drop + second - cornerOf(theirs, edge + 2);
    if (firstGap > 0 || secondGap > 0) return 1 << edge;
    const centres = centreQuarters(ours, 1) + centreQuarters(theirs, 1 - drop);
    return firstGap === 0 && secondGap === 0 && centres < 4 * (first + second) ? 1 << (edge + Contour.RidgeShift) : 0;
  }
}

export function layerOf(contour: number): number {
  return ((contour >> Contour.CentreShift) + 3) >> 2;
}

export function shapeOf(contour: number): number {
  return ~(contour >> Contour.LowShift) & Shape.Flat;
}

/** The height of a corner of a top whose high corners are at `height`. */
export function cornerHeight(height: number, shape: number, corner: number): number {
  return height - (1 - cornerOf(shape, corner)) * Parts.Whole;
}

/** 1 if a corner of a square's shape is high, else 0. Corners count clockwise from the north-west. */
export function cornerOf(shape: number, corner: number): number {
  return (shape >> ((CORNER_BITS >> (4 * (corner & 3))) & 3)) & 1;
}
