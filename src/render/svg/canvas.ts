import { append } from '../../grid/arrays.js';
import type { Point } from '../../grid/point.js';
import { type Box, include } from '../box.js';
import { tenths } from './style.js';

/**
 * Collects shapes, and writes all that share a depth and a style as one element, which keeps large pictures small.
 * Greater depths are drawn later; after `flush`, everything is.
 */
export class Canvas {
  readonly bounds: Box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  private readonly elements: string[] = [];
  /** Outlines are joined once at the end: a string that grows piece by piece keeps every piece alive. */
  private readonly pending = new Map<number, Map<string, string[]>>();

  polygon(depth: number, style: string, points: readonly Point[]): void {
    this.add(depth, style, `${this.trace(points)}z`);
  }

  line(depth: number, style: string, points: readonly Point[]): void {
    if (points.length > 1) this.add(depth, style, this.trace(points));
  }

  ellipse(depth: number, style: string, { x, y }: Point, across: number, down = across): void {
    const arc = `a${tenths(across)} ${tenths(down)} 0 0 0 `;
    this.cover({ x: x - across, y: y - down }, { x: x + across, y: y + down });
    this.add(
      depth,
      style,
      `M${tenths(x - across)} ${tenths(y)}${arc}${2 * tenths(across)} 0${arc}${-2 * tenths(across)} 0z`,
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
      for (const [style, outlines] of styles) this.elements.push(`<path ${style} d="${outlines.join('')}"/>`);
    }
    this.pending.clear();
  }

  toString(): string {
    this.flush();
    return this.elements.join('\n');
  }

  private add(depth: number, style: string, outline: string): void {
    if (!this.pending.has(depth)) this.pending.set(depth, new Map());
    append(this.pending.get(depth) as Map<string, string[]>, style, outline);
  }

  /** Each point after the first is written as a move, between rounded places so that errors do not add up. */
  private trace(points: readonly Point[]): string {
    let outline = '';
    let lastX = 0;
    let lastY = 0;
    for (let i = 0; i < points.length; i++) {
      const x = tenths(points[i].x);
      const y = tenths(points[i].y);
      include(this.bounds, x, y);
      outline += `${i < 2 ? 'Ml'[i] : ' '}${tenths(x - lastX)} ${tenths(y - lastY)}`;
      lastX = x;
      lastY = y;
    }
    return outline;
  }
}
