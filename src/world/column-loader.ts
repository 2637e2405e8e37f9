import { withRoom } from '../grid/arrays.js';
import { lowestCorner } from './shape.js';
import { burialUnder, Form, type SurfaceStore } from './store.js';

/** Surfaces beyond the first of each column, and how many columns have any. */
export interface Overlaps {
  extras: number;
  columns: number;
}

/**
 * Fills an empty store a whole column at a time. `put` searches and reorders a column for each of its surfaces, which
 * takes twice as long as reading the file.
 */
export class ColumnLoader {
  /** The column in hand, lowest first. A form is a shape, with `Form.Thin` for a flat deck. */
  private readonly layers: Int16Array;
  private readonly forms: Uint8Array;
  private readonly terrains: Uint16Array;
  private depth = 0;
  private readonly store: SurfaceStore;

  constructor(store: SurfaceStore, deepest: number, { extras, columns }: Overlaps) {
    this.store = store;
    this.layers = new Int16Array(deepest);
    this.forms = new Uint8Array(deepest);
    this.terrains = new Uint16Array(deepest);
    store.reserve(extras);
    // A column's list takes a handle, a length and its ids, so the pool seldom has to grow again.
    store.stacks.pool = withRoom(store.stacks.pool, 3 * columns + extras);
  }

  /** Adds a surface to the column in hand, in place of any on its layer. It is quickest from the bottom up. */
  add(z: number, form: number, terrain: number): void {
    const { layers, depth } = this;
    const level = depth === 0 || layers[depth - 1] < z ? this.depth++ : this.makeRoom(z);
    layers[level] = z;
    this.forms[level] = form;
    this.terrains[level] = terrain;
  }

  /** Stores the column in hand, if any, and starts the next. The top surface takes the cell's own id. */
  storeAt(cell: number): void {
    const { store, layers, forms, terrains, depth } = this;
    if (depth === 0) return;
    const top = depth - 1;
    store.form[cell] = forms[top];
    store.layer[cell] = layers[top];
    store.terrain[cell] = terrains[top];
    if (top > 0) this.stackUnder(cell, top);
    store.count += depth;
    store.lowest = Math.min(store.lowest, lowestCorner(forms[0] & Form.Shape, layers[0]));
    store.highest = Math.max(store.highest, layers[top]);
    this.depth = 0;
  }

  private stackUnder(cell: number, top: number): void {
    const { store, layers, forms, terrains } = this;
    const { form, layer, terrain, extraCells, stacks, cells, idLimit } = store;
    const list = stacks.resize(cell, top + 1) + 1;
    for (let level = 0; level < top; level++) {
      const id = idLimit + level;
      form[id] = forms[level] | burialUnder(forms[level + 1], layers[level + 1] - layers[level]);
      layer[id] = layers[level];
      terrain[id] = terrains[level];
      extraCells[id - cells] = cell;
      stacks.pool[list + level] = id;
    }
    stacks.pool[list + top] = cell;
    form[cell] |= Form.Stacked;
    store.idLimit += top;
  }

  /** The level for a layer that is not above the rest. */
  private makeRoom(z: number): number {
    const level = this.layers.findIndex((layer) => layer >= z);
    if (this.layers[level] === z) return level;
    for (const column of [this.layers, this.forms, this.terrains]) column.copyWithin(level + 1, level, this.depth);
    this.depth++;
    return level;
  }
}
