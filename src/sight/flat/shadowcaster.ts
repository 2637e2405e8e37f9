import { withRoom } from '../../grid/arrays.js';
import { setBits } from '../field/bits.js';
import type { Light } from '../field/light.js';
import { Corner, Corners, Slope } from './corners.js';
import { isLevel, Run, type Runs } from './runs.js';

/** Each quarter begins a hair past its axis, so that it knows both sides of the lines along the axis. */
const OVERLAP = 2 ** -23;
/** Flatter than the slope to any tile off the viewer's row. */
const FLATTEST = 1e6;

const enum Count {
  /** Tiles along a row are counted outward, from this number at the viewer's u. Above 0, truncating rounds down. */
  Viewer = 1 << 17,
  /** Light that passes the ragged border of a map by no more than this many tiles may come back. */
  Ragged = 3,
}

const enum Beam {
  Low = 0,
  High = 1,
  Depth = 2,
  Size = 3,
}

/** Why `follow` came back. */
const enum Halt {
  Done,
  /** Height matters at a tile. */
  Uneven,
  /** It needs the code at `missing`, or more room. */
  Wanting,
}

/**
 * Shadowcasting by quarters, for squares and hexes alike. A **beam** is the slopes x / depth from `low` to `high`. It
 * takes each row outward, a whole run of floor or of pillars at a time.
 */
export class Shadowcaster {
  private readonly light: Light;
  private runs: Runs;
  private readonly hex: boolean;
  /** With `'either-blocks'`, a centre on a beam's edge is dark. */
  private readonly edgeMargin: number;
  /** The quarter in hand: 1 to the east or south, -1 to the west or north. */
  private side = 1;
  private sign = 1;
  /** The beams still to follow, as a stack. */
  private beams = new Float64Array(64 * Beam.Size);
  private top = 0;
  private readonly corners: Corners;
  private missing = -1;

  constructor(light: Light, runs: Runs, eitherBlocks: boolean) {
    this.light = light;
    this.runs = runs;
    this.corners = new Corners(light);
    this.hex = light.frame.lattice.hex;
    this.edgeMargin = eitherBlocks ? -Slope.Margin : Slope.Margin;
  }

  /** Lights all around the viewer. Gives up, and returns false, at a tile where height matters. */
  cast(runs: Runs): boolean {
    if (runs.codeAt(this.light.cell) & Run.Uneven) return false;
    this.runs = runs;
    this.light.begin(false);
    return this.castSide(1) && this.castSide(-1);
  }

  /** The viewer's own row is lit up to its first pillar, which sets the flattest light of two quarters. */
  private castSide(side: number): boolean {
    const { light, runs } = this;
    const { frame, cell, layer } = light;
    const shift = side > 0 ? 0 : Run.WestShift;
    const end = Math.min(light.range.rows, frame.reach(light.spot, light.row, side));
    const step = Math.imul(side, frame.layout.uStride);
    this.side = side;
    light.show(0, 0, 0);
    let x = 1;
    while (x <= end) {
      const code = runs.codeAt(cell + x * step);
      if (!isLevel(code, layer)) return false;
      const last = code & Run.Pillar ? x : Math.min(x + ((code >> shift) & Run.More), end);
      if (!(code & (Run.Hole | Run.Unseen))) light.show(side > 0 ? x : -last, side > 0 ? last : -x, 0);
      if (code & Run.Pillar) break;
      x = last + 1;
    }
    return this.castQuarter(1, x <= end ? x : 0) && this.castQuarter(-1, x <= end ? x : 0);
  }

  /** `pillar` is how far along the viewer's row the first one stands, or 0. */
  private castQuarter(sign: number, pillar: number): boolean {
    const { beams, corners, hex } = this;
    this.sign = sign;
    beams[Beam.Low] = -OVERLAP;
    beams[Beam.High] = pillar === 0 ? FLATTEST : hex === true ? 1.5 * pillar : 2 * pillar - 1;
    beams[Beam.Depth] = 1;
    this.top = Beam.Size;
    corners.length = 0;
    if (hex === true && pillar >= 3) this.noteOwnRow(pillar);
    for (let halt = this.follow(); halt !== Halt.Done; halt = this.follow()) {
      if (halt === Halt.Uneven) return false;
      if (this.missing >= 0) this.runs.measure(this.missing);
      else {
        this.beams = withRoom(this.beams, 2 * this.beams.length);
        corners.list = withRoom(corners.list, 2 * corners.length);
      }
    }
    return corners.length === 0 || corners.lightBehind(this.runs, this.side, sign);
  }

