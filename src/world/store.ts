import { resized } from '../grid/arrays.js';
import type { Layout } from '../grid/layout.js';
import { lowestCorner, Shape } from './shape.js';
import { Stacks } from './stacks.js';

/** The bits of `SurfaceStore.form`. */
export const enum Form {
  /** The shape; 0 where the id is not in use. */
  Shape = 15,
  Buried = 16,
  /** A flat deck, which buries nothing. */
  Thin = 32,
  /** The surface owns at least one wall. */
  Walled = 64,
  /** Set at a cell, whether or not its id is in use: the column's surfaces are listed in `stacks`. */
  Stacked = 128,
}

export const MIN_LAYER = -32_000;
export const MAX_LAYER = 32_000;
/** The most surfaces beyond the first of each column. */
export const MAX_EXTRA_SURFACES = 2 ** 26 - 2 ** 18;

/**
 * Surfaces as parallel arrays indexed by id. A column's first surface takes the column's cell as its id, so on most
 * maps a neighbour's id is one addition away. Further surfaces take ids after the last cell.
 *
 * A surface's **level** is its place in its column, from 0 at the bottom. Nothing here checks its arguments.
 */
export class SurfaceStore {
  readonly layout: Layout;
  readonly cells: number;
  form: Uint8Array;
  layer: Int16Array;
  terrain: Uint16Array;
  /** The cell of each id from `cells` on. */
  extraCells = new Int32Array(0);
  /** Every id is below this. */
  idLimit: number;
  count = 0;
  /** The lowest and highest layer that any corner of any surface has ever had. */
  lowest = MAX_LAYER;
  highest = MIN_LAYER;
  readonly stacks: Stacks;
  readonly freeIds: number[] = [];
  /** By id: how often it was removed, which tells its surfaces apart. It counts only as far as a reader lengthens it. */
  removals: Uint16Array = new Uint16Array(0);

  constructor(layout: Layout) {
    this.layout = layout;
    this.cells = layout.cells;
    this.idLimit = layout.cells;
    this.form = new Uint8Array(layout.cells);
    this.layer = new Int16Array(layout.cells);
    this.terrain = new Uint16Array(layout.cells);
    this.stacks = new Stacks(layout.cells);
  }

  cellOf(id: number): number {
    return id < this.cells ? id : this.extraCells[id - this.cells];
  }

  /** How many surfaces a column holds. */
  depth(cell: number): number {
    const form = this.form[cell];
    if (form & Form.Stacked) return this.stacks.pool[this.stacks.at(cell)];
    return form === 0 ? 0 : 1;
  }

  /** The surface at a level from 0 to `depth(cell) - 1`. */
  atLevel(cell: number, level: number): number {
    return this.form[cell] & Form.Stacked ? this.stacks.pool[this.stacks.at(cell) + 1 + level] : cell;
  }

