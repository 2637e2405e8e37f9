import { Shape } from '../world/shape.js';
import { Form, type SurfaceStore } from '../world/store.js';
import { hasBit } from './bits.js';
import { type Entries, placeOf } from './entries.js';
import type { FloorPlan } from './floor-plan.js';
import { Horizon, Verdict } from './horizon.js';
import { hasLitPart } from './lit-part.js';
import type { Range } from './range.js';
import { Column, crestOf, type Scenery } from './scenery.js';
import type { SightLine } from './sight-line.js';
import { UNIT } from './units.js';
import type { Viewer } from './viewer.js';

const WEDGES_PER_ROW = 4;
const MOST_WEDGES = 1 << 14;
/** Added to the safe side of each height, in parts. It outweighs all rounding. */
const MARGIN = 0.01;

/**
 * Judges by height the tiles that pillars leave lit. Each is first held against the horizon of all that lies before it,
 * and then added to that horizon. The bounds settle most tiles, and the exact line settles the rest.
 *
 * Distance here is |x| + depth, with the rows of hexes stretched by a half. Then the diagonal of a tile that faces the
 * viewer lies all at one distance, and its nearest and farthest corners lie 1 before and 1 behind.
 */
export class Relief {
  private readonly horizon = new Horizon();
  private readonly scenery: Scenery;
  private readonly store: SurfaceStore;
  private readonly plan: FloorPlan;
  private readonly line: SightLine;
  private readonly viewer: Viewer;
  private readonly range: Range;
  private readonly entries: Entries;
  private readonly hex: boolean;
  private sign = 1;
  /** The tile in hand: its place from the viewer, its distance, and its bearing with its width to each side. */
  private u = 0;
  private v = 0;
  private distance = 0;
  private bearing = 0;
  private spread = 0;
  /** Of the column last measured, from the eye: the top of all that stands below it, and the bottom of all the rest. */
  private peak = 0;
  private roof = 0;

  constructor(scenery: Scenery, plan: FloorPlan, line: SightLine, viewer: Viewer, range: Range, entries: Entries) {
    this.scenery = scenery;
    this.store = scenery.store;
    this.plan = plan;
    this.line = line;
    this.viewer = viewer;
    this.range = range;
    this.entries = entries;
    this.hex = this.store.layout.lattice.hex;
  }

  /** Starts the half to the south (1) or to the north (-1). */
  begin(sign: number): void {
    const { width, height } = this.store.layout;
    const wedges = Math.min(WEDGES_PER_ROW * Math.min(this.range.rows + 1, width + height), MOST_WEDGES);
    this.sign = sign;
    this.measure(this.viewer.cell);
    this.horizon.reset(wedges, this.peak > 0 ? Infinity : this.peak, this.roof);
  }

  /** Takes the tiles of a row that light `touches`, from the viewer outward: first the west, then the east. */
  sweep(depth: number, from: number, to: number, centres: Int32Array, touched: Int32Array): void {
    const { entries, viewer } = this;
    const v = (this.sign * depth) | 0;
    const axis = viewer.spot - v * this.range.shear;
    const middle = Math.floor(axis) | 0;
    const first = entries.length;
    this.sweepSide(v, axis, Math.min(middle, to), from - 1, -1, centres, touched);
    entries.reverseFrom(first);
    this.sweepSide(v, axis, Math.max(middle + 1, from), to + 1, 1, centres, touched);
  }

  private sweepSide(
    v: number,
    axis: number,
    start: number,
    end: number,
    step: number,
    centres: Int32Array,
    touched: Int32Array,
  ): void {
    const { scenery, viewer, horizon, hex } = this;
    const { uStride, vStride } = this.store.layout;
    const depth = Math.abs(v) * (hex ? 1.5 : 1);
    const half = horizon.wedges / 2;
    this.v = v;
    for (let spot = start; (end - spot) * step > 0; spot += step) {
      if (!hasBit(touched, spot)) continue;
      const u = spot - viewer.spot;
      const cell = viewer.cell + u * uStride + v * vStride;
      const summary = scenery.summary(cell);
      const x = spot - axis;
      const distance = Math.abs(x) + depth;
      this.u = u;
      this.distance = distance;
      if (distance === 0) {
        this.visitOwnColumn();
        continue;
      }
      this.bearing = half + (half * x) / distance;
      this.spread = (half * (hex ? Math.max(0.5, Math.abs(x) / Math.max(distance - 1, 0.5)) : 0.5)) / distance;
      if ((summary & (Column.Ground | Column.Covered)) === Column.Ground)
        this.visitGround(cell, summary, hasBit(centres, spot));
      else this.visitColumn(cell, summary, hasBit(centres, spot));
    }
  }

  private visitOwnColumn(): void {
    const { store, viewer } = this;
    for (let level = 0; level < store.depth(viewer.cell); level++) {
      const id = store.atLevel(viewer.cell, level);
      if (store.form[id] & Form.Buried) continue;
      this.aim(id, this.scenery.centre(id) + viewer.toEye);
      if (this.line.isClear()) this.show(store.layer[id], level === store.depth(viewer.cell) - 1);
    }
  }

