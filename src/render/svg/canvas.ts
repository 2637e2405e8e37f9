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
  private readonly pending = new Map<number, Map<string, string>>();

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
      const next = { x: tenths(point.x), y: tenths(point.y) };
      include(this.bounds, next.x, next.y);
      outline += `${'Ml'[i] ?? ' '}${tenths(next.x - last.x)} ${tenths(next.y - last.y)}`;
      last = next;
    }
    return outline;
  }
}
