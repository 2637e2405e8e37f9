import { isInt32 } from './layout.js';

/** A column of the map in the editor's own coordinates, or a pixel. */
export interface Point {
  x: number;
  y: number;
}

/** Safe on any value that arrives from the network. */
export function isWholePoint(point: Readonly<Point>): boolean {
  return isInt32(point?.x) && isInt32(point.y);
}

/** A coordinate that arithmetic can take without throwing or guessing: NaN for anything but a number. */
export function numberOrNaN(value: unknown): number {
  return typeof value === 'number' ? value : Number.NaN;
}
