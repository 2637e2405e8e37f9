import type { Projection } from '../../grid/projection.js';
import type { Scene } from '../scene.js';
import type { Canvas } from './canvas.js';

/** What every part of the drawing works with. */
export interface Stage {
  readonly scene: Scene;
  readonly projection: Projection;
  readonly canvas: Canvas;
}

/** The order in which the parts of one surface are drawn. */
export const enum Depth {
  Side,
  Lip,
  Top,
  Shadow,
  Detail,
  BackWall,
  Feature,
  FrontWall = 15,
  Count,
}
