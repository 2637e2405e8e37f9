import { withRoom } from '../grid/arrays.js';
import { bitsFrom, bitsUpTo, findBit, findBitBackward, setBits } from './bits.js';
import { type Entries, placeOf } from './entries.js';
import { type FloorPlan, Plan } from './floor-plan.js';
import type { Frame } from './frame.js';
import type { Range } from './range.js';
import type { Relief } from './relief.js';
import type { Viewer } from './viewer.js';

/**
 * Slopes are fractions with denominators under a million, so a position computed from one is either a whole number or
 * more than 1e-6 from it, while rounding errs by less than 1e-9. This margin between the two makes each floor exact.
 */
const MARGIN = 2 ** -26;
/** Flatter than the slope to any tile off the viewer's row. */
const FLATTEST = 1e6;
/** Makes the corners of both kinds of tile whole numbers, so that equal slopes are equal doubles. */
const SIXTHS = 6;

/**
 * Shadowcasting over rows of bits, southward and then northward, for squares and hexes alike. Light is a sorted list of
 * **beams**, each the slopes x / depth from `low` to `high`. A beam takes a whole row of floor in a few operations, and
 * splits where it meets pillars. A square is a hex whose tips are no longer than its shoulders:
 *
 * ```text
 *          x - ½   x   x + ½
 *                  .            depth - tip
 *             .         .       depth - shoulder
 *             |    +    |       depth
 *             '         '       depth + shoulder
 *                  '            depth + tip
 * ```
 */
export class Shadowcaster {
  private readonly frame: Frame;
  private readonly plan: FloorPlan;
  private readonly viewer: Viewer;
  private readonly range: Range;
  private readonly entries: Entries;
  private readonly shoulder: number;
  private readonly tip: number;
  /** With `'either-blocks'`, a centre on a beam's edge is dark. */
  private readonly edgeMargin: number;
  /** The row in hand: its pillars and floor, the tiles whose centre is lit, and those with any lit part. */
  private readonly pillars: Int32Array;
  private readonly floor: Int32Array;
  private readonly centres: Int32Array;
  private readonly faces: Int32Array;
  private sign = 1;
  private depth = 0;
  /** The spot straight ahead of the viewer, which falls between two tiles on every other row of hexes. */
  private axis = 0;
  /** Pairs of slopes: the beams that reach this row, and those that leave it. */
  private beams = new Float64Array(64);
  private onward = new Float64Array(64);
  private onwardLength = 0;
  /** Spots of the next row that light touches just before it is stopped. */
  private readonly glimpses: number[] = [];
  private glimpseCount = 0;

  constructor(frame: Frame, plan: FloorPlan, viewer: Viewer, range: Range, entries: Entries, eitherBlocks: boolean) {
    this.frame = frame;
    this.plan = plan;
    this.viewer = viewer;
    this.range = range;
    this.entries = entries;
    this.shoulder = frame.lattice.hex ? 1 / 3 : 1 / 2;
    this.tip = 1 - this.shoulder;
    this.edgeMargin = eitherBlocks ? -MARGIN : MARGIN;
    this.pillars = new Int32Array(frame.words + 1);
    this.floor = new Int32Array(frame.words + 1);
    this.centres = new Int32Array(frame.words + 1);
    this.faces = new Int32Array(frame.words + 1);
  }

  /**
   * Fills `entries`. With a `relief`, that judges each lit tile by its height. Without one, the cast gives up and
   * returns false as soon as light nears a tile where height matters.
   */
  cast(relief: Relief | undefined): boolean {
    this.entries.length = 0;
    return this.castHalf(1, relief) && this.castHalf(-1, relief);
  }

  private castHalf(sign: number, relief: Relief | undefined): boolean {
    const { frame, viewer, range } = this;
    const rows = Math.min(range.rows, sign > 0 ? frame.rows - 1 - viewer.row : viewer.row);
    this.sign = sign;
    this.onwardLength = 0;
    this.glimpseCount = 0;
    relief?.begin(sign);
    for (let depth = 0; depth <= rows; depth++) {
      const row = viewer.row + sign * depth;
      const axis = viewer.spot - sign * depth * range.shear;
      const halfWidth = range.halfWidth(depth);
      const first = Math.max(axis - halfWidth, frame.firstSpots[row >> 5]) | 0;
      const last = Math.min(axis + halfWidth, frame.lastSpots[row >> 5]) | 0;
      this.depth = depth;
      this.axis = axis;
      if (!(depth === 0 ? this.castOwnRow(first, last, relief) : this.castRow(row, first, last, relief))) return false;
      if (this.onwardLength === 0 && this.glimpseCount === 0) break;
    }
    return true;
  }

