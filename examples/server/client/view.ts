import { groundHeight, type PlacedTile, type Point, Projection, pickSurface, type Surface, type World } from 'tilewise';
import { type TerrainName, VIEW_RADIUS } from '../shared/rules.ts';
import type { Visit } from './visit.ts';

interface Figure {
  readonly tile: PlacedTile;
  readonly colour: string;
  /** Where it is drawn, which trails its tile. */
  readonly pixel: Point;
}

const PROJECTION = new Projection({ view: 'isometric', tileWidth: 56, tileHeight: 28, layerHeight: 18 });
/** North-west, north-east, south-east, south-west. */
const CORNERS = [
  { x: -0.5, y: -0.5 },
  { x: 0.5, y: -0.5 },
  { x: 0.5, y: 0.5 },
  { x: -0.5, y: 0.5 },
];
/** Hue, saturation and lightness. */
const GRASS = [105, 35, 44];
const GROUNDS: Record<string, number[]> = {
  water: [205, 55, 36],
  ferry: [205, 55, 36],
  sand: [45, 50, 68],
  paving: [35, 8, 58],
  planks: [30, 45, 44],
};
/** Outlines from the middle of a tile, as x, y, x, y. */
const BOX = [-11, 3, -11, -11, 11, -11, 11, 3];
const PROPS: Partial<Record<TerrainName, [colour: string, outline: number[]]>> = {
  tree: ['#1f5c33', [-3, 2, -3, -8, -15, -8, 0, -44, 15, -8, 3, -8, 3, 2]],
  stump: ['#6b4a2b', [-5, 2, -4, -5, 4, -5, 5, 2]],
  chest: ['#e2b13c', BOX],
  emptied: ['#5a4630', BOX],
  ferry: ['#f4efe2', [-15, 7, -23, -4, -2, -4, -2, -42, 17, -10, 1, -10, 1, -4, 23, -4, 15, 7]],
};
/** How many tiles are drawn each way from the player. */
const DRAWN = VIEW_RADIUS + 12;
/** A figure closes most of the gap to its tile in this many milliseconds. */
const GLIDE = 90;

