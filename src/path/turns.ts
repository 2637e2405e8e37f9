import { lowestBit } from '../grid/bits.js';
import type { Compass } from '../move/compass.js';
import { type Graph, landingOf, Move } from '../move/graph.js';
import type { Traffic } from '../move/traffic.js';
import { CHEAPER } from './frontier.js';

/** Another way to cover the two steps of a turn. Each names the next, so a turn's detours make a list. */
interface Detour {
  readonly one: number;
  /** -1 if one step covers both. */
  readonly other: number;
  /** Whether it is shorter, and whether it is the same two neighbouring steps in the other order: 1 or 0. */
  readonly shorter: number;
  readonly swaps: number;
  readonly next: Detour | undefined;
}

/**
 * Judges a **turn**, two steps in a row, against the other ways between its ends:
 *
 * ```text
 * from ── via         A turn is needless if another way is cheaper, and
 *  │       │          swappable if the same two steps in the other order
 * middle ─ to         cost the same.
 * ```
 */
export class Turns {
  private readonly graph: Graph;
  /** At `8 * first + second`. */
  private readonly detours: readonly (Detour | undefined)[];

  constructor(graph: Graph) {
    this.graph = graph;
    this.detours = Array.from({ length: 64 }, (_, turn) => detoursOf(graph.compass, turn >> 3, turn & 7));
  }

  /**
   * The exits of `via` that are worth taking after the step to it from `from`. A swappable turn is dropped too
   * if its second step is among `swappable`. A way that units hinder beats nothing.
   */
  after(from: number, first: number, via: number, swappable: number, traffic?: Traffic): number {
    const { moves, offsets } = this.graph;
    const fromWord = moves[from];
    const viaWord = moves[via];
    let kept = viaWord & Move.Exits;
    for (let rest = kept; rest !== 0; rest &= rest - 1) {
      const second = lowestBit(rest);
      const to = landingOf(via, viaWord, second, offsets);
      const maySwap = (swappable >> second) & 1;
      let beaten = to === from;
      for (let detour = this.detours[8 * first + second]; detour !== undefined && !beaten; detour = detour.next) {
        const { one, other } = detour;
        if (!(fromWord & (1 << one))) continue;
        const middle = landingOf(from, fromWord, one, offsets);
        const word = moves[middle];
        if (other < 0 ? middle !== to : !(word & (1 << other)) || landingOf(middle, word, other, offsets) !== to)
          continue;
        if (traffic !== undefined && other >= 0 && traffic.hinders(middle)) continue;
        // Surfaces of one row cost the same, so there the lengths decide.
        const alike = ((word ^ viaWord) | (moves[to] ^ viaWord)) >>> Move.RowShift === 0;
        beaten = alike
          ? (detour.shorter | (detour.swaps & maySwap)) !== 0
          : this.beats(detour, from, first, second, maySwap);
      }
      if (beaten) kept ^= 1 << second;
    }
    return kept;
  }

  private beats({ one, other, swaps }: Detour, from: number, first: number, second: number, maySwap: number): boolean {
    const { graph } = this;
    const via = graph.landing(from, first);
    const to = graph.landing(via, second);
    const middle = graph.landing(from, one);
    const cost = graph.stepCost(from, via, first) + graph.stepCost(via, to, second);
    const detour = graph.stepCost(from, middle, one) + (other < 0 ? 0 : graph.stepCost(middle, to, other));
    return detour < cost * CHEAPER || ((swaps & maySwap) !== 0 && detour * CHEAPER <= cost);
  }
}

/** The single step, if there is one, comes first. */
function detoursOf(compass: Compass, first: number, second: number): Detour | undefined {
  const { directions, du, dv, lengths, before, after } = compass;
  const u = du[first] + du[second];
  const v = dv[first] + dv[second];
  let next: Detour | undefined;
  for (const one of directions) {
    const other = compass.directionOf(u - du[one], v - dv[one]);
    if (other < 0 || one === first || second === (first ^ 4)) continue;
    const shorter = lengths[one] + lengths[other] < lengths[first] + lengths[second] ? 1 : 0;
    const swaps = one === second && (one === before[first] || one === after[first]) ? 1 : 0;
    next = { one, other, shorter, swaps, next };
  }
  const one = compass.directionOf(u, v);
  return one < 0 ? next : { one, other: -1, shorter: 1, swaps: 0, next };
}
