import type { Lattice } from '../grid/lattice.js';
import type { Edges } from './edges.js';

/** The tiles that a large mover covers, found by crossing edges from its anchor so that they lie on one floor. */
export class Body {
  /** The surfaces under the body after a successful `place`, anchor first. */
  readonly surfaces: Int32Array;
  /** Each pair of neighbouring parts as (earlier part, side, later part). */
  private readonly joints: number[] = [];
  private readonly edges: Edges;

  constructor(lattice: Lattice, footprint: number, edges: Edges) {
    const covers = (u: number, v: number): boolean =>
      lattice.hex ? lattice.distance(u, v) < footprint : Math.min(u, v) >= 0 && Math.max(u, v) < footprint;
    const parts = [[0, 0]];
    for (const [part, [u, v]] of parts.entries()) {
      for (const side of lattice.sides) {
        const next = [u + lattice.du[side], v + lattice.dv[side]];
        if (!covers(next[0], next[1])) continue;
        let other = parts.findIndex((known) => known[0] === next[0] && known[1] === next[1]);
        if (other < 0) other = parts.push(next) - 1;
        if (other > part) this.joints.push(part, side, other);
      }
    }
    this.surfaces = new Int32Array(parts.length);
    this.edges = edges;
  }

  /** Lays the body down. False if it overhangs, or if a cliff or wall runs through it. Terrain is not checked. */
  place(anchor: number): boolean {
    const { surfaces, joints, edges } = this;
    surfaces[0] = anchor;
    let placed = 1;
    for (let i = 0; i < joints.length; i += 3) {
      const landing = edges.cross(surfaces[joints[i]], joints[i + 1]);
      if (landing < 0) return false;
      if (joints[i + 2] === placed) surfaces[placed++] = landing;
      else if (surfaces[joints[i + 2]] !== landing) return false;
    }
    return true;
  }
}
