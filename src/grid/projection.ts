import { knownKeys, oneOf, positiveNumber, refuse } from './checks.js';
import { type Grid, type Lattice, latticeOf } from './lattice.js';
import { numberOrNaN, type Point } from './point.js';
import type { Tile } from './tile.js';

export interface ProjectionOptions {
  /** Default `'square'`. */
  readonly grid?: Grid | undefined;
  /** How a square grid is drawn. Default `'orthogonal'`. Other grids have one way each. */
  readonly view?: 'orthogonal' | 'isometric' | undefined;
  /** The box round one flat tile, in pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** How far up the screen one layer moves a tile. Default: half of `tileHeight` for diamonds, else 0. */
  readonly layerHeight?: number | undefined;
  /** The length of a hex's two upright or level sides, as in Tiled. Default: half of the box. */
  readonly hexSide?: number | undefined;
  /** Added to every pixel. */
  readonly offset?: Readonly<Point> | undefined;
}

const CENTRE: Readonly<Point> = { x: 0, y: 0 };

/**
 * Where tiles are drawn. As in Tiled, pixel (0, 0) is the top left of tile (0, 0)'s row and column; on a diamond
 * isometric map it is that tile's top corner.
 */
export class Projection {
  readonly grid: Grid;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly layerHeight: number;
  private readonly lattice: Lattice;
  /** The centre of tile (0, 0), and what one step along each of the lattice's axes adds. */
  private readonly zero: Point;
  private readonly uStep: Point;
  private readonly vStep: Point;
  /** A tile's corners from its centre. */
  private readonly outline: Point[];

  constructor(options: ProjectionOptions) {
    const keys = ['grid', 'view', 'tileWidth', 'tileHeight', 'layerHeight', 'hexSide', 'offset'];
    knownKeys("a Projection's options", options, keys);
    const { grid = 'square', view = 'orthogonal', offset = CENTRE } = options;
    const lattice = latticeOf(grid);
    const width = positiveNumber('tileWidth', options.tileWidth);
    const height = positiveNumber('tileHeight', options.tileHeight);
    const isometric = oneOf('view', view, ['orthogonal', 'isometric']) === 'isometric' && grid === 'square';
    const diamond = isometric || lattice.staggered;
    this.grid = grid;
    this.lattice = lattice;
    this.tileWidth = width;
    this.tileHeight = height;
    this.layerHeight = pixels('layerHeight', options.layerHeight ?? (diamond ? height / 2 : 0), Number.MAX_VALUE);
    if (!Number.isFinite(offset?.x + offset?.y)) refuse('offset', offset, 'a point such as { x: 400, y: 0 }');
    const across = lattice.byColumn ? width : height;
    const side = pixels('hexSide', options.hexSide ?? across / 2, across);
    [this.uStep, this.vStep, ...this.outline] = geometry(lattice, diamond, width / 2, height / 2, side / 2);
    this.zero = {
      x: offset.x + (isometric ? 0 : width / 2) + (lattice.byColumn ? 0 : (lattice.even * width) / 2),
      y: offset.y + height / 2 + (lattice.byColumn ? (lattice.even * height) / 2 : 0),
    };
  }

  /**
   * The pixel of a tile's centre at height `z`, which may be fractional and defaults to 0. `within` moves from the
   * centre, in tiles, east and south; on hexes, along q and r. On square grids x and y may be fractional too.
   */
  toPixel(tile: Tile, within: Readonly<Point> = CENTRE): Point {
    const { lattice, zero, uStep, vStep } = this;
    const x = numberOrNaN(tile?.x);
    const y = numberOrNaN(tile?.y);
    const u = lattice.toU(x, y) + numberOrNaN(within?.x);
    const v = lattice.toV(x, y) + numberOrNaN(within?.y);
    const lift = numberOrNaN(tile?.z ?? 0) * this.layerHeight;
    return { x: zero.x + u * uStep.x + v * vStep.x, y: zero.y + u * uStep.y + v * vStep.y - lift };
  }

