import type { LineTile, Point, Projection } from 'tilewise';
import { ACCENT, INK, WHITE } from '../board/colour.js';
import { between, dot, fill, outline, ribbon } from '../board/marks.js';

const GRAZED = 0xb98cff;

/** Shades the hexes of a line. */
export function drawHexes(context: CanvasRenderingContext2D, projection: Projection, hexes: readonly LineTile[]): void {
  for (const hex of hexes) {
    const corners = projection.corners(hex);
    fill(context, corners, hex.graze ? GRAZED : ACCENT, 0.85);
    outline(context, corners, INK, 2, 0.7);
  }
}

/** Cuts each hex into its six triangles, and lights those that the segment passes through. */
export function drawTriangles(
  context: CanvasRenderingContext2D,
  projection: Projection,
  hexes: readonly LineTile[],
  [from, to]: readonly Point[],
): void {
  for (const hex of hexes) {
    const corners = projection.corners(hex);
    for (const [i, corner] of corners.entries()) {
      const triangle = [projection.toPixel(hex), corner, corners[(i + 1) % 6]];
      if (passesThrough(from, to, triangle)) fill(context, triangle, WHITE, 0.65);
      outline(context, triangle, INK, 1, 0.3);
    }
  }
}

export function drawSegment(context: CanvasRenderingContext2D, ends: readonly Point[]): void {
  ribbon(context, ends, INK, 3);
  for (const end of ends) dot(context, end, 7, INK);
}

/** Whether a triangle has corners on both sides of a line, and lies between its ends. */
function passesThrough(from: Point, to: Point, triangle: readonly Point[]): boolean {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const sides = triangle.map(({ x, y }) => Math.sign(across * (y - from.y) - down * (x - from.x)));
  const middle = between(triangle[0], between(triangle[1], triangle[2], 0.5), 0.5);
  const along = (across * (middle.x - from.x) + down * (middle.y - from.y)) / (across ** 2 + down ** 2);
  return sides.includes(1) && sides.includes(-1) && along > 0 && along < 1;
}