  /** How many of a column's surfaces lie below layer `z`, which is the level of the first at or above it. */
  levelOf(cell: number, z: number): number {
    const { layer } = this;
    const form = this.form[cell];
    if (!(form & Form.Stacked)) return form !== 0 && layer[cell] < z ? 1 : 0;
    const { pool } = this.stacks;
    const at = this.stacks.at(cell);
    let low = 0;
    let high = pool[at];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (layer[pool[at + 1 + middle]] < z) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The highest surface of a column, or -1. */
  top(cell: number): number {
    const form = this.form[cell];
    if (!(form & Form.Stacked)) return form === 0 ? -1 : cell;
    const at = this.stacks.at(cell);
    return this.stacks.pool[at + this.stacks.pool[at]];
  }

  /** The surface at layer `z` of a column, or -1. */
  find(cell: number, z: number): number {
    const form = this.form[cell];
    if (this.layer[cell] === z && form & Form.Shape) return cell;
    if (!(form & Form.Stacked) || typeof z !== 'number') return -1;
    const top = this.top(cell);
    const id = this.layer[top] <= z ? top : this.firstFrom(cell, z);
    return id >= 0 && this.layer[id] === z ? id : -1;
  }

  /** `find`, or without a layer `top`. */
  surfaceAt(cell: number, z: number | undefined): number {
    return z === undefined ? this.top(cell) : this.find(cell, z);
  }

  /** The lowest surface at or above layer `z` of a column, or -1. */
  firstFrom(cell: number, z: number): number {
    const level = this.levelOf(cell, z);
    return level < this.depth(cell) ? this.atLevel(cell, level) : -1;
  }

  /** The next surface up in the same column, or -1. */
  above(id: number): number {
    return this.firstFrom(this.cellOf(id), this.layer[id] + 1);
  }

  /** The height of the underside of whatever is above a surface, or Infinity. A solid surface is one layer thick. */
  ceiling(id: number): number {
    const above = this.above(id);
    if (above < 0) return Infinity;
    return this.form[above] & Form.Thin ? this.layer[above] : this.layer[above] - 1;
  }

  /** Adds or replaces the surface at (cell, z), and returns its id. */
  put(cell: number, z: number, terrain: number, shape: number, deck: boolean): number {
    let id = this.form[cell] === 0 ? cell : this.find(cell, z);
    if (id < 0) id = this.form[cell] & Form.Shape ? this.newExtraId(cell) : cell;
    this.putAt(id, cell, z, terrain, shape, deck);
    return id;
  }

  /** As `put`, under a chosen id: the surface's present id, or a free one that belongs to `cell`. */
  putAt(id: number, cell: number, z: number, terrain: number, shape: number, deck: boolean): void {
    const { form } = this;
    if ((form[id] & Form.Shape) === 0) {
      if (id !== cell || form[cell] !== 0) this.stack(id, cell, z);
      this.layer[id] = z;
      this.count++;
    }
    this.terrain[id] = terrain;
    form[id] = (form[id] & ~(Form.Shape | Form.Thin)) | formOf(shape, deck);
    this.highest = Math.max(this.highest, z);
    this.lowest = Math.min(this.lowest, lowestCorner(shape, z));
    if (form[cell] & Form.Stacked) this.updateBuried(cell, z);
  }

  /** Puts the same surface in `count` empty columns, from `cell` on. */
  startColumns(cell: number, count: number, z: number, terrain: number, shape: number, deck: boolean): void {
    this.putAt(cell, cell, z, terrain, shape, deck);
    const { form, layer, terrain: terrains } = this;
    const first = form[cell];
    for (let id = cell + 1; id < cell + count; id++) {
      form[id] = first;
      layer[id] = z;
      terrains[id] = terrain;
    }
    this.count += count - 1;
  }

  remove(id: number): void {
    const cell = this.cellOf(id);
    const z = this.layer[id];
    if (this.form[cell] & Form.Stacked) {
      this.stacks.remove(cell, this.levelOf(cell, z));
      if (this.depth(cell) === 1 && this.top(cell) === cell) this.stacks.remove(cell, 0);
      if (this.depth(cell) === 0) this.form[cell] &= ~Form.Stacked;
    }
    this.form[id] &= Form.Stacked;
    this.count--;
    if (id < this.removals.length) this.removals[id]++;
    if (id !== cell) this.freeIds.push(id);
    this.updateBuried(cell, z);
  }

  /** Makes room for `extras` ids after the last cell. */
  reserve(extras: number): void {
    if (extras <= this.extraCells.length) return;
    this.extraCells = resized(this.extraCells, extras);
    this.form = resized(this.form, this.cells + extras);
    this.layer = resized(this.layer, this.cells + extras);
    this.terrain = resized(this.terrain, this.cells + extras);
  }

  private newExtraId(cell: number): number {
    const id = this.freeIds.pop() ?? this.idLimit;
    const extra = id - this.cells;
    if (extra >= MAX_EXTRA_SURFACES) {
      throw new RangeError(`The world is full: it holds at most ${MAX_EXTRA_SURFACES} surfaces above or below others.`);
    }
    // Growth follows the whole length, since every array is copied whole.
    if (extra === this.extraCells.length) this.reserve(extra + (extra >> 3) + (this.cells >> 6) + 16);
    if (id === this.idLimit) this.idLimit++;
    this.extraCells[extra] = cell;
    return id;
  }

  private stack(id: number, cell: number, z: number): void {
    if (!(this.form[cell] & Form.Stacked)) {
      if (this.form[cell] !== 0) this.stacks.insert(cell, 0, cell);
      this.form[cell] |= Form.Stacked;
    }
    this.stacks.insert(cell, this.levelOf(cell, z), id);
  }

  /** After a change at layer `z`, looks again at the surfaces on either side of it. */
  private updateBuried(cell: number, z: number): void {
    const { form, layer } = this;
    const depth = this.depth(cell);
    const changed = this.levelOf(cell, z);
    for (let level = Math.max(changed - 1, 0); level <= changed && level < depth; level++) {
      const id = this.atLevel(cell, level);
      const above = level + 1 < depth ? this.atLevel(cell, level + 1) : id;
      form[id] = (form[id] & ~Form.Buried) | burialUnder(form[above], layer[above] - layer[id]);
    }
  }
}

/** A shape, with `Form.Thin` where it is a flat deck. */
export function formOf(shape: number, deck: boolean): number {
  return deck && shape === Shape.Flat ? shape | Form.Thin : shape;
}

/** `Form.Buried` if a surface of this form buries one that is `layers` below it, else 0. */
export function burialUnder(form: number, layers: number): number {
  return layers === 1 && !(form & Form.Thin) ? Form.Buried : 0;
}
