import type { Layout } from '../../grid/layout.js';
import type { Compass } from '../../move/compass.js';
import type { SurfaceStore } from '../../world/store.js';
import { legOf } from '../leg.js';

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

/** The two legs, in neighbouring directions, that cover a displacement. Either may be empty. */
export class Straight {
  first = 0;
  second = 0;
  private readonly compass: Compass;

  constructor(compass: Compass) {
    this.compass = compass;
  }

  aim(u: number, v: number): void {
    const { directions, after, du, dv } = this.compass;
    for (let i = 0; i < directions.length; i++) {
      // Neighbouring directions span a unit cell, so two cross products give the steps of each.
      const one = directions[i];
      const other = after[one];
      const ones = Math.imul(u, dv[other]) - Math.imul(v, du[other]);
      const others = Math.imul(du[one], v) - Math.imul(dv[one], u);
      if ((ones | others) < 0) continue;
      this.first = legOf(one, ones);
      this.second = legOf(other, others);
      return;
    }
  }
}
