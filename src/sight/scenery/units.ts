/**
 * Heights and hindrance are counted in whole parts, so that every comparison is exact and reads the same from both ends
 * of a line. The number of parts keeps quarters, thirds and four decimal places.
 */
export const enum Parts {
  Whole = 60_000,
  Quarter = 15_000,
}

/** The highest eye, in layers. With it, a height times a line's length still fits a double exactly. */
export const MAX_EYE = 32_000;

/** The nearest whole number of parts. Nothing above 0 becomes 0. */
export function toParts(amount: number): number {
  return amount > 0 ? Math.max(1, Math.round(amount * Parts.Whole)) : 0;
}
