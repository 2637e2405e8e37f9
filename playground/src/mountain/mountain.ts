import { disc, type NoPathReason, Pathfinder, type PlacedTile } from 'tilewise';
import { parseTextMap } from 'tilewise/formats';
import islandText from '../../../assets/mountain.txt?raw';
import { Board } from '../board/board.js';
import { FOE, FRIEND, GOOD, mix, PATH } from '../board/colour.js';
import { label, outline, pawn } from '../board/marks.js';
import { drawPath, Walker } from '../board/walker.js';
import { EDITOR_PARTS, Editor } from '../panel/editor.js';
import { MOVER_NAMES, moverControls, moverOf } from '../panel/mover.js';
import { Panel } from '../panel/panel.js';
import { Stopwatch } from '../panel/stopwatch.js';
import { showCount, showNumber, showTile, showTime } from '../panel/words.js';
import type { Scene, Target } from '../stage/scene.js';
import { Inspector } from './inspector.js';
import markup from './panel.html?raw';

const NO_PATH: Readonly<Record<NoPathReason, string>> = {
  'off-map': 'there is no ground there',
  'start-blocked': 'the walker is walled in',
  'goal-blocked': 'nobody can stand there',
  unreachable: 'no ramp or bridge leads there',
  limit: 'it is too far',
};

/** What "Start again" replaces. */
interface Island {
  readonly board: Board;
  readonly editor: Editor;
  readonly inspector: Inspector;
  readonly walker: Walker;
  readonly summit: PlacedTile;
  paths: Pathfinder;
  /** The tree, or other blocked tile, whose range is being checked. */
  quarry?: PlacedTile | undefined;
}

export class Mountain implements Scene {
  readonly panel = new Panel(markup, { ...EDITOR_PARTS, mover: moverControls });
  private island = this.makeIsland();
  readonly frame = this.board.boundsOf([...this.board.world.surfaces()].filter(({ terrain }) => terrain !== 'water'));
  private readonly stopwatch = new Stopwatch();
  private hovered: PlacedTile | undefined;
  private preview: PlacedTile[] = [];

  constructor() {
    const { panel } = this;
    panel.onInput(MOVER_NAMES, () => {
      this.island.paths = new Pathfinder(this.board.world, moverOf(panel));
      this.settle();
    });
    panel.onInput(['reach'], () => this.settle());
    panel.onInput(['tool', 'direction'], () => this.update());
    panel.onClick('approach', () => this.walkTo(this.island.quarry, panel.number('reach')));
    panel.onClick('restart', () => {
      this.island = this.makeIsland();
      this.update();
    });
  }

  get board(): Board {
    return this.island.board;
  }

  get home(): PlacedTile {
    return this.island.walker.tile;
  }

  get takesStrokes(): boolean {
    return this.island.editor.isPainting;
  }

  private get tool(): string {
    return this.panel.value('tool');
  }

  hover(target: Target | undefined): void {
    this.hovered = target;
    if (target && this.tool === 'inspect') this.island.inspector.point(target, false);
    this.update();
  }

  press(target: Target): void {
    const { island, tool } = this;
    if (tool === 'inspect') island.inspector.point(target, true);
    else if (tool !== 'walk') island.editor.apply(target);
    else if (island.paths.canStand(target)) this.walkTo(target);
    else island.quarry = island.quarry && showTile(island.quarry) === showTile(target) ? undefined : target;
  }

  stroke(from: Target, to: Target): void {
    this.island.editor.stroke(from, to);
  }

  release(): void {
    this.settle();
  }

  advance(seconds: number): boolean {
    const { walker } = this.island;
    if (walker.advance(seconds)) this.update();
    return walker.isWalking;
  }

  draw(context: CanvasRenderingContext2D): void {
    const { board, walker, inspector, quarry } = this.island;
    if (quarry) outline(context, board.cornersOf(quarry), this.isInRange(walker.tile) ? GOOD : FOE, 5);
    if (this.tool === 'inspect') inspector.draw(context);
    else if (!walker.isWalking) drawPath(context, board, this.preview, PATH);
    drawPath(context, board, walker.route, FRIEND);
    const foot = walker.pixelOn(board);
    context.globalAlpha = board.isHidden(walker.tile) ? 0.55 : 1;
    pawn(context, foot, FRIEND, 1.5);
    context.globalAlpha = 1;
    if (!this.hovered && !walker.isWalking) label(context, { x: foot.x, y: foot.y + 36 }, 'You');
  }

