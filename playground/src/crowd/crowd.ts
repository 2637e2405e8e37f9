import { disc, type FlowField, line, Pathfinder, type PlacedTile, type Point, World } from 'tilewise';
import { Board } from '../board/board.js';
import { grain, PATH } from '../board/colour.js';
import { dot } from '../board/marks.js';
import { Panel } from '../panel/panel.js';
import { showNumber, showTime } from '../panel/words.js';
import type { Scene, Target } from '../stage/scene.js';
import markup from './panel.html?raw';
import { Walkers } from './walkers.js';

const WIDTH = 128;
const HEIGHT = 96;
const FLOOR = 0x0c1320;
const WALL = 0x6b7c99;
/** Figures are means over this long, which also hides the coarseness of the browser's clock. */
const REPORT_MILLISECONDS = 500;

export class Crowd implements Scene {
  readonly panel = new Panel(markup);
  readonly board = new Board(makeYard(), 'plain');
  /** What the crowd chases. */
  home: PlacedTile = { x: WIDTH / 2, y: HEIGHT / 2, z: 0 };
  private readonly paths = new Pathfinder(this.board.world, { diagonals: 'clear' });
  private walkers = this.gather();
  private field: FlowField | undefined;
  private tally = { frames: 0, field: 0, steps: 0, since: performance.now() };

  constructor() {
    const { panel, board } = this;
    board.restyle((tile) => (board.world.get(tile)?.terrain === 'wall' ? WALL : FLOOR));
    panel.say('tiles', showNumber(board.world.size));
    panel.get<HTMLInputElement>('pause').checked = matchMedia('(prefers-reduced-motion: reduce)').matches;
    panel.onInput(['thousands'], () => {
      this.walkers = this.gather();
    });
    panel.onClick('clear', () => board.world.fill({ terrain: 'floor' }));
  }

  get takesStrokes(): boolean {
    return true;
  }

  /** While the pointer is over a wall, the crowd makes for the nearest floor. */
  hover(target: Target | undefined): void {
    const floor = target && disc('square', target, 4).find((tile) => this.paths.canStand(tile));
    if (floor) this.home = { ...floor, z: 0 };
  }

  press(target: Target): void {
    this.stroke(target, target);
  }

  stroke(from: Target, to: Target): void {
    const terrain = this.panel.value('tool');
    if (terrain !== 'lead') brush(this.board.world, from, to, terrain);
  }

  advance(seconds: number): boolean {
    const { paths, walkers, panel, tally, home } = this;
    if (panel.isOn('pause')) return false;
    const flees = panel.isOn('flee');
    const start = performance.now();
    const options = { into: this.field };
    this.field = flees ? paths.fleeField(home, options) : paths.flowField(home, options);
    const filled = performance.now();
    walkers.lookAhead(this.field);
    tally.steps += performance.now() - filled;
    tally.field += filled - start;
    tally.frames++;
    walkers.move(this.field, flees ? -1 : this.board.world.idAt(home), seconds);
    if (start - tally.since > REPORT_MILLISECONDS) this.report();
    return true;
  }

  draw(context: CanvasRenderingContext2D): void {
    this.walkers.draw(context);
    dot(context, this.board.centreOf(this.home), 36, PATH);
  }

  private gather(): Walkers {
    const count = 1000 * this.panel.number('thousands');
    this.panel.say('walkers', showNumber(count));
    return new Walkers(count, this.board, this.paths);
  }

  private report(): void {
    const { panel } = this;
    const { frames, field, steps, since } = this.tally;
    const now = performance.now();
    panel.say('total', showTime((field + steps) / frames));
    panel.say('field', showTime(field / frames));
    panel.say('steps', showTime(steps / frames));
    panel.say('cutOff', showNumber(this.walkers.cutOff));
    panel.say('rate', Math.round((1000 * frames) / (now - since)));
    this.tally = { frames: 0, field: 0, steps: 0, since: now };
  }
}

/** Paints a line two tiles wide. */
function brush(world: World, from: Point, to: Point, terrain: string): void {
  for (const { x, y } of line('square', from, to, { method: 'thin' })) {
    world.fill({ terrain }, { x, y, z: 0 }, { x: Math.min(x + 1, WIDTH - 1), y: Math.min(y + 1, HEIGHT - 1) });
  }
}

/** Open ground with a loose lattice of walls, none of which touch. */
function makeYard(): World {
  const world = new World({ width: WIDTH, height: HEIGHT, terrains: { floor: {}, wall: { blocked: true } } });
  world.fill({ terrain: 'floor' });
  for (let y = 7; y < HEIGHT; y += 16) {
    for (let x = 7; x < WIDTH; x += 16) {
      const [across, down] = grain(x, y) < 0.5 ? [5, 0] : [0, 5];
      brush(world, { x: x - across, y: y - down }, { x: x + across, y: y + down }, 'wall');
    }
  }
  return world;
}
