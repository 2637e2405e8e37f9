import { firstDirection } from '../grid/direction.js';
import { type Graph, Move } from '../move/graph.js';
import { CHEAPER } from './frontier.js';

/**
 * Judges a **turn**, two steps in a row, against the other ways between its ends:
 *
 * ```text
 * from ── via         A turn is needless if another way is cheaper, and
 *  │       │          swappable if the same two steps in the other order
 * other ── to         cost the same.
 * ```
 */
export class Turns {
  private readonly graph: Graph;
  /** At `8 * first + second`: the other ways to cover those two steps, each as `16 * one + other`. */
  private readonly detours: Int32Array[] = [];

  constructor(graph: Graph) {
    this.graph = graph;
    const { directions, du, dv, before, after } = graph.compass;
    for (let turn = 0; turn < 64; turn++) {
      const first = turn >> 3;
      const second = turn & 7;
      const ways: number[] = [];
      for (const one of directions) {
        const restU = du[first] + du[second] - du[one];
        const restV = dv[first] + dv[second] - dv[one];
        const other = graph.compass.directionOf(restU, restV);
        if (restU === 0 && restV === 0) ways.unshift(16 * one + NO_STEP);
        else if (other >= 0 && one !== first && second !== (first ^ 4)) {
          const swaps = one === second && (one === before[first] || one === after[first]);
          ways.push(16 * one + other + (swaps ? SWAP : 0));
        }
      }
      this.detours.push(Int32Array.from(ways));
    }
  }

  /**
   * The exits of `via` that are worth taking after the step to it from `from`. A swappable turn is dropped too
   * if its second step is among `swappable`.
   */
  after(from: number, direction: number, via: number, swappable: number): number {
    const { graph } = this;
    const firstCost = graph.stepCost(from, via, direction);
    let kept = 0;
    for (let rest = graph.moves[via] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const second = firstDirection(rest);
      const to = graph.landing(via, second);
      if (to === from) continue;
      const cost = firstCost + graph.stepCost(via, to, second);
      const ways = this.detours[8 * direction + second];
      if (!this.isBeaten(from, to, cost, ways, (swappable >> second) & 1)) kept |= 1 << second;
    }
    return kept;
  }

  private isBeaten(from: number, to: number, cost: number, ways: Int32Array, maySwap: number): boolean {
    const { graph } = this;
    for (let i = 0; i < ways.length; i++) {
      const one = (ways[i] >> 4) & 7;
      const other = ways[i] & 15;
      const middle = graph.step(from, one);
      if (middle < 0 || (other === NO_STEP ? middle : graph.step(middle, other)) !== to) continue;
      const detour = graph.stepCost(from, middle, one) + (other === NO_STEP ? 0 : graph.stepCost(middle, to, other));
      if (detour < cost * CHEAPER || (maySwap && ways[i] & SWAP && detour * CHEAPER <= cost)) return true;
    }
    return false;
  }
}

const NO_STEP = 8;
const SWAP = 128;
