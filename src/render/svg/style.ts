import { type Colour, css } from '../colour.js';

/** The attributes of a filled shape. Its hairline edge hides the seams between neighbours. */
export function solid(fill: Colour, edge: Colour = fill): string {
  return `fill="${css(fill)}" stroke="${css(edge)}"`;
}

export function translucent(fill: Colour, opacity: number): string {
  return `fill="${css(fill)}" fill-opacity="${opacity}"`;
}

export function stroke(colour: Colour, width: number, opacity = 1): string {
  return `stroke="${css(colour)}" stroke-width="${tenths(width)}"${opacity < 1 ? ` stroke-opacity="${opacity}"` : ''}`;
}

export function dashed(colour: Colour, width: number): string {
  return `${stroke(colour, width)} stroke-dasharray="${tenths(width / 2)} ${tenths(2 * width)}"`;
}

/** A number to a tenth of a unit. */
export function tenths(value: number): number {
  return Math.round(10 * value) / 10 + 0;
}
