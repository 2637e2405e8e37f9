import type { Direction } from '../../grid/direction.js';
import { CORNERS_TOWARD, edgesMeet, Shape } from '../../world/shape.js';
import { Form, type SurfaceStore } from '../../world/store.js';
import { type Edge, outlineOf } from '../scenery/outline.js';
import type { Scenery } from '../scenery/scenery.js';
import { Column, lowestSummaryUnder, summaryStep, topLayerOf } from '../scenery/summary.js';
import type { Survey } from '../scenery/survey.js';
import { Parts } from '../scenery/units.js';
import { Ray, Sides } from './ray.js';

/** What stops a sight line. `'blocker'` is one of the call's own `blockers`. */
export type SightCause = 'terrain' | 'ground' | 'deck' | 'wall' | 'blocker' | 'hindrance';

/** A tile lies within this many rings of its own, with a little to spare for rounding. */
const TILE_DEPTH = 0.7;

/** One line of sight at a time, and what it has met so far. Every exact answer of `Sight` comes from `meet`. */
export class SightLine {
  readonly ray: Ray;
  readonly edges: readonly Edge[];
  /** A line is blocked once `stopped` is at least this. */
  readonly blockingSides: Sides;
  /** The sides that have been stopped. */
  stopped = Sides.None;
  /** The hindrance met by each side. */
  leftHaze = 0;
  rightHaze = 0;
  /** The surface that blocked the line, how, and on which side if by a wall. */
  culprit = -1;
  cause: SightCause = 'terrain';
  wallSide: Direction = 0;
  /** If set, it is given each surface whose haze the line meets. */
  hazes: number[] | undefined = undefined;
  /** `blockingSides`, for the line in hand. */
  private enough = Sides.Both;
  private from = -1;
  private to = -1;
  private origin = 0;
  private readonly scenery: Scenery;
  private readonly store: SurfaceStore;
  private readonly survey: Survey;

  constructor(survey: Survey, blockingSides: Sides) {
    this.survey = survey;
    this.scenery = survey.scenery;
    this.store = survey.store;
    this.ray = new Ray(this.store.layout.lattice);
    this.edges = outlineOf(this.store.layout.lattice);
    this.blockingSides = blockingSides;
  }

  get blocked(): boolean {
    return this.stopped >= this.enough;
  }

  /** Starts a line between two surfaces that lie (du, dv) apart, from height `start` to height `end`. */
  aim(from: number, to: number, du: number, dv: number, start: number, end: number): void {
    const { ray } = this;
    ray.aim(du, dv);
    ray.start = start;
    ray.rise = end - start;
    ray.stopPart = 1;
    ray.stopWhole = 1;
    this.from = from;
    this.to = to;
    this.origin = this.store.cellOf(from);
    this.enough = this.blockingSides;
    this.stopped = Sides.None;
    this.leftHaze = 0;
    this.rightHaze = 0;
  }

  /** Makes the line end on an edge of tile (u, v), and not at a centre. Light needs only one side to get there. */
  stopAt(u: number, v: number, edge: Edge): void {
    this.ray.stopPart = Math.abs(edge.normalU * u + edge.normalV * v + 1);
    this.ray.stopWhole = Math.abs(this.ray.outward(edge));
    this.enough = Sides.Both;
  }

  /** Follows the line, and returns whether it is clear. Only columns that rise near it get an exact test. */
  isClear(): boolean {
    const { ray } = this;
    const { rings, slide } = ray;
    if (rings === 0) return !this.meet(0, 0);
    const { summaries, firstCell } = this.survey;
    const { uStride, vStride } = this.store.layout;
    const ringStride = ray.ringU * uStride + ray.ringV * vStride;
    const placeStride = ray.placeU * uStride + ray.placeV * vStride;
    const reach = ray.reach | 0;
    const length = ray.stopPart === ray.stopWhole ? rings : (rings * ray.stopPart) / ray.stopWhole;
    const lastRing = (length + TILE_DEPTH) | 0;
    // A ring holds two tiles of the line at most, unless it is a diagonal of squares.
    const wide = reach === rings;
    const risePerRing = ray.rise === 0 ? 0 : ray.rise / length;
    const limitPerRing = summaryStep(-risePerRing);
    let limit = lowestSummaryUnder(ray.start - TILE_DEPTH * Math.abs(risePerRing));
    for (let ring = 0, at = this.origin - firstCell, offset = 0; ring <= lastRing; ring++) {
      const near =
        wide || (summaries[at] & Column.Crest) < limit || (summaries[at + placeStride] & Column.Crest) < limit;
      if (near && this.meetRing(ring, offset, at + firstCell, placeStride, limit)) return false;
      limit = (limit + limitPerRing) | 0;
      offset = (offset - slide) | 0;
      const slid = (offset + reach) >> 31;
      offset = (offset + (rings & slid)) | 0;
      at = (at + ringStride + (placeStride & slid)) | 0;
    }
    return true;
  }

