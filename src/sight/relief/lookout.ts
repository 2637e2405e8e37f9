import { Form } from '../../world/store.js';
import type { Light } from '../field/light.js';
import { Sides } from '../line/ray.js';
import type { SightLine } from '../line/sight-line.js';
import type { Scenery } from '../scenery/scenery.js';
import { Column } from '../scenery/summary.js';
import type { Survey } from '../scenery/survey.js';
import { Parts } from '../scenery/units.js';
import { Enclosure } from './enclosure.js';
import { type Horizon, Verdict } from './horizon.js';
import { LitPart } from './lit-part.js';
import type { Site } from './sector.js';

/** Says which surfaces of the tile in hand are seen. It asks the horizon, and follows a line only if that is unsure. */
export class Lookout {
  readonly enclosure: Enclosure;
  private readonly litPart: LitPart;
  private readonly survey: Survey;
  private readonly scenery: Scenery;
  private readonly line: SightLine;
  private readonly light: Light;
  private readonly site: Site;
  private readonly horizon: Horizon;

  constructor(survey: Survey, line: SightLine, light: Light, site: Site, horizon: Horizon) {
    this.enclosure = new Enclosure(survey.scenery, light, site);
    this.litPart = new LitPart(survey.scenery, line, light, site);
    this.survey = survey;
    this.scenery = survey.scenery;
    this.line = line;
    this.light = light;
    this.site = site;
    this.horizon = horizon;
  }

  showOwnColumn(): void {
    const { light } = this;
    const { store } = this.scenery;
    for (let level = 0, depth = store.depth(light.cell); level < depth; level++) {
      const id = store.atLevel(light.cell, level);
      if (store.form[id] & Form.Buried || !this.aim(id, 0, 0).isClear()) continue;
      light.showSurface(0, 0, store.layer[id], level === depth - 1);
    }
  }

  /** Shows what is seen of the column in hand, once its front is in the horizon. */
  showColumn(summary: number): void {
    const { scenery, light, enclosure } = this;
    const { store } = scenery;
    const { cell, u, v } = this.site;
    const top = store.depth(cell) - 1;
    let first = top;
    let last = top;
    if (!(summary & Column.Solid)) {
      const lowest = enclosure.lowest() - Math.max(light.toEye, this.survey.tallest);
      first = store.levelOf(cell, Math.floor(lowest / Parts.Whole));
      last = store.levelOf(cell, Math.floor(enclosure.highest() / Parts.Whole) + 2) - 1;
    }
    for (let level = first; level <= last; level++) {
      const id = store.atLevel(cell, level);
      if (store.form[id] & Form.Buried) continue;
      const seen =
        this.seesCentre(scenery.centre(id), store.layer[id]) || (scenery.isOpaque(id) && this.seesPartOf(id));
      if (seen) light.showSurface(u, v, store.layer[id], level === top);
    }
  }

  /** `canSee` for the surface on layer `z`, whose centre is at a height. */
  seesCentre(centre: number, z: number): boolean {
    const { horizon, light, enclosure } = this;
    const { distance, across, cell, u, v } = this.site;
    const rise = centre + light.toEye - light.eye;
    if (enclosure.reach >= 0 && enclosure.stops(rise)) return false;
    const verdict = horizon.judge(distance, across, rise, this.line.blockingSides, distance + 1);
    if (verdict !== Verdict.Unsure) return verdict === Verdict.Clear;
    const id = this.scenery.store.find(cell, z);
    return !this.aim(id, u, v).meet(horizon.suspectU, horizon.suspectV) && this.aim(id, u, v).isClear();
  }

  private aim(id: number, u: number, v: number): SightLine {
    const { line, light } = this;
    line.aim(light.id, id, u, v, light.eye, this.scenery.centre(id) + light.toEye);
    return line;
  }

  /** Whether any of an opaque surface's outline is lit, at its top or at the height looked at. */
  private seesPartOf(id: number): boolean {
    const { scenery, light } = this;
    const top = scenery.outlineTop(id);
    // The far side of a top shows from above.
    if (top > -Infinity && this.seesOutline(id, top, top < light.eye)) return true;
    return this.seesOutline(id, scenery.centre(id) + light.toEye, false);
  }

  private seesOutline(id: number, height: number, farToo: boolean): boolean {
    const { horizon, site, enclosure } = this;
    const rise = height - this.light.eye;
    if (height < enclosure.lowest() || height > enclosure.highest() || horizon.hides(rise, site.distance - 1))
      return false;
    if (horizon.hides(rise, site.distance)) {
      const corners = this.openCorners(rise, farToo);
      return corners !== 0 && this.litPart.isLit(id, height, farToo, corners);
    }
    const aboveGround = height >= this.scenery.store.layer[id] * Parts.Whole;
    return (aboveGround && this.seesMiddleOfEdge(rise)) || this.litPart.isLit(id, height, farToo);
  }

  /** A bit for each corner that may be lit though all the rest is hidden, since no tile hides a corner that it shares. */
  private openCorners(rise: number, farToo: boolean): number {
    const { site } = this;
    const { pointDistance, pointAcross } = site.sector;
    let open = 0;
    for (let corner = 0; corner < this.line.edges.length; corner++) {
      const distance = site.distance + pointDistance[corner];
      const across = site.across + pointAcross[corner];
      if ((distance > site.distance && !farToo) || Math.abs(across) > distance) continue;
      if (this.horizon.judge(distance, across, rise, Sides.Both, distance) !== Verdict.Hidden) open |= 1 << corner;
    }
    return open;
  }

  private seesMiddleOfEdge(rise: number): boolean {
    const { site } = this;
    const { pointDistance, pointAcross, nearEdges } = site.sector;
    for (let edge = 0; nearEdges >> edge !== 0; edge++) {
      const distance = site.distance + (pointDistance[edge] + pointDistance[edge + 1]) / 2;
      const across = site.across + (pointAcross[edge] + pointAcross[edge + 1]) / 2;
      if (!((nearEdges >> edge) & 1) || Math.abs(across) >= distance) continue;
      if (this.horizon.judge(distance, across, rise, Sides.Both, site.distance + 1) === Verdict.Clear) return true;
    }
    return false;
  }
}
