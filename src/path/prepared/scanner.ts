import { withRoom } from '../../grid/arrays.js';
import { firstDirection } from '../../grid/direction.js';
import { type Graph, Move } from '../../move/graph.js';
import { type CornerTables, isCorner } from './corners.js';

/** A straight leg as one number. 0 is no leg. */
export function legOf(direction: number, steps: number): number {
  return (steps << 4) | direction;
}

/**
 * Finds the corners that a surface reaches with no other corner between. It walks each sweep and looks along the
 * runs on both sides, never further than the last look did:
 *
 * ```text
 * . . c # #
 * . . . . c . .      S  the start
 * . . . . . . . #    c  corners found, by a sweep north and then a run east
 * S . . . . . . . c
 * ```
 */
export class Scanner {
  /** For each corner found: its id, the cost of getting there, and the sweep and the run that do. */
  count = 0;
  corners: Int32Array = new Int32Array(64);
  costs: Float64Array = new Float64Array(64);
  sweepLegs: Int32Array = new Int32Array(64);
  runLegs: Int32Array = new Int32Array(64);
  private readonly graph: Graph;
  private readonly bits: Int32Array;
  private readonly looks: Uint16Array;
  private readonly lanes: number;
  /** Whether a step in one direction adds the same to every id, so that a run need not be walked. */
  private readonly regular: boolean;
  private start = 0;

  constructor(graph: Graph, { bits, looks }: CornerTables) {
    this.graph = graph;
    this.bits = bits;
    this.looks = looks;
    this.lanes = graph.compass.directions.length >> 1;
    this.regular = !graph.regular.subarray(1, graph.rows).includes(0);
  }

  /** Lists the corners in reach of a surface, and returns the work done. */
  scan(start: number): number {
    const { graph } = this;
    const { runs } = graph.compass;
    const exits = graph.moves[start] & Move.Exits;
    let work = 0;
    this.count = 0;
    this.start = start;
    for (let rest = exits & runs; rest !== 0; rest &= rest - 1) {
      const run = firstDirection(rest);
      const look = this.look(start, run);
      if (look & 1) this.add(this.endOf(start, run, look >> 1), 0, legOf(run, look >> 1));
    }
    for (let rest = exits & ~runs; rest !== 0; rest &= rest - 1) work += this.sweep(start, firstDirection(rest));
    return work + this.count;
  }

  /** Lists a corner as reaching only itself. */
  stay(corner: number): void {
    this.count = 0;
    this.start = corner;
    this.add(corner, 0, 0);
  }

  /** The cost of taking one sweep and then one run, corners or not; Infinity unless they end at `goal`. */
  straightCost(start: number, goal: number, sweepLeg: number, runLeg: number): number {
    const { graph } = this;
    const sweep = sweepLeg & 7;
    const run = runLeg & 7;
    let cost = 0;
    let id = start;
    for (let left = sweepLeg >> 4; left > 0; left--) {
      const next = graph.step(id, sweep);
      if (next < 0) return Infinity;
      cost += graph.stepCost(id, next, sweep);
      id = next;
    }
    for (let left = runLeg >> 4; left > 0; ) {
      const steps = Math.min(left, this.look(id, run) >> 1);
      if (steps === 0) return Infinity;
      cost += steps * graph.stepCost(id, graph.landing(id, run), run);
      id = this.endOf(id, run, steps);
      left -= steps;
    }
    return id === goal ? cost : Infinity;
  }

  private sweep(start: number, sweep: number): number {
    const { graph, looks, lanes, bits } = this;
    const { before, after, places } = graph.compass;
    const left = before[sweep];
    const right = after[sweep];
    const leftLane = places[left] >> 1;
    const rightLane = places[right] >> 1;
    // A limit is the look that would just fail to count: a corner nearer than a wall, or than the last corner.
    let leftLimit = limitAfter(looks[start * lanes + leftLane]);
    let rightLimit = limitAfter(looks[start * lanes + rightLane]);
    let steps = 1;
    for (let id = graph.landing(start, sweep); id >= 0; id = graph.step(id, sweep), steps++) {
      if (isCorner(bits, id)) {
        this.add(id, legOf(sweep, steps), 0);
        break;
      }
      const leftLook = looks[id * lanes + leftLane];
      const rightLook = looks[id * lanes + rightLane];
      if (leftLook < leftLimit) {
        if (leftLook & 1)
          this.add(this.endOf(id, left, leftLook >> 1), legOf(sweep, steps), legOf(left, leftLook >> 1));
        leftLimit = limitAfter(leftLook);
      }
      if (rightLook < rightLimit) {
        if (rightLook & 1)
          this.add(this.endOf(id, right, rightLook >> 1), legOf(sweep, steps), legOf(right, rightLook >> 1));
        rightLimit = limitAfter(rightLook);
      }
    }
    return steps;
  }

  private look(id: number, run: number): number {
    return this.looks[id * this.lanes + (this.graph.compass.places[run] >> 1)];
  }

  private endOf(start: number, run: number, steps: number): number {
    const { graph } = this;
    if (this.regular) return (start + Math.imul(steps, graph.offsets[8 + run])) | 0;
    let id = start;
    for (let left = steps; left > 0; left--) id = graph.landing(id, run);
    return id;
  }

  private add(corner: number, sweepLeg: number, runLeg: number): void {
    if (this.count === this.corners.length) this.grow();
    const { graph } = this;
    const { lengths } = graph.compass;
    const length = (sweepLeg >> 4) * lengths[sweepLeg & 7] + (runLeg >> 4) * lengths[runLeg & 7];
    const at = this.count++;
    this.corners[at] = corner;
    // Ground between corners is uniform, so only a lone step can change cost or rise.
    this.costs[at] = length * graph.costOf(corner) + (graph.hasLifts ? graph.uphillCost(this.start, corner) : 0);
    this.sweepLegs[at] = sweepLeg;
    this.runLegs[at] = runLeg;
  }

  private grow(): void {
    const length = 2 * this.count;
    this.corners = withRoom(this.corners, length);
    this.costs = withRoom(this.costs, length);
    this.sweepLegs = withRoom(this.sweepLegs, length);
    this.runLegs = withRoom(this.runLegs, length);
  }
}

/** After a wall n steps away, a corner up to n steps away still counts; after a corner, only a nearer one does. */
function limitAfter(look: number): number {
  return look & 1 ? look - 1 : look + 2;
}
