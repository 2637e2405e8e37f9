import { centreQuarters, Shape } from '../world/shape.js';
import { Form, type SurfaceStore } from '../world/store.js';
import type { Atlas } from './atlas.js';
import { clearBit, hasBit, lowestBit, setBits } from './bits.js';
import { Horizon, Verdict, Wedge } from './horizon.js';
import { keyOf, type Light } from './light.js';
import { hasLitPart } from './lit-part.js';
import { Run } from './runs.js';
import { Column, type Scenery, topLayerOf } from './scenery.js';
import type { SightLine } from './sight-line.js';
import { Parts } from './units.js';

const WEDGES_PER_ROW = 4;
const MOST_WEDGES = 1 << 14;
/** Added to the safe side of each height, in parts. It outweighs all rounding. */
const MARGIN = 0.01;

/** A point this near a centre, along u and v, is inside its tile whatever the rounding. */
const WELL_INSIDE = 0.5 - 1e-6;

/** Whether a surface's own column may block the line to it. */
const enum Own {
  Clear,
  Doubt,
}

/**
 * Judges by height the tiles that pillars leave lit, nearest first. Each is held against the horizon of all that lies before it,
 * and then added to that horizon. The bounds settle most tiles, and the exact line settles the rest.
 *
 * Distance here is |x| + depth, with the rows of hexes stretched by a half. Then the diagonal of a tile that faces the
 * viewer lies all at one distance, and its nearest and farthest corners lie 1 before and 1 behind.
 */
export class Relief {
  private readonly horizon = new Horizon();
  private readonly scenery: Scenery;
  private readonly store: SurfaceStore;
  private readonly atlas: Atlas;
  private readonly line: SightLine;
  private readonly light: Light;
  private readonly hex: boolean;
  /** The arc in hand: its quarter, what a row adds to u, and its distance. */
  private sign = 1;
  private side = 1;
  private uStep = 0;
  private distance = 0;
  /** One over that distance, and over those of the nearest and farthest corners of its tiles. */
  private nearness = 0.5;
  private frontNearness = 0.5;
  private backNearness = 0.5;
  /** What `sift` left to be done, as a bit for each tile. */
  private doubts = 0;
  private risers = 0;
  /** The lowest layer that is not below the eye. */
  private eyeLayer = 0;
  /** The layer of the next surface above the viewer's, or else of the viewer's. */
  private ceilingLayer = 0;
  private amongPillars = false;
  /** The tile in hand: its place from the viewer. */
  private u = 0;
  private v = 0;
  /** Of the column last measured, from the eye: the top of all that stands below it, and the bottom of all the rest. */
  private peak = 0.5;
  private roof = 0.5;

  constructor(scenery: Scenery, atlas: Atlas, line: SightLine, light: Light) {
    this.scenery = scenery;
    this.store = scenery.store;
    this.atlas = atlas;
    this.line = line;
    this.light = light;
    this.hex = this.store.layout.lattice.hex;
  }

  /** Leaves in `light.seen` just what can be seen. */
  judge(): void {
    const { light } = this;
    const { west, east } = light.touchedWidth();
    const reach = Math.max(light.south, 0 - light.north, west, east);
    const wedges = Math.min(WEDGES_PER_ROW * (reach + 1), MOST_WEDGES);
    const above = this.store.above(light.id);
    this.ceilingLayer = this.store.layer[above < 0 ? light.id : above];
    // The viewer's own ground looks highest at its rim, half a tile away or more. Anything else may be all around the eye.
    const ownNearness = this.scenery.summary(light.cell) & Column.Ground ? 2 : Infinity;
    this.amongPillars = false;
    this.eyeLayer = Math.ceil(light.eye / Parts.Whole) | 0;
    light.reserveLayers();
    this.u = 0;
    this.v = 0;
    this.visitOwnColumn();
    for (let sign = 1; sign >= -1; sign -= 2) {
      this.sign = sign;
      this.measure(light.cell);
      this.horizon.reset(wedges, this.peak > 0 ? this.peak * ownNearness : this.peak, this.roof);
      for (let distance = 1, more = true; more; distance++) {
        this.distance = distance;
        this.nearness = 1 / distance;
        this.frontNearness = distance > 1 ? 1 / (distance - 1) : 2;
        this.backNearness = 1 / (distance + 1);
        more = this.sweepArc(1, east, west);
        more = this.sweepArc(-1, west, east) || more;
      }
    }
  }

