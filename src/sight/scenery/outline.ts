import type { Direction } from '../../grid/direction.js';
import type { Lattice } from '../../grid/lattice.js';

/** One side of a tile, in lattice coordinates from its centre. */
export interface Edge {
  readonly side: Direction;
  /** The edge lies where `normalU * u + normalV * v` is 1. */
  readonly normalU: number;
  readonly normalV: number;
  /** The corners that it joins, clockwise, times `CORNER_SCALE`. */
  readonly fromU: number;
  readonly fromV: number;
  readonly toU: number;
  readonly toV: number;
}

/** Makes the corners of squares (halves) and of hexes (thirds) whole numbers. */
export const CORNER_SCALE = 6;

/** A tile's edges, clockwise. */
export function outlineOf({ sides, du, dv, hex }: Lattice): Edge[] {
  // A corner is the mean of the centres around it: three on hexes, four on squares.
  const share = hex ? CORNER_SCALE / 3 : CORNER_SCALE / 2;
  return sides.map((side, index) => {
    const before = sides[(index + sides.length - 1) % sides.length];
    const after = sides[(index + 1) % sides.length];
    return {
      side,
      normalU: 2 * du[side] + (hex ? dv[side] : 0),
      normalV: 2 * dv[side] + (hex ? du[side] : 0),
      fromU: share * (du[side] + du[before]),
      fromV: share * (dv[side] + dv[before]),
      toU: share * (du[side] + du[after]),
      toV: share * (dv[side] + dv[after]),
    };
  });
}
