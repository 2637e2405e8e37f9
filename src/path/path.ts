import type { Lattice } from '../grid/lattice.js';
import type { PlacedTile } from '../grid/tile.js';
import type { Link } from '../world/links.js';
import { Via } from './frontier.js';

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

const NO_LINKS: readonly PathLink[] = [];

/** @internal A path as a start and a list of straight legs, which needs nothing of the world to be read. */
export class Route implements FoundPath {
  readonly found = true;
  cost = 0.5;
  steps = 0;
  partial = false;
  version = 0;
  lattice: Lattice;
  /** The start as u, v, z. Then two numbers a leg: `16 * steps + direction`, and the layer of the tiles it enters. */
  legs: number[] = [];
  taken: readonly PathLink[] = NO_LINKS;

  constructor(lattice: Lattice) {
    this.lattice = lattice;
  }

  /** Empties it. */
  startAt(u: number, v: number, z: number, version: number): this {
    this.legs = [u, v, z];
    this.taken = NO_LINKS;
    this.cost = 0;
    this.steps = 0;
    this.partial = false;
    this.version = version;
    return this;
  }

  addSteps(direction: number, steps: number, z: number): void {
    const { legs } = this;
    const last = legs.length - 2;
    this.steps += steps;
    if (last > 2 && (legs[last] & Via.Way) === direction && legs[last + 1] === z) legs[last] += 16 * steps;
    else legs.push(16 * steps + direction, z);
  }

  addLink(link: Link): void {
    if (this.taken === NO_LINKS) this.taken = [];
    (this.taken as PathLink[]).push({ step: this.steps++, ...link });
    this.legs.push(16 + Via.Link, link.to.z);
  }

  get end(): PlacedTile {
    const turns = this.waypoints();
    return turns[turns.length - 1];
  }

  tiles(): PlacedTile[] {
    return this.list(true);
  }

  waypoints(): PlacedTile[] {
    return this.list(false);
  }

  links(): PathLink[] {
    return this.taken.map((link) => ({ ...link, from: { ...link.from }, to: { ...link.to } }));
  }

  /** What `JSON.stringify` writes. */
  toJSON(): object {
    const { found, cost, steps, partial, version } = this;
    return { found, cost, steps, partial, version, tiles: this.tiles(), links: this.links() };
  }

  private list(everyTile: boolean): PlacedTile[] {
    const { legs, lattice } = this;
    let u = legs[0];
    let v = legs[1];
    let links = 0;
    const tiles = [tileOn(lattice, u, v, legs[2])];
    for (let at = 3; at < legs.length; at += 2) {
      const direction = legs[at] & Via.Way;
      const steps = legs[at] >> 4;
      const z = legs[at + 1];
      if (direction === Via.Link) {
        const { x, y } = this.taken[links++].to;
        u = lattice.toU(x, y);
        v = lattice.toV(x, y);
      } else {
        const du = lattice.du[direction];
        const dv = lattice.dv[direction];
        if (everyTile) for (let i = 1; i < steps; i++) tiles.push(tileOn(lattice, u + i * du, v + i * dv, z));
        u += steps * du;
        v += steps * dv;
        if (!everyTile && at + 2 < legs.length && (legs[at + 2] & Via.Way) === direction) continue;
      }
      tiles.push(tileOn(lattice, u, v, z));
    }
    return tiles;
  }
}

function tileOn(lattice: Lattice, u: number, v: number, z: number): PlacedTile {
  return { x: lattice.toX(u, v), y: lattice.toY(u, v), z };
}
