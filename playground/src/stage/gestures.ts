import type { Point } from 'tilewise';

/** What pointers ask for, in screen points. */
export interface GestureListener {
  hover(point: Point | undefined): void;
  press(point: Point): void;
  /** Whether a drag is a stroke, rather than a pan. */
  takesStrokes(): boolean;
  stroke(point: Point): void;
  release(): void;
  pan(x: number, y: number): void;
  pinch(factor: number, anchor: Point): void;
}

/** A pointer that moves fewer pixels than this has tapped. */
const SLOP = 5;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const PIXELS_PER_WHEEL_LINE = 30;

/** Tells taps, strokes, pans and pinches apart. Nothing is pressed until it is sure, so a pinch never paints. */
export class Gestures {
  private readonly pointers = new Map<number, Point>();
  private state: 'unsure' | 'stroke' | 'pan' = 'unsure';

  constructor(
    element: HTMLElement,
    private readonly listener: GestureListener,
  ) {
    element.addEventListener('pointerdown', (event) => {
      element.setPointerCapture(event.pointerId);
      this.down(event);
    });
    element.addEventListener('pointermove', (event) => this.move(event));
    element.addEventListener('pointerup', (event) => this.up(event));
    element.addEventListener('pointercancel', (event) => this.up(event));
    element.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && listener.hover(undefined));
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    element.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
  }

  private down(event: PointerEvent): void {
    if (this.state === 'stroke') this.listener.release();
    this.pointers.set(event.pointerId, pointOf(event));
    this.state = this.pointers.size > 1 || event.button !== 0 ? 'pan' : 'unsure';
  }

  private move(event: PointerEvent): void {
    const point = pointOf(event);
    const last = this.pointers.get(event.pointerId);
    if (!last) {
      this.listener.hover(point);
      return;
    }
    if (this.state === 'unsure') {
      if (gap(last, point) < SLOP) return;
      this.state = this.listener.takesStrokes() ? 'stroke' : 'pan';
      if (this.state === 'stroke') this.listener.press(last);
    }
    if (this.state === 'stroke') this.listener.stroke(point);
    else this.drag(last, point);
    this.pointers.set(event.pointerId, point);
  }

  /** With a second finger down, the picture stretches from that finger. */
  private drag(last: Point, point: Point): void {
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    const share = other ? 0.5 : 1;
    this.listener.pan((point.x - last.x) * share, (point.y - last.y) * share);
    if (!other || gap(last, other) === 0) return;
    const between = { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 };
    this.listener.pinch(gap(point, other) / gap(last, other), between);
  }

  private up(event: PointerEvent): void {
    if (!this.pointers.delete(event.pointerId)) return;
    const tapped = this.state === 'unsure' && event.type === 'pointerup';
    if (tapped) this.listener.press(pointOf(event));
    if (tapped || this.state === 'stroke') this.listener.release();
    this.state = 'pan';
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    this.listener.pinch(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), pointOf(event));
  }
}

function pointOf(event: MouseEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}

function gap(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