/** Draws one visit on a canvas, with the player in the middle. */
export class View {
  private readonly context: CanvasRenderingContext2D;
  private readonly world: World;
  private figures = new Map<string | number, Figure>();
  private corner: Point = { x: 0, y: 0 };
  private drawnAt = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly visit: Visit,
  ) {
    this.context = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.world = visit.world;
  }

  pick({ offsetX, offsetY }: MouseEvent): PlacedTile | undefined {
    const { world } = this;
    const pixel = { x: this.corner.x + offsetX, y: this.corner.y + offsetY };
    // A tree is drawn above its tile, so look for one a little lower first.
    for (const lower of [0, 12, 24]) {
      const tile = pickSurface(world, PROJECTION, { x: pixel.x, y: pixel.y + lower });
      const prop = tile && PROPS[world.get(tile)?.terrain as TerrainName];
      if (prop?.[1].some((y, index) => index % 2 === 1 && y <= -lower)) return tile;
    }
    return pickSurface(world, PROJECTION, pixel);
  }

  draw(now: number): void {
    const { canvas, context, world } = this;
    const { clientWidth, clientHeight } = canvas;
    const { tile, pixel } = this.moveFigures(1 - Math.exp((this.drawnAt - now) / GLIDE));
    this.drawnAt = now;
    this.corner = { x: pixel.x - clientWidth / 2, y: pixel.y - clientHeight / 2 };
    canvas.width = clientWidth * devicePixelRatio;
    canvas.height = clientHeight * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(-this.corner.x, -this.corner.y);
    const standing = new Map([...this.figures.values()].map((figure) => [world.idAt(figure.tile), figure]));
    // Back to front. A figure waits for the next row, so that the tile it is gliding from does not cover it.
    let waiting: Figure[] = [];
    for (let row = -DRAWN; row <= DRAWN; row++) {
      const surfaces = this.surfacesIn(tile.x + tile.y + row, tile.x - tile.y);
      const lowest = (surface: PlacedTile): boolean => surface.z === world.column(surface)[0].z;
      for (const surface of surfaces.filter(lowest)) this.drawGround(surface);
      for (const figure of waiting) this.drawFigure(figure);
      for (const surface of surfaces) this.drawCover(surface, lowest(surface));
      waiting = surfaces.flatMap((surface) => standing.get(world.idAt(surface)) ?? []);
    }
  }

  /** The surfaces of one row across the screen. */
  private surfacesIn(row: number, middle: number): (PlacedTile & Surface)[] {
    const first = Math.floor((row + middle - DRAWN) / 2);
    return Array.from({ length: DRAWN + 1 }, (_, index) => ({ x: first + index, y: row - first - index })).flatMap(
      (column) => this.world.column(column),
    );
  }

  /** Returns the player's own. */
  private moveFigures(share: number): Figure {
    const { visit, world, figures: earlier } = this;
    const { state, sessionId } = visit.room;
    this.figures = new Map();
    const place = (key: string | number, tile: PlacedTile, colour: string): Figure => {
      const goal = this.pixelOf(tile);
      const { x, y } = earlier.get(key)?.pixel ?? goal;
      const figure = { tile, colour, pixel: { x: x + share * (goal.x - x), y: y + share * (goal.y - y) } };
      this.figures.set(key, figure);
      return figure;
    };
    for (const { number, surface, chasing } of visit.creatures) {
      place(number, world.tileAt(surface) as PlacedTile, chasing ? '#e5484d' : '#7d5ba6');
    }
    for (const [id, player] of state.players) if (id !== sessionId) place(id, player, '#6cc4ff');
    return place(sessionId, visit.predicted, '#fff');
  }

  private drawGround(surface: PlacedTile & Surface): void {
    const [hue, saturation, lightness] = GROUNDS[surface.terrain] ?? GRASS;
    const top = CORNERS.map((corner) => this.pixelOf(surface, corner));
    const depth = surface.terrain === 'planks' ? surface.z - 0.2 : 0;
    for (const side of surface.z > 0 ? [1, 2] : []) {
      const foot = [side + 1, side].map((corner) => PROJECTION.toPixel({ ...surface, z: depth }, CORNERS[corner]));
      this.fill(`hsl(30 22% ${18 + 9 * side}%)`, [top[side], top[side + 1], ...foot]);
    }
    const tilt = (top[3].y - top[1].y + top[2].y - top[0].y - PROJECTION.tileHeight) / 4;
    this.fill(
      `hsl(${hue} ${saturation}% ${lightness + 2 * surface.z + tilt + 2 * ((surface.x + surface.y) & 1)}%)`,
      top,
    );
  }

  /** What may hide a figure behind it: a bridge, or whatever stands on the ground. */
  private drawCover(surface: PlacedTile & Surface, lowest: boolean): void {
    if (!lowest) this.drawGround(surface);
    const prop = PROPS[surface.terrain as TerrainName];
    if (prop) this.drawOutline(...prop, this.pixelOf(surface));
  }

  private drawFigure({ colour, pixel }: Figure): void {
    this.drawOutline(colour, [0, 4, -8, 0, -6, -12, -3, -14, -5, -20, 0, -24, 5, -20, 3, -14, 6, -12, 8, 0], pixel);
  }

  private drawOutline(colour: string, outline: readonly number[], { x, y }: Point): void {
    const points = outline.flatMap((across, at) => (at % 2 ? [] : { x: x + across, y: y + outline[at + 1] }));
    this.fill(colour, points, '#0008');
  }

  private fill(colour: string, points: readonly Point[], edge = colour): void {
    const { context } = this;
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.closePath();
    context.fillStyle = colour;
    context.strokeStyle = edge;
    context.fill();
    context.stroke();
  }

  private pixelOf({ x, y, z }: PlacedTile, within?: Point): Point {
    return PROJECTION.toPixel({ x, y, z: groundHeight(this.world, { x, y, z }, within) }, within);
  }
}
