import { Mark, Occupancy } from '../../move/occupancy.js';
import type { World } from '../../world/world.js';

/** A packed unit is its id, cost and marks. */
const UNIT_LENGTH = 3;
/** How many marks are read at once, as one float. Few surfaces hold a unit, and only no marks at all read as 0. */
const STRIDE = 8;

export function packUnits(occupancy: Occupancy): Float64Array {
  const units = new Float64Array(UNIT_LENGTH * occupancy.size);
  const { marks } = occupancy;
  const strides = new Float64Array(marks.buffer, marks.byteOffset, Math.floor(marks.length / STRIDE));
  for (let stride = 0, at = 0; at < units.length; stride++) {
    if (strides[stride] === 0) continue;
    for (let id = STRIDE * stride; id < STRIDE * (stride + 1); id++) {
      if (!marks[id]) continue;
      units[at++] = id;
      units[at++] = occupancy.costAt(id);
      units[at++] = marks[id];
    }
  }
  return units;
}

/** A thread's copy of the units, which is changed unit by unit, at no cost that grows with the map. */
export class UnitCopy {
  private readonly occupancy: Occupancy;
  private units: Float64Array = new Float64Array(0);

  constructor(world: World) {
    this.occupancy = new Occupancy(world);
  }

  /** Holds just these units until the next call. */
  unpack(units: Float64Array): Occupancy {
    const { occupancy } = this;
    for (let at = 0; at < this.units.length; at += UNIT_LENGTH) occupancy.deleteId(this.units[at] | 0);
    for (let at = 0; at < units.length; at += UNIT_LENGTH) {
      const mark = units[at + 2];
      const occupant = { cost: units[at + 1], canStop: !(mark & Mark.NoStopping), zone: (mark & Mark.Zone) !== 0 };
      occupancy.setId(units[at] | 0, mark === (Mark.Present | Mark.Blocks) ? undefined : occupant);
    }
    this.units = units;
    return occupancy;
  }
}
