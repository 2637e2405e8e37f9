import { type PlacedTile, Sight } from 'tilewise';
import { parseTextMap } from 'tilewise/formats';
import type { Board } from '../board/board.js';
import { Panel } from '../panel/panel.js';
import type { Scene, Target } from '../stage/scene.js';
import { Lookout } from './lookout.js';
import type { Mode } from './mode.js';
import markup from './panel.html?raw';
import { SightLine } from './sight-line.js';
import { Skirmish } from './skirmish.js';
import valley from './valley.txt?raw';

export class Tactics implements Scene {
  readonly panel = new Panel(markup);
  readonly tray: HTMLElement;
  private readonly sightLine: SightLine;
  private readonly modes: Readonly<Record<string, Mode>>;

  constructor() {
    const { panel } = this;
    const { world, markers } = parseTextMap(valley);
    const sight = (): Sight => new Sight(world, { eye: panel.number('eye') });
    this.sightLine = new SightLine(panel, sight());
    this.tray = this.sightLine.methods.element;
    this.modes = {
      move: new Skirmish(panel, sight(), markers),
      view: new Lookout(panel, sight()),
      line: this.sightLine,
    };
    const update = (): void => {
      this.tray.hidden = !this.takesStrokes;
      this.mode.update(sight());
    };
    panel.form.addEventListener('input', update);
    update();
  }

  get board(): Board {
    return this.mode.board;
  }

  get home(): PlacedTile | undefined {
    return this.mode.home;
  }

  get takesStrokes(): boolean {
    return this.mode === this.sightLine;
  }

  private get mode(): Mode {
    return this.modes[this.panel.value('tool')];
  }

  hover(target: Target | undefined): void {
    this.mode.hover?.(target);
  }

  press(target: Target): void {
    this.mode.press(target);
  }

  stroke(_from: Target, to: Target): void {
    this.sightLine.stroke(to);
  }

  advance(seconds: number): boolean {
    return this.mode.advance?.(seconds) ?? false;
  }

  draw(context: CanvasRenderingContext2D): void {
    this.mode.draw(context);
  }
}
