import { between } from '../../formats/geometry.js';
import type { Point } from '../../grid/point.js';
import { type Colour, INK, lit, mix } from '../colour.js';
import type { Figure } from './figure.js';
import { Depth, type Stage } from './stage.js';
import { solid, stroke, translucent } from './style.js';

/** A flat-coloured piece of a sprite: x and y in turn, in hundredths of a tile's width, from its foot and up. */
type Piece = readonly [Colour, ...number[]];

const PINE: readonly Piece[] = [
  [0x76512f, -3, 0, 3, 0, 3, 14, -3, 14],
  [0x3f9152, -23, 14, 0, 7, 0, 50],
  [0x2a6e48, 23, 14, 0, 7, 0, 50],
  [0x4ea35b, -17, 34, 0, 29, 0, 70],
  [0x317c4d, 17, 34, 0, 29, 0, 70],
];
const BOULDER: readonly Piece[] = [
  [0x9d9ca3, -24, 0, -2, -8, 2, 14, -17, 17],
  [0x73748a, -2, -8, 24, 1, 18, 18, 2, 14],
  [0xcfcdc9, -17, 17, 2, 14, 18, 18, 9, 27, -8, 27],
];
const RIPPLE = [-16, 0, -8, 3, 0, 0, 8, 3, 16, 0];
const TUFT = [-8, 7, -3, -2, 0, 10, 3, -2, 8, 7];

/** Draws what lies or stands on a surface. */
export function drawFeature(stage: Stage, figure: Figure, base: number): void {
  const { scene, canvas, projection } = stage;
  const { feature } = figure.look;
  const { corners, centre, chance, id } = figure;
  const scale = projection.tileWidth / 100;
  if (feature === 'tree' || feature === 'boulder') {
    drawSprite(stage, figure, base, feature === 'tree' ? PINE : BOULDER);
  } else if (feature === 'tuft') {
    canvas.line(base + Depth.Detail, stroke(lit(scene.topColour(id), -0.3), 1.2), placed(TUFT, centre, scale));
  } else if (feature === 'ripple' && chance > 0.7) {
    canvas.line(base + Depth.Detail, stroke(lit(scene.topColour(id), 0.4), 1.4), placed(RIPPLE, centre, scale));
  } else if (feature === 'planks') {
    const half = corners.length / 2;
    for (const share of [0, 0.25, 0.5, 0.75]) {
      const ends = [between(corners[0], corners[1], share), between(corners[figure.next(half)], corners[half], share)];
      canvas.line(base + Depth.Detail, stroke(lit(scene.topColour(id), -0.22), 1), ends);
    }
  }
}

function drawSprite(
  { scene, canvas, projection }: Stage,
  figure: Figure,
  base: number,
  pieces: readonly Piece[],
): void {
  const fromAbove = projection.layerHeight === 0;
  const scale = (projection.tileWidth / 100) * (fromAbove ? 1.1 : 0.95 + 0.4 * figure.chance);
  const middle = pieces === PINE ? 34 : 10;
  const foot = { x: figure.centre.x, y: figure.centre.y + (fromAbove ? middle : 3) * scale };
  if (!fromAbove) {
    const centre = { x: foot.x + 6 * scale, y: foot.y - scale };
    canvas.ellipse(base + Depth.Shadow, translucent(INK, 0.18), centre, 22 * scale, 10 * scale);
  }
  for (const [i, [colour, ...outline]] of pieces.entries()) {
    const fill = scene.dimmed(figure.id, mix(colour, figure.look.top, figure.chance < 0.5 ? 0 : 0.18));
    canvas.polygon(base + Depth.Feature + i, solid(fill), placed(outline, foot, scale));
  }
}

function placed(outline: readonly number[], foot: Point, scale: number): Point[] {
  return Array.from({ length: outline.length / 2 }, (_, i) => ({
    x: foot.x + outline[2 * i] * scale,
    y: foot.y - outline[2 * i + 1] * scale,
  }));
}