  /**
   * Takes the tiles at the distance in hand, to the east (1) or west (-1). None of them hides the centre of another.
   * Light reaches so many tiles `ahead` on that side, and `behind`. Returns false if the arc lies beyond it.
   */
  private sweepArc(side: number, ahead: number, behind: number): boolean {
    const { light, distance, sign } = this;
    const hex = this.hex === true;
    // From one row to the next, an arc falls back by 1 tile, or by 2 where the rows of hexes lean its way.
    const lean = hex && side === sign ? 1 : 0;
    const first = Math.max(distance - ahead + lean, 0) >> lean;
    const deepest = sign > 0 ? light.south : (0 - light.north) | 0;
    if (first > deepest) return false;
    // The axis belongs to the east.
    const halves = 2 * distance - (side < 0 ? 1 : 0);
    const last = Math.min(deepest, hex ? (halves / 3) | 0 : halves >> 1, (distance + behind) >> lean);
    this.side = side;
    this.uStep = (0 - side) << lean;
    for (let depth = first; depth <= last; depth += 32) {
      this.sift(depth, Math.min(last - depth, 31));
      for (let rest = this.doubts; rest !== 0; rest &= (rest - 1) | 0) this.visit(depth + lowestBit(rest));
      for (let rest = this.risers; rest !== 0; rest &= (rest - 1) | 0) this.addGround(depth + lowestBit(rest));
    }
    return true;
  }

  /**
   * Settles the arc's tile at a depth, and `more` after it, where they are bare ground and the horizon's bounds suffice.
   * A call in this loop would cost its registers, so it only notes the rest: `doubts` to be visited, and `risers` to be
   * added to the horizon. The caster has already summarised each column that it touched.
   */
  private sift(first: number, more: number): void {
    const { light, side, sign, distance, nearness, frontNearness, backNearness, uStep, eyeLayer } = this;
    const { touched, seen, layers, eye, toEye } = light;
    const { bounds, wedges } = this.horizon;
    const { summaries, firstCell } = this.scenery;
    const { uStride, vStride } = this.store.layout;
    const hex = this.hex === true;
    // To the neighbours that lie farther from the viewer. The last two are for hexes only.
    const along = Math.imul(side, uStride);
    const across = Math.imul(sign, vStride);
    const aslant = (across - Math.imul(sign, uStride)) | 0;
    const behind = (0 - (side === sign ? aslant : across)) | 0;
    const lastOffAxis = hex ? ((2 * distance - 2) / 3) | 0 : distance - 1;
    const atStep = (Math.imul(uStep, uStride) + across) | 0;
    const bitStep = (uStep + (Math.imul(sign, light.stride) << 5)) | 0;
    const firstAt = (light.cell - firstCell + Math.imul(distance, along)) | 0;
    const firstBit = light.bitAt(Math.imul(side, distance), 0);
    const firstLayer = light.firstWord(light.north) << 5;
    const firstBearing = side > 0 ? wedges : 0;
    const bearingStep = (hex ? -0.75 : -0.5) * nearness * side * wedges;
    // At least that of any tile of the arc.
    const spread = (hex ? 0.5 * frontNearness : 0.25 * nearness) * wedges + MARGIN;
    let doubts = 0;
    let risers = 0;
    for (let index = 0; index <= more; index++) {
      const depth = (first + index) | 0;
      const bit = (firstBit + Math.imul(depth, bitStep)) | 0;
      if ((touched[bit >> 5] & (1 << bit)) === 0) continue;
      const at = (firstAt + Math.imul(depth, atStep)) | 0;
      const summary = summaries[at];
      if ((summary & (Column.Ground | Column.Covered)) !== Column.Ground) {
        doubts |= 1 << index;
        continue;
      }
      const layer = topLayerOf(summary);
      const above = layer * Parts.Whole - eye;
      const over =
        (summary & Column.Shape) === Column.Shape ? toEye : toEye + centreQuarters(summary, 0) * Parts.Quarter;
      const elevation = (above + over) * nearness;
      const bearing = firstBearing + depth * bearingStep;
      const wedge = Math.imul(bearing | 0, Wedge.Size);
      // A line that dips under a flat tile is lower still toward the viewer, if the tile is above the eye, and else away.
      // When every neighbour that way is flat and as high, one of them blocks the line too, and the tile is no riser.
      const toward = (eyeLayer - 1 - layer) >> 31;
      const beside = summaries[(at + (along ^ toward) - toward) | 0];
      const beyond = summaries[(at + (across ^ toward) - toward) | 0];
      let flags = summary & beside & beyond;
      let lower = (summary - beside) | (summary - beyond) | (depth - 1) | (lastOffAxis - depth);
      if (hex) {
        const third = summaries[(at + (aslant ^ toward) - toward) | 0];
        const fourth = summaries[(at + (behind ^ toward) - toward) | 0];
        flags &= third & fourth;
        lower |= (summary - third) | (summary - fourth);
      }
      const rises = (lower | ((flags & Column.FlatGround) - Column.FlatGround)) < 0;
      if (elevation < bounds[wedge | Wedge.Hidden]) {
        seen[bit >> 5] &= ~(1 << bit);
        if (!rises) continue;
        const peak = (above + MARGIN) * (above >= 0 ? frontNearness : backNearness);
        const lastWedge = Math.imul(Math.min((bearing + spread) | 0, wedges), Wedge.Size);
        let next = Math.imul(Math.max((bearing - spread) | 0, 0), Wedge.Size);
        while (next <= lastWedge && peak <= bounds[next | Wedge.Hidden]) next = (next + Wedge.Size) | 0;
        if (next <= lastWedge) risers |= 1 << index;
        continue;
      }
      layers[(bit - firstLayer) | 0] = layer;
      if (elevation < bounds[wedge | Wedge.Peak] || elevation > bounds[wedge | Wedge.Roof]) doubts |= 1 << index;
      if (!rises) continue;
      risers |= 1 << index;
      // The line must also pass over the front of its own tile.
      if (over < 0 || over * (distance - 1) < above) doubts |= 1 << index;
    }
    this.doubts = doubts;
    this.risers = risers;
  }

