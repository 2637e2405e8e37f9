import type { Grid } from '../../src/index.js';

/** Tiles as polygons with whole-number corners, where they are drawn. None of the library's lattice code is used. */

export type Point = readonly [number, number];
export interface Spot {
  x: number;
  y: number;
}

/** Corners clockwise, as x y pairs, and the direction of the edge that starts at each. Squares start at the north-west. */
const FORMS = {
  square: { corners: [-1, -1, 1, -1, 1, 1, -1, 1], sides: [0, 2, 4, 6] },
  diamond: { corners: [0, -1, 1, 0, 0, 1, -1, 0], sides: [0, 2, 4, 6] },
  pointy: { corners: [0, -2, 1, -1, 1, 1, 0, 2, -1, 1, -1, -1], sides: [1, 2, 3, 5, 6, 7] },
  flat: { corners: [-1, -1, 1, -1, 2, 0, 1, 1, -1, 1, -2, 0], sides: [0, 1, 3, 4, 5, 7] },
};

export const isHex = (grid: Grid) => grid.startsWith('hex');

function formOf(grid: Grid) {
  if (isHex(grid)) return grid.endsWith('q') ? FORMS.flat : FORMS.pointy;
  return grid === 'square' ? FORMS.square : FORMS.diamond;
}

export const sidesOf = (grid: Grid) => formOf(grid).sides;

export function centreOf(grid: Grid, { x, y }: Spot): Point {
  if (grid === 'square') return [2 * x, 2 * y];
  const shift = (line: number) => (Math.abs(line % 2) === (grid.includes('odd') ? 1 : 0) ? 1 : 0);
  const pitch = isHex(grid) ? 3 : 1;
  return grid.endsWith('q') ? [pitch * x, 2 * y + shift(x)] : [2 * x + shift(y), pitch * y];
}

export function cornersOf(grid: Grid, tile: Spot): Point[] {
  const [x, y] = centreOf(grid, tile);
  const { corners, sides } = formOf(grid);
  return sides.map((_, i) => [x + corners[2 * i], y + corners[2 * i + 1]]);
}

/** Positive if `point` is on the right of the way from `a` to `b`. */
export const turn = (a: Point, b: Point, point: Point) =>
  (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);

export interface Contact {
  enter: number;
  leave: number;
  left: boolean;
  right: boolean;
}

/** Where the line through `a` and `b` is within a polygon, from `a` up to `limit` times as far as `b`. */
export function contact(a: Point, b: Point, corners: Point[], limit = 1): Contact | undefined {
  let enter = 0;
  let leave = limit;
  for (const [i, from] of corners.entries()) {
    const to = corners[(i + 1) % corners.length];
    const [start, end] = [turn(from, to, a), turn(from, to, b)];
    if (start === end && start < 0) return undefined;
    if (start < end) enter = Math.max(enter, start / (start - end));
    if (start > end) leave = Math.min(leave, start / (start - end));
  }
  if (enter > leave) return undefined;
  const turns = corners.map((corner) => turn(a, b, corner));
  const still = turns.every((value) => value === 0);
  return { enter, leave, left: still || Math.min(...turns) < 0, right: still || Math.max(...turns) > 0 };
}

/** The step from `a` to `b` on true ground, where neighbours across an edge are 1 apart and north is up. */
export function groundStep(grid: Grid, a: Spot, b: Spot): Point {
  const [from, to] = [centreOf(grid, a), centreOf(grid, b)];
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  if (isHex(grid)) return grid.endsWith('q') ? [x / Math.sqrt(12), y / 2] : [x / 2, y / Math.sqrt(12)];
  return grid === 'square' ? [x / 2, y / 2] : [(x + y) / 2, (y - x) / 2];
}

/** Hex distance, or the distance on squares by a metric. */
export function distanceOf(grid: Grid, a: Spot, b: Spot, metric = 'chebyshev'): number {
  if (isHex(grid)) {
    const [from, to] = [centreOf(grid, a), centreOf(grid, b)];
    const gaps = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
    const [along, across] = grid.endsWith('q') ? gaps.reverse() : gaps;
    return across / 3 + Math.max(0, along - across / 3) / 2;
  }
  const [x, y] = groundStep(grid, a, b).map(Math.abs);
  if (metric === 'euclidean') return Math.sqrt(x * x + y * y);
  return metric === 'manhattan' ? x + y : Math.max(x, y);
}