  /** Tests the line exactly against the column at (u, v) from its start. Returns whether it is now blocked. */
  meet(u: number, v: number): boolean {
    const { ray, store } = this;
    const sides = ray.pass(u, v);
    if (sides === Sides.None || this.from === this.to) return this.blocked;
    const cell = this.origin + u * store.layout.uStride + v * store.layout.vStride;
    const summary = this.survey.summary(cell);
    if ((summary & ~Column.Crest) !== Column.FlatGround) this.meetLevels(u, v, cell, summary, sides);
    else if (ray.low < topLayerOf(summary) * Parts.Whole && !ray.arrives) this.stop(sides, store.top(cell), 'ground');
    return this.blocked;
  }

  /** Tests the columns of one ring that rise above `limit`, from the first that the line touches. */
  private meetRing(ring: number, firstOffset: number, firstCell: number, placeStride: number, limit: number): boolean {
    const { ray, survey } = this;
    const { rings, reach } = ray;
    survey.summary(firstCell + placeStride);
    for (let offset = firstOffset, cell = firstCell; offset <= reach; offset += rings, cell += placeStride) {
      if ((survey.summary(cell) & Column.Crest) >= limit) continue;
      const place = ((offset + ring * ray.slide) / rings) | 0;
      const u = Math.imul(ring, ray.ringU) + Math.imul(place, ray.placeU);
      if (this.meet(u, Math.imul(ring, ray.ringV) + Math.imul(place, ray.placeV))) return true;
    }
    return false;
  }

  /** Tests the surfaces near the line, in the order that it meets them. */
  private meetLevels(u: number, v: number, cell: number, summary: number, sides: Sides): void {
    const { ray, store } = this;
    const bare = (summary & Column.Bare) !== 0;
    let first = 0;
    let last = store.depth(cell) - 1;
    if (last > 0 && !(summary & Column.Tangled)) {
      // Only what stands on a surface can reach a line above it.
      const low = Math.floor(ray.low / Parts.Whole) | 0;
      first = bare ? store.levelOf(cell, low + 1) : Math.max(0, store.levelOf(cell, low) - 1);
      last = Math.min(last, store.levelOf(cell, (Math.floor(ray.high / Parts.Whole) | 0) + 1));
      const ground = summary & Column.Sunken ? this.scenery.groundLevel(cell) : 0;
      if (ground > last) this.meetSurface(u, v, cell, ground, bare, sides);
    }
    for (let i = 0; i <= last - first; i++)
      this.meetSurface(u, v, cell, ray.rise < 0 ? last - i : first + i, bare, sides);
  }

  private meetSurface(u: number, v: number, cell: number, level: number, bare: boolean, sides: Sides): void {
    const id = this.store.atLevel(cell, level);
    const form = this.store.form[id];
    if (form & Form.Walled) this.meetWalls(u, v, cell, id, -1);
    if (!this.ray.arrives) {
      if (!bare && id !== this.from && id !== this.to) this.meetTerrain(id, sides);
      if (form & Form.Thin) this.meetDeck(u, v, cell, id, sides);
      else if (this.entersGround(u, v, cell, level, id)) this.stop(sides, id, 'ground');
    }
    if (form & Form.Walled) this.meetWalls(u, v, cell, id, 1);
  }

