import type { Board } from './board.js';

/** Past this many tiles a side, one pixel stands for several. */
const MOST_PIXELS = 1024;

/** A flat board as a bitmap of one pixel for each column. */
export class Overview {
  private readonly canvas = document.createElement('canvas');
  private revision = '';

  constructor(private readonly board: Board) {}

  paint(context: CanvasRenderingContext2D): void {
    const { board, canvas } = this;
    const { left, top, right, bottom } = board.bounds;
    if (this.revision !== board.revision) this.sample();
    this.revision = board.revision;
    context.imageSmoothingEnabled = (right - left) * context.getTransform().a < 2 * canvas.width;
    context.drawImage(canvas, left, top, right - left, bottom - top);
  }

  private sample(): void {
    const { board, canvas } = this;
    const { origin, width, height } = board.world;
    const stride = Math.ceil(Math.max(width, height) / MOST_PIXELS);
    const image = new ImageData(Math.ceil(width / stride), Math.ceil(height / stride));
    const pixels = new DataView(image.data.buffer);
    for (let row = 0; row < image.height; row++) {
      for (let column = 0; column < image.width; column++) {
        const surface = board.columnAt({ x: origin.x + column * stride, y: origin.y + row * stride }).at(-1);
        if (!surface) continue;
        pixels.setUint32(
          4 * (row * image.width + column),
          (board.tint(surface, board.colourOf(surface), true) << 8) | 255,
        );
      }
    }
    Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext('2d')?.putImageData(image, 0, 0);
  }
}
