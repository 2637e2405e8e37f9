import type { PlacedTile, Sight } from 'tilewise';
import { Board } from '../board/board.js';
import { ACCENT, mix, shade } from '../board/colour.js';
import { pawn } from '../board/marks.js';
import type { Panel } from '../panel/panel.js';
import { Stopwatch } from '../panel/stopwatch.js';
import { showTile, showTime } from '../panel/words.js';
import type { Mode } from './mode.js';

/** The field of view from whichever hex is pointed at. */
export class Lookout implements Mode {
  readonly board: Board;
  home: PlacedTile = { x: 3, y: 2, z: 3 };
  private readonly stopwatch = new Stopwatch();

  constructor(
    private readonly panel: Panel,
    private sight: Sight,
  ) {
    this.board = new Board(sight.world, 'relief');
  }

  update(sight: Sight = this.sight): void {
    const { panel } = this;
    const radius = panel.number('radius');
    const field = this.stopwatch.time(() => sight.fieldOfView(this.home, radius));
    this.sight = sight;
    this.board.restyle((tile, colour) => (field.has(tile) ? mix(colour, 0xfff2b0, 0.15) : shade(colour, -0.68)));
    panel.say('inView', field.size);
    panel.say('viewTime', showTime(this.stopwatch.milliseconds));
  }

  hover(tile: PlacedTile | undefined): void {
    if (tile && showTile(tile) !== showTile(this.home)) this.press(tile);
  }

  press(tile: PlacedTile): void {
    this.home = tile;
    this.update();
  }

  draw(context: CanvasRenderingContext2D): void {
    pawn(context, this.board.centreOf(this.home), ACCENT);
  }
}
