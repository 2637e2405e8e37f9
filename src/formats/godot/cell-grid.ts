import type { Grid } from '../../grid/lattice.js';
import type { Point } from '../../grid/point.js';
import { Projection } from '../../grid/projection.js';
import type { Screen } from '../drawing/outlines.js';
import type { MapView } from '../loaded-map.js';
import { fail } from '../map-error.js';
import { numbersIn } from './resource.js';

const enum TileShape {
  Square,
  Isometric,
  HalfOffsetSquare,
  Hexagon,
}

const enum TileLayout {
  Stacked,
  StackedOffset,
  StairsRight,
  StairsDown,
  DiamondRight,
  DiamondDown,
}

/**
 * From Stairs Right on, where a layout puts cell (x, y): half tiles along its line per x and per y, then lines per x
 * and per y. The first table is for the horizontal offset axis, whose lines are rows.
 */
const ALONG_ROWS = [
  [2, 1, 0, 1],
  [1, 0, 1, 2],
  [1, 1, -1, 1],
  [1, -1, 1, 1],
];
const ALONG_COLUMNS = [
  [0, 1, 2, 1],
  [1, 2, 1, 0],
  [-1, 1, 1, 1],
  [1, 1, 1, -1],
];

/** How a tile set lays its cells out, and the grid of ours that matches. */
export class CellGrid {
  readonly grid: Grid;
  readonly view: MapView;
  /** Diamond Right, whose x axis points up the screen. */
  readonly turned: boolean;
  /** No grid of ours numbers cells as this layout does, so they take the numbers of the Stacked layout. */
  readonly renumbered: boolean;
  readonly screen: Screen;
  /** Equal for tile sets whose cells line up. */
  readonly signature: string;
  private readonly steps: readonly number[];
  private readonly vertical: boolean;

  constructor(fields: ReadonlyMap<string, string> = new Map()) {
    const shape = choice(fields, 'tile_shape', TileShape.Hexagon);
    const layout = shape === TileShape.Square ? 0 : choice(fields, 'tile_layout', TileLayout.DiamondDown);
    const vertical = shape !== TileShape.Square && choice(fields, 'tile_offset_axis', 1) === 1;
    const [tileWidth = 16, tileHeight = 16] = numbersIn(fields.get('tile_size'));
    const diamond = shape === TileShape.Isometric && layout >= TileLayout.DiamondRight;
    const family = shape === TileShape.Isometric ? 'staggered' : 'hex';
    const lines = `${layout === TileLayout.StackedOffset ? 'even' : 'odd'}-${vertical ? 'q' : 'r'}` as const;
    this.grid = shape === TileShape.Square || diamond ? 'square' : `${family}-${lines}`;
    this.view = shape === TileShape.Isometric ? 'isometric' : 'orthogonal';
    this.turned = diamond && layout === TileLayout.DiamondRight;
    this.renumbered = !diamond && layout >= TileLayout.StairsRight;
    this.vertical = vertical;
    this.steps = (vertical ? ALONG_COLUMNS : ALONG_ROWS)[layout - TileLayout.StairsRight];
    this.signature = [this.grid, this.view, this.turned, tileWidth, tileHeight].join();
    const hexSide = (vertical ? tileWidth : tileHeight) / (shape === TileShape.HalfOffsetSquare ? 1 : 2);
    const offset = { x: diamond ? tileWidth / 2 : 0, y: 0 };
    const screen = new Projection({ grid: this.grid, view: this.view, tileWidth, tileHeight, hexSide, offset });
    this.screen = this.turned ? turnedScreen(screen) : screen;
  }

  /** What `cellOf` does, for people. */
  get formula(): string {
    const [a, b, c, d] = this.steps;
    const parts = [`floor((${sumOf(a, b)}) / 2)`, sumOf(c, d)];
    return `(${(this.vertical ? parts.reverse() : parts).join(', ')})`;
  }

  /** Our coordinates for one of the editor's cells. */
  cellOf(x: number, y: number): Point {
    if (!this.renumbered) return { x, y };
    const { steps } = this;
    const along = (steps[0] * x + steps[1] * y) >> 1;
    const line = steps[2] * x + steps[3] * y;
    return this.vertical ? { x: line, y: along } : { x: along, y: line };
  }
}

function turnedScreen(screen: Screen): Screen {
  return {
    toPixel: ({ x, y }) => screen.toPixel({ x: y, y: -x }),
    toTile(pixel) {
      const { x, y } = screen.toTile(pixel);
      return { x: -y, y: x };
    },
  };
}

/** Such as `2x - y`. */
function sumOf(perX: number, perY: number): string {
  const terms = [`${perX}x`, `${perY}y`].filter((term) => !term.startsWith('0'));
  return terms.join(' + ').replaceAll('1', '').replace('+ -', '- ');
}

function choice(fields: ReadonlyMap<string, string>, key: string, most: number): number {
  const value = Number(fields.get(key) ?? 0);
  return Number.isInteger(value) && value >= 0 && value <= most ? value : fail(`${key} must be from 0 to ${most}.`);
}