  /** The flattest light passes the tips of the first row of hexes before a pillar of the viewer's own row stops it. */
  private noteOwnRow(pillar: number): void {
    const { list } = this.corners;
    list[Corner.Depth] = 0;
    list[Corner.X] = pillar;
    list[Corner.Low] = 0;
    list[Corner.High] = FLATTEST;
    list[Corner.Shoulder] = shoulderSlope(pillar, 0, true);
    list[Corner.Tip] = tipSlope(pillar, 0);
    this.corners.length = Corner.Size;
  }

  /**
   * Follows every beam on the stack to its end. A call in these loops would cost the registers that make them fast, so
   * for anything it lacks, it puts the row back and halts.
   */
  private follow(): Halt {
    const { light, beams, side, sign, edgeMargin } = this;
    const corners = this.corners.list;
    const { frame, seen } = light;
    const { codes } = this.runs;
    const { widths } = light.range;
    const { ends } = frame;
    const hex = this.hex === true;
    const shear = hex ? 0.5 * side * sign : 0;
    const floor = Run.Floor | (light.layer << Run.LayerShift);
    const pillar = Run.Pillar | (light.layer << Run.LayerShift);
    const deepest = sign > 0 ? light.rowsBelow : light.rowsAbove;
    const codeStep = Math.imul(side, frame.layout.uStride);
    const codeRow = Math.imul(sign, frame.layout.vStride);
    const firstCode = (this.runs.placeOf(light.cell) - Math.imul(Count.Viewer, codeStep)) | 0;
    const shift = side > 0 ? 0 : Run.WestShift;
    const bitRow = Math.imul(sign, light.stride << 5);
    const firstBit = (light.bitAt(0, 0) - Math.imul(side, Count.Viewer)) | 0;
    const firstEnd = 2 * light.row + (side > 0 ? 1 : 0);
    const endShift = (Count.Viewer - Math.imul(side, light.spot)) | 0;
    // The last tile of every row, where they all end alike.
    const border = frame.slanted === true ? 2 * Count.Viewer : (endShift + Math.imul(side, ends[firstEnd])) | 0;
    const ragged = frame.slanted === true && light.inland < light.range.rows;
    const narrowing = shear > 0 ? -1 : 0;
    let { top } = this;
    let noted = this.corners.length;
    let reached = 0;
    let halt = Halt.Done;
    stack: while (top > 0) {
      top -= Beam.Size;
      let low = beams[top + Beam.Low];
      const high = beams[top + Beam.High];
      let lowReach = 1 - Slope.Margin - reachOf(low, hex);
      const highReach = Slope.Margin + reachOf(high, hex);
      for (let depth = beams[top + Beam.Depth] | 0; depth <= deepest; depth++) {
        const middle = Count.Viewer - shear * depth;
        const from = (middle + low * depth + lowReach) | 0;
        const to = middle + high * depth + highReach;
        let last = Math.min(border, (Count.Viewer + widths[depth] - (depth & narrowing)) | 0);
        if (from > last) break;
        let first = from;
        if (ragged) {
          const at = (firstEnd + 2 * Math.imul(sign, depth)) | 0;
          const rowFirst = (endShift + Math.imul(side, ends[at ^ 1])) | 0;
          const rowLast = (endShift + Math.imul(side, ends[at])) | 0;
          if (from > rowLast + Count.Ragged || to < rowFirst - Count.Ragged) break;
          first = Math.max(from, rowFirst);
          last = Math.min(last, rowLast);
        }
        if (depth > reached) reached = depth;
        const end = to < last ? to | 0 : last;
        const rowCode = (firstCode + Math.imul(depth, codeRow)) | 0;
        const rowBit = (firstBit + Math.imul(depth, bitRow)) | 0;
        const rowTop = top;
        // Pillars raise `lit`, the lowest slope that is still lit in this row.
        let lit = low;
        for (let count = first, runEnd = 0; count <= end; count = runEnd + 1) {
          const at = (rowCode + Math.imul(count, codeStep)) | 0;
          const code = codes[at];
          const kind = code & ~(Run.Lengths | Run.Unseen);
          runEnd = Math.min((count + ((code >> shift) & Run.More)) | 0, end);
          let litFirst = count;
          let litLast = runEnd;
          if (
            kind !== floor &&
            (kind !== pillar || top + 2 * Beam.Size > beams.length || noted + Corner.Size > corners.length)
          ) {
            if (code & Run.Hole) continue;
            halt = code === 0 || kind === pillar ? Halt.Wanting : Halt.Uneven;
            this.missing = code === 0 ? at : -1;
            beams[rowTop + Beam.Low] = low;
            beams[rowTop + Beam.High] = high;
            beams[rowTop + Beam.Depth] = depth;
            top = rowTop + Beam.Size;
            break stack;
          }
          if (code & Run.Pillar) {
            const x = count - middle;
            const shoulder = shoulderSlope(x, depth, hex);
            const near = hex && x > 1.5 * depth + 1 ? tipSlope(x, depth) : shoulder;
            if (lit < near) {
              beams[top + Beam.Low] = lit;
              beams[top + Beam.High] = near;
              beams[top + Beam.Depth] = depth + 1;
              top += Beam.Size;
            }
            // The first of a run is lit on its flank, and the others only on their fronts.
            let flank = lit < high ? count : 0;
            // The next row finds for itself what lies beside a tip, if the beam passes on both sides and is not too flat.
            const tipped =
              near < shoulder && lit < shoulder && (lit >= near || high < shoulder || x >= 4.5 * depth + 3);
            if (flank !== 0 && (lit === shoulder || tipped)) {
              corners[noted + Corner.Depth] = depth;
              corners[noted + Corner.X] = x;
              corners[noted + Corner.Low] = lit;
              corners[noted + Corner.High] = high;
              corners[noted + Corner.Shoulder] = shoulder;
              corners[noted + Corner.Tip] = near;
              noted += Corner.Size;
              if (high < shoulder) flank = 0;
            }
            const front = middle + frontOf(high, depth, hex);
            if (front < runEnd) litLast = Math.max(front | 0, flank);
            if (code & Run.Unseen) litLast = 0;
            const far = farSlope(runEnd - middle, depth, hex);
            if (far > lit) lit = far;
          } else {
            if (lit >= high) continue;
            const west = middle + lit * depth + 1 - edgeMargin;
            const east = middle + high * depth + edgeMargin;
            if (west > count) litFirst = west | 0;
            if (east < runEnd) litLast = east | 0;
          }
          if (litFirst <= litLast) setBits(seen, side > 0 ? rowBit + litFirst : rowBit - litLast, litLast - litFirst);
        }
        if (lit >= high) break;
        if (lit === low) continue;
        low = lit;
        lowReach = 1 - Slope.Margin - reachOf(low, hex);
      }
    }
    this.top = top;
    this.corners.length = noted;
    light.extend(Math.imul(sign, reached));
    return halt;
  }
}