  private makeIsland(): Island {
    const { world, markers } = parseTextMap(islandText);
    const [camp, summit] = markers;
    const board = new Board(world, 'relief');
    return {
      board,
      editor: new Editor(this.panel, board),
      inspector: new Inspector(this.panel, board, { x: 30, y: 19, z: 1 }),
      walker: new Walker(camp),
      summit,
      paths: new Pathfinder(world, moverOf(this.panel)),
    };
  }

  private walkTo(goal: PlacedTile | undefined, within = 0): void {
    const { paths, walker } = this.island;
    const path = goal && paths.findPath(walker.tile, goal, { within });
    walker.follow(path?.found ? path.tiles() : []);
    if (!path?.found && within > 0) this.panel.say('inRange', 'No tile in range of it can be reached.', 'bad');
  }

  private isInRange(tile: PlacedTile): boolean {
    const { paths, quarry } = this.island;
    return quarry !== undefined && paths.inRange(tile, quarry, this.panel.number('reach'));
  }

  /** After the ground or the rules change: the walker finds its feet and its way, and the range is lit afresh. */
  private settle(): void {
    const { island } = this;
    const { board, walker } = island;
    const goal = walker.route.at(-1);
    walker.tile = board.nearestTo(walker.tile) ?? walker.tile;
    this.walkTo(goal && board.nearestTo(goal));
    island.quarry &&= board.nearestTo(island.quarry);
    const near = island.quarry ? disc('square', island.quarry, this.panel.number('reach'), { diagonals: true }) : [];
    const lit = near.flatMap((point) => board.columnAt(point)).filter((tile) => this.isInRange(tile));
    const ids = new Set(lit.map((tile) => board.world.idAt(tile)));
    board.restyle((tile, colour, isTop) =>
      isTop && ids.has(board.world.idAt(tile)) ? mix(colour, GOOD, 0.65) : colour,
    );
    this.update();
  }

  private update(): void {
    this.showRange();
    if (this.tool === 'inspect') this.island.inspector.update(this.island.paths);
    else this.showPath();
  }

  /** While editing, and until something is hovered, the path leads to the summit. */
  private showPath(): void {
    const { panel } = this;
    const { board, paths, walker, summit, quarry } = this.island;
    const goal = (this.tool === 'walk' && this.hovered) || board.nearestTo(summit) || summit;
    const path = this.stopwatch.time(() => paths.findPath(walker.tile, goal));
    this.preview = path.found ? path.tiles() : [];
    panel.say('cost', path.found ? showNumber(path.cost) : '–');
    panel.say('steps', path.found ? path.steps : '–');
    panel.say('time', showTime(this.stopwatch.milliseconds));
    if (path.found) panel.say('route', `From ${showTile(walker.tile)} to ${showTile(goal)}.`);
    else panel.say('route', `No path: ${NO_PATH[path.reason]}.`, 'bad');
    const answer = path.found ? `found: true, steps: ${path.steps}, …` : `reason: '${path.reason}', …`;
    const range = `\npaths.inRange(you, it, ${panel.value('reach')}); // ${this.isInRange(walker.tile)}`;
    panel.say('code', `paths.findPath(you, goal);\n// { ${answer} }${quarry ? range : ''}`);
  }

  private showRange(): void {
    const { panel } = this;
    const { board, walker, quarry } = this.island;
    panel.get('range').hidden = !quarry;
    if (!quarry) return;
    const subject = `The ${board.world.get(quarry)?.terrain} at ${showTile(quarry)}`;
    const steps = showCount(panel.number('reach'), 'step');
    if (this.isInRange(walker.tile)) panel.say('inRange', `${subject} is in range: within ${steps}.`, 'good');
    else panel.say('inRange', `${subject} is out of range. It is within ${steps} of the lit tiles only.`, 'bad');
  }
}
