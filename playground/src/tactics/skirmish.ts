import { type Area, FogOfWar, neighbours, Occupancy, Pathfinder, type PlacedTile, type Sight } from 'tilewise';
import type { Marker } from 'tilewise/formats';
import { Board } from '../board/board.js';
import { ACCENT, type Colour, FOE, FRIEND, mix, shade, WHITE } from '../board/colour.js';
import { fill, inset, label, outline, pawn } from '../board/marks.js';
import { drawPath, Walker } from '../board/walker.js';
import type { Panel } from '../panel/panel.js';
import { Stopwatch } from '../panel/stopwatch.js';
import { showNumber, showTile, showTime } from '../panel/words.js';
import type { Mode } from './mode.js';

interface Unit {
  readonly name: string;
  readonly walker: Walker;
}

const ENEMY_NAME = 'Raider';
const UNSEEN = 0x263040;

/** A squad that moves among enemies, and clears the fog as it goes. */
export class Skirmish implements Mode {
  readonly board: Board;
  private readonly paths: Pathfinder;
  private readonly fog: FogOfWar;
  private readonly squad: Unit[];
  private readonly enemies: Marker[];
  private readonly stopwatch = new Stopwatch();
  private chosen: Unit;
  private area: Area | undefined;
  private hovered: PlacedTile | undefined;

  constructor(
    private readonly panel: Panel,
    private sight: Sight,
    markers: readonly Marker[],
  ) {
    const { world } = sight;
    this.board = new Board(world, 'relief');
    this.paths = new Pathfinder(world, { climb: 1, drop: 1, uphill: 1 });
    this.fog = new FogOfWar(world);
    this.enemies = markers.filter(({ name }) => name === ENEMY_NAME);
    this.squad = markers
      .filter(({ name }) => name !== ENEMY_NAME)
      .map((marker) => ({ name: marker.name, walker: new Walker(marker) }));
    this.chosen = this.squad[0];
  }

  get home(): PlacedTile {
    return this.chosen.walker.tile;
  }

  update(sight: Sight = this.sight): void {
    const { panel, board, fog } = this;
    this.sight = sight;
    fog.update(this.squad.map(({ walker }) => sight.fieldOfView(walker.tile, panel.number('radius'))));
    const occupancy = this.occupancy();
    const budget = panel.number('budget');
    const area = this.stopwatch.time(() => this.paths.area(this.home, budget, { occupancy }));
    this.area = this.chosen.walker.isWalking ? undefined : area;
    board.restyle((tile, colour) => this.fogged(tile, colour));
    panel.say('reach', area.size);
    panel.say('explored', `${Math.round((100 * fog.explored().length) / board.world.size)}%`);
    panel.say('areaTime', showTime(this.stopwatch.milliseconds));
    this.hover(this.hovered);
  }

  hover(tile: PlacedTile | undefined): void {
    this.hovered = tile;
    const cost = (tile && this.area?.costTo(tile)) ?? 0;
    const order = cost === Infinity ? ' That hex is out of reach.' : ` That move costs ${showNumber(cost)}.`;
    const doing = this.area ? `stands at ${showTile(this.home)}` : 'is moving';
    this.panel.say('order', `${this.chosen.name} ${doing}.${cost > 0 ? order : ''}`);
  }

  press(tile: PlacedTile): void {
    if (!this.area) return;
    const unit = this.squad.find(({ walker }) => walker.tile.x === tile.x && walker.tile.y === tile.y);
    if (unit) this.chosen = unit;
    else this.chosen.walker.follow(this.routeTo(tile));
    this.update();
  }

  advance(seconds: number): boolean {
    const { walker } = this.chosen;
    if (walker.advance(seconds) || (!walker.isWalking && !this.area)) this.update();
    return walker.isWalking;
  }

  draw(context: CanvasRenderingContext2D): void {
    const { board, chosen } = this;
    for (const tile of this.area ?? []) {
      const corners = inset(board.cornersOf(tile), 0.14);
      fill(context, corners, WHITE, 0.3);
      outline(context, corners, FRIEND, 2.5);
    }
    for (const tile of this.zones()) {
      const corners = inset(board.cornersOf(tile), 0.3);
      fill(context, corners, FOE, 0.4);
      outline(context, corners, FOE, 2.5);
    }
    if (this.area) outline(context, board.cornersOf(this.home), WHITE, 3);
    drawPath(context, board, this.area ? this.routeTo(this.hovered) : chosen.walker.route, ACCENT);
    for (const enemy of this.enemies) if (this.isKnown(enemy)) pawn(context, board.centreOf(enemy), FOE);
    for (const { name, walker } of this.squad) {
      const foot = walker.pixelOn(board);
      pawn(context, foot, FRIEND);
      label(context, { x: foot.x, y: foot.y + 17 }, name);
    }
  }

  private routeTo(tile: PlacedTile | undefined): PlacedTile[] {
    const path = tile && this.area?.pathTo(tile);
    return path?.found ? path.tiles() : [];
  }

  private occupancy(): Occupancy {
    const units = new Occupancy(this.board.world);
    for (const { walker } of this.squad) units.set(walker.tile, { cost: 0, canStop: false });
    for (const enemy of this.enemies) units.set(enemy, { zone: this.panel.isOn('zones') });
    return units;
  }

  /** The hexes one step from an enemy that the squad knows of. */
  private zones(): PlacedTile[] {
    const { world } = this.board;
    const known = this.panel.isOn('zones') ? this.enemies.filter((enemy) => this.isKnown(enemy)) : [];
    const hexes = known.flatMap((enemy) =>
      neighbours(world.grid, enemy).filter((hex) => this.paths.canStep(enemy, hex)),
    );
    return hexes.flatMap((hex) => world.column(hex));
  }

  /** Enemies hold their ground, so one that has been seen stays on the map. */
  private isKnown(tile: PlacedTile): boolean {
    return !this.panel.isOn('fog') || this.fog.isExplored(tile);
  }

  private fogged(tile: PlacedTile, colour: Colour): Colour {
    if (!this.isKnown(tile)) return mix(colour, UNSEEN, 0.92);
    return this.panel.isOn('fog') && !this.fog.isVisible(tile) ? shade(colour, -0.5) : colour;
  }
}
