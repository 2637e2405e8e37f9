import { withRoom } from '../grid/arrays.js';
import { Arcs } from '../world/links.js';
import type { Compass } from './compass.js';

/** The parts of a word of `Graph.moves`. */
export const enum Move {
  /** Bit `1 << direction` for each open step. */
  Exits = 255,
  /** A link that the mover can take starts here. */
  Linked = 256,
  /** The rest of the word is the number of a row. */
  RowShift = 9,
}

const MAX_ROWS = 2 ** (32 - Move.RowShift);

/** `Graph.landing` for a loop that holds the surface's word and the graph's `offsets` already. */
export function landingOf(id: number, word: number, direction: number, offsets: Int32Array): number {
  return (id + offsets[((word >>> Move.RowShift) << 3) | direction]) | 0;
}

/**
 * A mover's rules, compiled: all that any search reads. Each surface has one word, which is 0 where the mover cannot
 * stand. It holds the exits and names a **row**, shared with other surfaces, that gives the cost of entering and
 * what each step adds to the id.
 */
export class Graph {
  readonly compass: Compass;
  moves: Int32Array;
  /** Eight to a row. */
  offsets: Int32Array = new Int32Array(8 * 4);
  costs: Float64Array = new Float64Array(4);
  /** The uphill cost of rising from layer 0 to a row's surfaces; 0 if the mover has none. */
  lifts: Float64Array = new Float64Array(4);
  /** 1 where a row's offsets are those of the cells. */
  regular: Uint8Array = new Uint8Array(4);
  rows = 1;
  /** No ground costs less, or more, than these for each unit of a step's length. */
  cheapest = Infinity;
  dearest = 0;
  /** The cost of the walk last passed to `follow` or `followLink`. */
  followedCost = 0.5;
  links = new Arcs();
  readonly hasLifts: boolean;
  private frozen = false;

  constructor(compass: Compass, ids: number, hasLifts: boolean) {
    this.compass = compass;
    this.moves = new Int32Array(ids);
    this.hasLifts = hasLifts;
  }

  /** True only if every way out of every surface costs the same. */
  get isUniform(): boolean {
    const diagonal = this.compass.directions.length === 8;
    return this.cheapest === this.dearest && !diagonal && !this.hasLifts && this.links.byStart.size === 0;
  }

  /** Where a step lands, or -1 if it is closed. */
  step(id: number, direction: number): number {
    return this.moves[id] & (1 << direction) ? this.landing(id, direction) : -1;
  }

  /** Where a step lands that is known to be open. */
  landing(id: number, direction: number): number {
    return landingOf(id, this.moves[id], direction, this.offsets);
  }

  /** Where some steps in one direction end, or -1 if one is closed. Their cost is left in `followedCost`. */
  follow(start: number, direction: number, steps: number): number {
    const { moves, offsets } = this;
    const mask = ~Move.Exits | (1 << direction);
    let id = start;
    let cost = 0;
    for (let left = steps; left > 0; left--) {
      const word = moves[id] & mask;
      if ((word & Move.Exits) === 0) return -1;
      // While the word repeats, the next id is known before its memory arrives, so many steps overlap.
      const offset = offsets[((word >>> Move.RowShift) << 3) | direction];
      const before = left;
      for (; left > 1 && (moves[id + offset] & mask) === word; left--) id = (id + offset) | 0;
      cost += (before - left) * this.compass.lengths[direction] * this.costs[word >>> Move.RowShift];
      cost += this.stepCost(id, id + offset, direction);
      id = (id + offset) | 0;
    }
    this.followedCost = cost;
    return id;
  }

  /** As `follow`, for a link. */
  followLink(from: number, to: number): number {
    const arc = this.links.between(from, to);
    this.followedCost = arc?.cost ?? Infinity;
    return arc ? to : -1;
  }

  /** Where a step lands if it can also be taken back; else -1. */
  stepAndBack(id: number, direction: number): number {
    const landing = this.step(id, direction);
    return landing >= 0 && this.step(landing, direction ^ 4) === id ? landing : -1;
  }

  costOf(id: number): number {
    return this.costs[this.moves[id] >>> Move.RowShift];
  }

  /** The cost of an open step. */
  stepCost(from: number, to: number, direction: number): number {
    const cost = this.compass.lengths[direction] * this.costOf(to);
    return this.hasLifts ? cost + this.uphillCost(from, to) : cost;
  }

  uphillCost(from: number, to: number): number {
    const { lifts, moves } = this;
    return Math.max(0, lifts[moves[to] >>> Move.RowShift] - lifts[moves[from] >>> Move.RowShift]);
  }

  /** Whether every step from a surface is open and all round it are just like it, so that no rule matters here. */
  isPlain(id: number): boolean {
    const { moves, offsets } = this;
    const word = moves[id];
    const row = word >>> Move.RowShift;
    if ((word & (Move.Exits | Move.Linked)) !== this.compass.all || this.regular[row] === 0) return false;
    for (let at = 8 * row; at < 8 * row + 8; at++) if (moves[id + offsets[at]] !== word) return false;
    return true;
  }

  /** Rows are never changed once added, so older words keep their meaning. */
  addRow(offsets: Int32Array, cost: number, lift: number, regular: boolean): number {
    if (this.rows === MAX_ROWS) {
      throw new RangeError(`The world is too intricate: over ${MAX_ROWS} stacked surfaces all step differently.`);
    }
    const row = this.rows++;
    this.offsets = withRoom(this.offsets, 8 * this.rows);
    this.costs = withRoom(this.costs, this.rows);
    this.lifts = withRoom(this.lifts, this.rows);
    this.regular = withRoom(this.regular, this.rows);
    for (let direction = 0; direction < 8; direction++) this.offsets[8 * row + direction] = offsets[direction];
    this.costs[row] = cost;
    this.lifts[row] = lift;
    this.regular[row] = regular ? 1 : 0;
    this.cheapest = Math.min(this.cheapest, cost);
    this.dearest = Math.max(this.dearest, cost);
    return row;
  }

  /** The graph as it is now, for good. The two share their memory until `thaw`. */
  freeze(): Graph {
    this.frozen = true;
    return Object.assign(new Graph(this.compass, 0, this.hasLifts), this);
  }

  /** Call before changing words or links. */
  thaw(): void {
    if (!this.frozen) return;
    const { links } = this;
    this.frozen = false;
    this.moves = this.moves.slice();
    this.links = new Arcs();
    for (const arc of links) this.links.add(arc);
  }
}
