import type { Layout } from '../grid/layout.js';
import type { SurfaceStore } from '../world/store.js';

/** Visits the cells on the map whose u and v are both within `radius` of a cell's. */
export function cellsAround(layout: Layout, cell: number, radius: number, visit: (cell: number) => void): void {
  for (let ring = 0; ring <= radius; ring++) cellsOnRing(layout, cell, ring, visit);
}

/** Visits the cells on the map whose larger difference from a cell, in u or in v, is `radius`. */
export function cellsOnRing(layout: Layout, cell: number, radius: number, visit: (cell: number) => void): void {
  const { lattice } = layout;
  const u = layout.uOf(cell);
  const v = layout.vOf(cell);
  for (let dv = -radius; dv <= radius; dv++) {
    const stride = Math.abs(dv) === radius ? 1 : 2 * radius;
    for (let du = -radius; du <= radius; du += stride) {
      const other = layout.cellAt(lattice.toX(u + du, v + dv), lattice.toY(u + du, v + dv));
      if (other >= 0) visit(other);
    }
  }
}

export function surfacesIn(store: SurfaceStore, cell: number, visit: (id: number) => void): void {
  for (let level = store.depth(cell) - 1; level >= 0; level--) visit(store.atLevel(cell, level));
}

/** Visits the surfaces whose u and v are within `radius` of a cell's, and whose layer is within `layers` of `z`. */
export function surfacesAround(
  store: SurfaceStore,
  cell: number,
  z: number,
  radius: number,
  layers: number,
  visit: (id: number) => void,
): void {
  cellsAround(store.layout, cell, radius, (near) => {
    const lowest = store.levelOf(near, z - layers);
    for (let level = store.levelOf(near, z + layers + 1) - 1; level >= lowest; level--)
      visit(store.atLevel(near, level));
  });
}
