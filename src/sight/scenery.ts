import { centreQuarters, edgeLevel, Shape } from '../world/shape.js';
import { Form, type SurfaceStore } from '../world/store.js';
import type { World } from '../world/world.js';
import { Parts, toParts } from './units.js';

/** The low bits of a column's summary. */
export const enum Column {
  /** The shape of its highest surface; 0 if it is empty. */
  Shape = 15,
  /** It is solid up to its highest surface, and has no walls or haze. */
  Ground = 16,
  /** Nothing stands on any of its surfaces. */
  Bare = 32,
  /** Its highest surface is opaque or holds a blocker. */
  Covered = 64,
  /** Something in it reaches past a surface, so a line must be tested against every level. */
  Tangled = 128,
  FlatGround = Ground | Bare | Shape,
  /** The rest of the bits. */
  Crest = ~255,
  FlagBits = 8,
  /** Above every eye, in quarter layers. */
  Zenith = 1 << 19,
}

const BURIED_BLOCK = Form.Buried | Shape.Flat;

/**
 * A summary holds, above its flags, how far the column's highest point lies below the zenith. So 0, which stands for a
 * column not yet summarised, reads as the tallest of all, and one comparison clears a column that is known to be low.
 */
export function lowestSummaryUnder(height: number): number {
  return (Column.Zenith << Column.FlagBits) + summaryStep(-height);
}

/** How much a summary grows when its column sinks by `drop`, rounded up. */
export function summaryStep(drop: number): number {
  return Math.ceil(drop / (Parts.Quarter / (1 << Column.FlagBits))) | 0;
}

/** The layer of the highest surface of a summarised column that has nothing on it. */
export function topLayerOf(summary: number): number {
  return (Column.Zenith - (summary >> Column.FlagBits)) >> 2;
}

/** Whether a summarised column is flat ground under something that stops a line at any height. */
export function isEndlessPillar(summary: number): boolean {
  return summary === ((1 << Column.FlagBits) | Column.Ground | Column.Covered | Shape.Flat);
}

/** What stands in the way of sight, surface by surface and in summary by column. Heights are in parts. */
export class Scenery {
  readonly world: World;
  readonly store: SurfaceStore;
  /** By cell, from `firstCell` up to `endCell`: the part of the map asked about so far. Filled as columns are met. */
  summaries = new Int32Array(0);
  firstCell = 0;
  endCell = 0;
  /** The surfaces that hold a blocker, for the length of one call. */
  readonly blockers = new Set<number>();
  blockerHeight: number | undefined;
  /** Whether hindrance can block, so that summaries must count it. */
  readonly hazy: boolean;

  constructor(world: World, hazy: boolean) {
    this.world = world;
    this.store = world.store;
    this.blockerHeight = undefined;
    this.hazy = hazy;
  }

  /** Grows to hold two cells and all between, by at least its own length. `forgetAll` must follow. */
  grow(first: number, last: number): void {
    const { firstCell, endCell } = this;
    const length = endCell - firstCell;
    if (length === 0 || first < firstCell) this.firstCell = Math.max(first - length, 0);
    if (length === 0 || last >= endCell) this.endCell = Math.min(last + 1 + length, this.store.cells);
  }

  holds(cell: number): boolean {
    return cell >= this.firstCell && cell < this.endCell;
  }

  summary(cell: number): number {
    return this.summaries[cell - this.firstCell] || this.summarise(cell);
  }

  /** Whether a column is one flat, clear surface with nothing above it, or solid up to one. */
  isFloor(cell: number, summary: number): boolean {
    if ((summary & (Column.Shape | Column.Covered)) !== Shape.Flat) return false;
    return (summary & Column.Ground) !== 0 || ((summary & Column.Bare) !== 0 && this.store.depth(cell) === 1);
  }

  /** Whether a column may be one at the border of a hex or staggered map, where a line can leave it and come back. */
  isAtRaggedBorder(cell: number): boolean {
    const { layout, form } = this.store;
    return layout.lattice.grid !== 'square' && layout.offsets.some((offset) => form[cell + offset] === 0);
  }

  forget(cell: number): void {
    this.summaries[cell - this.firstCell] = 0;
  }

  forgetAll(): void {
    this.summaries = new Int32Array(this.endCell - this.firstCell);
  }

  /** The height of a surface's centre. */
  centre(id: number): number {
    return centreQuarters(this.store.form[id], this.store.layer[id]) * Parts.Quarter;
  }

  /** The height of a surface's lowest corner. */
  foot(id: number): number {
    const { form, layer } = this.store;
    return ((form[id] & Form.Shape) === Shape.Flat ? layer[id] : layer[id] - 1) * Parts.Whole;
  }