/*
 * Every corner is a whole number of halves or thirds deep, so equal slopes are equal doubles.
 * A square is a hex whose tips are no longer than its shoulders:
 *
 *   x - ½    x    x + ½                      square   hex
 *            .            depth - tip           ½      ⅔
 *       .         .       depth - shoulder      ½      ⅓
 *       |    +    |       depth
 *       '         '       depth + shoulder
 *            '            depth + tip
 *
 * These stay in this module, since importing them costs a tenth of a field's time on hexes.
 */

/** To a tile's deeper shoulder, on the side of lower x. */
function shoulderSlope(x: number, depth: number, hex: boolean): number {
  return hex ? (3 * x - 1.5) / (3 * depth + 1) : (2 * x - 1) / (2 * depth + 1);
}

/** To the deeper tip of a hex. */
function tipSlope(x: number, depth: number): number {
  return (3 * x) / (3 * depth + 2);
}

/** The highest slope that touches a tile. */
function farSlope(x: number, depth: number, hex: boolean): number {
  if (!hex) return (2 * x + 1) / (2 * depth - 1);
  return x > 1.5 * depth - 1 ? (3 * x) / (3 * depth - 2) : (3 * x + 1.5) / (3 * depth - 1);
}

/** How far along its row from a line of this slope a centre can lie, with its tile still touching the line. */
function reachOf(slope: number, hex: boolean): number {
  if (!hex) return 0.5 + 0.5 * slope;
  return slope > 1.5 ? (2 / 3) * slope : 0.5 + (1 / 3) * slope;
}

/** The x of the last centre whose tile has its front reached by a beam's high edge, whatever else stands in its row. */
function frontOf(high: number, depth: number, hex: boolean): number {
  if (!hex) return high * (depth - 0.5) + (0.5 + Slope.Margin);
  return high * (depth - 2 / 3) + (high >= 1.5 ? 1 - Slope.Margin : 0.5 + Slope.Margin + (1 / 3) * high);
}
