import type { Direction } from '../grid/direction.js';

/**
 * A surface's form: one bit per corner, set where the corner is at the tile's own layer and clear where it is one
 * layer lower. A slope is named for the way it descends.
 *
 * ```text
 * 1000 NW ── NE 0100
 *       │    │
 * 0010 SW ── SE 0001
 * ```
 */
export const Shape = {
  Flat: 0b1111,
  East: 0b1010,
  South: 0b1100,
  West: 0b0101,
  North: 0b0011,
  SouthWest: 0b0100,
  NorthWest: 0b0001,
  NorthEast: 0b0010,
  SouthEast: 0b1000,
  /** Inner corners: only the named corner is low. */
  InnerSouthWest: 0b1101,
  InnerNorthWest: 0b0111,
  InnerNorthEast: 0b1011,
  InnerSouthEast: 0b1110,
  /** Saddles: the named corner and the one opposite are low. */
  SaddleNorthWest: 0b0110,
  SaddleNorthEast: 0b1001,
} as const;

export type Shape = (typeof Shape)[keyof typeof Shape];

/** The nine classic shapes by tileset index: flat, four ramps, four outer corners. */
export const TILESET_SHAPES: readonly Shape[] = [
  0b1111, 0b1010, 0b1100, 0b0101, 0b0011, 0b0100, 0b0001, 0b0010, 0b1000,
];

/** The corners that lie in each direction: two for a side, one for a diagonal. */
export const CORNERS_TOWARD: readonly number[] = [0b1100, 0b0100, 0b0101, 0b0001, 0b0011, 0b0010, 0b1010, 0b1000];

/** How far right to shift a neighbour's shape, first raised by four bits, to lay its shared corners on ours. */
const SHIFTS: readonly number[] = [2, 3, 5, 7, 6, 5, 3, 1];

/** The corners that the neighbour in `direction` shares with us, as our own bits. */
export function facingCorners(neighbour: number, direction: number): number {
  return ((neighbour << 4) >> SHIFTS[direction]) & CORNERS_TOWARD[direction];
}

/**
 * Whether the corners shared by two neighbouring squares are at the same heights, where `to` lies in `direction`
 * and `rise` layers above `from`. A diagonal shares one corner.
 */
export function edgesMeet(from: Shape, to: Shape, direction: Direction, rise = 0): boolean {
  const mask = CORNERS_TOWARD[direction];
  if (mask === undefined) return false;
  const ours = from & mask;
  const theirs = facingCorners(to, direction);
  if (rise === 0) return ours === theirs;
  if (rise === 1) return ours === mask && theirs === 0;
  return rise === -1 && ours === 0 && theirs === mask;
}

/** The height of the higher corner on one side of a surface at layer `z`. */
export function edgeLevel(shape: number, z: number, direction: number): number {
  return shape & CORNERS_TOWARD[direction] ? z : z - 1;
}

/** The height of a surface's centre in quarter layers, which is the sum of its four corner heights. */
export function centreQuarters(shape: number, z: number): number {
  return 4 * (z - 1) + (shape & 1) + ((shape >> 1) & 1) + ((shape >> 2) & 1) + ((shape >> 3) & 1);
}

/** The height of the lowest corner of a surface on layer `z`. */
export function lowestCorner(shape: number, z: number): number {
  return shape === Shape.Flat ? z : z - 1;
}
