import { withRoom } from '../../grid/arrays.js';
import { type Graph, landingOf } from '../../move/graph.js';
import { type Corners, Role, roleIn } from './corners.js';
import type { Places } from './places.js';

const RECENT_CELLS = 1 << 14;

/**
 * Works out every surface's front in one sector, which has a direction to **look** in and one to **slide** in. A front
 * is the corners seen by looking, then the front of the surface one slide on, less what lies beyond the look's end:
 *
 * ```text
 * . c # #
 * . . . . #      S  looks north and slides east
 * . . . c . .    c  its front
 * S . . . . . c
 * ```
 */
export class FrontFinder {
  /** By id, after `slide`: the place in `cells` where its front starts. */
  readonly fronts: Int32Array;
  cells: Int32Array = new Int32Array(1024);
  length = 2;
  private readonly graph: Graph;
  private readonly corners: Corners;
  private readonly places: Places;
  /** By id, its **view** along the look: twice the first corner seen plus 1, or else twice the depth where it ends. */
  private readonly views: Int32Array;
  /** By half a cell's place: the greatest depth in its list. */
  private deepest: Int32Array = new Int32Array(512);
  /** Cells by hash, so that equal lists are mostly the same list. */
  private readonly recent = new Int32Array(RECENT_CELLS);
  private readonly pending: number[] = [];
  private sector = 0;
  private lookDirection = 0;
  private slideDirection = 0;
  /** The **depth** of (u, v), how far it lies in the look's direction, is `u * perU + v * perV`. */
  private perU = 0;
  private perV = 0;

  constructor(graph: Graph, corners: Corners, places: Places) {
    const ids = graph.moves.length;
    this.graph = graph;
    this.corners = corners;
    this.places = places;
    this.fronts = new Int32Array(ids);
    this.views = new Int32Array(ids);
  }

  /** Starts a sector. Its first direction is the look, and its second the slide. */
  turnTo(sector: number): void {
    const { directions, after, du, dv } = this.graph.compass;
    this.sector = sector;
    this.lookDirection = directions[sector];
    this.slideDirection = after[this.lookDirection];
    this.perU = dv[this.slideDirection];
    this.perV = -du[this.slideDirection] | 0;
    this.recent.fill(0);
  }

  /** The first pass. In `order`, each surface comes after the one that it looks at. */
  look(order: Int32Array, start: number, end: number): void {
    const { views, places, sector, lookDirection } = this;
    const { moves, offsets } = this.graph;
    const { roles, numbers } = this.corners;
    for (let i = start; i < end; i++) {
      const id = order[i];
      const word = moves[id];
      if (word & (1 << lookDirection)) {
        const next = landingOf(id, word, lookDirection, offsets);
        views[id] = roleIn(roles[next], sector) === Role.None ? views[next] : 2 * numbers[next] + 1;
      } else views[id] = this.depth(places.uOf(id), places.vOf(id)) << 1;
    }
  }

  /** The second pass. In `order`, each surface comes after the one that it slides to. */
  slide(order: Int32Array, start: number, end: number): void {
    const { fronts, views, sector, slideDirection } = this;
    const { moves, offsets } = this.graph;
    const { roles, numbers } = this.corners;
    let lastAhead = -1;
    let lastView = 0;
    let front = 0;
    for (let i = start; i < end; i++) {
      const id = order[i];
      const word = moves[id];
      let ahead = 0;
      if (word & (1 << slideDirection)) {
        const next = landingOf(id, word, slideDirection, offsets);
        const role = roleIn(roles[next], sector);
        ahead = fronts[next];
        if (role !== Role.None) ahead = this.prepend(numbers[next], role === Role.Stop ? 0 : ahead);
      }
      // Most surfaces face just what the one before did.
      const view = views[id];
      if (ahead !== lastAhead || view !== lastView) {
        lastAhead = ahead;
        lastView = view;
        front = this.prependSeen(view, ahead === 0 ? 0 : this.within(ahead, this.limitOf(view)));
      }
      fronts[id] = front;
    }
  }

  /** The list of a corner and then `rest`. */
  prepend(corner: number, rest: number): number {
    const slot = (Math.imul(corner, 0x9e3779b1) + Math.imul(rest, 0x85ebca6b)) >>> 18;
    const known = this.recent[slot];
    if (known !== 0 && this.cells[known] === corner && this.cells[known + 1] === rest) return known;
    const cell = this.length;
    this.length += 2;
    this.cells = withRoom(this.cells, this.length);
    this.deepest = withRoom(this.deepest, this.length >> 1);
    this.cells[cell] = corner;
    this.cells[cell + 1] = rest;
    const depth = this.depthOf(corner);
    this.deepest[cell >> 1] = rest === 0 ? depth : Math.max(depth, this.deepest[rest >> 1]);
    this.recent[slot] = cell;
    return cell;
  }

  /** Adds the corners along one look, up to its stop. The deepest go first, so that they are the first to be cut. */
  private prependSeen(first: number, rest: number): number {
    let front = rest;
    for (let view = first; view & 1; view = this.behind(view >> 1)) front = this.prepend(view >> 1, front);
    return front;
  }

  /** The greatest depth that is in reach of a view. */
  private limitOf(first: number): number {
    let view = first;
    while (view & 1) view = this.behind(view >> 1);
    return view >> 1;
  }

  /** The view past a corner. At a stop, it ends just before the corner. */
  private behind(corner: number): number {
    const id = this.corners.ids[corner];
    return roleIn(this.corners.roles[id], this.sector) === Role.Stop ? (this.depthOf(corner) - 1) << 1 : this.views[id];
  }

  /** A list less its corners that are deeper than `limit`. */
  private within(list: number, limit: number): number {
    const { cells, deepest, pending } = this;
    let rest = list;
    for (; rest !== 0 && deepest[rest >> 1] > limit; rest = cells[rest + 1]) {
      if (this.depthOf(cells[rest]) <= limit) pending.push(cells[rest]);
    }
    while (pending.length > 0) rest = this.prepend(pending.pop() as number, rest);
    return rest;
  }

  private depthOf(corner: number): number {
    const { points } = this.corners;
    return this.depth(points[2 * corner], points[2 * corner + 1]);
  }

  private depth(u: number, v: number): number {
    return Math.imul(u, this.perU) + Math.imul(v, this.perV);
  }
}