  /** The tile drawn at a pixel if all were flat at height `z`. `pickSurface` counts heights and slopes. */
  toTile(pixel: Readonly<Point>, z = 0): Point {
    const { lattice } = this;
    const x = numberOrNaN(pixel?.x) - this.zero.x;
    const y = numberOrNaN(pixel?.y) - this.zero.y + numberOrNaN(z) * this.layerHeight;
    const { x: u, y: v } = lattice.hex ? this.hexAt(x, y) : this.squareAt(x, y);
    return { x: lattice.toX(u, v), y: lattice.toY(u, v) };
  }

  /** The corners of a flat tile at height `z`, clockwise. On squares the first is the north-west one. */
  corners(tile: Tile): Point[] {
    const { x, y } = this.toPixel(tile);
    return this.outline.map((corner) => ({ x: x + corner.x, y: y + corner.y }));
  }

  /** @internal A move in pixels as a move along the lattice's axes. */
  toAxes(x: number, y: number): Point {
    const { uStep, vStep } = this;
    const area = uStep.x * vStep.y - uStep.y * vStep.x;
    return { x: (x * vStep.y - y * vStep.x) / area, y: (y * uStep.x - x * uStep.y) / area };
  }

  /** @internal How far a tile reaches above and below its centre, at `x` pixels to the side of it. */
  reachAt(x: number): number {
    let reach = 0;
    let from = this.outline[this.outline.length - 1];
    for (const to of this.outline) {
      const share = (x - from.x) / (to.x - from.x);
      if (share >= 0 && share <= 1) reach = Math.max(reach, from.y + share * (to.y - from.y));
      from = to;
    }
    return reach;
  }

  private squareAt(x: number, y: number): Point {
    const axes = this.toAxes(x, y);
    return { x: Math.floor(axes.x + 0.5), y: Math.floor(axes.y + 0.5) };
  }

  /** Rounding cube coordinates is right only for regular hexes, so this tries the four centres round the pixel. */
  private hexAt(x: number, y: number): Point {
    const { uStep, vStep } = this;
    const axes = this.toAxes(x, y);
    let nearest = { x: Number.NaN, y: Number.NaN };
    let least = Infinity;
    for (let corner = 0; corner < 4; corner++) {
      const u = Math.floor(axes.x) + (corner & 1);
      const v = Math.floor(axes.y) + (corner >> 1);
      const outside = Math.abs(y - u * uStep.y - v * vStep.y) - this.reachAt(x - u * uStep.x - v * vStep.x);
      if (outside >= least) continue;
      least = outside;
      nearest = { x: u, y: v };
    }
    return nearest;
  }
}

/** The step along u, the step along v, then the corners. Sizes are halves: of the box, and of a hex's side. */
function geometry(lattice: Lattice, diamond: boolean, x: number, y: number, side: number): Point[] {
  if (diamond) return withCorners([x, y], [-x, y], [0, -y], [x, 0]);
  if (!lattice.hex) return withCorners([2 * x, 0], [0, 2 * y], [-x, -y], [x, -y]);
  if (lattice.byColumn) return withCorners([x + side, y], [0, 2 * y], [-side, -y], [side, -y], [x, 0]);
  return withCorners([2 * x, 0], [x, y + side], [0, -y], [x, -side], [x, side]);
}

/** Half of the corners are given; the rest lie opposite. */
function withCorners(uStep: number[], vStep: number[], ...half: number[][]): Point[] {
  return [uStep, vStep, ...half, ...half.map(([x, y]) => [-x, -y])].map(([x, y]) => ({ x, y }));
}

function pixels(name: string, value: number, most: number): number {
  if (typeof value === 'number' && value >= 0 && value <= most) return value;
  return refuse(name, value, most === Number.MAX_VALUE ? 'a finite number of 0 or more' : `from 0 to ${most}`);
}
