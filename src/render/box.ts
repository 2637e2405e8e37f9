import type { Point } from '../grid/point.js';

/** Columns from `left` to `right` and `top` to `bottom`, all included. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function include(box: Box, x: number, y: number): void {
  box.left = Math.min(box.left, x);
  box.top = Math.min(box.top, y);
  box.right = Math.max(box.right, x);
  box.bottom = Math.max(box.bottom, y);
}

export function holds(box: Box, { x, y }: Readonly<Point>): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** How many columns a box has across and down. */
export function sizeOf(box: Box): Point {
  return { x: box.right - box.left + 1, y: box.bottom - box.top + 1 };
}

export function overlap(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function grown({ left, top, right, bottom }: Box, margin: number): Box {
  return {
    left: left - margin,
    top: top - margin,
    right: right + margin,
    bottom: bottom + margin,
  };
}
