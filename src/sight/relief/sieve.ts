import type { Light } from '../field/light.js';
import { Parts } from '../scenery/units.js';
import { Contour, type Contours } from './contours.js';
import type { Site } from './sector.js';
import { MIDDLE, Wedge, type Wedges } from './wedges.js';

/** So that a bit for each tile makes a small integer. */
export const MOST_SIFTED = 30;

/**
 * The first pass over an arc, which settles most tiles: those that are plain ground, by the bounds of the horizon. A
 * call in its loop would cost the registers that make it fast, so it only notes what is left to do.
 */
export class Sieve {
  /** A bit for each tile that is still to be judged, and for each that may add to the horizon. */
  doubts = 0;
  risers = 0;
  /** What a step along P, and one along an arc, add to a place in the contours and to a bit of the light. */
  private atPerDistance = 0;
  private atPerTile = 0;
  private bitPerDistance = 0;
  private bitPerTile = 0;
  /** The bits of a contour that may make a crest, if the ground is above the eye or below it. */
  private risesAbove = 0;
  private risesBelow = 0;
  private readonly contours: Contours;
  private readonly light: Light;
  private readonly site: Site;
  private readonly wedges: Wedges;

  constructor(contours: Contours, light: Light, site: Site, wedges: Wedges) {
    this.contours = contours;
    this.light = light;
    this.site = site;
    this.wedges = wedges;
  }

  /** Begins the site's sector. */
  begin(): void {
    const { light } = this;
    const { pU, pV, stepU, stepV, nearEdges, farEdges, hex } = this.site.sector;
    this.atPerDistance = light.cellAt(pU, pV) - light.cell;
    this.atPerTile = light.cellAt(stepU, stepV) - light.cell;
    this.bitPerDistance = light.bitAt(pU, pV) - light.origin;
    this.bitPerTile = light.bitAt(stepU, stepV) - light.origin;
    this.risesAbove = Contour.Sloped | nearEdges | (hex ? 0 : nearEdges << Contour.RidgeShift);
    this.risesBelow = Contour.Sloped | farEdges;
  }

  /** Takes `count` tiles of the site's arc, from the one whose q is `first`. */
  sift(first: number, count: number): void {
    const { light, contours, atPerTile, bitPerTile, risesAbove, risesBelow } = this;
    const { seen, layers, eye, toEye } = light;
    const { bounds, half } = this.wedges;
    const { codes } = contours;
    const { distance, sector } = this.site;
    const nearness = 1 / distance;
    const bearingPerTile = 2 * sector.scale * half * nearness;
    const firstBearing = sector.acrossAt(distance, first) * nearness * half + half + MIDDLE;
    const firstAt =
      (contours.placeOf(light.cell) + Math.imul(distance, this.atPerDistance) + Math.imul(first, atPerTile)) | 0;
    const firstBit = (light.origin + Math.imul(distance, this.bitPerDistance) + Math.imul(first, bitPerTile)) | 0;
    let doubts = 0;
    let risers = 0;
    for (let index = 0; index < count; index++) {
      const contour = codes[(firstAt + Math.imul(index, atPerTile)) | 0];
      if ((contour & Contour.Plain) === 0) {
        doubts |= 1 << index;
        continue;
      }
      const quarters = contour >> Contour.CentreShift;
      const centre = quarters * Parts.Quarter - eye;
      const elevation = (centre + toEye) * nearness;
      const bearing = firstBearing + index * bearingPerTile;
      const wedge = Math.imul(bearing | 0, Wedge.Size);
      const hidden = elevation < bounds[wedge | Wedge.Hidden];
      if (contour & (centre > 0 ? risesAbove : risesBelow)) {
        const top = centre + ((0 - quarters) & 3) * Parts.Quarter + 1;
        const peak = top / (top > 0 ? distance - 1 : distance + 1);
        if (hidden) {
          const spread = sector.spread * bearingPerTile;
          const last = Math.min((bearing + spread) | 0, 2 * half);
          let next = Math.max((bearing - spread) | 0, 0);
          while (next <= last && peak < bounds[Math.imul(next, Wedge.Size) | Wedge.Hidden]) next++;
          if (next <= last) risers |= 1 << index;
          continue;
        }
        risers |= 1 << index;
        // The line must also pass over the front of its own tile.
        if (elevation < (top > 0 ? peak : top * nearness)) {
          doubts |= 1 << index;
          continue;
        }
      } else if (hidden) continue;
      if (elevation < bounds[wedge | Wedge.Peak] || elevation > bounds[wedge | Wedge.Roof]) {
        doubts |= 1 << index;
        continue;
      }
      const bit = (firstBit + Math.imul(index, bitPerTile)) | 0;
      seen[bit >> 5] |= 1 << bit;
      layers[bit] = (quarters + 3) >> 2;
    }
    this.doubts = doubts;
    this.risers = risers;
  }
}
