import { withRoom } from '../../grid/arrays.js';
import { Via } from '../frontier.js';
import type { Trail } from '../trail.js';

/**
 * How to walk each edge of the index, as two numbers. A **way** is twice an edge's number, plus 1 to walk it backward.
 *
 * | first        | second         | the edge is            |
 * |--------------|----------------|------------------------|
 * | a way        | a way          | a shortcut for the two |
 * | ~leg         | leg            | two straight legs      |
 * | ~`Via.Link`  | a surface's id | a link to that surface |
 */
export class Ways {
  parts: Int32Array = new Int32Array(256);
  length = 0;

  addShortcut(first: number, second: number): number {
    const way = this.length;
    this.length += 2;
    this.parts = withRoom(this.parts, this.length);
    this.parts[way] = first;
    this.parts[way + 1] = second;
    return way;
  }

  addLegs(first: number, second: number): number {
    return this.addShortcut(~first, second);
  }

  addLink(to: number): number {
    return this.addShortcut(~Via.Link, to);
  }
}

/** Adds the legs of a way to a trail. */
export function unpack(parts: Int32Array, way: number, trail: Trail): void {
  let rest = way;
  // Recursion takes the first half of each shortcut, and the loop the second.
  while (parts[rest & ~1] >= 0) {
    const backward = rest & 1;
    unpack(parts, parts[rest] ^ backward, trail);
    rest = parts[rest ^ 1] ^ backward;
  }
  const first = ~parts[rest & ~1];
  if (first === Via.Link) trail.add(Via.Link, parts[rest + 1]);
  else addLegs(trail, first, parts[rest | 1], (rest & 1) === 1);
}

/** Adds two legs, or the walk back along them. */
export function addLegs(trail: Trail, first: number, second: number, backward: boolean): void {
  const one = backward ? second ^ 4 : first;
  const other = backward ? first ^ 4 : second;
  trail.add(one & 7, one >> 4);
  trail.add(other & 7, other >> 4);
}
