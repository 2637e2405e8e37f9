/** `0xrrggbb`. */
export type Colour = number;

export const INK = 0x101722;
export const WHITE = 0xffffff;
export const CURSOR = 0xfffb7d;
export const ACCENT = 0xffb648;
export const PATH = 0xff5a3c;
export const FRIEND = 0x2f7bff;
export const FOE = 0xe5384f;
export const GOOD = 0x35e0c2;

export function mix(from: Colour, to: Colour, share: number): Colour {
  const channel = (shift: number): number => {
    const start = (from >> shift) & 255;
    return Math.round(start + (((to >> shift) & 255) - start) * share) << shift;
  };
  return channel(16) | channel(8) | channel(0);
}

/** Lighter for a positive amount and darker for a negative one, up to 1. */
export function shade(colour: Colour, amount: number): Colour {
  return mix(colour, amount > 0 ? WHITE : INK, Math.min(1, Math.abs(amount)));
}

export function css(colour: Colour, opacity = 1): string {
  return `rgb(${colour >> 16} ${(colour >> 8) & 255} ${colour & 255} / ${opacity})`;
}

/** A number from 0 to 1 that a tile always gets, to vary its look. */
export function grain(x: number, y: number): number {
  const mixed = Math.imul(Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 7, 0x165667b1), 0x85ebca6b);
  return (mixed >>> 8) / 2 ** 24;
}
