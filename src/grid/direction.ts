/**
 * The eight compass points, clockwise. Flat-top hexes lack East and West; pointy-top hexes lack North and South.
 * On isometric grids, diamond or staggered, East points down the screen to the right.
 *
 * ```text
 * 7 0 1
 * 6 . 2
 * 5 4 3
 * ```
 */
export const Direction = {
  North: 0,
  NorthEast: 1,
  East: 2,
  SouthEast: 3,
  South: 4,
  SouthWest: 5,
  West: 6,
  NorthWest: 7,
} as const;

export type Direction = (typeof Direction)[keyof typeof Direction];

/** The direction that undoes this one. */
export function opposite(direction: Direction): Direction {
  return (direction ^ 4) as Direction;
}
