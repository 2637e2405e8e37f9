import { withRoom } from '../../grid/arrays.js';
import { exactLine } from '../../grid/line.js';
import { Segment } from '../../grid/line-segment.js';
import { isPillar } from '../scenery/summary.js';
import type { Memory, Survey } from '../scenery/survey.js';
import { Parts } from '../scenery/units.js';
import { Sides } from './ray.js';

/** What a quick look says of a line. */
export const enum Glance {
  Clear,
  Blocked,
  /** Height may matter. */
  Unsure,
}

/** A **patch** is the 5 × 5 tiles from a cell toward +u and +v, as bits. The layer of its floor sits above them. */
const enum Patch {
  Side = 5,
  LayerShift = 25,
  Tiles = (1 << LayerShift) - 1,
  /** In `pillars`, in place of a layer. */
  Measured = 1 << LayerShift,
}

/** A line's **stencil** is a list of these, one for each patch that it passes. */
const enum Cut {
  /** From the line's first cell to the patch's. */
  Offset = 0,
  /** The tiles whose being floor is enough to clear the line, with all the bits of the layer. 0 ends the list. */
  Enough = 1,
  /** The tiles between the ends that meet each side of the line. */
  Left = 2,
  Right = 3,
  Size = 4,
}

/** Lines have a stencil if du and dv are from -64 to 63. */
const enum Span {
  Shift = 7,
  Whole = 1 << Shift,
  Half = Whole >> 1,
}

/**
 * Answers lines over level floor and pillars that rise above the eyes, where height cannot change the answer. It lays the line's stencil
 * over patches of the map, so four or five steps take one mask. Both are made when first needed.
 *
 * ```text
 *   a o . . .
 *   . o o o .
 *   . . . o o | o . . . .
 *   . . . . . | o o o . .
 *   . . . . . | . . o b .
 * ```
 */
export class Plain implements Memory {
  /** The top of the lowest pillar met so far. */
  private lowestTop = Infinity;
  private ready = false;
  /** By patch, once ready: its floor, and its pillars. */
  private floors = new Int32Array(0);
  private pillars = new Int32Array(0);
  /** The cell of the first patch. */
  private firstCell = 0;
  /** By du and dv: where the stencil begins in `cuts`, or 0. */
  private stencils = new Int32Array(0);
  private cuts = new Int32Array(0);
  private cutsLength = Cut.Size;
  /** From a patch's cell to each of its tiles. */
  private readonly offsets: number[] = [];
  private readonly survey: Survey;
  private readonly eye: number;
  private readonly blockingSides: Sides;

  /** Only cover that rises above `eye` on any surface makes a pillar. */
  constructor(survey: Survey, blockingSides: Sides, eye: number) {
    const { uStride, vStride } = survey.store.layout;
    this.survey = survey;
    this.blockingSides = blockingSides;
    this.eye = eye;
    for (let v = 0; v < Patch.Side; v++) {
      for (let u = 0; u < Patch.Side; u++) this.offsets.push(u * uStride + v * vStride);
    }
  }

  /** Looks from the surface on layer `z` of a cell to the one on that layer (du, dv) away. */
  glance(cell: number, z: number, du: number, dv: number): Glance {
    const across = (du + Span.Half) | 0;
    const down = (dv + Span.Half) | 0;
    const level = (z << Patch.LayerShift) | Patch.Tiles;
    if ((across | down) >>> Span.Shift !== 0 || level >> Patch.LayerShift !== z || (du | dv) === 0)
      return Glance.Unsure;
    if (this.ready === false) this.makeRoom();
    const first = this.stencils[(down << Span.Shift) | across] || this.cutStencil(du, dv);
    const { cuts, floors } = this;
    const origin = (cell - this.firstCell) | 0;
    for (let cut = first; ; cut = (cut + Cut.Size) | 0) {
      const enough = cuts[cut | Cut.Enough];
      if (enough === 0) return Glance.Clear;
      if (((floors[(origin + cuts[cut | Cut.Offset]) | 0] ^ level) & enough) !== 0)
        return this.lookAgain(origin, level, first);
    }
  }

  /** Looks again at a line that meets more than floor, or a patch not yet measured. */
  private lookAgain(origin: number, level: number, first: number): Glance {
    const { cuts, floors, pillars } = this;
    let stopped = Sides.None;
    for (let cut = first; cuts[cut | Cut.Enough] !== 0; cut = (cut + Cut.Size) | 0) {
      const at = (origin + cuts[cut | Cut.Offset]) | 0;
      const standing = (pillars[at] || this.measure(at)) & Patch.Tiles;
      const right = cuts[cut | Cut.Right];
      if ((standing & cuts[cut | Cut.Left]) !== 0) stopped |= Sides.Left;
      if ((standing & right) !== 0) stopped |= Sides.Right;
      if (stopped >= this.blockingSides) return Glance.Blocked;
      if ((((floors[at] | standing) ^ level) & (cuts[cut | Cut.Enough] | right)) !== 0) return Glance.Unsure;
    }
    return Glance.Clear;
  }