  /** The viewer's row is lit up to the first pillar each way, and these two leave one beam between them. */
  private castOwnRow(first: number, last: number, relief: Relief | undefined): boolean {
    const { spot, row, layer } = this.viewer;
    this.load(row, first, last, true);
    const west = Math.max(findBitBackward(this.pillars, first, spot - 1), first - 1);
    const east = Math.min(findBit(this.pillars, spot + 1, last, 0), last + 1);
    const from = Math.max(west, first);
    const to = Math.min(east, last);
    if (!this.load(row, from, to, relief !== undefined)) return false;
    const low = west < first ? -FLATTEST : -this.innerSlope(spot - west);
    const high = east > last ? FLATTEST : this.innerSlope(east - spot);
    if (west >= first) this.lightFlank(west, -1, -high, FLATTEST);
    if (east <= last) this.lightFlank(east, 1, low, FLATTEST);
    this.pass(low, high);
    setBits(this.centres, from, to);
    setBits(this.faces, from, to);
    if (relief) this.sweep(relief, from, to);
    else if (this.sign > 0) this.record(row, from, to, layer);
    return true;
  }

  private castRow(row: number, first: number, last: number, relief: Relief | undefined): boolean {
    const { onward: beams, onwardLength: length, glimpses, glimpseCount, pillars, faces } = this;
    this.onward = this.beams;
    this.beams = beams;
    this.onwardLength = 0;
    this.glimpseCount = 0;
    let from = length > 0 ? this.firstTouched(beams[0], first, last) : last + 1;
    let to = length > 0 ? this.lastTouched(beams[length - 1], first, last) : first - 1;
    for (let i = 0; i < glimpseCount; i++) {
      from = Math.max(Math.min(from, glimpses[i]), first);
      to = Math.min(Math.max(to, glimpses[i]), last);
    }
    if (from > to) return true;
    if (!this.load(row, from, to, relief !== undefined)) return false;
    for (let i = 0; i < glimpseCount; i++) setBits(faces, Math.max(glimpses[i], from), Math.min(glimpses[i], to));
    for (let i = 0; i < length; i += 2) {
      const low = beams[i];
      const high = beams[i + 1];
      const start = this.firstTouched(low, from, to);
      const end = this.lastTouched(high, from, to);
      if (start > end) continue;
      if (relief) setBits(faces, start, end);
      const pillar = findBit(pillars, start, end, 0);
      if (pillar <= end) this.split(low, high, start, end, pillar);
      else {
        this.lightCentres(low, high, start, end);
        this.pass(low, high);
      }
    }
    if (relief) this.sweep(relief, from, to);
    else this.record(row, from, to, this.viewer.layer);
    return true;
  }

  /** Takes a beam through each gap between the pillars that it touches, from `start` to `end`. */
  private split(low: number, high: number, start: number, end: number, firstPillar: number): void {
    const { axis, pillars } = this;
    setBits(this.faces, -this.lastFronted(-low, -axis, -end, -start) | 0, this.lastFronted(high, axis, start, end));
    let west = start - 1;
    let leavingLow = low;
    for (let east = firstPillar; ; east = findBit(pillars, west + 1, end, 0)) {
      const leavingHigh = east <= end ? Math.min(high, this.westSlope(east - axis)) : high;
      // Only a pillar on the viewer's side of a gap shades it. One on the far side stops the light as it leaves.
      const enteringLow = west >= axis ? leavingLow : low;
      const enteringHigh = east <= axis ? leavingHigh : high;
      if (enteringLow < enteringHigh) {
        this.lightCentres(enteringLow, enteringHigh, Math.max(west, start), Math.min(east, end));
        if (west >= start && west < axis) this.lightFlank(west, -1, -enteringHigh, -enteringLow);
        if (east <= end && east > axis) this.lightFlank(east, 1, enteringLow, enteringHigh);
        if (leavingLow < leavingHigh) this.pass(leavingLow, leavingHigh);
      }
      if (east > end) return;
      if (east === axis) this.lightCentres(low, high, east, east);
      west = this.endOfRun(east, end);
      if (west === end && west >= axis) return;
      leavingLow = Math.max(low, -this.westSlope(axis - west));
    }
  }

  /** The last pillar of a run. A blocker stands on floor, whose centre may be lit, so it is a run by itself. */
  private endOfRun(first: number, end: number): number {
    const last = Math.min(findBit(this.pillars, first, end, -1) - 1, end);
    return Math.max(first, Math.min(findBit(this.floor, first, last, 0) - 1, last));
  }

  /**
   * Lights a pillar at the far side of a gap, and what the light touches of the next row before the pillar stops it.
   * `side` is -1 to the west, where slopes are given mirrored.
   */
  private lightFlank(spot: number, side: number, low: number, high: number): void {
    const x = side * (spot - this.axis);
    const shoulder = this.slope(x - 0.5, this.shoulder);
    if (high >= shoulder) this.faces[spot >> 5] |= 1 << spot;
    if (low === shoulder && low > 0) {
      this.glimpse(side, x - 1 + this.range.shear);
      this.glimpse(side, x - this.range.shear);
    } else if (this.tip > 0.5 && low < shoulder && this.slope(x, this.tip) < shoulder) {
      this.lightTip(spot, side, low, Math.min(high, shoulder));
    }
  }

