import type { Point } from 'tilewise';
import { type Colour, shade, WHITE } from './colour.js';
import type { Prop } from './looks.js';
import { between, fill, polyline, shadow } from './marks.js';

/** The top of one surface, as it is being painted. */
export interface Plot {
  readonly centre: Point;
  readonly corners: readonly Point[];
  /** From 0 to 1. */
  readonly grain: number;
  /** The pixels of one layer; 0 from straight above. */
  readonly lift: number;
  /** Any colour as fog or a highlight changes it here. */
  tint(colour: Colour): Colour;
}

export const TREE = { height: 46, halfWidth: 15 } as const;

/** Points from pairs of offsets. */
function around({ x, y }: Point, size: number, ...offsets: (readonly [number, number])[]): Point[] {
  return offsets.map(([across, down]) => ({ x: x + across * size, y: y + down * size }));
}

function tree(context: CanvasRenderingContext2D, { centre, grain, lift, tint }: Plot): void {
  const size = (lift > 12 ? 0.85 : 0.62) + 0.2 * grain;
  const foot = { x: centre.x, y: centre.y + (lift > 12 ? 3 : 13) };
  shadow(context, foot, 14 * size);
  fill(context, around(foot, size, [-2.5, 0], [2.5, 0], [2.5, -10], [-2.5, -10]), tint(0x6b4a2f));
  for (const tier of [0, 1, 2]) {
    const [half, hem, tip] = [TREE.halfWidth - 3.5 * tier, -9 - 10 * tier, 16 - TREE.height - 8 * tier];
    const leaves = shade(0x2f8552, 0.07 * tier + 0.12 * grain - 0.08);
    fill(context, around(foot, size, [-half, hem], [0, hem + 3], [half, hem], [0, tip]), tint(leaves));
    fill(context, around(foot, size, [0, hem + 3], [half, hem], [0, tip]), tint(shade(leaves, -0.28)));
  }
}

function boulder(context: CanvasRenderingContext2D, { centre, grain, tint }: Plot): void {
  const size = 0.9 + 0.25 * grain;
  shadow(context, { x: centre.x + 2, y: centre.y + 4 }, 16 * size);
  fill(context, around(centre, size, [-14, 3], [-10, -10], [1, -15], [12, -8], [14, 3], [2, 8]), tint(0x6d6e7c));
  fill(context, around(centre, size, [-14, 3], [-10, -10], [1, -15], [4, -4], [2, 8]), tint(0x9a9ba6));
}

function block(context: CanvasRenderingContext2D, { corners, lift, tint }: Plot): void {
  if (lift === 0) return;
  const raised = corners.map(({ x, y }) => ({ x, y: y - lift / 2 }));
  for (const [i, from] of corners.entries()) {
    const next = (i + 1) % corners.length;
    const light = corners[next].y > from.y ? -0.35 : -0.1;
    if (corners[next].x < from.x)
      fill(context, [from, corners[next], raised[next], raised[i]], tint(shade(0x46536b, light)));
  }
  fill(context, raised, tint(0x66748f));
}

function ripples(context: CanvasRenderingContext2D, { centre, grain, tint }: Plot): void {
  if (grain < 0.7) return;
  polyline(context, around(centre, 1, [-9, 0], [-4, -2], [1, 0], [6, -2], [10, 0]), tint(WHITE), 1.5, 0.35);
}

function planks(context: CanvasRenderingContext2D, { corners, tint }: Plot): void {
  const [a, b] = corners;
  const [c, d] = corners.slice(corners.length / 2);
  for (const share of [0.25, 0.5, 0.75]) {
    polyline(context, [between(a, b, share), between(d, c, share)], tint(0x94602f), 1);
  }
}

function reeds(context: CanvasRenderingContext2D, { centre, tint }: Plot): void {
  for (const foot of around(centre, 1, [-8, 1], [7, 6])) {
    polyline(context, around(foot, 1, [-4, -6], [0, 0], [0, -8], [0, 0], [4, -6]), tint(0x44613a), 1.3);
  }
}

export const PROPS: Readonly<Record<Prop, (context: CanvasRenderingContext2D, plot: Plot) => void>> = {
  tree,
  boulder,
  block,
  ripples,
  planks,
  reeds,
};
