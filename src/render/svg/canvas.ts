import type { Point } from '../../grid/point.js';
import { type Colour, css } from '../colour.js';
import { type Box, include } from '../scene.js';

/** The attributes of a filled shape. Its hairline edge hides the seams between neighbours. */
export function solid(fill: Colour, edge: Colour = fill): string {
  return `fill="${css(fill)}" stroke="${css(edge)}"`;
}

export function translucent(fill: Colour, opacity: number): string {
  return `fill="${css(fill)}" fill-opacity="${opacity}"`;
}

export function stroke(colour: Colour, width: number, opacity = 1): string {
  return `stroke="${css(colour)}" stroke-width="${short(width)}"${opacity < 1 ? ` stroke-opacity="${opacity}"` : ''}`;
}

export function dashed(colour: Colour, width: number): string {
  return `${stroke(colour, width)} stroke-dasharray="${short(width / 2)} ${short(2 * width)}"`;
}

/** A number to a tenth of a unit. */
export function short(value: number): number {
  return Math.round(10 * value) / 10 + 0;
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * Collects shapes, and writes all that share a depth and a style as one element, which keeps large pictures small.
 * Greater depths are drawn later; after `flush`, everything is.
 */
export class Canvas {
  readonly bounds: Box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  private readonly elements: string[] = [];
  private readonly pending = new Map<number, Map<string, string>>();

  polygon(depth: number, style: string, points: readonly Point[]): void {
    this.add(depth, style, `${this.trace(points)}z`);
  }

  line(depth: number, style: string, points: readonly Point[]): void {
    if (points.length > 1) this.add(depth, style, this.trace(points));
  }

  ellipse(depth: number, style: string, { x, y }: Point, across: number, down = across): void {
    const arc = `a${short(across)} ${short(down)} 0 0 0 `;
    this.cover({ x: x - across, y: y - down }, { x: x + across, y: y + down });
    this.add(
      depth,
      style,
      `M${short(x - across)} ${short(y)}${arc}${2 * short(across)} 0${arc}${-2 * short(across)} 0z`,
    );
  }

  /** Any other markup, over all that came before. */
  element(markup: string): void {
    this.flush();
    this.elements.push(markup);
  }

  cover(...points: Point[]): void {
    for (const { x, y } of points) include(this.bounds, x, y);
  }

  flush(): void {
    for (const [, styles] of [...this.pending].sort(([a], [b]) => a - b)) {
      for (const [style, outline] of styles) this.elements.push(`<path ${style} d="${outline}"/>`);
    }
    this.pending.clear();
  }

  toString(): string {
    this.flush();
    return this.elements.join('\n');
  }

  private add(depth: number, style: string, outline: string): void {
    const styles = this.pending.get(depth) ?? new Map<string, string>();
    this.pending.set(depth, styles.set(style, (styles.get(style) ?? '') + outline));
  }

  /** Each point after the first is written as a move, between rounded places so that errors do not add up. */
  private trace(points: readonly Point[]): string {
    let outline = '';
    let last = { x: 0, y: 0 };
    for (const [i, point] of points.entries()) {
      const next = { x: short(point.x), y: short(point.y) };
      include(this.bounds, next.x, next.y);
      outline += `${'Ml'[i] ?? ' '}${short(next.x - last.x)} ${short(next.y - last.y)}`;
      last = next;
    }
    return outline;
  }
}