  /** Flat light runs between two rows of hexes, where it may meet the tips of the next row before this pillar's. */
  private lightTip(spot: number, side: number, low: number, high: number): void {
    const x = side * (spot - this.axis);
    const tip = this.slope(x, this.tip);
    const nearest = Math.max(low, tip) * (this.depth + this.shoulder);
    const row = this.viewer.row + this.sign * (this.depth + 1);
    let last = -Infinity;
    for (let other = x - 0.5 - Math.floor(x - 0.5 - nearest + MARGIN); other < x && last < high; other++) {
      const next = this.glimpse(side, other);
      if (this.plan.hasPillar(row, next, this.viewer.layer)) last = this.slope(other, this.shoulder);
    }
    if (last >= high) return;
    this.faces[spot >> 5] |= 1 << spot;
    if (Math.max(low, last) === tip) this.glimpse(side, x + 0.5);
  }

  /** Notes a lit part of the next row's tile at `x`, and returns its spot. */
  private glimpse(side: number, x: number): number {
    const spot = (this.axis - this.sign * this.range.shear + side * x) | 0;
    this.glimpses[this.glimpseCount++] = spot;
    return spot;
  }

  private lightCentres(low: number, high: number, start: number, end: number): void {
    const { axis, depth, edgeMargin } = this;
    const first = Math.ceil(axis + low * depth - edgeMargin);
    const last = Math.floor(axis + high * depth + edgeMargin);
    setBits(this.centres, clamp(first, start, end + 1), clamp(last, start - 1, end));
  }

  private pass(low: number, high: number): void {
    const at = this.onwardLength;
    if (at + 2 > this.onward.length) this.onward = withRoom(this.onward, at + 2);
    this.onward[at] = low;
    this.onward[at + 1] = high;
    this.onwardLength = at + 2;
  }

  /** The slope to a point that lies `beyond` this row's centres. */
  private slope(x: number, beyond: number): number {
    return (SIXTHS * x) / (SIXTHS * this.depth + SIXTHS * beyond);
  }

  /** The lowest slope that touches the tile at `x`. */
  private westSlope(x: number): number {
    if (x > 0) return this.innerSlope(x);
    return Math.min(this.slope(x - 0.5, -this.shoulder), this.slope(x, -this.tip));
  }

  private innerSlope(x: number): number {
    return Math.min(this.slope(x - 0.5, this.shoulder), this.slope(x, this.tip));
  }

  /** How far from a line of this slope a tile's centre can lie and still touch it. */
  private reach(slope: number): number {
    const run = Math.abs(slope);
    const toShoulder = 0.5 + this.shoulder * run;
    return Math.max(toShoulder, this.tip * run) + MARGIN;
  }

  private firstTouched(low: number, first: number, last: number): number {
    return clamp(Math.ceil(this.axis + low * this.depth - this.reach(low)), first, last + 1);
  }

  private lastTouched(high: number, first: number, last: number): number {
    return clamp(Math.floor(this.axis + high * this.depth + this.reach(high)), first - 1, last);
  }

  /** The last tile whose front a beam reaches, whatever else stands in the row. */
  private lastFronted(high: number, axis: number, start: number, end: number): number {
    const { shoulder, tip } = this;
    const past = Math.min(Math.max(0.5 + high * (tip - shoulder), 0), 1 - 2 * MARGIN);
    return clamp(Math.floor(axis + high * (this.depth - tip) + past + MARGIN), start - 1, end);
  }

  /** Takes a row in hand. Unless `anyHeight`, returns false if height matters somewhere between the two spots. */
  private load(row: number, from: number, to: number, anyHeight: boolean): boolean {
    const { plan, pillars, floor, centres, faces } = this;
    const { layer } = this.viewer;
    let relief = 0;
    for (let word = from >> 5, wanted = bitsFrom(from); word <= to >> 5; word++, wanted = -1) {
      centres[word] = 0;
      faces[word] = 0;
      const at = anyHeight ? plan.atAnyLayer(row, word, layer) : plan.at(row, word, layer);
      const { words } = plan;
      pillars[word] = words[at + Plan.Pillars];
      floor[word] = anyHeight ? words[at + Plan.Floor] | words[at + Plan.Relief] : words[at + Plan.Floor];
      relief |= words[at + Plan.Relief] & (word === to >> 5 ? wanted & bitsUpTo(to) : wanted);
    }
    return anyHeight || relief === 0;
  }

  private sweep(relief: Relief, from: number, to: number): void {
    const { pillars, floor, centres, faces } = this;
    for (let word = from >> 5; word <= to >> 5; word++) faces[word] &= floor[word] | pillars[word];
    relief.sweep(this.depth, from, to, centres, faces);
  }

  private record(row: number, from: number, to: number, layer: number): void {
    const { pillars, floor, centres, faces } = this;
    for (let word = from >> 5; word <= to >> 5; word++) {
      const bits = (centres[word] & floor[word]) | (faces[word] & pillars[word] & ~floor[word]);
      if (bits !== 0) this.entries.add(placeOf(row, word, this.viewer.row), 2 * layer + 1, bits);
    }
  }
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most)) | 0;
}
