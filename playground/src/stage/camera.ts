import type { Point } from 'tilewise';

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

const MARGIN = 16;
const CLOSEST = 4;
const CLOSEST_FIT = 2;

export function boxRound(points: readonly Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** Which part of a picture a canvas shows. "Screen" points are CSS pixels from the canvas's top left. */
export class Camera {
  /** The picture's point in the middle of the canvas. */
  centre: Point = { x: 0, y: 0 };
  scale = 1;
  /** True until it is moved, so that a canvas that changes size can fit the picture again. */
  isFitted = true;
  private farthest = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  get view(): Box {
    const { clientWidth, clientHeight } = this.canvas;
    return boxRound([this.toPicture({ x: 0, y: 0 }), this.toPicture({ x: clientWidth, y: clientHeight })]);
  }

  get middle(): Point {
    return { x: this.canvas.clientWidth / 2, y: this.canvas.clientHeight / 2 };
  }

  fit({ left, top, right, bottom }: Box, margin = MARGIN): void {
    const { clientWidth, clientHeight } = this.canvas;
    const across = Math.max(1, clientWidth - 2 * margin) / (right - left);
    const down = Math.max(1, clientHeight - 2 * margin) / (bottom - top);
    this.scale = Math.min(across, down, CLOSEST_FIT);
    this.farthest = this.scale / 2;
    this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.isFitted = true;
  }

  toPicture({ x, y }: Point): Point {
    const { centre, middle, scale } = this;
    return { x: centre.x + (x - middle.x) / scale, y: centre.y + (y - middle.y) / scale };
  }

  /** Moves the picture by screen pixels. */
  pan(x: number, y: number): void {
    this.lookAt({ x: this.centre.x - x / this.scale, y: this.centre.y - y / this.scale });
  }

  lookAt(point: Point): void {
    this.centre = point;
    this.isFitted = false;
  }

  /** Keeps what is under a screen point in its place. */
  zoom(factor: number, anchor: Point = this.middle): void {
    const before = this.toPicture(anchor);
    this.scale = Math.min(CLOSEST, Math.max(this.farthest, this.scale * factor));
    const after = this.toPicture(anchor);
    this.lookAt({ x: this.centre.x + before.x - after.x, y: this.centre.y + before.y - after.y });
  }

  /** Clears a canvas, gives it the size of the camera's in device pixels, and returns a context for the picture's. */
  begin(canvas: HTMLCanvasElement = this.canvas): CanvasRenderingContext2D {
    const width = Math.max(1, Math.round(this.canvas.clientWidth * devicePixelRatio));
    const height = Math.max(1, Math.round(this.canvas.clientHeight * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    const scale = this.scale * devicePixelRatio;
    context.reset();
    context.setTransform(scale, 0, 0, scale, width / 2 - this.centre.x * scale, height / 2 - this.centre.y * scale);
    context.lineJoin = 'round';
    context.lineCap = 'round';
    return context;
  }
}