  /** Bare ground, which most tiles are. */
  private visitGround(cell: number, summary: number, centreLit: boolean): void {
    const crest = crestOf(summary);
    const id = this.store.top(cell);
    const peak = this.highestElevation(crest - this.viewer.eye + MARGIN);
    if (centreLit && this.sees(id, peak, Infinity)) this.show(this.store.layer[id], true);
    this.horizon.raise(this.bearing - this.spread, this.bearing + this.spread, peak, this.u, this.v);
    this.hideBelow((summary & Column.Shape) === Shape.Flat ? crest : crest - UNIT);
  }

  private visitColumn(cell: number, summary: number, centreLit: boolean): void {
    const { store, scenery, horizon, bearing, spread } = this;
    const depth = store.depth(cell);
    this.measure(cell);
    const peak = this.highestElevation(this.peak);
    const roof = this.roof / (this.distance + 1);
    for (let level = 0; level < depth; level++) {
      const id = store.atLevel(cell, level);
      if (store.form[id] & Form.Buried) continue;
      if ((centreLit && this.sees(id, peak, roof)) || (scenery.isOpaque(id) && this.seesPartOf(id))) {
        this.show(store.layer[id], level === depth - 1);
      }
    }
    if (this.plan.isPillar(cell)) return;
    if (roof < Infinity) horizon.lowerRoof(bearing - spread, bearing + spread, roof);
    horizon.raise(bearing - spread, bearing + spread, peak, this.u, this.v);
    const lowest = store.atLevel(cell, summary & Column.Ground ? depth - 1 : 0);
    if (!(store.form[lowest] & Form.Thin)) this.hideBelow(Math.max(scenery.foot(lowest), scenery.coverTop(lowest)));
  }

  /** `canSee` for a surface of the tile in hand, whose own column lies outside these two elevations. */
  private sees(id: number, ownPeak: number, ownRoof: number): boolean {
    const { viewer, line, bearing } = this;
    const height = this.scenery.centre(id) + viewer.toEye;
    const elevation = (height - viewer.eye) / this.distance;
    const verdict = this.horizon.judge(bearing, elevation);
    if (verdict === Verdict.Hidden) return false;
    const clearOfOwn = elevation >= ownPeak && elevation <= ownRoof;
    if (verdict === Verdict.Clear && clearOfOwn) return true;
    this.aim(id, height);
    if (verdict === Verdict.AskAll) return line.isClear();
    if (!clearOfOwn && line.meet(this.u, this.v)) return false;
    this.horizon.askSuspects(bearing, elevation, line);
    if (line.blocked || !line.grazed) return !line.blocked;
    // A pillar, which is no suspect, may graze the other side.
    line.restart();
    return line.isClear();
  }

  /** Whether an opaque surface has a lit part, at the height of an eye on it or at its top. */
  private seesPartOf(id: number): boolean {
    const { scenery } = this;
    const eye = scenery.centre(id) + this.viewer.toEye;
    const { height = Infinity } = scenery.world.terrainList[this.store.terrain[id]];
    const top = height < Infinity ? scenery.opaqueTop(id) : eye;
    return (top > eye && this.seesOutline(id, top)) || this.seesOutline(id, eye);
  }

  private seesOutline(id: number, height: number): boolean {
    const { bearing, spread, viewer } = this;
    if (this.horizon.hidesAll(bearing - spread, bearing + spread, this.highestElevation(height - viewer.eye + 1))) {
      return false;
    }
    return hasLitPart(this.line, viewer, id, this.u, this.v, height);
  }

  private aim(id: number, height: number): void {
    this.line.aim(this.viewer.id, id, this.u, this.v, this.viewer.eye, height);
  }

  /** The highest elevation of a height above the eye, anywhere on the tile in hand. */
  private highestElevation(height: number): number {
    return height / (height > 0 ? Math.max(this.distance - 1, 0.5) : this.distance + 1);
  }

  /** Hides all that lies behind the tile in hand, whose facing diagonal is solid up to `height`. */
  private hideBelow(height: number): void {
    const { bearing, distance, horizon } = this;
    const spread = horizon.wedges / 4 / distance;
    horizon.hide(bearing - spread, bearing + spread, (height - this.viewer.eye - MARGIN) / distance);
  }

  /** Sets `peak` and `roof`. */
  private measure(cell: number): void {
    const { store, scenery, viewer } = this;
    let peak = -Infinity;
    let roof = Infinity;
    for (let level = store.depth(cell) - 1; level >= 0; level--) {
      const id = store.atLevel(cell, level);
      const underside = scenery.underside(cell, level);
      const cover = id === viewer.id ? -Infinity : scenery.coverTop(id);
      if (underside > viewer.eye) roof = Math.min(roof, underside);
      else peak = Math.max(peak, store.layer[id] * UNIT, cover, scenery.detailTop(id));
    }
    this.peak = peak - viewer.eye + MARGIN;
    this.roof = roof - viewer.eye - MARGIN;
  }

  private show(layer: number, highest: boolean): void {
    const { viewer } = this;
    // Both halves pass the viewer's own row.
    if (this.v === 0 && this.sign < 0) return;
    const spot = viewer.spot + this.u;
    this.entries.merge(placeOf(viewer.row + this.v, spot >> 5, viewer.row), 2 * layer + (highest ? 1 : 0), 1 << spot);
  }
}
