import { wholeNumber } from '../../grid/checks.js';
import type { Layout } from '../../grid/layout.js';
import { ColumnLoader, type Overlaps } from '../../world/column-loader.js';
import { MAX_EXTRA_SURFACES, MAX_LAYER, MIN_LAYER } from '../../world/store.js';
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

/** Gives an empty world a surface for each painted cell of each plane. */
export function putColumns(world: World, planes: readonly Plane[], recipes: Recipes): void {
  const overlaps = overlapsOf(planes);
  new Budget(MAX_EXTRA_SURFACES, 'surfaces above or below others').spend(overlaps.extras);
  const loader = new ColumnLoader(world.store, planes.length, overlaps);
  const lowestFirst = planes.toSorted((a, b) => a.z - b.z);
  for (let y = world.origin.y; y < world.origin.y + world.height; y++) {
    const crossing = lowestFirst.filter(({ painted }) => painted && y >= painted.y && y < painted.y + painted.height);
    if (crossing.length > 0) putRow(world.layout, loader, crossing, recipes, y);
  }
  world.journal.recordAll();
}

function putRow(layout: Layout, loader: ColumnLoader, planes: readonly Plane[], recipes: Recipes, y: number): void {
  const { left, width } = layout;
  const { terrain, form, rise } = recipes;
  const start = planes[0].indexOf(left, y);
  const first = layout.cellAt(left, y);
  const { byColumn } = layout.lattice;
  for (let x = 0; x < width; x++) {
    for (let i = 0; i < planes.length; i++) {
      const meaning = planes[i].cells[start + x];
      if (meaning === 0) continue;
      const z = planes[i].z + rise[meaning];
      if (z < MIN_LAYER || z > MAX_LAYER) wholeNumber("A tile's z", z, MIN_LAYER, MAX_LAYER);
      loader.add(z, form[meaning], terrain[meaning]);
    }
    loader.storeAt(byColumn ? layout.cellAt(left + x, y) : first + x);
  }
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
