import { append } from '../../grid/arrays.js';
import { sizeOf } from '../box.js';
import { css } from '../colour.js';
import type { Stage } from './stage.js';

/** Past this many tiles a side, one stands for several. */
const MOST_SAMPLES = 1024;

/** Draws a large map from above as bars of equal colour, with no detail inside a tile. */
export function drawOverview({ scene, projection, canvas }: Stage): void {
  const { box } = scene;
  const size = sizeOf(box);
  const stride = Math.ceil(Math.max(size.x, size.y) / MOST_SAMPLES);
  const bars = new Map<number, string[]>();
  for (let y = 0; y < size.y; y += stride) {
    const colourAt = (x: number): number => {
      const id = x < size.x ? scene.topAt(box.left + x, box.top + y) : -1;
      return id < 0 ? -1 : scene.topColour(id);
    };
    for (let start = 0, x = stride, colour = colourAt(0); start < size.x; x += stride) {
      const next = colourAt(x);
      if (next === colour && x < size.x) continue;
      const length = Math.min(x, size.x) - start;
      if (colour >= 0) append(bars, colour, `M${start} ${y + (stride - 1) / 2}h${length}`);
      start = x;
      colour = next;
    }
  }
  // Bars are in tiles. Two rows or columns on, every grid's pattern repeats.
  const first = projection.toPixel({ x: box.left, y: box.top });
  const later = projection.toPixel({ x: box.left + 2, y: box.top + 2 });
  const pitch = { x: (later.x - first.x) / 2, y: (later.y - first.y) / 2 };
  const left = first.x - pitch.x / 2;
  const paths = [...bars].map(([colour, outlines]) => `<path stroke="${css(colour)}" d="${outlines.join('')}"/>`);
  const style = `stroke-width="${stride}" stroke-linecap="butt" shape-rendering="crispEdges"`;
  canvas.element(
    `<g transform="matrix(${pitch.x} 0 0 ${pitch.y} ${left} ${first.y})" ${style}>${paths.join('\n')}</g>`,
  );
  canvas.cover({ x: left, y: first.y - pitch.y / 2 }, { x: left + size.x * pitch.x, y: first.y + size.y * pitch.y });
}
