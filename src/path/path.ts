import type { Lattice } from '../grid/lattice.js';
import type { PlacedTile } from '../grid/tile.js';
import type { Link } from '../world/links.js';
import { Leg, legOf } from './leg.js';

/** Why there is no path: the first of these that applies. */
export type NoPathReason = 'off-map' | 'start-blocked' | 'goal-blocked' | 'unreachable' | 'limit';

export interface NoPath {
  readonly found: false;
  readonly reason: NoPathReason;
  /** The world's version when it was asked. */
  readonly version: number;
}

/** A link that a path takes, from `tiles()[step]`. */
export interface PathLink extends Link {
  readonly step: number;
}

/** A cheapest path. It is a snapshot: later queries and edits do not change it. */
export interface FoundPath {
  readonly found: true;
  readonly cost: number;
  /** One fewer than its tiles. A link is one step. */
  readonly steps: number;
  /** True when it ends short of the goal, as `closest` allows. */
  readonly partial: boolean;
  /** The world's version when it was found. */
  readonly version: number;
  /** Its last tile. */
  readonly end: PlacedTile;
  /** Every tile, both ends included. */
  tiles(): PlacedTile[];
  /** Both ends, and every tile where it turns or a link starts or ends. */
  waypoints(): PlacedTile[];
  links(): PathLink[];
}

export type Path = FoundPath | NoPath;

export function noPath(reason: NoPathReason, version: number): NoPath {
  return { found: false, reason, version };
}

/** How many words come before a packed route's legs. */
const PACKED_HEAD = 5;

const NO_LEGS: number[] = [];
const NO_LINKS: readonly PathLink[] = [];

/** A path as a start and a list of legs, which needs nothing of the world to be read. */
export class Route implements FoundPath {
  readonly found = true;
  cost = 0.5;
  steps = 0;
  partial = false;
  version = 0;
  readonly lattice: Lattice;
  private u = 0;
  private v = 0;
  private z = 0;
  /** The layer at the end of the legs so far. */
  private lastZ = 0;
  private legs: number[] = NO_LEGS;
  private taken: readonly PathLink[] = NO_LINKS;

  constructor(lattice: Lattice) {
    this.lattice = lattice;
  }

  /** Starts again at (u, v, z). Call `setLegs` next. */
  reset(u: number, v: number, z: number, cost: number, version: number): void {
    this.u = u;
    this.v = v;
    this.z = this.lastZ = z;
    this.taken = NO_LINKS;
    this.cost = cost;
    this.partial = false;
    this.version = version;
  }

  /** Takes over a list of plain steps on the start's layer. */
  setLegs(legs: number[]): void {
    let steps = 0;
    for (let at = 0; at < legs.length; at++) steps += legs[at] >> Leg.Shift;
    this.legs = legs;
    this.steps = steps;
  }

  addSteps(direction: number, steps: number, z: number): void {
    if (z !== this.lastZ) this.legs.push(legOf(Leg.Layer, z));
    this.legs.push(legOf(direction, steps));
    this.lastZ = z;
    this.steps += steps;
  }

  addLink(link: Link): void {
    if (this.taken === NO_LINKS) this.taken = [];
    this.legs.push(legOf(Leg.Link, this.taken.length));
    (this.taken as PathLink[]).push({ step: this.steps++, ...link });
    this.lastZ = link.to.z;
  }

  /** How many words `pack` writes. */
  get packedLength(): number {
    return PACKED_HEAD + this.legs.length;
  }

  /** Writes its start and legs, for another thread. */
  pack(words: Int32Array, at: number): void {
    const { legs } = this;
    words[at] = this.u;
    words[at + 1] = this.v;
    words[at + 2] = this.z;
    words[at + 3] = this.steps;
    words[at + 4] = legs.length;
    for (let leg = 0; leg < legs.length; leg++) words[at + PACKED_HEAD + leg] = legs[leg];
  }

  /** Becomes the route that `pack` wrote. */
  unpack(words: Int32Array, at: number, cost: number, version: number, links = NO_LINKS): void {
    const legs = new Array<number>(words[at + 4]);
    for (let leg = 0; leg < legs.length; leg++) legs[leg] = words[at + PACKED_HEAD + leg];
    this.reset(words[at], words[at + 1], words[at + 2], cost, version);
    this.steps = words[at + 3];
    this.legs = legs;
    this.taken = links;
  }

  get end(): PlacedTile {
    const turns = this.waypoints();
    return turns[turns.length - 1];
  }

  tiles(): PlacedTile[] {
    return this.list(true, this.steps + 1);
  }

  waypoints(): PlacedTile[] {
    return this.list(false, this.legs.length + 1);
  }

  links(): PathLink[] {
    return this.taken.map((link) => ({ ...link, from: { ...link.from }, to: { ...link.to } }));
  }

  /** What `JSON.stringify` writes. */
  toJSON(): object {
    const { found, cost, steps, partial, version } = this;
    return { found, cost, steps, partial, version, tiles: this.tiles(), links: this.links() };
  }

  /** What Node's `console.log` shows. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return this.toJSON();
  }

  private list(everyTile: boolean, most: number): PlacedTile[] {
    const { legs, lattice } = this;
    const tiles = new Array<PlacedTile>(most);
    let { u, v, z } = this;
    let heading = -1;
    let count = 0;
    tiles[count++] = tileOn(lattice, u, v, z);
    for (let at = 0; at < legs.length; at++) {
      const kind = legs[at] & Leg.Kind;
      const amount = legs[at] >> Leg.Shift;
      if (kind === Leg.Layer) {
        z = amount;
        continue;
      }
      if (kind === Leg.Link) {
        const { to } = this.taken[amount];
        u = lattice.toU(to.x, to.y);
        v = lattice.toV(to.x, to.y);
        z = to.z;
      } else {
        const du = lattice.du[kind];
        const dv = lattice.dv[kind];
        if (everyTile)
          for (let i = 1; i < amount; i++)
            tiles[count++] = tileOn(lattice, u + Math.imul(i, du), v + Math.imul(i, dv), z);
        else if (kind === heading) count--;
        u += Math.imul(amount, du);
        v += Math.imul(amount, dv);
      }
      heading = kind;
      tiles[count++] = tileOn(lattice, u, v, z);
    }
    if (count < most) tiles.length = count;
    return tiles;
  }
}

function tileOn(lattice: Lattice, u: number, v: number, z: number): PlacedTile {
  return lattice.grid === 'square' ? { x: u, y: v, z } : { x: lattice.toX(u, v), y: lattice.toY(u, v), z };
}