  private meetTerrain(id: number, sides: Sides): void {
    const { ray, scenery } = this;
    const foot = scenery.foot(id);
    if (ray.runsThrough(foot, scenery.opaqueTop(id))) this.stop(sides, id, 'terrain');
    if (ray.runsThrough(foot, scenery.blockerTop(id))) this.stop(sides, id, 'blocker');
    if (!ray.runsThrough(foot, scenery.hazeTop(id))) return;
    if (sides & Sides.Left) this.leftHaze += scenery.hindrance(id);
    if (sides & Sides.Right) this.rightHaze += scenery.hindrance(id);
    this.hazes?.push(id);
    if (this.leftHaze > scenery.maxHaze) this.stop(sides & Sides.Left, id, 'hindrance');
    if (this.rightHaze > scenery.maxHaze) this.stop(sides & Sides.Right, id, 'hindrance');
  }

  private entersGround(u: number, v: number, cell: number, level: number, id: number): boolean {
    const { ray, store } = this;
    const z = store.layer[id];
    if (ray.low >= z * Parts.Whole) return false;
    const underside = this.scenery.underside(cell, level);
    if (ray.high <= underside && !(ray.low === underside && this.isFilledUpTo(cell, level, underside))) return false;
    const shape = store.form[id] & Form.Shape;
    return shape === Shape.Flat || ray.dipsUnder(u, v, shape, z);
  }

  /** Whether what lies below a level reaches a height. No line slips between that and a body that begins there. */
  private isFilledUpTo(cell: number, level: number, height: number): boolean {
    for (let below = 0; below < level; below++) {
      const id = this.store.atLevel(cell, below);
      if (this.store.layer[id] * Parts.Whole === height) return true;
      if (id !== this.from && id !== this.to && this.scenery.coverTop(id) >= height) return true;
    }
    return false;
  }

  private meetDeck(u: number, v: number, cell: number, id: number, sides: Sides): void {
    const { ray, store } = this;
    const z = store.layer[id];
    const height = z * Parts.Whole;
    if (ray.low >= height || ray.high < height) return;
    const end = ray.start + ray.rise;
    // An eye that lies in a deck counts as above it.
    if (ray.high > height || (ray.start === height && ray.enterPart === 0) || (end === height && this.holdsEnd(u, v))) {
      this.stop(sides, id, 'deck');
      return;
    }
    // The line passes through the rim, which is closed where another surface joins it.
    for (const edge of this.edges) {
      const crossing = ray.crosses(u, v, edge);
      if (crossing === Sides.None || ray.heightOver(u, v, edge) !== height) continue;
      const next = cell + store.layout.offsets[edge.side];
      if (this.joins(next, z, edge.side, 0) || this.joins(next, z, edge.side, 1)) this.stop(crossing, id, 'deck');
    }
  }

  private holdsEnd(u: number, v: number): boolean {
    const { ray } = this;
    return u === ray.du && v === ray.dv && ray.stopPart === ray.stopWhole;
  }

  /** Whether a column has a surface, `rise` layers above `z`, that meets a flat one at `z` from this side. */
  private joins(cell: number, z: number, side: Direction, rise: number): boolean {
    const id = this.store.find(cell, z + rise);
    return id >= 0 && edgesMeet(Shape.Flat, (this.store.form[id] & Form.Shape) as Shape, side, rise);
  }

  /** Tests the walls that the line meets on its way into the tile (`way` -1) or out of it (1). */
  private meetWalls(u: number, v: number, cell: number, id: number, way: number): void {
    const { ray, store } = this;
    for (const edge of this.edges) {
      const crossing = way * ray.outward(edge) > 0 ? ray.crosses(u, v, edge) : Sides.None;
      if (crossing === Sides.None) continue;
      // Light that ends at a tile's corner also touches the walls behind that tile.
      if ((way > 0 ? cell : cell + store.layout.offsets[edge.side]) === store.cellOf(this.to)) continue;
      const corners = CORNERS_TOWARD[edge.side];
      const foot = ((store.form[id] & corners) === corners ? store.layer[id] : store.layer[id] - 1) * Parts.Whole;
      const height = ray.heightOver(u, v, edge);
      if (!(height >= foot && height < this.scenery.wallTop(id, edge.side))) continue;
      if (!this.blocked) this.wallSide = edge.side;
      this.stop(crossing, id, 'wall');
    }
  }

  private stop(sides: Sides, id: number, cause: SightCause): void {
    if (!this.blocked) {
      this.culprit = id;
      this.cause = cause;
    }
    this.stopped |= sides;
  }
}
