import { undersideOf } from '../../world/ground.js';
import { centreQuarters, edgeLevel, Shape } from '../../world/shape.js';
import { Form, type SurfaceStore } from '../../world/store.js';
import type { NamedTerrain } from '../../world/terrain.js';
import type { World } from '../../world/world.js';
import { MAX_EYE, Parts, toParts } from './units.js';

/** How high everything on a surface reaches, in parts. The top of something that is not there is -Infinity. */
export class Scenery {
  readonly world: World;
  readonly store: SurfaceStore;
  /** A line whose hindrance sums to more is blocked. */
  readonly maxHaze: number;
  /** The surfaces that hold a blocker, for the length of one call. */
  readonly blockers = new Set<number>();
  blockerHeight: number | undefined = undefined;

  constructor(world: World, maxHaze: number) {
    this.world = world;
    this.store = world.store;
    this.maxHaze = maxHaze;
  }

  /** The height of a surface's centre. */
  centre(id: number): number {
    return centreQuarters(this.store.form[id], this.store.layer[id]) * Parts.Quarter;
  }

  /** The height of a surface's lowest corner. */
  foot(id: number): number {
    return (this.isFlat(id) ? this.store.layer[id] : this.store.layer[id] - 1) * Parts.Whole;
  }

  /** False for -1, which is no surface. */
  isFlat(id: number): boolean {
    return id >= 0 && (this.store.form[id] & Form.Shape) === Shape.Flat;
  }

  /** Where the body of the surface at a level begins. The ground goes all the way down. */
  underside(cell: number, level: number): number {
    return undersideOf(this.store, cell, level, -Infinity) * Parts.Whole;
  }

  /** The level of a column's **ground**, its lowest surface that is no deck; or else its depth. */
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

  /** Whether a surface has neither cover nor haze. */
  isClear(id: number): boolean {
    const { opaque, hindrance } = this.world.terrainList[this.store.terrain[id]];
    return !opaque && hindrance === 0 && !this.holdsBlocker(id);
  }

  opaqueTop(id: number): number {
    const { opaque, height } = this.world.terrainList[this.store.terrain[id]];
    return opaque ? this.topOf(id, this.centre(id), height) : -Infinity;
  }

  /** The top of opaque terrain that has a `height`, and so a top that can be looked at. */
  outlineTop(id: number): number {
    return this.centre(id) + outlineHeight(this.world.terrainList[this.store.terrain[id]]);
  }

  blockerTop(id: number): number {
    return this.holdsBlocker(id) ? this.topOf(id, this.centre(id), this.blockerHeight) : -Infinity;
  }

  /** The top of a surface's **cover**: its opaque terrain, or a blocker. */
  coverTop(id: number): number {
    return Math.max(this.opaqueTop(id), this.blockerTop(id));
  }

  hindrance(id: number): number {
    return toParts(this.world.terrainList[this.store.terrain[id]].hindrance);
  }

  /** The top of a surface's **haze**, which is terrain that hinders. */
  hazeTop(id: number): number {
    const { hindrance, height } = this.world.terrainList[this.store.terrain[id]];
    return hindrance > 0 ? this.topOf(id, this.centre(id), height) : -Infinity;
  }

  /** The top of the wall against sight that a surface owns on one side. */
  wallTop(id: number, side: number): number {
    const wall = this.world.wallTable.get(id, side);
    if (wall === undefined || wall.blocks === 'movement') return -Infinity;
    return this.topOf(id, edgeLevel(this.store.form[id], this.store.layer[id], side) * Parts.Whole, wall.height);
  }

  /** The top of a surface's **detail**: its walls, and its haze if that can block. */
  detailTop(id: number): number {
    let top = this.maxHaze < Infinity ? this.hazeTop(id) : -Infinity;
    if (this.store.form[id] & Form.Walled) {
      for (const side of this.store.layout.lattice.sides) top = Math.max(top, this.wallTop(id, side));
    }
    return top;
  }

  private holdsBlocker(id: number): boolean {
    return this.blockers.size > 0 && this.blockers.has(id);
  }

  private topOf(id: number, base: number, height: number | undefined): number {
    return height === undefined ? this.store.ceiling(id) * Parts.Whole : base + toParts(height);
  }
}

/** How far above its centre a terrain's top is looked at, which is no higher than any eye; or -Infinity. */
export function outlineHeight({ opaque, height = Infinity }: NamedTerrain): number {
  return opaque && height < Infinity ? toParts(Math.min(height, MAX_EYE)) : -Infinity;
}
