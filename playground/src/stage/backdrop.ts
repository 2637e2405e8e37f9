import type { Board } from '../board/board.js';
import type { Box, Camera } from './camera.js';

/** A board that takes longer to paint is only stretched while the camera moves. */
const SLOW_MILLISECONDS = 25;
const REST_MILLISECONDS = 120;

/** A board's picture, kept between frames. */
export class Backdrop {
  private readonly canvas = document.createElement('canvas');
  private painted: { board: Board; revision: string; view: Box; isSlow: boolean } | undefined;
  private lastView = '';
  private movedAt = 0;

  /** Returns whether it drew a stretched picture, which a later frame should replace. */
  draw(context: CanvasRenderingContext2D, board: Board, camera: Camera): boolean {
    const { view } = camera;
    const viewKey = JSON.stringify(view);
    if (viewKey !== this.lastView) this.movedAt = performance.now();
    this.lastView = viewKey;

    let { painted } = this;
    const mayWait = painted?.isSlow && performance.now() - this.movedAt < REST_MILLISECONDS;
    const hasMoved = JSON.stringify(painted?.view) !== viewKey;
    if (painted?.board !== board || painted.revision !== board.revision || (hasMoved && !mayWait)) {
      const start = performance.now();
      board.paint(camera.begin(this.canvas), view);
      painted = { board, revision: board.revision, view, isSlow: performance.now() - start > SLOW_MILLISECONDS };
      this.painted = painted;
    }
    const { left, top, right, bottom } = painted.view;
    context.drawImage(this.canvas, left, top, right - left, bottom - top);
    return hasMoved && painted.view !== view;
  }
}
