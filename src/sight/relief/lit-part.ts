import { Form } from '../../world/store.js';
import type { Light } from '../field/light.js';
import type { SightLine } from '../line/sight-line.js';
import { CORNER_SCALE, type Edge } from '../scenery/outline.js';
import type { Scenery } from '../scenery/scenery.js';
import { Parts } from '../scenery/units.js';
import { cornerOf } from './contours.js';
import type { Site } from './sector.js';

/** A point or a direction from the viewer, in whole numbers. */
interface Way {
  readonly u: number;
  readonly v: number;
}

/** The lines from `left` to `right`. */
interface Fan {
  left: Way;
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
    const shadow = { left, right };
    for (const id of line.cause === 'hindrance' ? hazes : [line.culprit]) this.narrowToTurns(shadow, middle, id);
    return (
      (shadow.left !== left && (this.isLitBetween(left, shadow.left) || this.reaches(shadow.left))) ||
      (shadow.right !== right && (this.isLitBetween(shadow.right, right) || this.reaches(shadow.right)))
    );
  }

  /** Narrows a shadow to the turns of a surface that are nearest to a line in it. */
  private narrowToTurns(shadow: Fan, middle: Way, id: number): void {
    const { scenery, light } = this;
    const { store } = scenery;
    const { layout } = store;
    const cell = store.cellOf(id);
    const tile = { u: layout.uOf(cell) - layout.uOf(light.cell), v: layout.vOf(cell) - layout.vOf(light.cell) };
    const top = store.layer[id] * Parts.Whole;
    const levels = [top, top - Parts.Whole, scenery.opaqueTop(id), scenery.blockerTop(id), scenery.hazeTop(id)];
    const cornerHeight = (corner: number): number =>
      top - (1 - cornerOf(store.form[id] & Form.Shape, corner)) * Parts.Whole;
    for (const [index, edge] of this.line.edges.entries()) {
      const from = cornerAt(tile, edge.fromU, edge.fromV);
      const to = cornerAt(tile, edge.toU, edge.toV);
      const turns = [from, this.cut(from, scenery.wallTop(id, edge.side), to)];
      for (const level of levels) turns.push(this.cut(from, level, to));
      if (!scenery.isFlat(id)) {
        turns.push(this.cut(from, cornerHeight(index), to, cornerHeight(index + 1)));
        turns.push(this.cut(from, cornerHeight(index), cornerAt(tile, 0, 0), scenery.centre(id)));
      }
      for (const turn of turns) {
        if (!turn || !isRightOf(turn, shadow.left) || !isRightOf(shadow.right, turn)) continue;
        if (!isRightOf(turn, middle)) shadow.left = turn;
        if (!isRightOf(middle, turn)) shadow.right = turn;
      }
    }
  }

  /** The direction in which a straight edge cuts the plane of the lines, if it does. */
  private cut(from: Way, fromHeight: number, to: Way, toHeight = fromHeight): Way | undefined {
    if (!Number.isFinite(fromHeight)) return undefined;
    const before = this.overPlane(from, fromHeight);
    const after = this.overPlane(to, toHeight);
    if (before * after > 0 || before === after) return undefined;
    return direction(
      Math.abs(after) * from.u + Math.abs(before) * to.u,
      Math.abs(after) * from.v + Math.abs(before) * to.v,
    );
  }

  /** How far a corner lies to one side of the plane, on some scale. */
  private overPlane({ u, v }: Way, height: number): number {
    const { edge, light } = this;
    const depth = CORNER_SCALE * this.depthOf(edge);
    return (height - light.eye) * depth - (this.height - light.eye) * (edge.normalU * u + edge.normalV * v);
  }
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
  const divisor = length <= LONGEST ? 1 : Math.max(commonDivisor(Math.abs(u), Math.abs(v)), length / LONGEST);
  return { u: Math.round(u / divisor) | 0, v: Math.round(v / divisor) | 0 };
}

function commonDivisor(first: number, second: number): number {
  return second === 0 ? first : commonDivisor(second, first % second);
}

function isRightOf(way: Way, other: Way): boolean {
  return other.u * way.v > other.v * way.u;
}
