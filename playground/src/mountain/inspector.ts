import {
  Direction,
  edgesMeet,
  neighbour,
  opposite,
  type Pathfinder,
  type PlacedTile,
  type StepVerdict,
} from 'tilewise';
import type { Board } from '../board/board.js';
import { FOE, GOOD } from '../board/colour.js';
import { arrow, fill } from '../board/marks.js';
import { element, type Panel } from '../panel/panel.js';
import { showTile } from '../panel/words.js';
import type { Target } from '../stage/scene.js';

/** By direction: how far left the neighbour's bits are shifted, and which of our corners it shares. */
const SHIFTS: readonly number[] = [2, 1, -1, -3, -2, -1, 1, 3];
const MASKS: readonly number[] = [0b1100, 0b0100, 0b0101, 0b0001, 0b0011, 0b0010, 0b1010, 0b1000];

const REASONS: Readonly<Record<StepVerdict, string>> = {
  ok: 'the step is open',
  'off-map': 'there is no surface there',
  'not-adjacent': 'this mover takes no diagonal steps',
  buried: 'a surface lies directly above',
  'too-steep': 'the tiles are too many layers apart',
  edge: 'the edges do not meet',
  blocked: 'the terrain is blocked',
  wall: 'a wall stands on the edge',
  'no-room': 'the mover does not fit',
  corner: 'the diagonal rule forbids it',
};

/** Shows the working of the step rule for one step. The library gives the verdicts. */
export class Inspector {
  private isHeld = false;
  private to: PlacedTile | undefined;
  private isOpen = false;

  constructor(
    private readonly panel: Panel,
    private readonly board: Board,
    private from: PlacedTile,
  ) {
    panel.offer('direction', Object.keys(Direction), 'North');
  }

  /** Chooses the step across the edge nearest the pointer. Once one is held, only holding another changes it. */
  point(target: Target, hold: boolean): void {
    if (this.isHeld && !hold) return;
    this.isHeld = hold;
    this.from = target;
    if (!target.within) return;
    const { x, y } = target.within;
    const [across, down] = [x > 0 ? 'East' : 'West', y > 0 ? 'South' : 'North'];
    this.panel.set('direction', Math.abs(x) > Math.abs(y) ? across : down);
  }

  update(paths: Pathfinder): void {
    const { panel, board } = this;
    const { world } = board;
    const from = board.nearestTo(this.from) ?? this.from;
    const direction = Direction[panel.value('direction') as keyof typeof Direction];
    const beside = { ...from, ...neighbour(world.grid, from, direction) };
    const to = world.tileAt(paths.stepFrom(world.idAt(from), direction)) ?? board.nearestTo(beside) ?? beside;
    const verdict = paths.checkStep(from, to);
    [this.from, this.to, this.isOpen] = [from, to, verdict === 'ok'];

    this.showCorners('our', 'From', from, MASKS[direction]);
    this.showCorners('their', 'To', to, MASKS[opposite(direction)]);
    const rows = this.working(from, to, direction).map(([name, bits]) => [element('th', name), element('td', bits)]);
    panel.get('working').replaceChildren(...rows.map((cells) => element('tr', ...cells)));
    panel.say('verdict', `'${verdict}': ${REASONS[verdict]}.`, this.isOpen ? 'good' : 'bad');
    panel.say('code', `paths.checkStep(from, to); // '${verdict}'`);
  }

  draw(context: CanvasRenderingContext2D): void {
    const { board, from, to = from } = this;
    const colour = this.isOpen ? GOOD : FOE;
    for (const tile of [from, to]) fill(context, board.cornersOf(tile), colour, 0.5);
    arrow(context, board.centreOf(from), board.centreOf(to), colour);
  }

  private working(from: PlacedTile, to: PlacedTile, direction: Direction): [string, string][] {
    const [ours, theirs] = [from, to].map((tile) => this.board.world.get(tile)?.shape);
    if (!ours || !theirs) return [];
    const [shift, mask, rise] = [SHIFTS[direction], MASKS[direction], to.z - from.z];
    const shifted = (shift > 0 ? theirs << shift : theirs >> -shift) & 0b1111;
    return [
      ['Our shape', nibble(ours)],
      ['Their shape', nibble(theirs)],
      [`Theirs shifted ${shift > 0 ? 'left' : 'right'} ${Math.abs(shift)}`, nibble(shifted)],
      ['Mask', nibble(mask)],
      ['Our edge', nibble(ours & mask)],
      ['Their edge', nibble(shifted & mask)],
      [ruleFor(rise), edgesMeet(ours, theirs, direction, rise) ? 'meet' : 'apart'],
    ];
  }

  /** A nibble's bits, read in order, fill a square of corners row by row. */
  private showCorners(whose: 'our' | 'their', title: string, tile: PlacedTile, mask: number): void {
    const shape = this.board.world.get(tile)?.shape;
    const corners = [...nibble(shape ?? 0)].map((bit, i) => {
      const corner = element('b', shape ? bit : '');
      corner.classList.toggle('high', bit === '1');
      corner.classList.toggle('shared', nibble(mask)[i] === '1');
      return corner;
    });
    this.panel.get(`${whose}Corners`).replaceChildren(...corners);
    this.panel.say(`${whose}Place`, `${title} ${showTile(tile)}`);
  }
}

function nibble(bits: number): string {
  return bits.toString(2).padStart(4, '0');
}

function ruleFor(rise: number): string {
  if (rise === 0) return 'Same layer: must be equal';
  if (Math.abs(rise) > 1) return `${Math.abs(rise)} layers between them`;
  return rise > 0 ? 'One up: ones against zeros' : 'One down: zeros against ones';
}
