import { withRoom } from '../grid/arrays.js';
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
  ids: Int32Array = new Int32Array(0);
  costs: Float64Array = new Float64Array(0);
  parents: Int32Array = new Int32Array(0);
  vias: Uint8Array = new Uint8Array(0);
  private cells: Int32Array = new Int32Array(0);
  private layers: Int16Array = new Int16Array(0);
  /** Records plus one, hashed by id. When most of the map was reached, the id itself is the slot. */
  private table = new Int32Array(0);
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
    const { ids, vias, cells, layers, table } = this;
    const { form, layer } = store;
    ids.set(frontier.ids.subarray(0, size));
    vias.set(frontier.vias.subarray(0, size));
    this.costs.set(frontier.costs.subarray(0, size));
    this.parents.set(frontier.parents.subarray(0, size));
    const direct = this.shift === 0;
    for (let record = 0; record < size; record++) {
      if (!(vias[record] & Via.Done)) continue;
      const id = ids[record];
      const cell = store.cellOf(id);
      cells[record] = cell;
      layers[record] = layer[id];
      if (form[cell] & Form.Stacked && store.top(cell) !== id) vias[record] |= COVERED;
      table[direct ? id : this.slotOf(id)] = record + 1;
    }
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

  private makeRoom(size: number): void {
    this.ids = withRoom(this.ids, size);
    this.costs = withRoom(this.costs, size);
    this.parents = withRoom(this.parents, size);
    this.vias = withRoom(this.vias, size);
    this.cells = withRoom(this.cells, size);
    this.layers = withRoom(this.layers, size);
    const idBits = 32 - Math.clz32(this.world.store.idLimit);
    const hashBits = 33 - Math.clz32(size + 1);
    const direct = hashBits + 2 >= idBits;
    const slots = 1 << (direct ? idBits : hashBits);
    this.multiplier = direct ? 1 : 0x9e3779b1 | 0;
    this.shift = direct ? 0 : 32 - hashBits;
    this.table = this.table.length === slots ? this.table.fill(0) : new Int32Array(slots);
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
