/**
 * A **leg** is part of a walk as one number: `16 * amount + kind`. Kinds 0 to 7 are directions, and their amount is a
 * count of steps. The others are below.
 */
export const enum Leg {
  Kind = 15,
  Shift = 4,
  /** Takes a link. In a trail, the amount is the id where it ends. */
  Link = 8,
  /** In a route: the tiles entered from here on are at the layer given by the amount. */
  Layer = 9,
  /** In an index: the amount is another way to walk. */
  Way = 10,
}

export function legOf(kind: number, amount: number): number {
  return (amount << Leg.Shift) | kind;
}

/** The same steps, walked back. */
export function reversed(leg: number): number {
  return leg ^ 4;
}
