import { Segment } from '../../grid/line-segment.js';
import { centreQuarters } from '../../world/shape.js';
import { CORNER_SCALE, type Edge } from '../scenery/outline.js';
import { Parts } from '../scenery/units.js';

/**
 * Think of a line as two, a hair to its left and a hair to its right. What it crosses stops both; what it grazes stops
 * one. `'both-block'` needs one to get through, and `'either-blocks'` needs both.
 */
export const enum Sides {
  None = 0,
  Left = 1,
  Right = 2,
  Both = 3,
}

/**
 * A segment with a height at each end, and its passage over one tile at a time. A place on it is a fraction of whole
 * numbers, `part / whole`. A height there takes one division, whose rounding cannot carry it across a whole number.
 */
export class Ray extends Segment {
  /** The height at the near end, and how much higher it is where it stops. */
  start = 0;
  rise = 0;
  /** Where the ray stops: 1 / 1 at the far end of its segment, and else before or beyond that. */
  stopPart = 1;
  stopWhole = 1;
  /** The passage found by the last `pass`. */
  enterPart = 0;
  enterWhole = 1;
  leavePart = 1;
  leaveWhole = 1;
  low = 0;
  high = 0;

  /** Finds the passage over tile (u, v), and returns the sides that meet the tile. */
  pass(u: number, v: number): Sides {
    const offset = this.rightOf(u, v);
    if (Math.abs(offset) > this.reach) return Sides.None;
    const { du, dv } = this;
    this.enterPart = 0;
    this.enterWhole = 1;
    this.leavePart = this.stopPart;
    this.leaveWhole = this.stopWhole;
    if (this.hex === true) {
      this.narrow(2 * u + v, 2 * du + dv);
      this.narrow(u + 2 * v, du + 2 * dv);
      this.narrow(u - v, du - dv);
    } else {
      this.narrow(2 * u, 2 * du);
      this.narrow(2 * v, 2 * dv);
    }
    if (this.enterPart * this.leaveWhole > this.leavePart * this.enterWhole) return Sides.None;
    const entering = this.heightAt(this.enterPart, this.enterWhole);
    const leaving = this.heightAt(this.leavePart, this.leaveWhole);
    this.low = this.rise > 0 ? entering : leaving;
    this.high = this.rise > 0 ? leaving : entering;
    if (Math.abs(offset) < this.reach || this.rings === 0) return Sides.Both;
    return offset > 0 ? Sides.Right : Sides.Left;
  }

  /** Whether the passage begins only where the ray stops. */
  get arrives(): boolean {
    return this.enterPart * this.stopWhole === this.stopPart * this.enterWhole;
  }

  /** Whether the passage runs through something that stands from `foot` up to `top`. Touching the top is clear. */
  runsThrough(foot: number, top: number): boolean {
    return this.low < top && foot < top && (this.high > foot || this.low === foot);
  }

  /** The sides that cross an edge of tile (u, v). Neither crosses an edge that the ray runs along. */
  crosses(u: number, v: number, edge: Edge): Sides {
    const from = this.rightOf(CORNER_SCALE * u + edge.fromU, CORNER_SCALE * v + edge.fromV);
    const to = this.rightOf(CORNER_SCALE * u + edge.toU, CORNER_SCALE * v + edge.toV);
    if (from * to > 0) return Sides.None;
    return (from < 0 || to < 0 ? Sides.Left : Sides.None) | (from > 0 || to > 0 ? Sides.Right : Sides.None);
  }

  /** How fast the ray moves out through an edge; negative if it moves in. */
  outward(edge: Edge): number {
    return edge.normalU * this.du + edge.normalV * this.dv;
  }

  /** The height at which the ray `crosses` an edge; NaN if that is beyond one of its ends. */
  heightOver(u: number, v: number, edge: Edge): number {
    const sign = Math.sign(this.outward(edge));
    const part = sign * (edge.normalU * u + edge.normalV * v + 1);
    const whole = sign * this.outward(edge);
    return part > 0 && part * this.stopWhole <= this.stopPart * whole ? this.heightAt(part, whole) : Number.NaN;
  }

  /** Whether the passage dips under a square's slope. Its triangles are flat, so only their borders need a look. */
  dipsUnder(u: number, v: number, shape: number, z: number): boolean {
    return (
      this.isUnder(u, v, shape, z, this.enterPart, this.enterWhole) ||
      this.isUnder(u, v, shape, z, this.leavePart, this.leaveWhole) ||
      this.isUnderDiagonal(u, v, shape, z, u + v, this.du + this.dv) ||
      this.isUnderDiagonal(u, v, shape, z, u - v, this.du - this.dv)
    );
  }

  private heightAt(part: number, whole: number): number {
    const scale = whole * this.stopPart;
    return (this.start * scale + this.rise * part * this.stopWhole) / scale;
  }

  /** Keeps the part of the passage between two opposite edges, which lie at `centre` ± 1 on some axis. */
  private narrow(centre: number, speed: number): void {
    if (speed === 0) return;
    const middle = speed > 0 ? centre : -centre;
    const whole = Math.abs(speed);
    if ((middle - 1) * this.enterWhole > this.enterPart * whole) {
      this.enterPart = middle - 1;
      this.enterWhole = whole;
    }
    if ((middle + 1) * this.leaveWhole < this.leavePart * whole) {
      this.leavePart = middle + 1;
      this.leaveWhole = whole;
    }
  }

  private isUnderDiagonal(u: number, v: number, shape: number, z: number, centre: number, speed: number): boolean {
    const part = speed > 0 ? centre : -centre;
    const whole = Math.abs(speed);
    return (
      part * this.enterWhole > this.enterPart * whole &&
      part * this.leaveWhole < this.leavePart * whole &&
      this.isUnder(u, v, shape, z, part, whole)
    );
  }

  private isUnder(u: number, v: number, shape: number, z: number, part: number, whole: number): boolean {
    // The place within the tile, from -whole to whole each way.
    const east = 2 * (this.du * part - u * whole);
    const south = 2 * (this.dv * part - v * whole);
    const sideways = Math.abs(east) > Math.abs(south);
    const outward = Math.abs(sideways ? east : south);
    const along = sideways ? south : east;
    // The two outer corners of the triangle that holds the place, in the order of `along`.
    const first = (shape >> (sideways ? (east > 0 ? 2 : 3) : south > 0 ? 1 : 3)) & 1;
    const second = (shape >> (sideways ? (east > 0 ? 0 : 1) : south > 0 ? 0 : 2)) & 1;
    const centre = centreQuarters(shape, 1);
    const quarters = centre * (whole - outward) + 2 * (first * (outward - along) + second * (outward + along));
    const ground = quarters * Parts.Quarter + ((z - 1) * Parts.Whole - this.start) * whole;
    return this.rise * part * this.stopWhole < ground * this.stopPart;
  }
}
