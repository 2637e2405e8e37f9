import type { Tile } from '../grid/tile.js';
import { clearBit, hasBit } from './field/bits.js';
import type { Cone } from './field/cone.js';
import { Frame } from './field/frame.js';
import { Light } from './field/light.js';
import { Atlas } from './flat/atlas.js';
import { Shadowcaster } from './flat/shadowcaster.js';
import { Sides } from './line/ray.js';
import type { SightLine } from './line/sight-line.js';
import { Relief } from './relief/relief.js';
import type { Survey } from './scenery/survey.js';

/** Fills a `Light` by the quickest method that suits what the light meets: flat country, one storey, or any relief. */
export class Lantern {
  readonly light: Light;
  private readonly survey: Survey;
  private readonly line: SightLine;
  private readonly atlas: Atlas;
  private readonly caster: Shadowcaster;
  /** Made when height first matters. */
  private relief: Relief | undefined = undefined;

  constructor(survey: Survey, line: SightLine) {
    this.light = new Light(new Frame(survey.store.layout));
    this.survey = survey;
    this.line = line;
    this.atlas = new Atlas(survey);
    this.caster = new Shadowcaster(this.light, this.atlas.flat, line.blockingSides !== Sides.Both);
    survey.memories.push(this.atlas);
  }

  /** Puts the viewer on a surface, once the light has its range. */
  seat({ x, y }: Tile, id: number, fromEye: number, toEye: number, cone: Cone | undefined): void {
    const { light, survey } = this;
    const { frame, range } = light;
    light.id = id;
    light.cell = survey.store.cellOf(id);
    light.spot = frame.spotAt(x, y) | 0;
    light.row = frame.rowAt(x, y) | 0;
    light.inland = frame.ringsAround(x, y);
    light.layer = survey.store.layer[id];
    light.eye = survey.scenery.centre(id) + fromEye;
    light.toEye = toEye;
    light.cone = cone;
    survey.cover(light.cell, light.cell, range.rows);
    this.atlas.allowFor(Math.max(fromEye, toEye));
  }

  shine(): void {
    const { light } = this;
    if (!this.caster.cast(this.atlas.flat) && !this.castStorey()) this.judgeRelief();
    else if (this.survey.scenery.blockers.size > 0) this.hideBlockers();
    light.cone?.trim(light);
  }

  shineAmong(blockers: readonly Tile[], height: number | undefined): void {
    const { survey } = this;
    const ids = this.idsInRange(blockers);
    survey.stand(ids, height);
    this.forget(ids);
    this.shine();
    survey.lift();
    this.forget(ids);
  }

  /** Casts as on a flat map, and returns true, if the viewer's floor and ceiling turn out to hide every other level. */
  private castStorey(): boolean {
    const { light } = this;
    const storey = this.atlas.storeyOf(light);
    if (storey === undefined || !this.caster.cast(storey)) return false;
    light.roofed = light.id !== this.survey.store.top(light.cell);
    return true;
  }

  private judgeRelief(): void {
    this.relief ??= new Relief(this.survey, this.line, this.light);
    this.relief.judge();
  }

  /** The caster shows a pillar that has any lit part, but a blocker's tile is seen by its centre. */
  private hideBlockers(): void {
    const { light, line } = this;
    const { scenery } = this.survey;
    for (const id of scenery.blockers) {
      const { x, y, z } = scenery.world.tileOf(id);
      const du = light.frame.spotAt(x, y) - light.spot;
      const dv = light.frame.rowAt(x, y) - light.row;
      if (z !== light.layer || scenery.isOpaque(id)) continue;
      if (!light.holds(du, dv) || !hasBit(light.seen, light.bitAt(du, dv))) continue;
      line.aim(light.id, id, du, dv, light.eye, scenery.centre(id) + light.toEye);
      if (!line.isClear()) clearBit(light.seen, light.bitAt(du, dv));
    }
  }

  private idsInRange(tiles: readonly Tile[]): number[] {
    const { frame, range, spot, row } = this.light;
    const ids: number[] = [];
    for (const tile of tiles) {
      const id = this.survey.scenery.world.idAt(tile);
      if (id >= 0 && range.holds(frame.spotAt(tile.x, tile.y) - spot, frame.rowAt(tile.x, tile.y) - row)) ids.push(id);
    }
    return ids;
  }

  private forget(ids: readonly number[]): void {
    for (const id of ids) {
      const cell = this.survey.store.cellOf(id);
      this.atlas.forget(cell);
      this.relief?.contours.forget(cell);
    }
  }
}
