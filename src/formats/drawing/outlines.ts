import type { Point } from '../../grid/point.js';
import type { Projection } from '../../grid/projection.js';
import type { Rectangle } from '../geometry.js';

/** Where an editor draws its cells. */
export type Screen = Pick<Projection, 'toPixel' | 'toTile'>;

const NUDGE = 1e-4;
const ELLIPSE_CORNERS = 24;

/** A point exactly on a grid line is in the cell after it, despite rounding. */
export function cellAt(screen: Screen, { x, y }: Point): Point {
  return screen.toTile({ x: x + NUDGE / 16, y: y + NUDGE });
}

export function boxOutline({ x, y, width, height }: Rectangle): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

export function ellipseOutline({ x, y, width, height }: Rectangle): Point[] {
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / ELLIPSE_CORNERS;
    return { x: x + (width * (1 + Math.cos(angle))) / 2, y: y + (height * (1 + Math.sin(angle))) / 2 };
  });
}

export function encloses(outline: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  let from = outline[outline.length - 1];
  for (const to of outline) {
    if (from.y > y !== to.y > y && x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y)) inside = !inside;
    from = to;
  }
  return inside;
}
