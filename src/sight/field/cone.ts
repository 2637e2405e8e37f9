import { refuse, wholeNumber } from '../../grid/checks.js';
import type { Direction } from '../../grid/direction.js';
import type { Lattice } from '../../grid/lattice.js';
import type { Tile } from '../../grid/tile.js';
import { type Light, placeOfKey } from './light.js';

/** Where a viewer looks: in a direction, toward a tile, or so many degrees clockwise from north. */
export type Facing = Direction | Tile | { readonly degrees: number };

/** A way over the ground, where neighbours lie 1 apart. */
interface Way {
  readonly east: number;
  readonly south: number;
}

/** The tiles for which `perU * du + perV * dv` is not negative. */
interface HalfPlane {
  readonly perU: number;
  readonly perV: number;
}

/** A centre this near a cone's edge is on it, and so inside. Engines differ on a sine by far less. */
const MARGIN = 1e-9;
const HEX_PITCH = /* @__PURE__ */ Math.sqrt(3) / 2;
const RADIANS = Math.PI / 180;

/** The tiles whose centre lies within half of `angle` degrees of the way that a viewer faces. */
export class Cone {
  private readonly insideLeft: HalfPlane;
  private readonly insideRight: HalfPlane;
  private readonly ahead: HalfPlane;
  private readonly wide: boolean;

  /** Checks a caller's options. There is no cone if they ask for none. */
  static of(lattice: Lattice, from: Tile, facing: Facing | undefined, angle: number | undefined): Cone | undefined {
    if (facing !== undefined) return new Cone(lattice, heading(lattice, from, facing), angle ?? 90);
    return angle === undefined || angle === 360 ? undefined : refuse('facing', facing, 'given along with an angle');
  }

  private constructor(lattice: Lattice, { east, south }: Way, angle: number) {
    if (!(typeof angle === 'number' && angle >= 0 && angle <= 360)) refuse('angle', angle, 'from 0 to 360 degrees');
    const sine = Math.sin((angle * RADIANS) / 2);
    const cosine = Math.cos((angle * RADIANS) / 2);
    this.insideLeft = halfPlane(lattice, east * sine - south * cosine, south * sine + east * cosine);
    this.insideRight = halfPlane(lattice, east * sine + south * cosine, south * sine - east * cosine);
    this.ahead = halfPlane(lattice, east, south);
    this.wide = angle > 180;
  }

  holds(du: number, dv: number): boolean {
    return (this.bitsFrom(du, dv) & 1) === 1;
  }

  /** Whether it is sure to hold nothing between two directions (u, v) that are less than a half turn apart. */
  misses([firstU, firstV, lastU, lastV]: readonly number[]): boolean {
    const outside = (half: HalfPlane): boolean => !((bitsIn(half, firstU, firstV) | bitsIn(half, lastU, lastV)) & 1);
    const { insideLeft, insideRight, ahead } = this;
    return this.wide ? outside(insideLeft) && outside(insideRight) : [insideLeft, insideRight, ahead].some(outside);
  }

  /** Darkens all that lies outside. */
  trim(light: Light): void {
    const { seen, stride } = light;
    for (let dv = light.north, at = light.firstWord(dv); dv <= light.south; dv++) {
      for (let word = 0; word < stride; word++, at++) {
        if (seen[at] !== 0) seen[at] &= this.bitsFrom(light.firstSpot + 32 * word - light.spot, dv);
      }
    }
    light.lower = light.lower.filter((key) => {
      const { spot, row } = placeOfKey(key);
      return this.holds(spot - light.spot, row - light.row);
    });
  }

  /** A bit for each of the 32 tiles from (du, dv) eastward. A viewer is always in their own cone. */
  private bitsFrom(du: number, dv: number): number {
    const left = bitsIn(this.insideLeft, du, dv);
    const right = bitsIn(this.insideRight, du, dv);
    const own = dv === 0 && du <= 0 && du > -32 ? 1 << (0 - du) : 0;
    return own | (this.wide ? left | right : left & right & bitsIn(this.ahead, du, dv));
  }
}

function bitsIn({ perU, perV }: HalfPlane, du: number, dv: number): number {
  const first = perU * du + perV * dv + MARGIN;
  const last = first + 31 * perU;
  if (first >= 0 === last >= 0) return first >= 0 ? -1 : 0;
  const beyond = -2 << Math.floor(-first / perU);
  return first >= 0 ? ~beyond : beyond;
}

/** The tiles that lie at all toward (east, south). */
function halfPlane(lattice: Lattice, east: number, south: number): HalfPlane {
  const u = onGround(lattice, 1, 0);
  const v = onGround(lattice, 0, 1);
  return { perU: east * u.east + south * u.south, perV: east * v.east + south * v.south };
}

/** A way of length 1. It is NaN, and the cone empty, if `facing` is a tile that gives no direction. */
function heading(lattice: Lattice, from: Tile, facing: Facing): Way {
  if (typeof facing !== 'object' || facing === null) {
    const direction = wholeNumber('facing', facing, 0, 7) as Direction;
    if (!lattice.directions.includes(direction)) return compass(45 * direction);
    return toward(lattice, lattice.du[direction], lattice.dv[direction]);
  }
  if ('degrees' in facing) {
    return Number.isFinite(facing.degrees) ? compass(facing.degrees) : refuse('degrees', facing.degrees, 'a number');
  }
  const { x, y } = facing;
  if (!Number.isInteger(x) || !Number.isInteger(y)) return toward(lattice, 0, 0);
  const du = lattice.toU(x, y) - lattice.toU(from.x, from.y);
  return toward(lattice, du, lattice.toV(x, y) - lattice.toV(from.x, from.y));
}

function compass(degrees: number): Way {
  return { east: Math.sin((degrees % 360) * RADIANS), south: -Math.cos((degrees % 360) * RADIANS) };
}

function toward(lattice: Lattice, du: number, dv: number): Way {
  const { east, south } = onGround(lattice, du, dv);
  const length = Math.sqrt(east * east + south * south);
  return { east: east / length, south: south / length };
}

function onGround({ hex, byColumn }: Lattice, u: number, v: number): Way {
  if (!hex) return { east: u, south: v };
  return byColumn ? { east: u * HEX_PITCH, south: v + u / 2 } : { east: u + v / 2, south: v * HEX_PITCH };
}