  /** Whether its pillars stop a line however high its ends are, if they have eyes this high. */
  stopsEyesAt(eye: number): boolean {
    return this.lowestTop > this.skyFor(eye);
  }

  forget(cell: number): void {
    const { floors, pillars } = this;
    if (!this.stopsEyesAt(this.eye)) this.forgetAll();
    if (!this.ready) return;
    for (const offset of this.offsets) {
      floors[cell - offset - this.firstCell] = 0;
      pillars[cell - offset - this.firstCell] = 0;
    }
  }

  forgetAll(): void {
    this.ready = false;
    this.lowestTop = Infinity;
  }

  private skyFor(eye: number): number {
    return this.survey.store.highest * Parts.Whole + eye;
  }

  /** Makes room for every patch that holds a cell of the survey. */
  private makeRoom(): void {
    const { survey, offsets } = this;
    this.ready = true;
    this.firstCell = (survey.firstCell - Math.max(...offsets)) | 0;
    this.floors = new Int32Array(survey.endCell - Math.min(...offsets) - this.firstCell);
    this.pillars = new Int32Array(this.floors.length);
    if (this.stencils.length === 0) this.stencils = new Int32Array(Span.Whole * Span.Whole);
  }

  /** Fills in a patch, and returns its pillars. Only tiles on the layer of its first count, and only if that layer fits. */
  private measure(at: number): number {
    const { survey, offsets } = this;
    const { store, scenery } = survey;
    let level = 0;
    let pillars = 0;
    for (let tile = 0; tile < offsets.length; tile++) {
      const cell = this.firstCell + at + offsets[tile];
      const summary = survey.holds(cell) ? survey.summary(cell) : 0;
      const pillar = isPillar(summary);
      if (!pillar && !survey.isFloor(cell, summary)) continue;
      const id = store.top(cell);
      const z = store.layer[id];
      if (pillar) {
        if (scenery.coverTop(id) <= this.skyFor(this.eye)) continue;
        this.lowestTop = Math.min(this.lowestTop, scenery.coverTop(id));
      }
      const first = level === 0 ? z << Patch.LayerShift : level;
      if (first >> Patch.LayerShift !== z) continue;
      level = first | (1 << tile);
      if (pillar) pillars |= 1 << tile;
    }
    this.floors[at] = level ^ pillars;
    this.pillars[at] = pillars | Patch.Measured;
    return pillars;
  }

  /** Cuts the line into patches, and returns where they begin in `cuts`. */
  private cutStencil(du: number, dv: number): number {
    const { lattice } = this.survey.store.layout;
    const segment = new Segment(lattice);
    segment.aim(du, dv);
    const start = this.cutsLength;
    let piece: Piece[] = [];
    for (const { x, y, graze } of exactLine(lattice, segment, 0, 0)) {
      const u = lattice.toU(x, y);
      const v = lattice.toV(x, y);
      if (piece.some((tile) => Math.max(Math.abs(tile.u - u), Math.abs(tile.v - v)) >= Patch.Side)) {
        this.addCut(piece);
        piece = [];
      }
      const sides = graze === undefined ? Sides.Both : graze === 'left' ? Sides.Left : Sides.Right;
      piece.push({ u, v, sides: (u === 0 && v === 0) || (u === du && v === dv) ? Sides.None : sides });
    }
    this.addCut(piece);
    this.cutsLength += Cut.Size;
    this.stencils[((dv + Span.Half) << Span.Shift) | (du + Span.Half)] = start;
    return start;
  }

  private addCut(piece: readonly Piece[]): void {
    const { uStride, vStride } = this.survey.store.layout;
    const firstU = piece.reduce((least, { u }) => Math.min(least, u), Span.Whole);
    const firstV = piece.reduce((least, { v }) => Math.min(least, v), Span.Whole);
    const cut = this.cutsLength;
    this.cutsLength += Cut.Size;
    this.cuts = withRoom(this.cuts, this.cutsLength + Cut.Size);
    const { cuts } = this;
    cuts[cut + Cut.Offset] = firstU * uStride + firstV * vStride;
    cuts[cut + Cut.Enough] = ~Patch.Tiles;
    for (const { u, v, sides } of piece) {
      const bit = 1 << (u - firstU + Patch.Side * (v - firstV));
      // Where it takes both sides to block, the left one may clear the line alone.
      if (sides !== Sides.Right || this.blockingSides !== Sides.Both) cuts[cut + Cut.Enough] |= bit;
      if (sides & Sides.Left) cuts[cut + Cut.Left] |= bit;
      if (sides & Sides.Right) cuts[cut + Cut.Right] |= bit;
    }
  }
}

interface Piece {
  readonly u: number;
  readonly v: number;
  readonly sides: Sides;
}
