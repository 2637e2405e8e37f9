import { lowestBit } from '../../grid/bits.js';
import type { Span } from '../field/frame.js';
import type { Light } from '../field/light.js';
import type { SightLine } from '../line/sight-line.js';
import { Column } from '../scenery/summary.js';
import type { Survey } from '../scenery/survey.js';
import { Parts } from '../scenery/units.js';
import { Contour, Contours, layerOf } from './contours.js';
import { Horizon } from './horizon.js';
import { Lookout } from './lookout.js';
import { Openings } from './openings.js';
import { Sector, Site } from './sector.js';
import { MOST_SIFTED, Sieve } from './sieve.js';
import { Skyline } from './skyline.js';

/** A horizon is first cut finely enough for so many rings. If light goes much farther, its sector starts again. */
const FIRST_REACH = 48;
/** The openings are reviewed at this distance, and then ever less often. */
const FIRST_REVIEW = 5;
/** Along a ragged border, a sector may return to the map after this many arcs that lie off it. */
const MOST_EMPTY_ARCS = 3;

/**
 * A field of view over any terrain. Each `Sector` is swept outward, arc by arc. A tile is held against the `Horizon` of
 * all that lies before it, by the `Sieve` or else by the `Lookout`, and then the `Skyline` adds it to that horizon.
 */
export class Relief {
  readonly contours: Contours;
  private readonly survey: Survey;
  private readonly light: Light;
  private readonly sectors: Sector[];
  private readonly site: Site;
  private readonly horizon: Horizon;
  private readonly openings = new Openings();
  private readonly sieve: Sieve;
  private readonly lookout: Lookout;
  private readonly skyline: Skyline;
  /** The tiles of the arc in hand, by q. */
  private readonly arc: Span = { first: 0, last: 0 };

  constructor(survey: Survey, line: SightLine, light: Light) {
    const { lattice } = light.frame;
    const { scenery } = survey;
    this.survey = survey;
    this.light = light;
    this.contours = new Contours(survey);
    this.sectors = lattice.sides.map((_, index) => new Sector(lattice, index));
    this.site = new Site(this.sectors[0]);
    this.horizon = new Horizon(this.site, scenery.maxHaze);
    this.sieve = new Sieve(this.contours, light, this.site, this.horizon.wedges);
    this.lookout = new Lookout(survey, line, light, this.site, this.horizon);
    this.skyline = new Skyline(scenery, light, this.site, this.horizon);
    survey.memories.push(this.contours);
  }

  judge(): void {
    const { light, survey } = this;
    const highest = survey.store.highest * Parts.Whole + Math.max(light.toEye, survey.tallest);
    this.skyline.sky = Math.max(highest - light.eye, 0) + 1;
    light.begin(true);
    this.lookout.showOwnColumn();
    for (const sector of this.sectors) {
      if (light.cone?.misses(sector.sides) === true) continue;
      this.site.sector = sector;
      let reach = FIRST_REACH;
      while (!this.sweep(reach)) reach *= 4;
    }
  }

  /** Returns false if light goes too far for a horizon that is cut for `reach` rings. */
  private sweep(reach: number): boolean {
    const { light, site, arc, horizon, openings } = this;
    const { enclosure } = this.lookout;
    horizon.reset(Math.min(reach, light.range.rows + 1));
    openings.reset();
    this.sieve.begin();
    enclosure.begin(this.survey.summary(light.cell));
    site.distance = 0;
    this.visitColumn(this.takeUp(0));
    for (let distance = 1, empty = 0, review = FIRST_REVIEW; empty <= MOST_EMPTY_ARCS; distance++) {
      if (distance > 2 * reach) return false;
      site.distance = distance;
      // Near the end of the range a review would cost more than it could save.
      if (distance === review && distance + FIRST_REVIEW < light.range.rows) {
        openings.review(horizon.wedges, site, this.skyline.sky);
        review += FIRST_REVIEW + (distance >> 1);
      }
      const widest = light.range.widestAt(distance);
      if (widest < 0 || openings.length === 0) break;
      this.findArc(widest);
      if (enclosure.reach === distance - 1) enclosure.extend(arc);
      empty = arc.first > arc.last ? empty + 1 : 0;
      if (empty === 0) this.sweepArc();
    }
    light.extend(site.distance);
    light.extend(0 - site.distance);
    return true;
  }

