import { withRoom } from '../../grid/arrays.js';
import { Leg, legOf, reversed } from '../leg.js';
import { Trail } from '../trail.js';

/** Shortcuts up to this long are written out, which is quicker to read; longer ones name their two halves. */
const MAX_WRITTEN_LEGS = 24;
/** Where room is short, labels make better use of it: each leg of that limit needs this many bytes a corner. */
const BYTES_PER_WRITTEN_LEG = 80;
/** A leg has 28 bits for a way. Half of that range is left for the shortcuts of the last node removed. */
const MAX_PARTS = 2 ** 26;
/** In place of a count: two legs that can be taken in either order. */
const PAIR = -2;

/**
 * How to walk each edge of the index: in `parts`, a count and then that many legs. A **way** is twice the place of
 * the count, plus 1 to walk it backward.
 */
export class Ways {
  parts: Int32Array = new Int32Array(256);
  length = 0;
  private readonly trail = new Trail();
  private readonly maxWritten: number;
  private readonly maxLength: number;

  constructor(corners: number, maxBytes: number) {
    this.maxWritten = Math.min(MAX_WRITTEN_LEGS, Math.floor(maxBytes / (BYTES_PER_WRITTEN_LEG * corners + 1)));
    this.maxLength = Math.min(MAX_PARTS, maxBytes / 4);
  }

  get isFull(): boolean {
    return this.length > this.maxLength;
  }

  addPair(one: number, other: number): number {
    return this.add(PAIR, [one, other]);
  }

  addLink(to: number): number {
    return this.add(1, [legOf(Leg.Link, to)]);
  }

  addShortcut(first: number, second: number): number {
    const { parts, trail } = this;
    if (this.legsIn(first) + this.legsIn(second) > this.maxWritten) {
      return this.add(2, [legOf(Leg.Way, first), legOf(Leg.Way, second)]);
    }
    trail.begin(0, 0);
    unpack(parts, first, trail);
    unpack(parts, second, trail);
    return this.add(trail.length, trail.legs);
  }

  private legsIn(way: number): number {
    const { parts } = this;
    return (parts[(way >> 1) + 1] & Leg.Kind) === Leg.Way ? MAX_WRITTEN_LEGS : Math.abs(parts[way >> 1]);
  }

  private add(count: number, legs: readonly number[]): number {
    const at = this.length;
    this.length += 1 + Math.abs(count);
    this.parts = withRoom(this.parts, this.length);
    this.parts[at] = count;
    for (let i = 0; i < Math.abs(count); i++) this.parts[at + 1 + i] = legs[i];
    return 2 * at;
  }
}

/** Adds the legs of a way to a trail. */
export function unpack(parts: Int32Array, way: number, trail: Trail): void {
  const at = way >> 1;
  const backward = way & 1;
  const count = parts[at];
  const first = parts[at + 1];
  if (count === PAIR) {
    if (backward) trail.addPair(reversed(parts[at + 2]), reversed(first));
    else trail.addPair(first, parts[at + 2]);
  } else if ((first & Leg.Kind) === Leg.Way) {
    unpack(parts, (parts[at + 1 + backward] >>> Leg.Shift) ^ backward, trail);
    unpack(parts, (parts[at + 2 - backward] >>> Leg.Shift) ^ backward, trail);
  } else trail.addAll(parts, at + 1, count, backward);
}
