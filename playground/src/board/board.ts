import { groundHeight, type PlacedTile, type Point, Projection, pickSurface, type Surface, type World } from 'tilewise';
import { type Box, boxRound } from '../stage/camera.js';
import type { Target } from '../stage/scene.js';
import { type Colour, shade } from './colour.js';
import { type Look, lookOf } from './looks.js';
import { Overview } from './overview.js';
import { TREE } from './props.js';
import { paintTiles } from './tiles.js';

/** `'relief'` shows heights, `'flat'` looks straight down, and `'plain'` gives each tile only a colour. */
export type Style = 'relief' | 'flat' | 'plain';

/** Changes a colour on one surface, for fog and highlights. What is not its top is its cliffs, walls and props. */
export type Tint = (tile: PlacedTile, colour: Colour, isTop: boolean) => Colour;

/** A square's corners from its centre, in the order of `Projection.corners`. */
export const SQUARE_CORNERS: readonly Point[] = [
  { x: -0.5, y: -0.5 },
  { x: 0.5, y: -0.5 },
  { x: 0.5, y: 0.5 },
  { x: -0.5, y: 0.5 },
];

/** With more columns in view, a flat board is painted plain. */
const MOST_DETAILED = 6000;

/** A world as it is shown: where its surfaces are drawn, and which is under a pixel. */
export class Board {
  readonly projection: Projection;
  readonly isHex: boolean;
  /** The lowest and highest layers, and the picture's extent, when the board was made. */
  readonly lowest: number;
  readonly highest: number;
  readonly bounds: Box;
  private readonly looks: Map<string, Look>;
  private readonly overview = new Overview(this);
  private currentTint: Tint = (_, colour) => colour;
  private maxLayer = Infinity;
  private restyles = 0;

  constructor(
    readonly world: World,
    private readonly style: Style,
  ) {
    this.isHex = world.grid.startsWith('hex');
    this.projection = projectionFor(world, style === 'relief');
    this.looks = new Map(Object.values(world.terrains).map((terrain) => [terrain.name, lookOf(terrain)]));
    [this.lowest, this.highest] = layerRange(world);
    this.bounds = this.measure();
  }

  /** It changes whenever the picture does. */
  get revision(): string {
    return `${this.world.version} ${this.restyles}`;
  }

  get tint(): Tint {
    return this.currentTint;
  }

  /** Also call it when what the tint reads has changed. */
  restyle(tint: Tint, maxLayer = Infinity): void {
    this.currentTint = tint;
    this.maxLayer = maxLayer;
    this.restyles++;
  }

  lookOf({ terrain }: Surface): Look {
    return this.looks.get(terrain) as Look;
  }

  /** Higher ground is lighter, and more so where nothing else shows its height. */
  colourOf(surface: PlacedTile & Surface): Colour {
    const perLayer = Math.min(this.isHex || this.style !== 'relief' ? 0.12 : 0.07, 0.36 / (this.highest - this.lowest));
    return shade(this.lookOf(surface).top, perLayer * (Math.min(surface.z, this.highest + 1) - this.lowest));
  }

  /** The surfaces that are shown at (x, y), lowest first. */
  columnAt(point: Point): (PlacedTile & Surface)[] {
    return this.world.column(point).filter(({ z }) => z <= this.maxLayer);
  }

  /** The unburied surface of a tile's column that is closest to its layer. */
  nearestTo(tile: PlacedTile): PlacedTile | undefined {
    const open = this.world.column(tile).filter((surface) => !this.world.isBuried(surface));
    return open.sort((a, b) => Math.abs(a.z - tile.z) - Math.abs(b.z - tile.z))[0];
  }

  /** The pixel of the ground at a tile's centre, or at a point within it. */
  centreOf(tile: PlacedTile, within?: Point): Point {
    const z = groundHeight(this.world, tile, within) ?? tile.z;
    return this.projection.toPixel({ x: tile.x, y: tile.y, z }, within);
  }

  cornersOf(tile: PlacedTile): Point[] {
    return this.isHex ? this.projection.corners(tile) : SQUARE_CORNERS.map((corner) => this.centreOf(tile, corner));
  }

