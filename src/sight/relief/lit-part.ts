import { greatestCommonDivisor } from '../../grid/divisor.js';
import type { Light } from '../field/light.js';
import type { SightLine } from '../line/sight-line.js';
import { CORNER_SCALE, type Edge } from '../scenery/outline.js';
import type { Scenery } from '../scenery/scenery.js';
import { Parts } from '../scenery/units.js';
import { cornerHeight } from './contours.js';
import type { Site } from './sector.js';

/** A point or a direction from the viewer, in whole numbers. */
interface Way {
  readonly u: number;
  readonly v: number;
}

/** The lines from `left` to `right`, which are blocked because `middle` is. */
interface Shadow {
  left: Way;
  readonly middle: Way;
  right: Way;
}

/** A direction that takes larger numbers than this is rounded, by about a millionth of a radian. */
const LONGEST = 1 << 20;

/**
 * Searches an edge of the tile in hand, at some height, for a point that light reaches. The lines to the edge lie in one
 * plane, and a surface can begin or cease to block them only at a **turn**: at one of its corners, or where one of its
 * own edges cuts that plane. So each blocked line rules out all between the turns on either side of it.
 *
 * ```text
 *   ------+=======+--+=======+------   the edge, and the shadows of two slopes
 *          \######|  |######/
 *           \#####|  |#####/           a sliver is lit between two turns
 *                   a
 * ```
 */
export class LitPart {
  /** What is looked for: the surface, the edge and the height. */
  private id = 0;
  private edge: Edge;
  private height = 0;
  private readonly scenery: Scenery;
  private readonly line: SightLine;
  private readonly light: Light;
  private readonly site: Site;

  constructor(scenery: Scenery, line: SightLine, light: Light, site: Site) {
    this.scenery = scenery;
    this.line = line;
    this.light = light;
    this.site = site;
    this.edge = line.edges[0];
  }

  /** Searches the edges that face the viewer, and if `farToo` the others. With `corners`, only those that have a bit. */
  isLit(id: number, height: number, farToo: boolean, corners?: number): boolean {
    const { edges } = this.line;
    this.id = id;
    this.height = height;
    return edges.some((edge, index) => {
      if (farToo ? this.depthOf(edge) === 0 : this.depthOf(edge) >= 0) return false;
      const from = cornerAt(this.site, edge.fromU, edge.fromV);
      const to = cornerAt(this.site, edge.toU, edge.toV);
      const tried = (corner: number): boolean =>
        corners === undefined || ((corners >> (corner % edges.length)) & 1) === 1;
      this.edge = edge;
      if ((tried(index) && this.reaches(from)) || (tried(index + 1) && this.reaches(to))) return true;
      return corners === undefined && (isRightOf(to, from) ? this.isLitBetween(from, to) : this.isLitBetween(to, from));
    });
  }

  /** An edge of the tile in hand lies where `normalU * u + normalV * v` is this. */
  private depthOf({ normalU, normalV }: Edge): number {
    return normalU * this.site.u + normalV * this.site.v + 1;
  }

  private reaches({ u, v }: Way): boolean {
    const { line, light, site } = this;
    line.aim(light.id, this.id, u, v, light.eye, this.height);
    line.stopAt(site.u, site.v, this.edge);
    return line.isClear();
  }

  /** Leaves out the two lines themselves. */
  private isLitBetween(left: Way, right: Way): boolean {
    const { line } = this;
    const middle = between(left, right);
    if (!isRightOf(middle, left) || !isRightOf(right, middle)) return false;
    const hazes: number[] = [];
    line.hazes = hazes;
    const lit = this.reaches(middle);
    line.hazes = undefined;
    if (lit) return true;
    const shadow = { left, middle, right };
    for (const id of line.cause === 'hindrance' ? hazes : [line.culprit]) this.narrowToTurns(shadow, id);
    return (
      (shadow.left !== left && (this.isLitBetween(left, shadow.left) || this.reaches(shadow.left))) ||
      (shadow.right !== right && (this.isLitBetween(shadow.right, right) || this.reaches(shadow.right)))
    );
  }

  /** Narrows a shadow to the turns of a surface that are nearest to its middle line. */
  private narrowToTurns(shadow: Shadow, id: number): void {
    const { scenery, light } = this;
    const { layout, layer, form } = scenery.store;
    const cell = scenery.store.cellOf(id);
    const tile = { u: layout.uOf(cell) - layout.uOf(light.cell), v: layout.vOf(cell) - layout.vOf(light.cell) };
    const top = layer[id] * Parts.Whole;
    const levels = [top, top - Parts.Whole, scenery.opaqueTop(id), scenery.blockerTop(id), scenery.hazeTop(id)];
    const { edges } = this.line;
    for (let index = 0; index < edges.length; index++) {
      const { fromU, fromV, toU, toV, side } = edges[index];
      const from = cornerAt(tile, fromU, fromV);
      const to = cornerAt(tile, toU, toV);
      narrow(shadow, from);
      for (const level of levels) this.cut(shadow, from, level, to, level);
      const wall = scenery.wallTop(id, side);
      this.cut(shadow, from, wall, to, wall);
      if (scenery.isFlat(id)) continue;
      const corner = cornerHeight(top, form[id], index);
      this.cut(shadow, from, corner, to, cornerHeight(top, form[id], index + 1));
      this.cut(shadow, from, corner, cornerAt(tile, 0, 0), scenery.centre(id));
    }
  }

  /** Narrows a shadow to where a straight edge cuts the plane of the lines, if it does so between its ends. */
  private cut(shadow: Shadow, from: Way, fromHeight: number, to: Way, toHeight: number): void {
    if (!Number.isFinite(fromHeight)) return;
    const before = this.overPlane(from, fromHeight);
    const after = -this.overPlane(to, toHeight);
    if (before * after <= 0) return;
    const sign = Math.sign(before);
    narrow(shadow, direction(sign * (after * from.u + before * to.u), sign * (after * from.v + before * to.v)));
  }

  /** How far a corner lies to one side of the plane, on some scale. */
  private overPlane({ u, v }: Way, height: number): number {
    const { edge, light } = this;
    const depth = CORNER_SCALE * this.depthOf(edge);
    return (height - light.eye) * depth - (this.height - light.eye) * (edge.normalU * u + edge.normalV * v);
  }
}

function narrow(shadow: Shadow, turn: Way): void {
  if (!isRightOf(turn, shadow.left) || !isRightOf(shadow.right, turn)) return;
  if (!isRightOf(turn, shadow.middle)) shadow.left = turn;
  if (!isRightOf(shadow.middle, turn)) shadow.right = turn;
}

function cornerAt(tile: Way, u: number, v: number): Way {
  return { u: CORNER_SCALE * tile.u + u, v: CORNER_SCALE * tile.v + v };
}

function lengthOf({ u, v }: Way): number {
  return Math.max(Math.abs(u), Math.abs(v));
}

/** A direction well away from both, so that their rounding does not matter. */
function between(left: Way, right: Way): Way {
  if (lengthOf(left) > lengthOf(right)) return between(right, left);
  const times = Math.round(lengthOf(right) / lengthOf(left));
  return direction(times * left.u + right.u, times * left.v + right.v);
}

function direction(u: number, v: number): Way {
  const length = lengthOf({ u, v });
  const divisor = length <= LONGEST ? 1 : Math.max(greatestCommonDivisor(Math.abs(u), Math.abs(v)), length / LONGEST);
  return { u: Math.round(u / divisor) | 0, v: Math.round(v / divisor) | 0 };
}

function isRightOf(way: Way, other: Way): boolean {
  return other.u * way.v > other.v * way.u;
}
