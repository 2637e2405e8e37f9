import { CORNERS_TOWARD, edgeLevel, facingCorners, Shape } from '../world/shape.js';
import { Form, type SurfaceStore } from '../world/store.js';
import type { Walls } from '../world/walls.js';
import type { World } from '../world/world.js';

/** The geometry of a step between neighbouring columns: heights, ceilings and walls, but not terrain. */
export class Edges {
  private readonly store: SurfaceStore;
  private readonly walls: Walls;
  private readonly offsets: Int32Array;
  /** What the last step across each side added to the id. On one floor it seldom changes, which saves a search. */
  private readonly lastOffsets = new Int32Array(8);
  private readonly climb: number;
  private readonly drop: number;
  private readonly headroom: number;
  /** Whether one-way walls count. They do not split a large body, which needs only one way across. */
  private readonly oneWayWalls: boolean;

  constructor(world: World, climb: number, drop: number, headroom: number, oneWayWalls: boolean) {
    this.store = world.store;
    this.walls = world.wallTable;
    this.offsets = world.layout.offsets;
    this.climb = climb;
    this.drop = drop;
    this.headroom = headroom;
    this.oneWayWalls = oneWayWalls;
  }

  /** Where a step across a side lands, or -1. */
  cross(id: number, side: number): number {
    const { form, layer, cells } = this.store;
    if (form[id] === Shape.Flat && id < cells) {
      // Most steps: two lone flat surfaces without walls, on one layer.
      const next = id + this.offsets[side];
      if (form[next] === Shape.Flat && layer[next] === layer[id]) return next;
    }
    const guess = id + this.lastOffsets[side];
    if (this.isLevelWith(id, guess, side)) return guess;
    const landing = this.landing(id, side);
    if (landing < 0 || this.walled(id, landing, side)) return -1;
    this.lastOffsets[side] = landing - id;
    return landing;
  }

  /** The surface that meets ours in a direction, else the highest in reach; -1 if there is none. Ignores walls. */
  landing(id: number, direction: number): number {
    const { store } = this;
    const { form, layer } = store;
    const cell = store.cellOf(id) + this.offsets[direction];
    const lowest = layer[id] - this.drop - 1;
    const stacked = form[cell] & Form.Stacked;
    let highest = -1;
    let level = stacked ? store.levelOf(cell, layer[id] + this.climb + 2) : store.depth(cell);
    while (level-- > 0) {
      const other = store.atLevel(cell, level);
      if (layer[other] < lowest) break;
      if (form[other] & Form.Buried) continue;
      const gap = this.gap(id, other, direction);
      if (gap === 0) return this.headroom === 1 || this.hasRoom(id, other, direction) ? other : -1;
      if (highest < 0 && gap > 0 && this.hasRoom(id, other, direction)) highest = other;
    }
    return highest;
  }

  /** The larger gap between the corners that two surfaces share, in layers; -1 if it is too far to climb or drop. */
  gap(from: number, to: number, direction: number): number {
    const { form, layer } = this.store;
    const mask = CORNERS_TOWARD[direction];
    // Hexes are flat, so all their corners agree whatever the direction.
    const ours = form[from] & mask;
    const theirs = facingCorners(form[to] & Form.Shape, direction);
    const rise = layer[to] - layer[from];
    const most = rise + cornerLead(theirs, ours, mask);
    const least = rise - cornerLead(ours, theirs, mask);
    return most > this.climb || -least > this.drop ? -1 : Math.max(most, -least);
  }

  /** Whether the mover fits under both ceilings as it passes over the higher edge. */
  hasRoom(from: number, to: number, direction: number): boolean {
    const { store } = this;
    const level = Math.max(this.levelOf(from, direction), this.levelOf(to, direction ^ 4));
    return Math.min(store.ceiling(from), store.ceiling(to)) - level >= this.headroom;
  }

  /** Whether a wall stops a step across a side. */
  walled(from: number, to: number, side: number): boolean {
    return this.stops(from, side, 'out') || this.stops(to, side ^ 4, 'in');
  }

  /** Whether walls close both ways round a diagonal, whatever the terrain there. */
  walledRound(from: number, to: number, diagonal: number): boolean {
    const left = diagonal - 1;
    const right = (diagonal + 1) & 7;
    return this.walledWay(from, to, left, right) && this.walledWay(from, to, right, left);
  }

  /** Whether any number at all is the id of a flat neighbour on the layer of a flat surface, with nothing between. */
  private isLevelWith(id: number, other: number, side: number): boolean {
    const { store } = this;
    const { form, layer } = store;
    const plain = Form.Shape | Form.Buried | Form.Walled;
    if (other < 0 || other >= store.idLimit || this.headroom > 1 || layer[other] !== layer[id]) return false;
    if ((form[id] & plain) !== Shape.Flat || (form[other] & plain) !== Shape.Flat) return false;
    return store.cellOf(other) === store.cellOf(id) + this.offsets[side];
  }

  private walledWay(from: number, to: number, first: number, second: number): boolean {
    if (this.stops(from, first, 'out') || this.stops(to, second ^ 4, 'in')) return true;
    const { store } = this;
    const cell = store.cellOf(from) + this.offsets[first];
    const low = Math.min(store.layer[from], store.layer[to]);
    const high = Math.max(store.layer[from], store.layer[to]);
    for (let beside = store.firstFrom(cell, low - 1); beside >= 0; beside = store.above(beside)) {
      if (store.layer[beside] > high + 1) break;
      if (!this.stops(beside, first ^ 4, 'in') && !this.stops(beside, second, 'out')) continue;
      if (this.isNear(beside, from, first) || this.isNear(beside, to, second ^ 4)) return true;
    }
    return false;
  }

  /** Whether the surface `beside` ours is on our floor, and not one above or below. */
  private isNear(beside: number, id: number, side: number): boolean {
    return this.levelOf(beside, side ^ 4) === this.levelOf(id, side) || this.landing(id, side) === beside;
  }

  private stops(id: number, side: number, way: 'in' | 'out'): boolean {
    const wall = this.walls.get(id, side);
    if (wall === undefined || wall.blocks === 'sight') return false;
    return wall.way === 'both' || (this.oneWayWalls && wall.way === way);
  }

  private levelOf(id: number, direction: number): number {
    return edgeLevel(this.store.form[id], this.store.layer[id], direction);
  }
}

/** The most by which a corner of `a` is higher than the same corner of `b`: 1, 0 or -1. */
function cornerLead(a: number, b: number, mask: number): number {
  if (a & ~b) return 1;
  return (b & ~a) === mask ? -1 : 0;
}