  /** The box round some tiles, each one layer thick. */
  boundsOf(tiles: readonly PlacedTile[]): Box {
    return boxRound(
      tiles.flatMap(({ x, y, z }) => [z, z - 1].flatMap((level) => this.projection.corners({ x, y, z: level }))),
    );
  }

  pick(pixel: Point): Target | undefined {
    return this.treeAt(pixel) ?? this.groundAt(pixel);
  }

  /** Whether other ground is drawn in front of a tile's centre. */
  isHidden(tile: PlacedTile): boolean {
    const seen = this.groundAt(this.centreOf(tile));
    return seen !== undefined && this.world.idAt(seen) !== this.world.idAt(tile);
  }

  paint(context: CanvasRenderingContext2D, view: Box): void {
    const range = this.rangeIn(view);
    const count = (range.right - range.left + 1) * (range.bottom - range.top + 1);
    if (this.style === 'plain' || (this.style === 'flat' && count > MOST_DETAILED)) this.overview.paint(context);
    else paintTiles(context, this, range);
  }

  private groundAt(pixel: Point): Target | undefined {
    return pickSurface(this.world, this.projection, pixel, { maxLayer: this.maxLayer });
  }

  /** `pickSurface` knows only the ground, so this looks below the pixel for a tree whose crown covers it. */
  private treeAt(pixel: Point): Target | undefined {
    if (this.style !== 'relief' || this.isHex) return undefined;
    for (let below = TREE.height; below > 0; below -= 8) {
      const tile = this.groundAt({ x: pixel.x, y: pixel.y + below });
      const surface = tile && this.world.get(tile);
      if (!surface || this.lookOf(surface).prop !== 'tree') continue;
      const foot = this.centreOf(tile);
      const share = (foot.y - pixel.y) / TREE.height;
      if (share >= 0 && Math.abs(pixel.x - foot.x) < 1.2 * TREE.halfWidth * (1 - share)) return tile;
    }
    return undefined;
  }

  /** The columns that may show in a part of the picture. Edits may have moved them some layers. */
  private rangeIn({ left, top, right, bottom }: Box): Box {
    const { origin, width, height } = this.world;
    const corners = [left, right].flatMap((x) => [top, bottom].map((y) => ({ x, y })));
    const layers = [this.lowest - 16, this.highest + 16];
    const range = boxRound(layers.flatMap((z) => corners.map((corner) => this.projection.toTile(corner, z))));
    return {
      left: Math.max(origin.x, range.left - 1),
      top: Math.max(origin.y, range.top - 1),
      right: Math.min(origin.x + width - 1, range.right + 1),
      bottom: Math.min(origin.y + height - 1, range.bottom + 1),
    };
  }

  private measure(): Box {
    const { origin, width, height } = this.world;
    // Offset grids reach furthest in one of their last two rows or columns.
    const ends = (first: number, length: number): number[] =>
      [0, 1, length - 2, length - 1].filter((at) => at >= 0 && at < length).map((at) => first + at);
    const rim = ends(origin.x, width).flatMap((x) => ends(origin.y, height).map((y) => ({ x, y, z: this.lowest })));
    return this.boundsOf(this.style === 'relief' ? [...rim, ...this.world.surfaces()] : rim);
  }
}

/** Both are 0 for an empty world. */
export function layerRange(world: World): [number, number] {
  let [lowest, highest] = world.size > 0 ? [Infinity, -Infinity] : [0, 0];
  for (const { z } of world.surfaces()) {
    lowest = Math.min(lowest, z);
    highest = Math.max(highest, z);
  }
  return [lowest, highest];
}

function projectionFor({ grid }: World, relief: boolean): Projection {
  if (grid.startsWith('hex')) {
    const [tileWidth, tileHeight] = grid.endsWith('q') ? [60, 52] : [52, 60];
    return new Projection({ grid, tileWidth, tileHeight, layerHeight: relief ? 11 : 0 });
  }
  if (grid === 'square' && !relief) return new Projection({ tileWidth: 40, tileHeight: 40 });
  return new Projection({ grid, view: 'isometric', tileWidth: 64, tileHeight: 32, layerHeight: relief ? 18 : 0 });
}
