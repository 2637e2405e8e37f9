import { isInt32, type Layout } from '../../grid/layout.js';
import { isWholePoint } from '../../grid/point.js';
import type { Tile } from '../../grid/tile.js';
import { Form } from '../../world/store.js';
import type { World } from '../../world/world.js';
import type { Survey } from '../scenery/survey.js';
import { Glance, Plain } from './plain.js';
import type { SightLine } from './sight-line.js';

/** Answers for a line between a caller's two tiles: at a glance over a plain, and else by following it. */
export class Lines {
  private readonly world: World;
  private readonly layout: Layout;
  private readonly survey: Survey;
  private readonly line: SightLine;
  private readonly plain: Plain;
  private readonly square: boolean;

  /** `eye` is the usual eye, over which a plain's pillars must rise. */
  constructor(survey: Survey, line: SightLine, eye: number) {
    this.world = survey.scenery.world;
    this.layout = this.world.layout;
    this.survey = survey;
    this.line = line;
    this.plain = new Plain(survey, line.blockingSides, eye);
    this.square = this.world.grid === 'square';
    survey.memories.push(this.plain);
  }

  /** For the usual eye at both ends, and no blockers. */
  seesAsUsual(a: Tile, b: Tile, eye: number): boolean {
    const glance = this.glance(a, b);
    return glance === Glance.Unsure ? this.follow(a, b, eye, eye) : glance === Glance.Clear;
  }

  sees(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    // Blockers come and go faster than the plain could follow.
    const glance = this.survey.scenery.blockers.size > 0 ? Glance.Unsure : this.glance(a, b);
    if (glance === Glance.Clear) return true;
    if (glance === Glance.Blocked && this.plain.stopsEyesAt(Math.max(fromEye, toEye))) return false;
    return this.follow(a, b, fromEye, toEye);
  }

  /** Aims the line. Returns false if an end has no surface or is buried. */
  aim(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    const from = openId(this.world, a);
    const to = openId(this.world, b);
    if (from < 0 || to < 0) return false;
    const { scenery, store } = this.survey;
    const { lattice } = this.layout;
    const du = (lattice.toU(b.x, b.y) - lattice.toU(a.x, a.y)) | 0;
    const dv = (lattice.toV(b.x, b.y) - lattice.toV(a.x, a.y)) | 0;
    this.survey.cover(store.cellOf(from), store.cellOf(to), 0);
    this.line.aim(from, to, du, dv, scenery.centre(from) + fromEye, scenery.centre(to) + toEye);
    return true;
  }

  /** The ids of those of `tiles` that lie along the line from `a`, once it is aimed. */
  idsAlong(a: Tile, tiles: readonly Tile[]): number[] {
    const { lattice } = this.layout;
    const { ray } = this.line;
    const u = lattice.toU(a.x, a.y);
    const v = lattice.toV(a.x, a.y);
    const ids: number[] = [];
    for (const tile of tiles) {
      if (!isWholePoint(tile)) continue;
      const offset = ray.rightOf(lattice.toU(tile.x, tile.y) - u, lattice.toV(tile.x, tile.y) - v);
      const id = Math.abs(offset) <= ray.reach ? this.world.idAt(tile) : -1;
      if (id >= 0) ids.push(id);
    }
    return ids;
  }

  private follow(a: Tile, b: Tile, fromEye: number, toEye: number): boolean {
    return this.aim(a, b, fromEye, toEye) && this.line.isClear();
  }

  private glance(a: Tile, b: Tile): Glance {
    if (a === undefined || a === null || b === undefined || b === null) return Glance.Blocked;
    const { x: fromX, y: fromY } = a;
    const { x: toX, y: toY } = b;
    if (!isInt32(fromX) || !isInt32(fromY) || !isInt32(toX) || !isInt32(toY)) return Glance.Blocked;
    const { layout, survey } = this;
    const { store } = survey;
    // One fractional { x, y } anywhere in a program makes V8 keep them all as doubles, which `| 0` turns back.
    const from = layout.cellAt(fromX | 0, fromY | 0);
    const to = layout.cellAt(toX | 0, toY | 0);
    if ((from | to) < 0) return Glance.Blocked;
    let z = store.highest;
    if (z !== store.lowest) {
      z = store.layer[from];
      if (z !== store.layer[to]) return Glance.Unsure;
    }
    if ((a.z !== undefined && a.z !== z) || (b.z !== undefined && b.z !== z)) return Glance.Unsure;
    survey.cover(from, to, 0);
    let du = ((toX | 0) - (fromX | 0)) | 0;
    let dv = ((toY | 0) - (fromY | 0)) | 0;
    if (this.square === false) {
      du = layout.lattice.toU(toX | 0, toY | 0) - layout.lattice.toU(fromX | 0, fromY | 0);
      dv = layout.lattice.toV(toX | 0, toY | 0) - layout.lattice.toV(fromX | 0, fromY | 0);
    }
    return this.plain.glance(from, z, du, dv);
  }
}

/** The id of a surface that can see and be seen, or -1. */
export function openId(world: World, tile: Tile): number {
  const id = world.idAt(tile);
  return id < 0 || world.store.form[id] & Form.Buried ? -1 : id;
}
