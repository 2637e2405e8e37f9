import type { Light } from '../field/light.js';
import { Column, isPillar } from '../scenery/summary.js';
import type { Memory, Survey } from '../scenery/survey.js';
import { Parts } from '../scenery/units.js';
import { Run, Runs } from './runs.js';
import { isAtRaggedBorder, Storey } from './storey.js';

const MOST_STOREYS = 64;

/** The ways in which a map is read as runs: as flat country, or from within one of its storeys. */
export class Atlas implements Memory {
  readonly flat: Runs;
  /** By key, made when first needed. */
  private readonly storeys = new Map<string, Runs>();
  /** The higher eye of the field in hand. */
  private eye = 0;
  /** A pillar is solid up to this height, which no line has reached. */
  private sky = -Infinity;
  private readonly survey: Survey;

  constructor(survey: Survey) {
    this.survey = survey;
    this.flat = new Runs(survey, (cell) => this.kindOf(cell));
  }

  /** Makes sure that no line with an eye this high above any surface can pass over a pillar. */
  allowFor(eye: number): void {
    const { store, tallest } = this.survey;
    const sky = store.highest * Parts.Whole + Math.max(eye + 1, tallest);
    this.eye = eye;
    if (sky <= this.sky) return;
    this.sky = sky;
    if (tallest >= 0) this.flat.forgetAll();
  }

  /** The viewer's storey, if they may be in one. */
  storeyOf({ id, cell, layer, toEye }: Light): Runs | undefined {
    const { survey, storeys } = this;
    const { store } = survey;
    if (store.depth(cell) === 1 || survey.summary(cell) & Column.Solid || isAtRaggedBorder(store, cell)) return;
    // The rim of a ceiling can be seen from below, and so can whatever is looked at right on it.
    if (toEye === 0) return;
    const above = store.above(id);
    const storey = new Storey(survey, layer, above < 0 ? Infinity : store.layer[above], this.eye);
    const { key } = storey;
    if (!storeys.has(key)) {
      if (storeys.size === MOST_STOREYS) storeys.delete([...storeys.keys()][0]);
      storeys.set(key, new Runs(survey, (column) => storey.kindOf(column)));
    }
    return storeys.get(key);
  }

  forget(cell: number): void {
    this.flat.forget(cell);
    if (this.storeys.size > 0) for (const runs of this.storeys.values()) runs.forget(cell);
  }

  forgetAll(): void {
    this.flat.forgetAll();
    this.storeys.clear();
  }

  /** A whole column's kind of `Run`. */
  private kindOf(cell: number): number {
    const { survey } = this;
    const summary = survey.summary(cell);
    if ((summary & Column.Shape) === 0) return Run.Hole;
    const id = survey.store.top(cell);
    const layer = survey.store.layer[id] << Run.LayerShift;
    if (survey.isFloor(cell, summary)) return Run.Floor | layer;
    return isPillar(summary) && survey.scenery.coverTop(id) >= this.sky ? Run.Pillar | layer : Run.Uneven;
  }
}
