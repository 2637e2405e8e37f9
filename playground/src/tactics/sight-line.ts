import type { PlacedTile, Sight, Trace } from 'tilewise';
import { Board } from '../board/board.js';
import { FOE, shade } from '../board/colour.js';
import { label, outline } from '../board/marks.js';
import type { Panel } from '../panel/panel.js';
import { showTile } from '../panel/words.js';
import { drawHexes, drawSegment, drawTriangles } from './hex-line.js';
import { Methods } from './methods.js';
import type { Mode } from './mode.js';

/** A line that can be dragged. The board lies flat, so that the segment is drawn over the very hexes that it crosses. */
export class SightLine implements Mode {
  readonly board: Board;
  readonly methods: Methods;
  home: PlacedTile = { x: 3, y: 3, z: 2 };
  private end: PlacedTile = { x: 13, y: 6, z: 0 };
  private trace: Trace;
  /** After one press, the end follows the cursor until the next. */
  private isAiming = false;
  /** The last press, which is where a stroke starts. */
  private pressed = this.home;

  constructor(
    private readonly panel: Panel,
    private sight: Sight,
  ) {
    this.board = new Board(sight.world, 'flat');
    this.board.restyle((_, colour) => shade(colour, -0.25));
    this.methods = new Methods(this.board.projection);
    this.trace = sight.trace(this.home, this.end);
  }

  update(sight: Sight = this.sight): void {
    const { panel, home, end } = this;
    this.sight = sight;
    this.trace = sight.trace(home, end);
    const { tiles, blocker } = this.trace;
    const grazed = tiles.filter(({ graze }) => graze).length;
    panel.say('crossed', tiles.length - grazed);
    panel.say('grazed', grazed);
    const cause = blocker?.cause === 'ground' ? 'hill' : blocker && sight.world.get(blocker)?.terrain;
    const verdict = blocker ? `blocked by the ${cause} at ${showTile(blocker)}` : 'clear';
    panel.say('sight', `From ${showTile(home)} to ${showTile(end)}: ${verdict}.`, blocker ? 'bad' : 'good');
  }

  hover(tile: PlacedTile | undefined): void {
    if (tile && this.isAiming) this.aim(this.home, tile);
  }

  press(tile: PlacedTile): void {
    this.aim(this.isAiming ? this.home : tile, tile);
    this.isAiming = !this.isAiming;
    this.pressed = tile;
  }

  stroke(to: PlacedTile): void {
    this.isAiming = false;
    this.aim(this.pressed, to);
  }

  draw(context: CanvasRenderingContext2D): void {
    const { board, home, end, trace } = this;
    const ends = [home, end].map((tile) => board.centreOf(tile));
    drawHexes(context, board.projection, trace.tiles);
    drawTriangles(context, board.projection, trace.tiles, ends);
    if (trace.blocker) outline(context, board.cornersOf(trace.blocker), FOE, 6);
    for (const surface of board.world.surfaces()) {
      if (surface.z > 0) label(context, board.centreOf(surface), String(surface.z));
    }
    drawSegment(context, ends);
    this.methods.draw(home, end);
  }

  private aim(from: PlacedTile, to: PlacedTile): void {
    [this.home, this.end] = [from, to];
    this.update();
  }
}
