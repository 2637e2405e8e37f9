/** Red, green and blue, as 0xrrggbb. */
export type Colour = number;

export const WHITE = 0xffffff;
export const INK = 0x1f2937;
export const PATH = 0xf0443a;
export const AREA = 0xcfa3ff;
export const SIGHT = 0xffc933;
export const LINK = 0x9b4dff;

const SUNLIGHT = 0xfffbe6;
const SHADE = 0x1b2145;

export function channels(colour: Colour): number[] {
  return [colour >> 16, (colour >> 8) & 255, colour & 255];
}

/** `from` at share 0, `to` at share 1. */
export function mix(from: Colour, to: Colour, share: number): Colour {
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    mixed |= Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  }
  return mixed;
}

/** Warmer and lighter for `light` up to 1; cooler and darker down to -1. */
export function lit(colour: Colour, light: number): Colour {
  return light > 0 ? mix(colour, SUNLIGHT, light) : mix(colour, SHADE, -light);
}

export function css(colour: Colour): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

/** A colour for each whole number. Numbers that are close get hues that are far apart, by the golden angle. */
export function distinct(index: number): Colour {
  const hue = 3.6 + index * 2.39996;
  return [0, 1, 2].reduce((colour, i) => (colour << 8) | Math.round(165 + 85 * Math.cos(hue - i * 2.0944)), 0);
}
