import { Shape } from '../world/shape.js';
import { Form, MIN_LAYER, type SurfaceStore } from '../world/store.js';

/** What a column is to its neighbours. Values from `Open` up are an open flat surface, by its layer. */
const enum Ground {
  Closed,
  /** A slope, a stack or a wall. */
  Uneven,
  Open,
}

/**
 * Most of most maps is lone flat surfaces, among others of the same layer that are open or closed. There a mover's exits
 * follow from the **pattern** of open neighbours, so its rules need working out once for each pattern.
 */
export class Flats {
  private grounds: Uint16Array;
  private readonly offsets: readonly number[];

  /** `offsets` lead to the cells that a step can depend on, and `costs` are by terrain. */
  constructor({ cells, form, layer, terrain }: SurfaceStore, offsets: readonly number[], costs: Float64Array) {
    const grounds = new Uint16Array(cells);
    for (let cell = 0; cell < cells; cell++) {
      if (form[cell] & (Form.Stacked | Form.Walled)) grounds[cell] = Ground.Uneven;
      else if (form[cell] === 0 || costs[terrain[cell]] === Infinity) continue;
      else
        grounds[cell] =
          (form[cell] & Form.Shape) === Shape.Flat ? Ground.Open + layer[cell] - MIN_LAYER : Ground.Uneven;
    }
    this.grounds = grounds;
    this.offsets = offsets;
  }

  /** Grows the mover by some cells beside its own: it then stands only where it could on all of them. */
  widen(beside: readonly number[]): void {
    const { grounds } = this;
    this.grounds = grounds.map((own, cell) => {
      let ground = own;
      for (let i = 0; i < beside.length && ground !== Ground.Closed; i++) {
        const other = grounds[cell + beside[i]];
        if (other !== own) ground = other === Ground.Closed ? Ground.Closed : Ground.Uneven;
      }
      return ground;
    });
  }

  /** Whether the mover surely cannot stand on a cell. */
  isClosed(cell: number): boolean {
    return this.grounds[cell] === Ground.Closed;
  }

  /** A bit for each open neighbour of a cell, or -1 unless it is open and all round it is level. */
  patternAt(cell: number): number {
    const { grounds, offsets } = this;
    const own = grounds[cell];
    if (own < Ground.Open) return -1;
    let pattern = 0;
    let uneven = 0;
    // Comparisons are used as numbers, since a branch on each would be a toss-up on rough maps.
    for (let i = 0; i < offsets.length; i++) {
      const other = grounds[cell + offsets[i]];
      pattern |= +(other === own) << i;
      uneven |= +(other !== own) & +(other !== Ground.Closed);
    }
    return uneven === 0 ? pattern : -1;
  }
}
