import { knownKeys, oneOf, positiveNumber } from '../../grid/checks.js';
import { Projection } from '../../grid/projection.js';
import type { World } from '../../world/world.js';
import { sizeOf } from '../box.js';
import { escapeXml } from '../escape.js';
import { PICTURE_KEYS, type PictureOptions } from '../options.js';
import { Scene } from '../scene.js';
import { Canvas } from './canvas.js';
import { drawOverlays } from './overlays.js';
import { drawOverview } from './overview.js';
import { tenths } from './style.js';
import { drawTiles } from './tiles.js';

export interface SvgOptions extends PictureOptions {
  /** `'orthogonal'` looks straight down. Default: `'isometric'` for a map with heights, of up to 256×256 tiles. */
  readonly view?: 'isometric' | 'orthogonal' | undefined;
  /** In pixels. Default: its natural size, up to 1600 a side. */
  readonly width?: number | undefined;
  /** For screen readers and tooltips. */
  readonly title?: string | undefined;
}

/** Counts of columns. */
const MOST_DETAILED = 128 * 128;
export const MOST_ISOMETRIC_BY_DEFAULT = 256 * 256;
const MOST_ISOMETRIC = 512 * 512;
const LONGEST_SIDE = 1600;

/** A picture of a world as the text of an SVG file, with a clear background and no script, style or outside file. */
export function renderSvg(world: World, options: SvgOptions = {}): string {
  knownKeys("a picture's options", options, [...PICTURE_KEYS, 'view', 'width', 'title']);
  const scene = new Scene(world, options);
  const size = sizeOf(scene.box);
  const columns = size.x * size.y;
  const { view = scene.hasRelief && columns <= MOST_ISOMETRIC_BY_DEFAULT ? 'isometric' : 'orthogonal' } = options;
  const isometric = oneOf('view', view, ['isometric', 'orthogonal']) === 'isometric';
  if (isometric && columns > MOST_ISOMETRIC) {
    throw new RangeError(
      `An isometric picture holds at most 512×512 tiles, not ${size.x}×${size.y}. Crop it, or use the orthogonal view.`,
    );
  }
  const stage = { scene, projection: projectionFor(world, isometric), canvas: new Canvas() };
  if (isometric || columns <= MOST_DETAILED) drawTiles(stage);
  else drawOverview(stage);
  const { bounds } = stage.canvas;
  if (bounds.left > bounds.right) {
    stage.canvas.cover(...stage.projection.corners({ x: scene.box.left, y: scene.box.top }));
  }
  const unit = Math.max(3.2, (bounds.right - bounds.left) / 420, (bounds.bottom - bounds.top) / 420);
  drawOverlays(stage, unit);
  return framed(stage.canvas, 3 * unit, options);
}

function projectionFor({ grid, layout: { lattice } }: World, isometric: boolean): Projection {
  const layerHeight = isometric ? 20 : 0;
  if (lattice.hex) {
    const [tileWidth, tileHeight] = lattice.byColumn ? [56, 48] : [48, 56];
    return new Projection({ grid, tileWidth, tileHeight: isometric ? tileHeight * 0.75 : tileHeight, layerHeight });
  }
  if (isometric) return new Projection({ grid, view: 'isometric', tileWidth: 64, tileHeight: 32, layerHeight });
  const side = lattice.staggered ? 48 : 32;
  return new Projection({ grid, tileWidth: side, tileHeight: side, layerHeight });
}

function framed(canvas: Canvas, margin: number, { width, title }: SvgOptions): string {
  const { left, top, right, bottom } = canvas.bounds;
  const box = [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin].map(tenths);
  const natural = Math.min(1, LONGEST_SIDE / Math.max(box[2], box[3]));
  const scale = width === undefined ? natural : positiveNumber('width', width) / box[2];
  const attributes = [
    `xmlns="http://www.w3.org/2000/svg" viewBox="${box.join(' ')}"`,
    `width="${Math.max(1, Math.round(box[2] * scale))}" height="${Math.max(1, Math.round(box[3] * scale))}" role="img"`,
    'fill="none" stroke-linejoin="round" stroke-linecap="round"',
    'font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle"',
  ];
  const heading = title === undefined ? '' : `<title>${escapeXml(title)}</title>\n`;
  return `<svg ${attributes.join(' ')}>\n${heading}${canvas}\n</svg>\n`;
}
