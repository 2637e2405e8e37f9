import { Shape } from '../../world/shape.js';
import type { SurfaceStore } from '../../world/store.js';
import { outlineHeight, type Scenery } from './scenery.js';
import { Column, summarise } from './summary.js';

/** Something remembered about each column of a survey. */
export interface Memory {
  /** Follows a change to one column. */
  forget(cell: number): void;
  /** Starts again, at the survey's present size. */
  forgetAll(): void;
}

/** How many rings past its end a line may look. */
const OVERSHOOT = 4;

/**
 * The summaries of the part of a map that has been asked about, made as columns are met. It grows with the questions,
 * so no call costs the whole map, and it tells its `memories` of edits to the world.
 */
export class Survey {
  readonly scenery: Scenery;
  readonly store: SurfaceStore;
  readonly memories: Memory[] = [];
  /** By cell, from `firstCell` up to `endCell`; 0 until summarised. */
  summaries = new Int32Array(0);
  firstCell = 0;
  endCell = 0;
  /** The greatest `outlineHeight` of any terrain, or -1 if none has one. */
  tallest = -1;
  /** The version of the world that it has caught up with. */
  version: number;

  constructor(scenery: Scenery) {
    this.scenery = scenery;
    this.store = scenery.store;
    this.version = scenery.world.version;
  }

  holds(cell: number): boolean {
    return cell >= this.firstCell && cell < this.endCell;
  }

  summary(cell: number): number {
    return this.summaries[cell - this.firstCell] || this.summarise(cell);
  }

  /** Whether a column is one flat, clear surface with nothing above it, or solid up to one. */
  isFloor(cell: number, summary: number): boolean {
    if ((summary & (Column.Shape | Column.Covered | Column.Detailed)) !== Shape.Flat) return false;
    return (summary & Column.Solid) !== 0 || ((summary & Column.Bare) !== 0 && this.store.depth(cell) === 1);
  }

  /** Makes room for the columns between two cells, and `rings` around them. */
  cover(from: number, to: number, rings: number): void {
    if (this.endCell - this.firstCell !== this.store.cells) this.widen(from, to, rings);
  }

  catchUp(): void {
    if (this.version !== this.scenery.world.journal.version) this.replay();
  }

  /** Stands blockers on some surfaces, until `lift`. The memories are not told. */
  stand(ids: readonly number[], height: number | undefined): void {
    this.scenery.blockerHeight = height;
    for (const id of ids) {
      this.scenery.blockers.add(id);
      this.forget(this.store.cellOf(id));
    }
  }

  lift(): void {
    const { blockers } = this.scenery;
    if (blockers.size === 0) return;
    for (const id of blockers) this.forget(this.store.cellOf(id));
    blockers.clear();
  }

  private summarise(cell: number): number {
    // A line that ends at the border looks a little past it, where cell 0, which is in the margin, stands for all.
    const summary = summarise(this.scenery, this.holds(cell) ? cell : 0);
    this.summaries[cell - this.firstCell] = summary;
    return summary;
  }

  /** Grows by at least its own length, so that starting again costs no more than what came before. */
  private widen(from: number, to: number, rings: number): void {
    const { firstCell, endCell } = this;
    const { uStride, vStride, cells } = this.store.layout;
    const margin = (rings + OVERSHOOT) * (Math.abs(uStride) + Math.abs(vStride));
    const first = Math.max(Math.min(from, to) - margin, 0) | 0;
    const last = Math.min(Math.max(from, to) + margin, cells - 1) | 0;
    if (first >= firstCell && last < endCell) return;
    const length = endCell - firstCell;
    if (length === 0 || first < firstCell) this.firstCell = Math.max(first - length, 0);
    if (length === 0 || last >= endCell) this.endCell = Math.min(last + 1 + length, cells);
    this.forgetAll();
  }

  private replay(): void {
    const { journal } = this.scenery.world;
    const edited = (cell: number): void => {
      if (!this.holds(cell)) return;
      this.forget(cell);
      for (const memory of this.memories) memory.forget(cell);
    };
    if (!journal.replay(this.version, edited)) this.forgetAll();
    this.version = journal.version;
  }

  private forget(cell: number): void {
    if (this.holds(cell)) this.summaries[cell - this.firstCell] = 0;
  }

  private forgetAll(): void {
    this.summaries = new Int32Array(this.endCell - this.firstCell);
    this.tallest = this.scenery.world.terrainList.reduce((most, terrain) => Math.max(most, outlineHeight(terrain)), -1);
    for (const memory of this.memories) memory.forgetAll();
  }
}