  /** Makes the arc's tile at a depth the tile in hand, and returns its cell. */
  private takeUp(depth: number): number {
    const { horizon, side } = this;
    const { uStride, vStride } = this.store.layout;
    const u = (Math.imul(side, this.distance) + Math.imul(depth, this.uStep)) | 0;
    const v = Math.imul(this.sign, depth);
    const x = this.hex === true ? u + 0.5 * v : u;
    const half = horizon.wedges >> 1;
    // The tips of a hex may reach past its diagonal.
    const tips = this.hex === true ? 2 * Math.abs(x) * (v === 0 ? this.backNearness : this.frontNearness) : 0;
    const solidSpread = 0.5 * half * this.nearness;
    this.u = u;
    this.v = v;
    horizon.bearing = half + half * x * this.nearness;
    horizon.solidSpread = solidSpread;
    horizon.spread = tips > 1 ? tips * solidSpread : solidSpread;
    return (this.light.cell + Math.imul(u, uStride) + Math.imul(v, vStride)) | 0;
  }

  private visit(depth: number): void {
    const { light, scenery } = this;
    const cell = this.takeUp(depth);
    const summary = scenery.summaries[cell - scenery.firstCell];
    if ((summary & (Column.Ground | Column.Covered)) !== Column.Ground) {
      this.visitColumn(cell, scenery.summary(cell));
      return;
    }
    const bit = light.bitAt(this.u, this.v);
    if (!hasBit(light.seen, bit)) return;
    const id = this.store.top(cell);
    const { ray } = this.aim(id);
    const ownPeak = this.highestElevation(topLayerOf(summary) * Parts.Whole - light.eye + MARGIN);
    if (!this.settle(ray.rise * this.nearness >= ownPeak ? Own.Clear : Own.Doubt)) clearBit(light.seen, bit);
  }

