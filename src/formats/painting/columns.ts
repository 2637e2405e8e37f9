import { withRoom } from '../../grid/arrays.js';
import { wholeNumber } from '../../grid/checks.js';
import { Shape } from '../../world/shape.js';
import { Form, MAX_EXTRA_SURFACES, MAX_LAYER, MIN_LAYER, type SurfaceStore } from '../../world/store.js';
import type { World } from '../../world/world.js';
import { Budget } from '../limits.js';
import type { Plane } from './plane.js';

/** What each meaning puts in the world. */
export interface Recipes {
  readonly terrain: Uint16Array;
  /** Its shape, with `Form.Thin` for a flat deck. */
  readonly form: Uint8Array;
  readonly rise: Int32Array;
}

/**
 * Fills an empty world a whole column at a time. `World.put` would search and reorder a column for each of its
 * surfaces, which takes several times as long as reading the file.
 */
export class ColumnWriter {
  private readonly world: World;
  private readonly store: SurfaceStore;
  private readonly recipes: Recipes;
  /** Lowest first. */
  private readonly planes: readonly Plane[];
  /** The column in hand, lowest first. */
  private readonly layers: Int32Array;
  private readonly meanings: Uint16Array;

  constructor(world: World, planes: readonly Plane[], recipes: Recipes) {
    this.world = world;
    this.store = world.store;
    this.recipes = recipes;
    this.planes = planes.toSorted((a, b) => a.z - b.z);
    this.layers = new Int32Array(planes.length);
    this.meanings = new Uint16Array(planes.length);
  }

  write(): void {
    const { world, store, planes } = this;
    const { extras, columns } = overlapsOf(planes);
    new Budget(MAX_EXTRA_SURFACES, 'surfaces above or below others').spend(extras);
    store.reserve(extras);
    // A column's list takes a handle, a length and its ids, so the pool seldom has to grow again.
    store.stacks.pool = withRoom(store.stacks.pool, 3 * columns + extras);
    for (let y = world.origin.y; y < world.origin.y + world.height; y++) {
      const crossing = planes.filter(({ painted }) => painted && y >= painted.y && y < painted.y + painted.height);
      if (crossing.length > 0) this.writeRow(crossing, y);
    }
    world.journal.recordAll();
  }

  private writeRow(planes: readonly Plane[], y: number): void {
    const { layout, origin, width } = this.world;
    const start = planes[0].indexOf(origin.x, y) | 0;
    const first = layout.cellAt(origin.x, y);
    const { byColumn } = layout.lattice;
    for (let x = 0; x < width; x++) {
      const depth = this.gather(planes, start + x);
      if (depth > 0) this.writeColumn(byColumn ? layout.cellAt(origin.x + x, y) : first + x, depth);
    }
  }

  /** Takes a column in hand, and returns its depth. */
  private gather(planes: readonly Plane[], at: number): number {
    const { layers, meanings } = this;
    const { rise } = this.recipes;
    let depth = 0;
    for (let i = 0; i < planes.length; i++) {
      const meaning = planes[i].cells[at];
      if (meaning === 0) continue;
      const z = planes[i].z + rise[meaning];
      const level = depth === 0 || layers[depth - 1] < z ? depth : this.makeRoom(z, depth);
      if (level === depth || layers[level] !== z) depth++;
      layers[level] = z;
      meanings[level] = meaning;
    }
    return depth;
  }

  /** A tile's own height can lift it past a higher plane. Returns the level for `z`, free or already at `z`. */
  private makeRoom(z: number, depth: number): number {
    const level = this.layers.findIndex((layer) => layer >= z);
    if (this.layers[level] === z) return level;
    this.layers.copyWithin(level + 1, level, depth);
    this.meanings.copyWithin(level + 1, level, depth);
    return level;
  }

  /** The top surface takes the cell's own id. */
  private writeColumn(cell: number, depth: number): void {
    const { store, layers, meanings } = this;
    const { form: forms, terrain: terrains } = this.recipes;
    const { form, layer, terrain, extraCells, stacks, cells, idLimit } = store;
    const top = depth - 1;
    const list = top > 0 ? stacks.resize(cell, depth) : 0;
    for (let level = 0; level < depth; level++) {
      const id = level < top ? idLimit + level : cell;
      const buried =
        level < top && layers[level + 1] === layers[level] + 1 && !(forms[meanings[level + 1]] & Form.Thin);
      form[id] = forms[meanings[level]] | (buried ? Form.Buried : 0);
      layer[id] = layers[level];
      terrain[id] = terrains[meanings[level]];
      if (level < top) extraCells[id - cells] = cell;
      if (top > 0) stacks.pool[list + 1 + level] = id;
    }
    if (top > 0) form[cell] |= Form.Stacked;
    store.idLimit += top;
    store.count += depth;
    const bottom = (forms[meanings[0]] & Form.Shape) === Shape.Flat ? layers[0] : layers[0] - 1;
    if (bottom < store.lowest || layers[top] > store.highest) this.widenRange(bottom, top);
  }

  private widenRange(bottom: number, top: number): void {
    const { store, layers } = this;
    for (const z of [layers[0], layers[top]]) wholeNumber("A tile's z", z, MIN_LAYER, MAX_LAYER);
    store.lowest = Math.min(store.lowest, bottom);
    store.highest = Math.max(store.highest, layers[top]);
  }
}

interface Overlaps {
  /** Surfaces beyond the first of each column. */
  extras: number;
  /** Columns that have any. */
  columns: number;
}

function overlapsOf(planes: readonly Plane[]): Overlaps {
  const overlaps = { extras: 0, columns: 0 };
  if (planes.length < 2) return overlaps;
  const depths = new Uint16Array(planes[0].cells.length);
  for (const plane of planes) plane.eachRow((start, end) => deepen(plane.cells, depths, start, end, overlaps));
  return overlaps;
}

function deepen(cells: Uint16Array, depths: Uint16Array, start: number, end: number, overlaps: Overlaps): void {
  for (let at = start; at < end; at++) {
    if (cells[at] === 0) continue;
    const below = depths[at]++;
    if (below > 0) overlaps.extras++;
    if (below === 1) overlaps.columns++;
  }
}
