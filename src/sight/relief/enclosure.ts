import type { Span } from '../field/frame.js';
import type { Light } from '../field/light.js';
import type { Scenery } from '../scenery/scenery.js';
import { Column } from '../scenery/summary.js';
import { Parts } from '../scenery/units.js';
import type { Site } from './sector.js';

/** A point this near a centre, along u and v, is inside its tile whatever the rounding. */
const WELL_INSIDE = 0.5 - 1e-6;

/**
 * The viewer's own floor and ceiling, in a building or cave. They stop nearly every line to another storey, and say so
 * far sooner than a line can be followed.
 *
 * ```text
 *   ==============    ==_=-=====
 *        a - - - - - - -          only so steep a line gets through the nearest gap
 *   ============================
 *        |- reach -|
 * ```
 */
export class Enclosure {
  /** Both are flat and unbroken on all of the sector's tiles up to this distance; -1 out of doors. */
  reach = -1;
  /** The layer of the next surface above the viewer's if that is above the eye, or else of the viewer's. */
  private ceiling = 0;
  private readonly scenery: Scenery;
  private readonly light: Light;
  private readonly site: Site;

  constructor(scenery: Scenery, light: Light, site: Site) {
    this.scenery = scenery;
    this.light = light;
    this.site = site;
  }

  /** Begins a sector, for a viewer whose column has this summary. */
  begin(summary: number): void {
    const { store } = this.scenery;
    const { id, cell, eye } = this.light;
    const above = store.above(id);
    this.ceiling = store.layer[above >= 0 && store.layer[above] * Parts.Whole > eye ? above : id];
    this.reach = store.depth(cell) > 1 && !(summary & Column.Solid) && this.encloses(0, 0) ? 0 : -1;
  }

  /** Takes in the site's arc, if it has no gap. */
  extend({ first, last }: Span): void {
    const { distance, sector } = this.site;
    // Beyond a ragged border is a gap too.
    if (this.light.frame.slanted && distance > this.light.inland) return;
    for (let q = first; q <= last; q++) {
      if (!this.encloses(sector.uAt(distance, q), sector.vAt(distance, q))) return;
    }
    this.reach = distance;
  }

  /** The least height at which any of the tile in hand can be seen. */
  lowest(): number {
    return this.reach > 1 ? this.beyond(this.light.layer) : -Infinity;
  }

  highest(): number {
    return this.reach > 1 && this.ceiling > this.light.layer ? this.beyond(this.ceiling) : Infinity;
  }

  /** Whether the line to a point over the centre of the tile in hand is sure to meet the floor or the ceiling. */
  stops(rise: number): boolean {
    const { light } = this;
    const { u, v, sector } = this.site;
    const z = rise < 0 ? light.layer : this.ceiling;
    const share = (z * Parts.Whole - light.eye) / rise;
    if (!(share > 0 && share < 1)) return false;
    const nearU = Math.round(share * u) | 0;
    const nearV = Math.round(share * v) | 0;
    const offU = Math.abs(share * u - nearU);
    const offV = Math.abs(share * v - nearV);
    const off = Math.max(offU, offV) + (sector.hex ? Math.min(offU, offV) / 2 : 0);
    return off < WELL_INSIDE ? this.isFlatAt(nearU, nearV, z) : this.isFlatAround(share * u, share * v, z);
  }

  /** How high a line gets by the far side of the tile in hand, if it passes a layer where the gaps may begin. */
  private beyond(z: number): number {
    const { eye } = this.light;
    return eye + ((z * Parts.Whole - eye) * (this.site.distance + 1)) / (this.reach - 1);
  }

  private encloses(u: number, v: number): boolean {
    return this.isFlatAt(u, v, this.light.layer) && this.isFlatAt(u, v, this.ceiling);
  }

  /** Whether all four tiles round a point are flat on a layer. No line slips through the seams between them. */
  private isFlatAround(u: number, v: number, z: number): boolean {
    const { frame, spot, row } = this.light;
    for (let corner = 0; corner < 4; corner++) {
      const du = (Math.floor(u) + (corner & 1)) | 0;
      const dv = (Math.floor(v) + (corner >> 1)) | 0;
      if (!frame.holds(spot + du, row + dv) || !this.isFlatAt(du, dv, z)) return false;
    }
    return true;
  }

  private isFlatAt(u: number, v: number, z: number): boolean {
    return this.scenery.isFlat(this.scenery.store.find(this.light.cellAt(u, v), z));
  }
}