  /** Where the body of the surface at a level begins. The lowest that is no deck goes all the way down. */
  underside(cell: number, level: number): number {
    const { store } = this;
    const id = store.atLevel(cell, level);
    if (store.form[id] & Form.Thin) return store.layer[id] * Parts.Whole;
    return this.groundLevel(cell) < level ? (store.layer[id] - 1) * Parts.Whole : -Infinity;
  }

  /** The level of a column's lowest surface that is no deck, or else its depth. */
  groundLevel(cell: number): number {
    const { store } = this;
    const depth = store.depth(cell);
    let level = 0;
    while (level < depth && store.form[store.atLevel(cell, level)] & Form.Thin) level++;
    return level;
  }

  isOpaque(id: number): boolean {
    return this.world.terrainList[this.store.terrain[id]].opaque;
  }

  /** The top of a surface's opaque terrain, or -Infinity. */
  opaqueTop(id: number): number {
    const { opaque, height } = this.world.terrainList[this.store.terrain[id]];
    return opaque ? this.topOf(id, this.centre(id), height) : -Infinity;
  }

  /** The top of a surface's opaque terrain if it has one that can be looked at, or -Infinity. */
  outlineTop(id: number): number {
    const { height = Infinity } = this.world.terrainList[this.store.terrain[id]];
    return height < Infinity ? this.opaqueTop(id) : -Infinity;
  }

  /** The top of a blocker on a surface, or -Infinity. */
  blockerTop(id: number): number {
    const { blockers } = this;
    return blockers.size > 0 && blockers.has(id) ? this.topOf(id, this.centre(id), this.blockerHeight) : -Infinity;
  }

  /** The top of whatever opaque thing covers a surface, or -Infinity. */
  coverTop(id: number): number {
    return Math.max(this.opaqueTop(id), this.blockerTop(id));
  }

  hindrance(id: number): number {
    return toParts(this.world.terrainList[this.store.terrain[id]].hindrance);
  }

  /** The top of a surface's hindering terrain, or -Infinity. */
  hazeTop(id: number): number {
    const { hindrance, height } = this.world.terrainList[this.store.terrain[id]];
    return hindrance > 0 ? this.topOf(id, this.centre(id), height) : -Infinity;
  }

  /** The top of the wall against sight that a surface owns on one side, or -Infinity. */
  wallTop(id: number, side: number): number {
    const wall = this.world.wallTable.get(id, side);
    if (wall === undefined || wall.blocks === 'movement') return -Infinity;
    return this.topOf(id, edgeLevel(this.store.form[id], this.store.layer[id], side) * Parts.Whole, wall.height);
  }

  /** The top of the walls and haze on a surface, which only an exact test can judge; or -Infinity. */
  detailTop(id: number): number {
    let top = this.hazy ? this.hazeTop(id) : -Infinity;
    if (this.store.form[id] & Form.Walled) {
      for (const side of this.store.layout.lattice.sides) top = Math.max(top, this.wallTop(id, side));
    }
    return top;
  }

  private topOf(id: number, base: number, height: number | undefined): number {
    return height === undefined ? this.store.ceiling(id) * Parts.Whole : base + toParts(height);
  }

  private summarise(cell: number): number {
    const { store } = this;
    const depth = store.depth(cell);
    let flags = 0;
    let crest = -Infinity;
    let solid = true;
    let detailed = false;
    let tangled = false;
    let covered = false;
    for (let level = 0; level < depth; level++) {
      const id = store.atLevel(cell, level);
      const form = store.form[id];
      const height = store.layer[id] * Parts.Whole;
      const cover = this.coverTop(id);
      const detail = this.detailTop(id);
      tangled ||= crest > height || (level > 0 && this.underside(cell, level) === -Infinity);
      solid &&= !(form & Form.Thin) && (level === depth - 1 || (form & (Form.Buried | Form.Shape)) === BURIED_BLOCK);
      covered ||= cover > -Infinity || this.hindrance(id) > 0;
      detailed ||= detail > -Infinity;
      crest = Math.max(crest, height, cover, detail);
      flags = (form & Form.Shape) | (cover > -Infinity ? Column.Covered : 0);
    }
    if (tangled) flags |= Column.Tangled;
    else if (depth > 0 && !detailed) flags |= (solid ? Column.Ground : 0) | (covered ? 0 : Column.Bare);
    const below = Math.min(Math.max(Column.Zenith - Math.ceil(crest / Parts.Quarter), 1), 2 * Column.Zenith);
    const summary = (below << Column.FlagBits) | flags;
    this.summaries[cell - this.firstCell] = summary;
    return summary;
  }
}
