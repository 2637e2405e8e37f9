import { Shape } from '../world/shape.js';
import type { Frame } from './frame.js';
import { Run, Runs } from './runs.js';
import { Column, type Scenery } from './scenery.js';
import { Storey } from './storey.js';
import { Parts, toParts } from './units.js';

/** How many readings are kept, besides the flat one. */
const MOST_READINGS = 64;

/** The ways in which a map is read as runs for casting light: as flat, by its pillars alone, or within a storey. */
export class Atlas {
  readonly flat: Runs;
  /** The other readings, made when first needed. */
  private readonly readings = new Map<string, Runs>();
  /** A pillar is solid up to this height, which no line has reached. */
  private sky = -Infinity;
  /** The greatest finite height of an opaque terrain. */
  private tallest = 0;
  private readonly frame: Frame;
  private readonly scenery: Scenery;

  constructor(frame: Frame, scenery: Scenery) {
    this.frame = frame;
    this.scenery = scenery;
    this.flat = new Runs(frame, scenery, (cell) => this.kindOf(cell));
    this.forgetAll();
  }

  /** All that is neither pillar nor hole makes one run, however uneven. */
  pillars(): Runs {
    return this.reading('pillars', (cell) => this.kindOf(cell) & (Run.Pillar | Run.Hole) || Run.Uneven);
  }

  /** The storey of a surface, for eyes up to a height above it. */
  storey(id: number, eye: number): Runs {
    const { scenery } = this;
    const { store } = scenery;
    const above = store.above(id);
    const ceiling = above < 0 ? Infinity : store.layer[above];
    const storey = new Storey(scenery, store.layer[id], ceiling, Math.floor(eye / Parts.Whole) + 1);
    return this.reading(storey.key, (cell) => storey.kindOf(cell));
  }

  /** Makes sure that no line with an eye this high above any surface can pass over a pillar. */
  allowFor(eye: number): void {
    const sky = this.scenery.store.highest * Parts.Whole + Math.max(eye + 1, this.tallest);
    if (sky <= this.sky) return;
    this.sky = sky;
    if (this.tallest > 0) this.forgetAll();
  }

  /** Follows a change to one column. */
  update(cell: number): void {
    this.flat.update(cell);
    if (this.readings.size > 0) for (const runs of this.readings.values()) runs.update(cell);
  }

  forgetAll(): void {
    this.flat.forgetAll();
    this.readings.clear();
    this.tallest = 0;
    for (const { opaque, height = Infinity } of this.scenery.world.terrainList) {
      if (opaque && height < Infinity) this.tallest = Math.max(this.tallest, toParts(height));
    }
  }

  /** A whole column's kind of `Run`. */
  kindOf(cell: number): number {
    const { scenery } = this;
    const { store } = scenery;
    const summary = scenery.summary(cell);
    if ((summary & Column.Shape) === 0) return Run.Hole;
    const id = store.top(cell);
    const layer = store.layer[id] << Run.LayerShift;
    if (!(summary & Column.Covered)) return scenery.isFloor(cell, summary) ? Run.Floor | layer : Run.Uneven;
    if (!(summary & Column.Ground) || scenery.coverTop(id) < this.sky) return Run.Uneven;
    return Run.Pillar | ((summary & Column.Shape) === Shape.Flat ? layer : Run.Uneven);
  }

  private reading(key: string, kindOf: (cell: number) => number): Runs {
    const { readings } = this;
    let runs = readings.get(key);
    if (runs === undefined) {
      if (readings.size === MOST_READINGS) readings.delete([...readings.keys()][0]);
      runs = new Runs(this.frame, this.scenery, kindOf);
      readings.set(key, runs);
    }
    return runs;
  }
}
