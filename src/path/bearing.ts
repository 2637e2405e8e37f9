import type { Compass } from '../move/compass.js';

/**
 * All that a search needs to know of one direction. It is an object because reading a field takes one instruction,
 * where reading a small table takes about ten.
 */
export class Bearing {
  readonly direction: number;
  readonly bit: number;
  readonly du: number;
  readonly dv: number;
  readonly length: number;
  /** Its place in the mover's ring of directions. */
  readonly place: number;
  /** 1 for a run, 0 for a sweep. */
  readonly isRun: number;
  /** Its neighbours in the ring. */
  left: Bearing = this;
  right: Bearing = this;
  /** The first and last of the lines this way that hold a goal. See `lineOf`. */
  firstLine = 0;
  lastLine = 0;
  /** How far the jump this way goes from the surface being expanded. */
  steps = 0;

  constructor(compass: Compass, direction: number) {
    this.direction = direction;
    this.bit = 1 << direction;
    this.du = compass.du[direction];
    this.dv = compass.dv[direction];
    this.length = compass.lengths[direction];
    this.place = compass.places[direction];
    this.isRun = (compass.runs >> direction) & 1;
  }

  /** Numbers the straight lines that go this way. A step in the direction to its right adds 1. */
  lineOf(u: number, v: number): number {
    return (Math.imul(this.du, v) - Math.imul(this.dv, u)) | 0;
  }
}

/** By direction. */
export function bearingsOf(compass: Compass): Bearing[] {
  const bearings = Array.from({ length: 8 }, (_, direction) => new Bearing(compass, direction));
  for (const bearing of bearings) {
    bearing.left = bearings[compass.before[bearing.direction]];
    bearing.right = bearings[compass.after[bearing.direction]];
  }
  return bearings;
}
