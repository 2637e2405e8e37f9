import type { Lattice } from '../../grid/lattice.js';
import { CORNER_SCALE, outlineOf } from '../scenery/outline.js';

/**
 * A quarter of all around a viewer on squares, or a sixth on hexes. Each line in it moves only forward along two axes,
 * P and Q. So the tile p steps along one and q along the other has the **distance** p + q, and only tiles at a lesser
 * distance can hide it. The tiles at one distance make an **arc**.
 *
 * ```text
 *   across   -3 -2 -1  0  1  2  3
 *             o     o     o     o      distance 3
 *           P    o     o     o    Q    distance 2
 *                   o     o            distance 1
 *                      a
 * ```
 *
 * **Across** is q - p, times 3 on hexes. Then every corner lies at whole numbers, and the sector holds the points that
 * lie no farther across than their distance.
 */
export class Sector {
  readonly hex: boolean;
  /** The step along P, and the step from one tile of an arc to the next, which is Q - P. */
  readonly pU: number;
  readonly pV: number;
  readonly stepU: number;
  readonly stepV: number;
  /** The directions (u, v) of its left and right sides. */
  readonly sides: readonly number[];
  /** What q - p is multiplied by. */
  readonly scale: number;
  /** How far across a tile reaches from its centre; and a little more than that, in tiles of an arc. */
  readonly halfWidth: number;
  readonly spread: number;
  /** From a tile's centre to each of its **points**: the corners clockwise, the first again, and the centre itself. */
  readonly pointDistance: Float64Array;
  readonly pointAcross: Float64Array;
  readonly leftmost: number;
  readonly rightmost: number;
  /** A bit for each edge by which lines enter a tile, and for each by which they leave. Edge i begins at point i. */
  readonly nearEdges: number;
  readonly farEdges: number;

  /** P is the lattice's side at `index`. */
  constructor(lattice: Lattice, index: number) {
    const { sides, du, dv, hex } = lattice;
    const p = sides[index];
    const q = sides[(index + (hex ? 2 : 1)) % sides.length];
    const edges = outlineOf(lattice);
    const points = [...edges, edges[0], { fromU: 0, fromV: 0 }];
    const distance = (u: number, v: number): number => u * (dv[q] - dv[p]) - v * (du[q] - du[p]);
    const across = (u: number, v: number): number => this.scale * (v * (du[p] + du[q]) - u * (dv[p] + dv[q]));
    this.hex = hex;
    this.pU = du[p];
    this.pV = dv[p];
    this.stepU = du[q] - du[p];
    this.stepV = dv[q] - dv[p];
    this.sides = (hex ? [1, 2] : [0, 3]).flatMap((steps) => [this.uAt(3, steps), this.vAt(3, steps)]);
    this.scale = hex ? 3 : 1;
    this.halfWidth = hex ? 2 : 1;
    this.spread = this.halfWidth / (2 * this.scale) + 0.01;
    this.pointDistance = Float64Array.from(points, ({ fromU, fromV }) => distance(fromU, fromV) / CORNER_SCALE);
    this.pointAcross = Float64Array.from(points, ({ fromU, fromV }) => across(fromU, fromV) / CORNER_SCALE);
    this.leftmost = this.pointAcross.indexOf(-this.halfWidth);
    this.rightmost = this.pointAcross.indexOf(this.halfWidth);
    this.nearEdges = 0;
    for (const [edge, side] of sides.entries()) if (distance(du[side], dv[side]) < 0) this.nearEdges |= 1 << edge;
    this.farEdges = this.nearEdges ^ ((1 << sides.length) - 1);
  }

  uAt(distance: number, q: number): number {
    return (Math.imul(distance, this.pU) + Math.imul(q, this.stepU)) | 0;
  }

  vAt(distance: number, q: number): number {
    return (Math.imul(distance, this.pV) + Math.imul(q, this.stepV)) | 0;
  }

  acrossAt(distance: number, q: number): number {
    return Math.imul(this.scale, q + q - distance);
  }
}

/** The tile in hand. */
export class Site {
  sector: Sector;
  distance = 0;
  across = 0;
  /** Its place from the viewer, and its cell. */
  u = 0;
  v = 0;
  cell = 0;

  constructor(sector: Sector) {
    this.sector = sector;
  }

  /** The highest **elevation**, which is height above the eye over distance, of a level top on it. */
  highestElevation(height: number): number {
    const { distance } = this;
    // Within the sector, no tile but the viewer's comes nearer than a half.
    return height / (height <= 0 ? distance + 1 : distance > 1 ? distance - 1 : distance / 2);
  }
}
