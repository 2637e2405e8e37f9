import { wholeNumber } from '../../grid/checks.js';
import { MAX_LAYER, MIN_LAYER } from '../../world/store.js';
import { cellBox, type Rectangle } from '../geometry.js';
import { Budget, MAX_CELLS } from '../limits.js';
import { Meanings } from './meanings.js';
import { Plane } from './plane.js';

/** A map while it is painted: a plane for each height. */
export class Canvas {
  readonly bounds: Rectangle;
  readonly meanings = new Meanings();
  private readonly byHeight = new Map<number, Plane>();
  /** What rests on the highest surface of each column, until `settle`. */
  private loose: Plane | undefined;
  private readonly budget = new Budget(2 * MAX_CELLS, 'for its width times its height times its distinct heights');

  constructor(bounds: Rectangle) {
    this.bounds = bounds;
  }

  /** Highest first. */
  get planes(): Plane[] {
    return [...this.byHeight.values()].sort((a, b) => b.z - a.z);
  }

  /** Without `z`, the plane for whatever rests on top. */
  planeAt(z: number | undefined): Plane {
    if (z === undefined) {
      this.loose ??= this.newPlane(0);
      return this.loose;
    }
    const plane = this.byHeight.get(z) ?? this.newPlane(wholeNumber("A layer's z", z, MIN_LAYER, MAX_LAYER));
    this.byHeight.set(z, plane);
    return plane;
  }

  /** Lets what rests on top fall onto the highest painted plane of each column, or to layer 0. */
  settle(): void {
    const { loose, meanings, planes } = this;
    loose?.eachRow((start, end, x, y) => {
      for (let at = start; at < end; at++) {
        const above = loose.cells[at];
        if (above === 0) continue;
        const plane = planes.find(({ cells }) => cells[at] !== 0);
        if (plane) plane.cells[at] = meanings.pile(plane.cells[at], above);
        else this.planeAt(0).change(cellBox({ x: x + at - start, y }), () => above);
      }
    });
    this.loose = undefined;
  }

  private newPlane(z: number): Plane {
    this.budget.spend(this.bounds.width * this.bounds.height);
    return new Plane(z, this.bounds);
  }
}
