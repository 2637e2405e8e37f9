import { Form, type SurfaceStore } from '../../world/store.js';
import type { Scenery } from '../scenery/scenery.js';
import { Column } from '../scenery/summary.js';
import type { Survey } from '../scenery/survey.js';
import { Parts } from '../scenery/units.js';
import { Run } from './runs.js';

/**
 * One level of a building or cave, between a flat floor and a flat ceiling. For as far as both are unbroken, no line leads
 * to another level, so a field of view is cast as on a flat map.
 *
 * ```text
 *   ceiling   ==========#####=======
 *                  |#|  #####   - - - - headroom
 *                a |#|  #####
 *   floor     ======#===#####=======
 *                pillar  rock
 * ```
 */
export class Storey {
  private readonly survey: Survey;
  private readonly scenery: Scenery;
  private readonly floor: number;
  /** Infinity under the open sky. */
  private readonly ceiling: number;
  /** Every eye is less than this many layers above its surface. */
  private readonly headroom: number;

  constructor(survey: Survey, floor: number, ceiling: number, highestEye: number) {
    this.survey = survey;
    this.scenery = survey.scenery;
    this.floor = floor;
    this.ceiling = ceiling;
    this.headroom = Math.floor(highestEye / Parts.Whole) + 1;
  }

  /** The same for storeys that are the same. */
  get key(): string {
    return `${this.floor} ${this.ceiling} ${this.headroom}`;
  }

  /** A column's kind of `Run`, to a viewer in the storey. */
  kindOf(cell: number): number {
    const { scenery, floor, ceiling } = this;
    const { store } = scenery;
    const layer = floor << Run.LayerShift;
    if (this.isRock(cell)) return Run.Pillar | Run.Unseen | layer;
    // A deck beneath a column's ground lies inside it, and is no floor.
    const sunken = this.survey.summary(cell) & Column.Sunken;
    if (sunken && scenery.groundLevel(cell) > store.levelOf(cell, floor)) return Run.Uneven;
    const id = store.find(cell, floor);
    if (!scenery.isFlat(id) || scenery.detailTop(id) > -Infinity || !this.coversAllBelow(cell)) return Run.Uneven;
    const above = store.above(id);
    if (above < 0 ? ceiling < Infinity : store.layer[above] !== ceiling || !scenery.isFlat(above)) return Run.Uneven;
    const top = store.ceiling(id);
    if (top < floor + this.headroom) return Run.Uneven;
    const cover = scenery.coverTop(id);
    if (cover >= top * Parts.Whole) return Run.Pillar | layer;
    return cover > -Infinity || isAtRaggedBorder(store, cell) ? Run.Uneven : Run.Floor | layer;
  }

  /** Whether a column is solid from the depths up to the ceiling, with nothing opaque in it to be lit. */
  private isRock(cell: number): boolean {
    const { scenery } = this;
    const { store } = scenery;
    let id = store.top(cell);
    if (!(this.survey.summary(cell) & Column.Solid)) {
      const level = scenery.groundLevel(cell);
      if (level === store.depth(cell)) return false;
      for (let deck = 0; deck < level; deck++) if (scenery.isOpaque(store.atLevel(cell, deck))) return false;
      id = store.atLevel(cell, level);
    }
    return scenery.foot(id) >= this.ceiling * Parts.Whole;
  }

  /** Whether nothing on a lower level pokes through the floor, an eye included. */
  private coversAllBelow(cell: number): boolean {
    const { scenery, floor } = this;
    const { store } = scenery;
    const height = floor * Parts.Whole;
    for (let level = store.levelOf(cell, floor) - 1; level >= 0; level--) {
      const id = store.atLevel(cell, level);
      if (Math.max(scenery.coverTop(id), scenery.detailTop(id)) > height) return false;
      if (store.form[id] & Form.Buried) continue;
      if (store.layer[id] + this.headroom > floor || scenery.outlineTop(id) >= height) return false;
    }
    return true;
  }
}

/** Whether a column may be one at the border of a hex or staggered map, where a line can leave it and come back. */
export function isAtRaggedBorder({ layout, form }: SurfaceStore, cell: number): boolean {
  return layout.lattice.grid !== 'square' && layout.offsets.some((offset) => form[cell + offset] === 0);
}
