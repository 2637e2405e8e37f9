import { disc, type LineMethod, type LineTile, line, type Point, type Projection } from 'tilewise';
import { WHITE } from '../board/colour.js';
import { outline } from '../board/marks.js';
import { element } from '../panel/panel.js';
import { showCount } from '../panel/words.js';
import { boxRound, Camera } from '../stage/camera.js';
import { drawHexes, drawSegment, drawTriangles } from './hex-line.js';

const METHODS: readonly LineMethod[] = ['exact', 'triangles', 'thin'];

/** One line by each of the three methods, side by side. */
export class Methods {
  readonly element = element('div');
  private readonly cards = METHODS.map((method) => ({ method, canvas: element('canvas'), summary: element('output') }));

  constructor(private readonly projection: Projection) {
    this.element.className = 'methods';
    for (const { method, canvas, summary } of this.cards) {
      summary.ariaLabel = `The ${method} method`;
      this.element.append(element('figure', canvas, element('figcaption', element('code', `'${method}' `), summary)));
    }
  }

  draw(from: Point, to: Point): void {
    const { projection } = this;
    const exact = line(projection.grid, from, to);
    const ends = [from, to].map(({ x, y }) => projection.toPixel({ x, y }));
    const around = exact.flatMap((hex) => disc(projection.grid, hex, 1));
    for (const { method, canvas, summary } of this.cards) {
      const hexes = line(projection.grid, from, to, { method });
      const camera = new Camera(canvas);
      camera.fit(boxRound(exact.flatMap((hex) => projection.corners(hex))), 6);
      const context = camera.begin();
      for (const hex of around) outline(context, projection.corners(hex), WHITE, 1.5, 0.04);
      drawHexes(context, projection, hexes);
      if (method === 'triangles') drawTriangles(context, projection, hexes, ends);
      drawSegment(context, ends);
      const text = showCount(hexes.length, 'hex', 'hexes') + (method === 'exact' ? '' : `, ${compare(hexes, exact)}`);
      if (summary.value !== text) summary.value = text;
    }
  }
}

function compare(hexes: readonly LineTile[], exact: readonly LineTile[]): string {
  const shared = hexes.filter(({ x, y }) => exact.some((hex) => hex.x === x && hex.y === y)).length;
  const [missed, added] = [exact.length - shared, hexes.length - shared];
  return [missed > 0 && `${missed} missed`, added > 0 && `${added} added`].filter(Boolean).join(', ') || 'the same';
}