  /** Adds a tile of the arc that is bare ground. */
  private addGround(depth: number): void {
    const { horizon, scenery, nearness } = this;
    const summary = scenery.summaries[this.takeUp(depth) - scenery.firstCell];
    const shape = summary & Column.Shape;
    const above = topLayerOf(summary) * Parts.Whole - this.light.eye;
    let peak = this.highestElevation(above + MARGIN);
    let solid = above;
    if (shape !== Column.Shape) {
      solid -= Parts.Whole;
      if (this.u !== 0 && depth !== 0) {
        // The bit of the corner nearest the viewer. The farthest is opposite, and the other two end the diagonal.
        const near = (this.side > 0 ? 1 : 0) + (this.sign > 0 ? 2 : 0);
        const ends = (1 << (near ^ 1)) | (1 << (near ^ 2));
        if (!(shape & (1 << (above > 0 ? near : 3 - near)))) {
          peak = Math.max((above + MARGIN) * nearness, this.highestElevation(solid + MARGIN));
        }
        if ((shape & ends) === ends) solid = above + centreQuarters(shape, 0) * Parts.Quarter;
      }
    }
    horizon.peak = peak;
    horizon.solid = (solid - MARGIN) * nearness;
    horizon.add(this.u, this.v);
  }

  private visitOwnColumn(): void {
    const { store, light } = this;
    clearBit(light.seen, light.bitAt(0, 0));
    for (let level = 0; level < store.depth(light.cell); level++) {
      const id = store.atLevel(light.cell, level);
      if (!(store.form[id] & Form.Buried) && this.aim(id).isClear()) this.show(light.cell, id);
    }
  }

  private visitColumn(cell: number, summary: number): void {
    const { store, scenery, horizon, light } = this;
    const pillar = summary & Column.Covered && this.atlas.kindOf(cell) & Run.Pillar;
    this.measure(cell);
    const peak = this.highestElevation(this.peak);
    const roof = this.roof * this.backNearness;
    const depth = store.depth(cell);
    const lowest = summary & Column.Ground ? depth - 1 : 0;
    if (this.v !== 0 || this.sign > 0) {
      const bit = light.bitAt(this.u, this.v);
      const centreLit = hasBit(light.seen, bit);
      clearBit(light.seen, bit);
      for (let level = lowest; level < depth; level++) {
        const id = store.atLevel(cell, level);
        if (store.form[id] & Form.Buried) continue;
        const seen = pillar ? this.seesPillar(id) : centreLit && this.sees(id, peak, roof);
        if (seen || (scenery.isOpaque(id) && this.seesPartOf(id))) this.show(cell, id);
      }
    }
    if (pillar) {
      this.amongPillars = true;
      return;
    }
    const ground = summary & Column.Ground ? lowest : scenery.groundLevel(cell);
    const base = ground < depth ? store.atLevel(cell, ground) : -1;
    const solid = base < 0 ? -Infinity : Math.max(scenery.foot(base), scenery.coverTop(base));
    horizon.peak = peak;
    horizon.solid = (solid - light.eye - MARGIN) * this.nearness;
    horizon.add(this.u, this.v);
    if (roof < Infinity) horizon.lowerRoof(roof);
  }

  /** `canSee` for a surface of the tile in hand, whose own column lies outside these two elevations. */
  private sees(id: number, ownPeak: number, ownRoof: number): boolean {
    const elevation = this.elevationOf(id);
    const verdict = this.horizon.judge(elevation);
    if (verdict === Verdict.Hidden) return false;
    const own = elevation >= ownPeak && elevation <= ownRoof ? Own.Clear : Own.Doubt;
    if (verdict === Verdict.Clear && own === Own.Clear) return true;
    if (this.piercesFloor(id)) return false;
    this.aim(id);
    return this.settle(own);
  }

  /** The caster does not say whether a pillar's centre is lit. */
  private seesPillar(id: number): boolean {
    return this.horizon.judge(this.elevationOf(id)) !== Verdict.Hidden && this.aim(id).isClear();
  }

