import { withRoom } from '../../grid/arrays.js';
import type { Site } from './sector.js';
import { MIDDLE, Wedge, type Wedges } from './wedges.js';

/** The runs of wedges in which something may yet be seen. Only their tiles are swept, so a field costs what it lights. */
export class Openings {
  /** Where each begins and ends, as q over distance. */
  places = new Float64Array(2);
  length = 0;

  /** Opens the whole sector. */
  reset(): void {
    this.places[0] = 0;
    this.places[1] = 1;
    this.length = 2;
  }

  /** A wedge is shut once even a point `sky` above the eye is hidden, by tiles that share no corner with the arc. */
  review({ bounds, half }: Wedges, site: Site, sky: number): void {
    const { distance } = site;
    const highest = site.highestElevation(sky);
    const places = withRoom(this.places, 2 * half + 2);
    const width = 1 / (2 * half * site.sector.scale);
    let length = 0;
    for (let wedge = 0; wedge <= 2 * half; wedge++) {
      const at = wedge * Wedge.Size;
      if (bounds[at | Wedge.Hidden] > highest && bounds[at | Wedge.Since] < distance - 1) continue;
      const place = 0.5 + (wedge - half - MIDDLE) * width;
      // Skipping less than two tiles saves nothing.
      if (length === 0 || (place - places[length - 1]) * distance > 2) {
        places[length] = place;
        length += 2;
      }
      places[length - 1] = place + width;
    }
    this.places = places;
    this.length = length;
  }
}
