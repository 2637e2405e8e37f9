import type { Point } from 'tilewise';
import { type Colour, css, INK, shade, WHITE } from './colour.js';

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function trace(context: CanvasRenderingContext2D, points: readonly Point[]): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
}

export function fill(context: CanvasRenderingContext2D, points: readonly Point[], colour: Colour, opacity = 1): void {
  trace(context, points);
  context.fillStyle = css(colour, opacity);
  context.fill();
}

export function polyline(
  context: CanvasRenderingContext2D,
  points: readonly Point[],
  colour: Colour,
  width: number,
  opacity = 1,
): void {
  trace(context, points);
  context.strokeStyle = css(colour, opacity);
  context.lineWidth = width;
  context.stroke();
}

export function outline(
  context: CanvasRenderingContext2D,
  points: readonly Point[],
  colour: Colour,
  width: number,
  opacity = 1,
): void {
  polyline(context, [...points, points[0]], colour, width, opacity);
}

/** A tile's outline, drawn a little inside it. */
export function inset(corners: readonly Point[], share: number): Point[] {
  const centre = between(corners[0], corners[corners.length / 2], 0.5);
  return corners.map((corner) => between(corner, centre, share));
}

/** How long one CSS pixel of the screen is in the picture. */
export function screenPixel(context: CanvasRenderingContext2D): number {
  return devicePixelRatio / context.getTransform().a;
}

export function dot(context: CanvasRenderingContext2D, { x, y }: Point, radius: number, colour: Colour): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = css(colour);
  context.fill();
  context.strokeStyle = css(WHITE);
  context.lineWidth = radius / 3;
  context.stroke();
}

export function shadow(context: CanvasRenderingContext2D, { x, y }: Point, radius: number): void {
  context.beginPath();
  context.ellipse(x, y, radius, radius / 2, 0, 0, 2 * Math.PI);
  context.fillStyle = css(INK, 0.25);
  context.fill();
}

/** A line with a pale rim, which shows on any ground. */
export function ribbon(context: CanvasRenderingContext2D, points: readonly Point[], colour: Colour, width = 6): void {
  polyline(context, points, WHITE, width * 1.7);
  polyline(context, points, colour, width);
}

export function arrow(context: CanvasRenderingContext2D, from: Point, to: Point, colour: Colour): void {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const barb = (turn: number): Point => ({
    x: to.x + 14 * Math.cos(angle + turn),
    y: to.y + 14 * Math.sin(angle + turn),
  });
  ribbon(context, [from, to, barb(0.6), to, barb(-0.6)], colour, 5);
}

/** A playing piece that stands on a point. */
export function pawn(context: CanvasRenderingContext2D, foot: Point, colour: Colour, size = 1): void {
  const at = (x: number, y: number): Point => ({ x: foot.x + x * size, y: foot.y + y * size });
  const body = [at(-9, 2), at(0, 5), at(9, 2), at(3, -16), at(-3, -16)];
  shadow(context, at(2, 3), 13 * size);
  outline(context, body, WHITE, 4 * size);
  fill(context, body, shade(colour, -0.15));
  dot(context, at(0, -20), 7.5 * size, colour);
}

/** Text that keeps its size on the screen. */
export function label(context: CanvasRenderingContext2D, { x, y }: Point, text: string, colour: Colour = WHITE): void {
  const unit = screenPixel(context);
  context.font = `600 ${12 * unit}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.strokeStyle = css(INK, 0.85);
  context.lineWidth = 3.5 * unit;
  context.strokeText(text, x, y);
  context.fillStyle = css(colour);
  context.fillText(text, x, y);
}