  /** Indoors, the line to another storey is nearly always stopped where it meets the viewer's own floor or ceiling. */
  private piercesFloor(id: number): boolean {
    const { store, light, u, v } = this;
    const rise = this.scenery.centre(id) + light.toEye - light.eye;
    const z = rise < 0 ? light.layer : this.ceilingLayer;
    const share = (z * Parts.Whole - light.eye) / rise;
    if (!(share > 0 && share < 1)) return false;
    const nearU = Math.round(share * u) | 0;
    const nearV = Math.round(share * v) | 0;
    const offU = Math.abs(share * u - nearU);
    const offV = Math.abs(share * v - nearV);
    if (Math.max(offU, offV) + (this.hex ? Math.min(offU, offV) / 2 : 0) > WELL_INSIDE) return false;
    const floor = store.find(light.cell + nearU * store.layout.uStride + nearV * store.layout.vStride, z);
    return floor >= 0 && (store.form[floor] & Form.Shape) === Shape.Flat;
  }

  /** Whether the line is clear, once aimed at a surface that the horizon's bounds leave in doubt. */
  private settle(own: Own): boolean {
    const { line } = this;
    const elevation = line.ray.rise * this.nearness;
    if (this.horizon.judge(elevation) === Verdict.AskAll) return line.isClear();
    if (own === Own.Doubt && line.meet(this.u, this.v)) return false;
    this.horizon.askSuspects(elevation, line);
    if (line.blocked || line.grazed === false || this.amongPillars === false) return !line.blocked;
    // A pillar, which is no suspect, may graze the other side.
    line.restart();
    return line.isClear();
  }

  /** Whether an opaque surface has a lit part, at the height of an eye on it or at its top. */
  private seesPartOf(id: number): boolean {
    const { scenery } = this;
    const eye = scenery.centre(id) + this.light.toEye;
    const top = scenery.outlineTop(id);
    return (top > eye && this.seesOutline(id, top)) || this.seesOutline(id, eye);
  }

  private seesOutline(id: number, height: number): boolean {
    const elevation = this.highestElevation(height - this.light.eye + 1);
    if (this.horizon.hidesAll(elevation)) return false;
    return hasLitPart(this.line, this.light, id, this.u, this.v, height);
  }

  private aim(id: number): SightLine {
    const { line, light } = this;
    line.aim(light.id, id, this.u, this.v, light.eye, this.scenery.centre(id) + light.toEye);
    return line;
  }

  private elevationOf(id: number): number {
    return (this.scenery.centre(id) + this.light.toEye - this.light.eye) * this.nearness;
  }

  /** The highest elevation of a height above the eye, anywhere on the tile in hand. */
  private highestElevation(height: number): number {
    return height * (height > 0 ? this.frontNearness : this.backNearness);
  }

  /** Sets `peak` and `roof`. */
  private measure(cell: number): void {
    const { store, scenery, light } = this;
    const summary = scenery.summary(cell);
    const depth = store.depth(cell);
    let peak = -Infinity;
    let roof = Infinity;
    for (let level = depth - 1; level >= 0; level--) {
      const id = store.atLevel(cell, level);
      const underside = summary & Column.Ground ? -Infinity : scenery.underside(cell, level);
      if (underside > light.eye) {
        roof = Math.min(roof, underside);
        continue;
      }
      peak = Math.max(peak, store.layer[id] * Parts.Whole);
      if (!(summary & Column.Bare))
        peak = Math.max(peak, id === light.id ? peak : scenery.coverTop(id), scenery.detailTop(id));
      if (!(summary & Column.Tangled)) break;
    }
    this.peak = peak - light.eye + MARGIN;
    this.roof = roof - light.eye - MARGIN;
  }

  private show(cell: number, id: number): void {
    const { light, store } = this;
    const bit = light.bitAt(this.u, this.v);
    if (id !== store.top(cell)) light.lower.push(keyOf(light.spot + this.u, light.row + this.v, store.layer[id]));
    else {
      setBits(light.seen, bit, 0);
      light.layers[bit - (light.firstWord(light.north) << 5)] = store.layer[id];
    }
  }
}
