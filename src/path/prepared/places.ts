import type { Layout } from '../../grid/layout.js';
import type { SurfaceStore } from '../../world/store.js';

/** Where each surface was when an index was begun. Edits reuse the ids of stacked surfaces, so it keeps a copy. */
export class Places {
  private readonly layout: Layout;
  readonly extraCells: Int32Array;

  constructor(store: SurfaceStore) {
    this.layout = store.layout;
    this.extraCells = store.extraCells.slice();
  }

  cellOf(id: number): number {
    return id < this.layout.cells ? id : this.extraCells[id - this.layout.cells];
  }

  uOf(id: number): number {
    return this.layout.uOf(this.cellOf(id));
  }

  vOf(id: number): number {
    return this.layout.vOf(this.cellOf(id));
  }
}
