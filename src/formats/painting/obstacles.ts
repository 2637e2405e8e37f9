import type { Grid } from '../../grid/lattice.js';
import { neighbours } from '../../grid/neighbours.js';
import type { Point } from '../../grid/point.js';
import type { Drawing } from '../drawing/drawing.js';
import type { PlacedLayer } from '../meaning/placement.js';
import { givesMeanings } from '../meaning/rules.js';
import type { Reading } from '../reading.js';
import type { Canvas } from './canvas.js';
import { markerCells } from './objects.js';
import type { Plane } from './plane.js';
import type { Tally } from './tally.js';

/** Where few cells are painted and none is marked, the tiles may be obstacles. Returns whether it blocked them. */
export function blockBareObstacles(
  drawing: Drawing,
  canvas: Canvas,
  tally: Tally,
  layers: PlacedLayer[],
  { options, notes }: Reading,
): boolean {
  const { planes, bounds, meanings } = canvas;
  const settled = options.empty !== undefined || drawing.emptyIsFloor !== undefined || tally.marked > 0;
  const sparse = planes.length === 1 && tally.painted > 0 && 2 * tally.painted < bounds.width * bounds.height;
  if (settled || !sparse) return false;
  if (givesMeanings(options) || !areUselessAsGround(planes[0], tally.painted, layers, drawing.grid)) {
    notes.warn(
      'Most cells are unpainted and no tile is marked as blocked, so only the painted cells can be walked on. ' +
        'If the tiles are obstacles, set blocked in layers; if not, set empty to false.',
    );
    return false;
  }
  notes.warn(
    'No tile is marked as blocked, but they lie in small pieces and no marker stands on one, so they are taken for ' +
      'obstacles on a floor. Confirm it with blocked in layers; if they are ground, set empty to false.',
  );
  const obstacle = meanings.indexOf({ blocked: true });
  planes[0].change(bounds, (below) => below && meanings.pile(below, obstacle));
  return true;
}

/** Every marker stands in a gap, and the tiles lie in pieces, each under a third of them all. */
function areUselessAsGround(plane: Plane, painted: number, layers: PlacedLayer[], grid: Grid): boolean {
  const places = markerCells(layers, plane.bounds);
  return places.length > 0 && !places.some((cell) => plane.isPainted(cell)) && 3 * largestPiece(plane, grid) < painted;
}

function largestPiece(plane: Plane, grid: Grid): number {
  const seen = new Uint8Array(plane.cells.length);
  const take = (cell: Point): boolean => {
    if (!plane.isPainted(cell) || seen[plane.indexOf(cell.x, cell.y)]) return false;
    seen[plane.indexOf(cell.x, cell.y)] = 1;
    return true;
  };
  let largest = 0;
  plane.eachRow((start, end, left, y) => {
    for (let x = left; x < left + end - start; x++) {
      const piece = [{ x, y }].filter(take);
      for (const cell of piece) piece.push(...neighbours(grid, cell).filter(take));
      largest = Math.max(largest, piece.length);
    }
  });
  return largest;
}
