import { refuse, wholeNumber } from '../grid/checks.js';
import type { Direction } from '../grid/direction.js';
import type { Lattice } from '../grid/lattice.js';
import type { Tile } from '../grid/tile.js';
import { type Light, placeOfKey } from './light.js';

/** Where a viewer looks: in a direction, toward a tile, or so many degrees clockwise from north. */
export type Facing = Direction | Tile | { readonly degrees: number };

/** A centre this near a cone's edge is on it, and so inside. Engines differ on a sine by far less. */
const MARGIN = 1e-9;
const HEX_PITCH = /* @__PURE__ */ Math.sqrt(3) / 2;
const RADIANS = Math.PI / 180;

/** The tiles whose centre lies within half of `angle` degrees of the way that a viewer faces. */
export class Cone {
  /** A pair (per u, per v) for each half-plane: inside the left edge, inside the right edge, and ahead. */
  private readonly planes: number[];
  private readonly wide: boolean;

  constructor(lattice: Lattice, from: Tile, facing: Facing, angle: number) {
    if (!(typeof angle === 'number' && angle >= 0 && angle <= 360)) refuse('angle', angle, 'from 0 to 360 degrees');
    const [east, south] = heading(lattice, from, facing);
    const sine = Math.sin((angle * RADIANS) / 2);
    const cosine = Math.cos((angle * RADIANS) / 2);
    const normals = [
      [east * sine - south * cosine, south * sine + east * cosine],
      [east * sine + south * cosine, south * sine - east * cosine],
      [east, south],
    ];
    const axes = [onGround(lattice, 1, 0), onGround(lattice, 0, 1)];
    this.planes = normals.flatMap(([x, y]) => axes.map((axis) => x * axis[0] + y * axis[1]));
    this.wide = angle > 180;
  }

  holds(du: number, dv: number): boolean {
    return (this.bitsFrom(du, dv) & 1) === 1;
  }

  /** Darkens all that lies outside. */
  trim(light: Light): void {
    for (let dv = light.north; dv <= light.south; dv++) {
      for (let word = 0; word < light.stride; word++) {
        light.seen[light.firstWord(dv) + word] &= this.bitsFrom(light.firstSpot + 32 * word - light.spot, dv);
      }
    }
    light.lower = light.lower.filter((key) => {
      const { spot, row } = placeOfKey(key);
      return this.holds(spot - light.spot, row - light.row);
    });
  }

  /** A bit for each of the 32 tiles from (du, dv) eastward. A viewer is always in their own cone. */
  private bitsFrom(du: number, dv: number): number {
    const left = this.inside(0, du, dv);
    const right = this.inside(2, du, dv);
    const own = dv === 0 && du <= 0 && du > -32 ? 1 << -du : 0;
    return own | (this.wide ? left | right : left & right & this.inside(4, du, dv));
  }

  private inside(plane: number, du: number, dv: number): number {
    const perU = this.planes[plane];
    const first = perU * du + this.planes[plane + 1] * dv + MARGIN;
    const last = first + 31 * perU;
    if (first >= 0 === last >= 0) return first >= 0 ? -1 : 0;
    const beyond = -2 << Math.floor(-first / perU);
    return first >= 0 ? ~beyond : beyond;
  }
}

/** A unit vector (east, south). It is NaN, and the cone empty, if `facing` is a tile that gives no direction. */
function heading(lattice: Lattice, from: Tile, facing: Facing): number[] {
  if (typeof facing !== 'object' || facing === null) {
    const direction = wholeNumber('facing', facing, 0, 7) as Direction;
    if (!lattice.directions.includes(direction)) return compass(45 * direction);
    return unit(onGround(lattice, lattice.du[direction], lattice.dv[direction]));
  }
  if ('degrees' in facing) {
    return Number.isFinite(facing.degrees) ? compass(facing.degrees) : refuse('degrees', facing.degrees, 'a number');
  }
  const { x, y } = facing;
  if (!Number.isInteger(x) || !Number.isInteger(y)) return [Number.NaN, Number.NaN];
  const du = lattice.toU(x, y) - lattice.toU(from.x, from.y);
  return unit(onGround(lattice, du, lattice.toV(x, y) - lattice.toV(from.x, from.y)));
}

function compass(degrees: number): number[] {
  return [Math.sin((degrees % 360) * RADIANS), -Math.cos((degrees % 360) * RADIANS)];
}

function unit([east, south]: number[]): number[] {
  const length = Math.sqrt(east * east + south * south);
  return [east / length, south / length];
}

/** A lattice step as (east, south), with neighbours 1 apart. */
function onGround({ hex, byColumn }: Lattice, u: number, v: number): number[] {
  if (!hex) return [u, v];
  return byColumn ? [u * HEX_PITCH, v + u / 2] : [u + v / 2, v * HEX_PITCH];
}
