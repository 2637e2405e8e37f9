import { withRoom } from '../../grid/arrays.js';
import type { Graph } from '../../move/graph.js';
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
  /** By id: the first corner seen, plus 1, and the greatest depth that is in reach. */
  private readonly seen: Int32Array;
  private readonly limits: Int32Array;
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
    this.seen = new Int32Array(ids);
    this.limits = new Int32Array(ids);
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
    const { graph, seen, limits, places, sector, lookDirection } = this;
    const { roles, numbers } = this.corners;
    for (let i = start; i < end; i++) {
      const id = order[i];
      const next = graph.step(id, lookDirection);
      const role = next < 0 ? Role.Stop : roleIn(roles[next], sector);
      if (role === Role.None) seen[id] = seen[next];
      else seen[id] = next < 0 ? 0 : numbers[next] + 1;
      limits[id] = role === Role.Stop ? this.depth(places.uOf(id), places.vOf(id)) : limits[next];
    }
  }

  /** The second pass. In `order`, each surface comes after the one that it slides to. */
  slide(order: Int32Array, start: number, end: number): void {
    const { graph, fronts, seen, limits, sector, slideDirection } = this;
    const { roles, numbers } = this.corners;
    let [lastAhead, lastSeen, lastLimit, front] = [-1, 0, 0, 0];
    for (let i = start; i < end; i++) {
      const id = order[i];
      const next = graph.step(id, slideDirection);
      const role = next < 0 ? Role.None : roleIn(roles[next], sector);
      let ahead = next < 0 || role === Role.Stop ? 0 : fronts[next];
      if (role !== Role.None) ahead = this.prepend(numbers[next], ahead);
      // Most surfaces face just what the one before did.
      if (ahead !== lastAhead || seen[id] !== lastSeen || limits[id] !== lastLimit) {
        lastAhead = ahead;
        lastSeen = seen[id];
        lastLimit = limits[id];
        front = this.prependSeen(lastSeen - 1, this.within(ahead, lastLimit));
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
    const { ids, roles } = this.corners;
    let front = rest;
    for (let corner = first; corner >= 0; ) {
      front = this.prepend(corner, front);
      corner = roleIn(roles[ids[corner]], this.sector) === Role.Stop ? -1 : this.seen[ids[corner]] - 1;
    }
    return front;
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
