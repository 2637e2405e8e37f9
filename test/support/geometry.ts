import type { Direction, Grid } from '../../src/index.js';

/** Neighbours worked out from where tiles are drawn, with none of the library's lattice code. */

export interface Point {
  x: number;
  y: number;
}

type Moves = Record<number, [number, number]>;

// By direction, clockwise from north. Off the square grid, a shifted axis counts half tiles.
const SQUARE: Moves = [
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
];
const DIAMOND: Moves = [
  [1, -1],
  [2, 0],
  [1, 1],
  [0, 2],
  [-1, 1],
  [-2, 0],
  [-1, -1],
  [0, -2],
];
const FLAT_TOP: Moves = { 0: [0, -2], 1: [1, -1], 3: [1, 1], 4: [0, 2], 5: [-1, 1], 7: [-1, -1] };
const POINTY_TOP: Moves = { 1: [1, -1], 2: [2, 0], 3: [1, 1], 5: [-1, 1], 6: [-2, 0], 7: [-1, -1] };

const COMPASS: Direction[] = [0, 1, 2, 3, 4, 5, 6, 7];

export const isHex = (grid: Grid) => grid[0] === 'h';
export const turned = (direction: number, eighths: number) => ((direction + eighths + 8) % 8) as Direction;
export const isDiagonal = (grid: Grid, direction: number) => !isHex(grid) && direction % 2 === 1;
export const directionsOf = (grid: Grid) => COMPASS.filter((direction) => direction in movesOf(grid));
export const sidesOf = (grid: Grid) => directionsOf(grid).filter((direction) => !isDiagonal(grid, direction));

function movesOf(grid: Grid): Moves {
  if (!isHex(grid)) return grid === 'square' ? SQUARE : DIAMOND;
  return grid.endsWith('q') ? FLAT_TOP : POINTY_TOP;
}

const shift = (grid: Grid, line: number) => (Math.abs(line % 2) === (grid.includes('odd') ? 1 : 0) ? 1 : 0);

function drawnAt(grid: Grid, { x, y }: Point): Point {
  if (grid === 'square') return { x, y };
  return grid.endsWith('q') ? { x, y: 2 * y + shift(grid, x) } : { x: 2 * x + shift(grid, y), y };
}

export function neighbour(grid: Grid, tile: Point, direction: number): Point {
  const [dx, dy] = movesOf(grid)[direction];
  const centre = drawnAt(grid, tile);
  const [x, y] = [centre.x + dx, centre.y + dy];
  if (grid === 'square') return { x, y };
  return grid.endsWith('q') ? { x, y: (y - shift(grid, x)) / 2 } : { x: (x - shift(grid, y)) / 2, y };
}

/** The direction from a tile to its neighbour; undefined for any other tile. */
export function directionTo(grid: Grid, from: Point, to: Point): Direction | undefined {
  return directionsOf(grid).find((direction) => {
    const { x, y } = neighbour(grid, from, direction);
    return x === to.x && y === to.y;
  });
}

/** A tile's centre on a plane where the step across an edge is 1 long. */
export function centreOf(grid: Grid, tile: Point): Point {
  const { x, y } = drawnAt(grid, tile);
  if (!isHex(grid)) return grid === 'square' ? { x, y } : { x: x / Math.SQRT2, y: y / Math.SQRT2 };
  return grid.endsWith('q') ? { x: (x * Math.sqrt(3)) / 2, y: y / 2 } : { x: x / 2, y: (y * Math.sqrt(3)) / 2 };
}

export const gapBetween = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
