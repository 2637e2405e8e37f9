import type { PlacedTile, Point } from 'tilewise';
import type { Board } from './board.js';
import { type Colour, WHITE } from './colour.js';
import { between, dot, polyline, ribbon, screenPixel } from './marks.js';

const STEPS_PER_SECOND = 9;

/** A piece that follows a path a step at a time. */
export class Walker {
  private from: PlacedTile;
  private ahead: PlacedTile[] = [];
  /** How much of the step from `from` to `tile` is done. */
  private progress = 1;

  /** `tile` is where it stands, or where its present step ends. */
  constructor(public tile: PlacedTile) {
    this.from = tile;
  }

  get isWalking(): boolean {
    return this.progress < 1 || this.ahead.length > 0;
  }

  /** What is left of its path. */
  get route(): PlacedTile[] {
    return [this.tile, ...this.ahead];
  }

  /** The tiles start with its own. */
  follow(tiles: readonly PlacedTile[]): void {
    this.ahead = tiles.slice(1);
  }

  /** Returns whether it began a new step. */
  advance(seconds: number): boolean {
    const before = this.tile;
    this.progress += seconds * STEPS_PER_SECOND;
    for (; this.progress >= 1 && this.ahead.length > 0; this.progress--) {
      this.from = this.tile;
      [this.tile, ...this.ahead] = this.ahead;
    }
    this.progress = Math.min(1, this.progress);
    return this.tile !== before;
  }

  pixelOn(board: Board): Point {
    const [from, edge, to] = stepPixels(board, this.from, this.tile);
    return this.progress < 0.5 ? between(from, edge, 2 * this.progress) : between(edge, to, 2 * this.progress - 1);
  }
}

/** A step's ends, and between them the point where it crosses the higher of the two edges. */
function stepPixels(board: Board, from: PlacedTile, to: PlacedTile): Point[] {
  const ends = [board.centreOf(from), board.centreOf(to)];
  if (board.world.grid !== 'square') return [ends[0], between(ends[0], ends[1], 0.5), ends[1]];
  const half = { x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 };
  const [leaving, entering] = [board.centreOf(from, half), board.centreOf(to, { x: -half.x, y: -half.y })];
  return [ends[0], leaving.y < entering.y ? leaving : entering, ends[1]];
}

/** Draws a path on the ground, faintly where it passes behind a hill or under a bridge. */
export function drawPath(
  context: CanvasRenderingContext2D,
  board: Board,
  tiles: readonly PlacedTile[],
  colour: Colour,
): void {
  const runs: { isHidden: boolean; points: Point[] }[] = [];
  for (let i = 1; i < tiles.length; i++) {
    const isHidden = board.isHidden(tiles[i - 1]) && board.isHidden(tiles[i]);
    if (runs.at(-1)?.isHidden !== isHidden) runs.push({ isHidden, points: [] });
    runs[runs.length - 1].points.push(...stepPixels(board, tiles[i - 1], tiles[i]));
  }
  for (const { isHidden, points } of runs) {
    if (isHidden) polyline(context, points, WHITE, 4, 0.45);
    else ribbon(context, points, colour, Math.max(6, 2.5 * screenPixel(context)));
  }
  if (runs.length > 0) dot(context, board.centreOf(tiles[tiles.length - 1]), 8, colour);
}
