import type { PlacedTile, Point } from 'tilewise';
import { CURSOR } from '../board/colour.js';
import { outline } from '../board/marks.js';
import { showTile } from '../panel/words.js';
import { Backdrop } from './backdrop.js';
import { Camera } from './camera.js';
import { type GestureListener, Gestures } from './gestures.js';
import type { Scene, Target } from './scene.js';

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};
const ZOOM_STEP = 1.4;
const PAN_STEP = 60;
/** After a longer pause, as in a hidden tab, time does not catch up. */
const LONGEST_FRAME_SECONDS = 0.25;

/** The canvas: it shows one scene, turns input into tiles for it, and draws only when something has changed. */
export class Stage {
  private readonly camera: Camera;
  private readonly backdrop = new Backdrop();
  private scene: Scene | undefined;
  private cursor: Target | undefined;
  private isFrameDue = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly caption: HTMLElement,
  ) {
    this.camera = new Camera(canvas);
    new Gestures(canvas, this.gestureListener());
    new ResizeObserver(() => (this.camera.isFitted ? this.fit() : this.refresh())).observe(canvas);
    canvas.addEventListener('keydown', (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.key(event)) event.preventDefault();
    });
  }

  show(scene: Scene): void {
    this.scene = scene;
    this.point(undefined);
    this.fit();
  }

  fit(): void {
    if (this.scene) this.camera.fit(this.scene.frame ?? this.scene.board.bounds);
    this.refresh();
  }

  zoom(steps: number): void {
    this.camera.zoom(ZOOM_STEP ** steps);
    this.refresh();
  }

  /** Puts the cursor on a tile, close up. */
  visit(tile: PlacedTile): void {
    if (!this.scene) return;
    this.camera.zoom(Math.max(1, 1 / this.camera.scale));
    this.camera.lookAt(this.scene.board.centreOf(tile));
    this.point(tile);
  }

  refresh(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    this.frameAfter(performance.now());
  }

  private frameAfter(last: number): void {
    requestAnimationFrame(() => {
      const now = performance.now();
      this.isFrameDue = false;
      if (!this.scene || !this.frame(this.scene, Math.min((now - last) / 1000, LONGEST_FRAME_SECONDS))) return;
      this.isFrameDue = true;
      this.frameAfter(now);
    });
  }

  /** Returns whether another is needed. */
  private frame(scene: Scene, seconds: number): boolean {
    const isMoving = scene.advance?.(seconds) ?? false;
    const context = this.camera.begin();
    const isRough = this.backdrop.draw(context, scene.board, this.camera);
    scene.draw(context);
    if (this.cursor) outline(context, scene.board.cornersOf(this.cursor), CURSOR, 2.5 / this.camera.scale);
    return isMoving || isRough;
  }

  private gestureListener(): GestureListener {
    const pick = (point: Point): Target | undefined => this.scene?.board.pick(this.camera.toPicture(point));
    return {
      hover: (point) => this.point(point && pick(point)),
      press: (point) => this.press(pick(point)),
      takesStrokes: () => this.scene?.takesStrokes ?? false,
      stroke: (point) => {
        const [from, to] = [this.cursor, pick(point)];
        if (to) this.scene?.stroke(from ?? to, to);
        this.point(to);
      },
      release: () => this.release(),
      pan: (x, y) => {
        this.camera.pan(x, y);
        this.refresh();
      },
      pinch: (factor, anchor) => {
        this.camera.zoom(factor, anchor);
        this.refresh();
      },
    };
  }

  /** Returns whether the key means something here. */
  private key({ key, shiftKey }: KeyboardEvent): boolean {
    const arrow = ARROWS[key];
    if (arrow && shiftKey) this.camera.pan(-arrow.x * PAN_STEP, -arrow.y * PAN_STEP);
    else if (arrow) this.moveCursor(arrow);
    else if (key === 'PageUp' || key === 'PageDown') this.changeLayer(key === 'PageUp' ? 1 : -1);
    else if (key === 'Home') this.point(this.scene?.home);
    else if (key === '+' || key === '=' || key === '-') this.zoom(key === '-' ? -1 : 1);
    else if (key === '0') this.fit();
    else if (key === 'Enter' || key === ' ') {
      this.press(this.cursor);
      this.release();
    } else return false;
    this.refresh();
    return true;
  }

  /** It jumps over empty columns, and the camera follows it out of view. */
  private moveCursor(step: Point): void {
    const from = this.cursor ?? this.scene?.home;
    if (!this.scene || !from) return;
    const { board } = this.scene;
    let next: PlacedTile | undefined;
    for (let far = 1; !next && far < Math.max(board.world.width, board.world.height); far++) {
      next = board.columnAt({ x: from.x + far * step.x, y: from.y + far * step.y }).at(-1);
    }
    this.point(next ?? from);
    const { x, y } = board.centreOf(next ?? from);
    const { left, top, right, bottom } = this.camera.view;
    if (x < left || x > right || y < top || y > bottom) this.camera.lookAt({ x, y });
  }

  private changeLayer(step: number): void {
    const { scene, cursor } = this;
    if (!scene || !cursor) return;
    const column = scene.board.columnAt(cursor);
    this.point(column[column.findIndex(({ z }) => z === cursor.z) + step] ?? cursor);
  }

  private press(target: Target | undefined): void {
    this.point(target);
    if (target) this.scene?.press(target);
  }

  /** An edit may have moved the surface under the cursor. */
  private release(): void {
    const { scene, cursor } = this;
    scene?.release?.();
    this.point(cursor && (scene?.board.world.get(cursor) ? cursor : scene?.board.nearestTo(cursor)));
  }

  private point(target: Target | undefined): void {
    this.cursor = target;
    this.scene?.hover?.(target);
    this.caption.textContent = target
      ? `${showTile(target)} ${this.scene?.board.world.get(target)?.terrain ?? ''}`
      : '';
    this.refresh();
  }
}
