import type { Point } from '../../grid/point.js';
import { whereIs } from '../drawing/drawing.js';
import { minus, ORIGIN } from '../geometry.js';
import { fail } from '../map-error.js';
import type { SceneNode } from './scene.js';

/** Pixels, or shares of one, within which two positions are the same. */
export const TOLERANCE = 1e-3;

/** Turns a point of the scene into one of this node. */
export function inverseOf(node: SceneNode): (inScene: Point) => Point {
  const [origin, across, down] = axesOf((point) => node.toScene(point));
  const area = across.x * down.y - across.y * down.x;
  if (!area) fail('A tile layer is scaled to nothing. Give it a scale.', whereIs(node).place);
  return (inScene) => {
    const { x, y } = minus(inScene, origin);
    return { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area };
  };
}

/** Whether a node is neither scaled nor turned against the map. */
export function isAligned(node: SceneNode, toMap: (inScene: Point) => Point): boolean {
  const [, across, down] = axesOf((point) => toMap(node.toScene(point)));
  return [across.x - 1, across.y, down.x, down.y - 1].every((error) => Math.abs(error) < TOLERANCE);
}

function axesOf(transform: (point: Point) => Point): Point[] {
  const origin = transform(ORIGIN);
  return [origin, minus(transform({ x: 1, y: 0 }), origin), minus(transform({ x: 0, y: 1 }), origin)];
}
