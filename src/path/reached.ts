import { isInt32 } from '../grid/layout.js';
import type { PlacedTile, Tile } from '../grid/tile.js';
import { Form, MAX_LAYER, MIN_LAYER } from '../world/store.js';
import type { World } from '../world/world.js';
import { type Frontier, Via } from './frontier.js';

/** In `vias`: the surface was not the highest of its column. */
const COVERED = 32;
/** Stands for a missing `z`. */
const TOP = MAX_LAYER + 1;

/** The records that a search finished, copied so that later searches and edits leave them alone. */
export class Reached {
  size = 0;
  version = 0;
  /** These are by record, and exist once `copy` has run. */
  ids!: Int32Array;
  costs!: Float64Array;
  parents!: Int32Array;
  vias!: Uint8Array;
  private cells!: Int32Array;
  private layers!: Int16Array;
  /** Records plus one, hashed by id. When most of the map was reached, the id itself is the slot. */
  private table!: Int32Array;
  private multiplier = 1;
  private shift = 0;
  /** Records of stacked surfaces by place. Made only once an edit may have changed their ids. */
  private byPlace: Map<number, number> | undefined = undefined;
  readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  copy(frontier: Frontier): void {
    const { store } = this.world;
    const { size } = frontier;
    this.size = size;
    this.version = this.world.version;
    this.byPlace = undefined;
    this.makeRoom(size);
    const { ids, vias, layers, table } = this;
    const { layer } = store;
    const reached = frontier.ids.subarray(0, size);
    ids.set(reached);
    vias.set(frontier.vias.subarray(0, size));
    this.cells.set(reached);
    this.costs.set(frontier.costs.subarray(0, size));
    this.parents.set(frontier.parents.subarray(0, size));
    const direct = this.shift === 0;
    for (let record = 0; record < size; record++) {
      if (!(vias[record] & Via.Done)) continue;
      const id = ids[record];
      layers[record] = layer[id];
      table[direct ? id : this.slotOf(id)] = record + 1;
    }
    if (store.idLimit > store.cells) this.noteStacks();
  }

  /** The finished record of a surface id, or -1. */
  recordOf(id: number): number {
    return isInt32(id) && id >= 0 && this.size > 0 ? this.table[this.slotOf(id)] - 1 : -1;
  }

  /** The finished record of a tile as the world was then, or -1. */
  recordAt(tile: Tile): number {
    const { world } = this;
    if (world.version === this.version) return this.recordOf(world.idAt(tile));
    const cell = tile ? world.layout.cellAt(tile.x, tile.y) : -1;
    if (cell < 0) return -1;
    const { z = TOP } = tile;
    if (!isInt32(z) || z < MIN_LAYER || z > TOP || tile.z === TOP) return -1;
    const record = this.recordOf(cell);
    if (record >= 0 && (z === TOP ? !(this.vias[record] & COVERED) : this.layers[record] === z)) return record;
    this.byPlace ??= this.stackedByPlace();
    return this.byPlace.get(placeKey(cell, z)) ?? -1;
  }

  tileOf(record: number): PlacedTile {
    const { layout } = this.world;
    const cell = this.cells[record];
    return { x: layout.xOf(cell), y: layout.yOf(cell), z: this.layers[record] };
  }

  /** Where surfaces are stacked, an id may not be a cell, and a surface may not be the highest. */
  private noteStacks(): void {
    const { store } = this.world;
    const { ids, cells, vias } = this;
    for (let record = 0; record < this.size; record++) {
      const cell = store.cellOf(ids[record]);
      cells[record] = cell;
      if (store.form[cell] & Form.Stacked && store.top(cell) !== ids[record]) vias[record] |= COVERED;
    }
  }

  private makeRoom(size: number): void {
    const present = this.ids?.length ?? 0;
    const records = size <= present && present <= 4 * size + 64 ? present : size + (size >> 3);
    const idBits = 32 - Math.clz32(this.world.store.idLimit);
    const hashBits = 33 - Math.clz32(records + 1);
    const direct = hashBits + 2 >= idBits;
    const slots = 1 << (direct ? idBits : hashBits);
    this.multiplier = direct ? 1 : 0x9e3779b1 | 0;
    this.shift = direct ? 0 : 32 - hashBits;
    if (records === present && slots === this.table?.length) this.table.fill(0);
    else this.allocate(records, slots);
  }

  /** All in one buffer, since getting a buffer takes as long as searching ten tiles. */
  private allocate(records: number, slots: number): void {
    const buffer = new ArrayBuffer(23 * records + 4 * slots);
    const after = (view: ArrayBufferView): number => view.byteOffset + view.byteLength;
    this.costs = new Float64Array(buffer, 0, records);
    this.table = new Int32Array(buffer, after(this.costs), slots);
    this.ids = new Int32Array(buffer, after(this.table), records);
    this.parents = new Int32Array(buffer, after(this.ids), records);
    this.cells = new Int32Array(buffer, after(this.parents), records);
    this.layers = new Int16Array(buffer, after(this.cells), records);
    this.vias = new Uint8Array(buffer, after(this.layers), records);
  }

  private slotOf(id: number): number {
    const { table, ids } = this;
    const mask = table.length - 1;
    let slot = (Math.imul(id, this.multiplier) >>> this.shift) & mask;
    while (table[slot] !== 0 && ids[table[slot] - 1] !== id) slot = (slot + 1) & mask;
    return slot;
  }

  private stackedByPlace(): Map<number, number> {
    const { ids, cells, vias, layers } = this;
    const byPlace = new Map<number, number>();
    for (let record = 0; record < this.size; record++) {
      if (ids[record] === cells[record] || !(vias[record] & Via.Done)) continue;
      byPlace.set(placeKey(cells[record], layers[record]), record);
      if (!(vias[record] & COVERED)) byPlace.set(placeKey(cells[record], TOP), record);
    }
    return byPlace;
  }
}

function placeKey(cell: number, z: number): number {
  return cell * 65536 + z - MIN_LAYER;
}
