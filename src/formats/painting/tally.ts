import type { Meaning } from '../meaning/meaning.js';
import type { Canvas } from './canvas.js';

/** How many cells of a canvas have each meaning, at the moment of counting. */
export class Tally {
  private readonly meanings: readonly Meaning[];
  private readonly counts: Int32Array;

  constructor({ meanings, planes }: Canvas) {
    this.meanings = meanings.list;
    this.counts = new Int32Array(meanings.list.length);
    for (const plane of planes) plane.eachRow((start, end) => count(plane.cells, start, end, this.counts));
  }

  get painted(): number {
    return this.cellsWhere(() => true);
  }

  /** The cells of which anything is said that matters to movement. */
  get marked(): number {
    return this.cellsWhere(({ blocked, cost, shape }) => blocked !== undefined || cost || shape);
  }

  cellsWhere(holds: (meaning: Meaning) => unknown): number {
    return this.counts.reduce((sum, cells, index) => (holds(this.meanings[index]) ? sum + cells : sum), 0);
  }

  /** The indexes of the meanings that some cell has. */
  commonestFirst(): number[] {
    const { counts } = this;
    return [...counts.keys()].filter((index) => counts[index] > 0).sort((a, b) => counts[b] - counts[a]);
  }
}

function count(cells: Uint16Array, start: number, end: number, counts: Int32Array): void {
  for (let at = start; at < end; at++) if (cells[at] !== 0) counts[cells[at]]++;
}
