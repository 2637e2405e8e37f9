import { centreQuarters, Shape } from '../world/shape.js';
import { Form, type SurfaceStore } from '../world/store.js';
import { clearBit, hasBit, setBits } from './bits.js';
import { Horizon, Verdict } from './horizon.js';
import { keyOf, type Light } from './light.js';
import { hasLitPart } from './lit-part.js';
import { Axis, Run, type Runs } from './runs.js';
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
  private readonly runs: Runs;
  private readonly line: SightLine;
  private readonly light: Light;
  private readonly hex: boolean;
  private sign = 1;
  /** The layer of the next surface above the viewer's, or else of the viewer's. */
  private ceilingLayer = 0;
  private amongPillars = false;
  /** The tile in hand: its place from the viewer, and its distance. */
  private u = 0;
  private v = 0;
  private distance = 0.5;
  /** Of the column last measured, from the eye: the top of all that stands below it, and the bottom of all the rest. */
  private peak = 0.5;
  private roof = 0.5;

  constructor(scenery: Scenery, runs: Runs, line: SightLine, light: Light) {
    this.scenery = scenery;
    this.store = scenery.store;
    this.runs = runs;
    this.line = line;
    this.light = light;
    this.hex = this.store.layout.lattice.hex;
  }

  /** Leaves in `light.seen` just what can be seen. */
  judge(): void {
    const { light } = this;
    const reach = Math.min(light.range.rows, Math.max(light.south, 0 - light.north, 32 * light.stride));
    const wedges = Math.min(WEDGES_PER_ROW * (reach + 1), MOST_WEDGES);
    const above = this.store.above(light.id);
    this.ceilingLayer = this.store.layer[above < 0 ? light.id : above];
    this.amongPillars = false;
    light.reserveLayers();
    this.sign = 1;
    this.u = 0;
    this.v = 0;
    this.visitOwnColumn();
    for (let sign = 1; sign >= -1; sign -= 2) {
      this.sign = sign;
      this.measure(light.cell);
      this.horizon.reset(wedges, this.peak > 0 ? Infinity : this.peak, this.roof);
      for (let depth = 0; depth <= (sign > 0 ? light.south : 0 - light.north); depth++)
        this.sweepRow(Math.imul(sign, depth));
    }
  }

  /** Takes the tiles that light touches from the viewer outward, to the west and then to the east. */
  private sweepRow(v: number): void {
    const { light } = this;
    const { touched } = light;
    const firstBit = light.firstWord(v) << 5;
    const lastBit = firstBit + 32 * light.stride - 1;
    const middle = light.bitAt(this.hex ? (0 - v) >> 1 : 0, v);
    this.v = v;
    for (let bit = Math.min(v === 0 ? middle - 1 : middle, lastBit); bit >= firstBit; bit = (bit & ~31) - 1) {
      this.sweepWord(bit >> 5, touched[bit >> 5] & ~(-2 << bit), -1);
    }
    for (let bit = Math.max(middle + 1, firstBit); bit <= lastBit; bit = (bit | 31) + 1) {
      this.sweepWord(bit >> 5, touched[bit >> 5] & (-1 << bit), 1);
    }
  }

  private sweepWord(word: number, touched: number, side: number): void {
    if (touched === 0) return;
    const { light, horizon, v, sign } = this;
    const hex = this.hex === true;
    const { summaries, firstCell: firstSummary } = this.scenery;
    const { uStride, vStride } = this.store.layout;
    const { eye, toEye, layers } = light;
    const firstU = (word << 5) - light.bitAt(0, v);
    const firstCell = (light.cell + Math.imul(firstU, uStride) + Math.imul(v, vStride)) | 0;
    const firstLayer = (word - light.firstWord(light.north)) << 5;
    const firstX = hex ? firstU + 0.5 * v : firstU;
    const depth = Math.abs(v) * (hex ? 1.5 : 1);
    const half = horizon.wedges >> 1;
    // The viewer's own row is passed twice, and judged the first time.
    const centres = v === 0 && sign < 0 ? 0 : light.seen[word];
    let hidden = 0;
    for (let rest = touched; rest !== 0; ) {
      const bit = 31 - Math.clz32(side > 0 ? rest & ((0 - rest) | 0) : rest);
      rest ^= 1 << bit;
      const cell = (firstCell + Math.imul(bit, uStride)) | 0;
      const summary = summaries[cell - firstSummary] || this.scenery.summary(cell);
      const x = firstX + bit;
      const distance = Math.abs(x) + depth;
      const nearness = 1 / distance;
      this.u = firstU + bit;
      this.distance = distance;
      horizon.bearing = half + half * x * nearness;
      if ((summary & (Column.Ground | Column.Covered)) !== Column.Ground) {
        this.visitColumn(cell, summary);
        continue;
      }
      // Bare ground, which most tiles are.
      const layer = topLayerOf(summary);
      const above = layer * Parts.Whole - eye;
      const shape = summary & Column.Shape;
      const slant = v !== 0 && Math.abs(x) >= 1 ? side : 0;
      const lower = above >= 0 ? -1 : 1;
      const sheltered =
        shape === Column.Shape && slant !== 0 && this.isSheltered(cell, summary, lower * side, lower * sign) === true;
      if (centres & (1 << bit)) {
        const rise = above + toEye - (shape === Column.Shape ? 0 : sinkOf(shape));
        const verdict = horizon.judge(rise * nearness);
        const own =
          rise >= above && (above <= 0 || sheltered || rise * (distance - 1) >= above * distance)
            ? Own.Clear
            : Own.Doubt;
        if (verdict === Verdict.Hidden) hidden |= 1 << bit;
        else if (
          (verdict === Verdict.Clear && own === Own.Clear) ||
          this.settle(this.store.top(cell), verdict, own) === true
        ) {
          layers[firstLayer + bit] = layer;
        } else hidden |= 1 << bit;
      }
      if (!sheltered) this.addGround(layer, shape, slant);
    }
    light.seen[word] &= ~hidden;
  }

  /**
   * Whether a flat tile can be left off the horizon. A line that dips under it is lower still toward the viewer, if the
   * tile is above the eye, and else away. When every neighbour that way is as high, one of them blocks the line too.
   */
  private isSheltered(cell: number, summary: number, side: number, sign: number): boolean {
    const { summaries, firstCell } = this.scenery;
    const at = cell - firstCell;
    const { uStride, vStride } = this.store.layout;
    const along = Math.imul(side, uStride);
    const across = Math.imul(sign, vStride);
    if (!isAsHigh(summaries[at + along], summary) || !isAsHigh(summaries[at + across], summary)) return false;
    if (this.hex === false) return true;
    const aslant = across - Math.imul(sign, uStride);
    return (
      isAsHigh(summaries[at + aslant], summary) && isAsHigh(summaries[at - (side === sign ? aslant : across)], summary)
    );
  }

  /** Adds the tile in hand, which is bare ground. `side` is 0 where it lies on an axis. */
  private addGround(layer: number, shape: number, side: number): void {
    const { distance, horizon } = this;
    const above = layer * Parts.Whole - this.light.eye;
    let peak = this.highestElevation(above + MARGIN);
    let solid = above;
    if (shape !== Column.Shape) {
      solid -= Parts.Whole;
      if (side !== 0) {
        // The bit of the corner nearest the viewer. The farthest is opposite, and the other two end the diagonal.
        const near = (side > 0 ? 1 : 0) + (this.sign > 0 ? 2 : 0);
        const ends = (1 << (near ^ 1)) | (1 << (near ^ 2));
        if (!(shape & (1 << (above > 0 ? near : 3 - near)))) {
          peak = Math.max((above + MARGIN) / distance, this.highestElevation(solid + MARGIN));
        }
        if ((shape & ends) === ends) solid = above - sinkOf(shape);
      }
    }
    this.spread();
    horizon.peak = peak;
    horizon.solid = (solid - MARGIN) / distance;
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
    const { store, scenery, horizon, light, distance } = this;
    const pillar = summary & Column.Covered && this.runs.codeAt(cell, Axis.East) & Run.Pillar;
    this.spread();
    this.measure(cell);
    const peak = this.highestElevation(this.peak);
    const roof = this.roof / (distance + 1);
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
    const base = store.atLevel(cell, lowest);
    const solid = store.form[base] & Form.Thin ? -Infinity : Math.max(scenery.foot(base), scenery.coverTop(base));
    horizon.peak = peak;
    horizon.solid = (solid - light.eye - MARGIN) / distance;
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
    return !this.piercesFloor(id) && this.settle(id, verdict, own);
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

  /** `canSee` for a surface of the tile in hand, where the horizon's bounds leave a doubt. */
  private settle(id: number, verdict: Verdict, own: Own): boolean {
    const line = this.aim(id);
    if (verdict === Verdict.AskAll) return line.isClear();
    if (own === Own.Doubt && line.meet(this.u, this.v)) return false;
    this.horizon.askSuspects(line.ray.rise / this.distance, line);
    if (line.blocked || line.grazed === false || this.amongPillars === false) return !line.blocked;
    // A pillar, which is no suspect, may graze the other side.
    line.restart();
    return line.isClear();
  }

  /** Whether an opaque surface has a lit part, at the height of an eye on it or at its top. */
  private seesPartOf(id: number): boolean {
    const { scenery } = this;
    const eye = scenery.centre(id) + this.light.toEye;
    const { height = Infinity } = scenery.world.terrainList[this.store.terrain[id]];
    const top = height < Infinity ? scenery.opaqueTop(id) : eye;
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
    return (this.scenery.centre(id) + this.light.toEye - this.light.eye) / this.distance;
  }

  /** The highest elevation of a height above the eye, anywhere on the tile in hand. */
  private highestElevation(height: number): number {
    return height / (height > 0 ? this.nearest() : this.distance + 1);
  }

  private nearest(): number {
    return this.distance > 1.5 ? this.distance - 1 : 0.5;
  }

  /** Tells the horizon how wide the tile in hand is. The tips of a hex may reach past its diagonal. */
  private spread(): void {
    const { horizon } = this;
    const solidSpread = (0.25 * horizon.wedges) / this.distance;
    const tips = this.hex === true ? Math.abs(2 * this.u + this.v) / this.nearest() : 0;
    horizon.solidSpread = solidSpread;
    horizon.spread = tips > 1 ? tips * solidSpread : solidSpread;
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

/** How far a slope's centre lies below its layer. */
function sinkOf(shape: number): number {
  return (0 - centreQuarters(shape, 0)) * Parts.Quarter;
}

/** Whether a summary is of flat ground at least as high as another. */
function isAsHigh(neighbour: number, summary: number): boolean {
  return (neighbour & ~Column.Crest) === Column.FlatGround && neighbour <= summary;
}
