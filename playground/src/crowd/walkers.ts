import type { FlowField, Pathfinder } from 'tilewise';
import type { Board } from '../board/board.js';
import { css, mix } from '../board/colour.js';
import { screenPixel } from '../board/marks.js';

const TILES_PER_SECOND = 11;
/** Walkers are drawn in this many colours, from the nearest to the furthest. */
const BANDS = 6;
const COST_PER_BAND = 14;
const MOST_TRIES = 10;
export const NEAR = 0xffd166;
const FAR = 0x3fb8ff;

/** A crowd as typed arrays, by walker. It knows tiles only by their ids. */
export class Walkers {
  /** How many have no way to the goal. */
  cutOff = 0;
  /** The tile that each is stepping to, and the one after that. */
  private readonly heading: Int32Array;
  private readonly next: Int32Array;
  private readonly x: Float32Array;
  private readonly y: Float32Array;
  /** Each keeps its own place within a tile and its own pace, so that they do not stack. */
  private readonly asideX: Float32Array;
  private readonly asideY: Float32Array;
  private readonly speed: Float32Array;
  private readonly band: Uint8Array;
  private readonly ids: number[] = [];
  /** By tile id. */
  private readonly centreX: number[] = [];
  private readonly centreY: number[] = [];

  constructor(
    readonly count: number,
    private readonly board: Board,
    private readonly paths: Pathfinder,
  ) {
    const { tileWidth } = board.projection;
    const random = (low: number, high: number): Float32Array =>
      Float32Array.from({ length: count }, () => tileWidth * (low + (high - low) * Math.random()));
    [this.heading, this.next] = [new Int32Array(count), new Int32Array(count)];
    [this.x, this.y] = [new Float32Array(count), new Float32Array(count)];
    [this.asideX, this.asideY] = [random(-0.45, 0.45), random(-0.45, 0.45)];
    this.speed = random(0.6 * TILES_PER_SECOND, 1.4 * TILES_PER_SECOND);
    this.band = new Uint8Array(count);
    for (const surface of board.world.surfaces()) {
      const id = board.world.idAt(surface);
      this.ids.push(id);
      ({ x: this.centreX[id], y: this.centreY[id] } = board.centreOf(surface));
    }
    for (let i = 0; i < count; i++) this.scatter(i);
  }

  /** All that the crowd needs from the library. */
  lookAhead(field: FlowField): void {
    const { heading, next, count } = this;
    for (let i = 0; i < count; i++) next[i] = field.nextId(heading[i]);
  }

  /** `goal` is the id at which a walker starts again elsewhere, or -1. */
  move(field: FlowField, goal: number, seconds: number): void {
    const { heading, next, x, y, band, paths } = this;
    this.cutOff = 0;
    for (let i = 0; i < this.count; i++) {
      const cost = field.costFromId(heading[i]);
      band[i] = Math.min(BANDS - 1, Math.abs(cost) / COST_PER_BAND);
      if (cost === Infinity) this.cutOff++;
      const across = this.centreX[heading[i]] + this.asideX[i] - x[i];
      const down = this.centreY[heading[i]] + this.asideY[i] - y[i];
      const share = Math.min(1, (this.speed[i] * seconds) / (Math.sqrt(across * across + down * down) || 1));
      x[i] += across * share;
      y[i] += down * share;
      if (share < 1) continue;
      if (next[i] >= 0) heading[i] = next[i];
      else if (heading[i] === goal || paths.exitsOf(heading[i]) === 0) this.scatter(i);
    }
  }

  draw(context: CanvasRenderingContext2D): void {
    const { x, y, band, count } = this;
    const size = Math.max(this.board.projection.tileWidth / 3.6, 1.5 * screenPixel(context));
    for (let shown = 0; shown < BANDS; shown++) {
      context.fillStyle = css(mix(NEAR, FAR, shown / (BANDS - 1)));
      for (let i = 0; i < count; i++)
        if (band[i] === shown) context.fillRect(x[i] - size / 2, y[i] - size / 2, size, size);
    }
  }

  /** One that finds no open ground tries again in the next frame. */
  private scatter(i: number): void {
    let id = -1;
    for (let tries = 0; tries < MOST_TRIES && this.paths.exitsOf(id) === 0; tries++) {
      id = this.ids[Math.floor(Math.random() * this.ids.length)];
    }
    this.heading[i] = id;
    this.x[i] = this.centreX[id] + this.asideX[i];
    this.y[i] = this.centreY[id] + this.asideY[i];
  }
}