  /** Finds the tiles of the arc that touch the sector, lie on the map, and whose p and q differ by at most `widest`. */
  private findArc(widest: number): void {
    const { light, arc } = this;
    const { distance, sector } = this.site;
    const width = Math.min(sector.hex === true ? ((distance + 2) / 3) | 0 : distance, widest);
    arc.first = (distance - width + 1) >> 1;
    arc.last = (distance + width) >> 1;
    if (arc.last <= light.inland) return;
    light.frame.clip(
      arc,
      light.spot + sector.uAt(distance, 0),
      light.row + sector.vAt(distance, 0),
      sector.stepU,
      sector.stepV,
    );
  }

  /** Takes the tiles of the arc that touch an opening. */
  private sweepArc(): void {
    const { arc, sieve } = this;
    const { places, length } = this.openings;
    const { distance, sector } = this.site;
    // A hex that only touches the sector has no centre in it, but may hide those along its side.
    if (sector.acrossAt(distance, arc.first) + distance < 0) this.visit(arc.first++, false);
    if (sector.acrossAt(distance, arc.last) > distance && arc.last >= arc.first) this.visit(arc.last--, false);
    for (let at = 0, next = arc.first; at < length; at += 2) {
      const last = Math.min(arc.last, (places[at + 1] * distance + sector.spread) | 0);
      next = Math.max(next, (places[at] * distance + 1 - sector.spread) | 0);
      while (next <= last) {
        const count = Math.min(last + 1 - next, MOST_SIFTED);
        sieve.sift(next, count);
        for (let rest = sieve.doubts | sieve.risers; rest !== 0; rest &= (rest - 1) | 0) {
          const index = lowestBit(rest);
          this.visit(next + index, ((sieve.doubts >> index) & 1) === 1);
        }
        next += count;
      }
    }
  }

  /** Makes a tile of the arc the tile in hand, and returns its contour. */
  private takeUp(q: number): number {
    const { site } = this;
    const { distance, sector } = site;
    site.across = sector.acrossAt(distance, q);
    site.u = sector.uAt(distance, q);
    site.v = sector.vAt(distance, q);
    site.cell = this.light.cellAt(site.u, site.v);
    return this.contours.at(site.cell);
  }

  private visit(q: number, inDoubt: boolean): void {
    const { site, skyline } = this;
    const contour = this.takeUp(q);
    if (contour & Contour.Busy) {
      this.visitColumn(contour);
      return;
    }
    const facing = skyline.facing(contour);
    skyline.addFront(contour, facing);
    if (inDoubt && this.lookout.seesCentre((contour >> Contour.CentreShift) * Parts.Quarter, layerOf(contour))) {
      this.light.showSurface(site.u, site.v, layerOf(contour), true);
    }
    skyline.addBack(contour, facing);
  }

  /** Visits a column that may hold more than ground. The viewer's own has only a back, and its terrain hides nothing. */
  private visitColumn(contour: number): void {
    const { skyline } = this;
    const { distance, across, sector, cell } = this.site;
    const summary = this.survey.summary(cell);
    if (!(summary & Column.Shape)) return;
    const ground = this.contours.groundOf(cell);
    const facing = skyline.facing(contour);
    if (!(summary & Column.Solid)) skyline.addLevels(summary, ground);
    if (distance > 0) {
      skyline.addFront(contour, facing);
      if (summary & Column.Detailed) skyline.addWalls(ground, sector.nearEdges);
      if (Math.abs(across) <= distance) this.lookout.showColumn(summary);
    }
    skyline.addBack(contour, facing);
    if (summary & Column.Detailed) skyline.addWalls(ground, sector.farEdges);
    if (distance > 0 && ground >= 0) skyline.addTerrain(ground);
  }
}
