import { refuse } from '../grid/checks.js';
import { numberOrNaN, type Point } from '../grid/point.js';
import type { Projection } from '../grid/projection.js';
import { type PlacedTile, show } from '../grid/tile.js';
import { heightWithin, undersideOf } from './ground.js';
import { Form } from './store.js';
import type { World } from './world.js';

export interface PickOptions {
  /** Surfaces above this layer are hidden, as a roof is when the player is indoors. */
  readonly maxLayer?: number | undefined;
  /** The height down to which ground is drawn at the map's rim. Default: one below the lowest it has ever had. */
  readonly base?: number | undefined;
}

/** The surface under a pixel. */
export interface PickedSurface extends PlacedTile {
  /** `'side'` is the cliff below it. */
  face: 'top' | 'side';
  /** The point that was hit: its height in layers, and its place from the tile's centre as `toPixel` takes it. */
  height: number;
  within: Point;
}

/** The part of the eye's ray that is over one column: it comes in at height `high`, and leaves at `low`. */
interface Passage {
  readonly high: number;
  readonly low: number;
  /** Where it is, from the tile's centre, at a height. */
  at(height: number): Point;
}

/** The share of a tile by which the ray steps over an edge. */
const NUDGE = 2 ** -20;

/** The surface that is drawn at a pixel, heights, slopes and decks counted; undefined if there is none. */
export function pickSurface(
  world: World,
  projection: Projection,
  pixel: Readonly<Point>,
  { maxLayer = Infinity, base = world.store.lowest - 1 }: PickOptions = {},
): PickedSurface | undefined {
  if (projection.grid !== world.grid) refuse("The projection's grid", projection.grid, show(world.grid));
  const { store } = world;
  const { tileHeight, layerHeight } = projection;
  const x = numberOrNaN(pixel?.x);
  const y = numberOrNaN(pixel?.y);
  // At height h the ray is over the point of layer 0 that is drawn at y + h * layerHeight. It goes from front to back.
  const [back, front] = screenRows(world, projection);
  const end = Math.max(back, y + Math.min(base, store.lowest) * layerHeight);
  let row = Math.min(front, y + Math.min(store.highest, maxLayer) * layerHeight);
  while (row >= end) {
    const tile = projection.toTile({ x, y: row });
    const centre = projection.toPixel(tile);
    const reach = projection.reachAt(x - centre.x);
    const passage: Passage = {
      high: layerHeight === 0 ? Infinity : (centre.y + reach - y) / layerHeight,
      low: layerHeight === 0 ? -Infinity : (centre.y - reach - y) / layerHeight,
      at: (height) => projection.toAxes(x - centre.x, y + height * layerHeight - centre.y),
    };
    const picked = pickInColumn(world, tile, passage, maxLayer, base);
    if (picked) return picked;
    row = Math.min(row, centre.y - reach) - tileHeight * NUDGE;
  }
  return undefined;
}

/** Bounds on the rows of pixels that the map covers at layer 0. */
function screenRows({ origin, width, height }: World, projection: Projection): [number, number] {
  const last = { x: origin.x + width, y: origin.y + height };
  return [projection.toPixel(origin).y - projection.tileHeight, projection.toPixel(last).y];
}

function pickInColumn(
  { layout, store }: World,
  tile: Point,
  passage: Passage,
  maxLayer: number,
  base: number,
): PickedSurface | undefined {
  const cell = layout.cellAt(tile.x, tile.y);
  if (cell < 0) return undefined;
  for (let level = store.levelOf(cell, Math.floor(maxLayer) + 1) - 1; level >= 0; level--) {
    const id = store.atLevel(cell, level);
    const z = store.layer[id];
    if (passage.high < undersideOf(store, cell, level, base)) continue;
    const height = meeting(store.form[id] & Form.Shape, z, passage);
    if (height === undefined) continue;
    const side = clearance(store.form[id] & Form.Shape, z, passage, height) < -NUDGE;
    return { ...tile, z, face: side ? 'side' : 'top', height, within: passage.at(height) };
  }
  return undefined;
}

/** The greatest height at which the ray is on or under a surface. Its clearance is straight between the creases. */
function meeting(shape: number, z: number, passage: Passage): number | undefined {
  const high = Math.min(passage.high, z);
  const low = Math.max(passage.low, z - 1);
  if (passage.low > z) return undefined;
  const heights = [...creases(passage).filter((height) => height < high && height > low), low].sort((a, b) => b - a);
  let from = high;
  let above = clearance(shape, z, passage, from);
  if (above <= 0) return from;
  for (const to of heights) {
    const next = clearance(shape, z, passage, to);
    if (next <= 0) return from + ((to - from) * above) / (above - next);
    from = to;
    above = next;
  }
  return undefined;
}

/** The heights at which the ray is over each of the tile's diagonals. */
function creases(passage: Passage): number[] {
  const start = passage.at(0);
  const next = passage.at(1);
  return [1, -1].map((sign) => (start.x + sign * start.y) / (start.x - next.x + sign * (start.y - next.y)));
}

function clearance(shape: number, z: number, passage: Passage, height: number): number {
  const { x, y } = passage.at(height);
  return height - heightWithin(shape, z, x, y);
}
