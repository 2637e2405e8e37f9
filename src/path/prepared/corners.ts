import { firstDirection } from '../../grid/direction.js';
import { type Graph, Move } from '../../move/graph.js';
import { Turns } from '../turns.js';
import type { Effort, Job } from './effort.js';

/**
 * The surfaces where a cheapest path may have to turn: beside an obstacle's corner, at a change of cost, or at either
 * end of a link or a one-way step. Everywhere else steps are two-way, cost the same, and can be reordered freely.
 */
export interface CornerTables {
  /** One bit for each id. */
  readonly bits: Int32Array;
  /** How many corners come before each word of `bits`; the last entry is their count. */
  readonly ranks: Int32Array;
  /** For each surface and run: twice the steps to the next corner or wall, plus 1 for a corner. */
  readonly looks: Uint16Array;
}

export interface Survey extends CornerTables {
  /** Whether every way can be taken back at a cost that differs only by a term for each end. */
  readonly symmetric: boolean;
}

/** Past this ratio between costs, taking off the terms for the ends would lose precision. */
const MAX_SYMMETRIC_RATIO = 1e4;
const BATCH = 1024;

export function* findCorners(graph: Graph, effort: Effort): Job<Survey> {
  const ids = graph.moves.length;
  const finder = new CornerFinder(graph);
  for (let start = 0; start < ids; start += BATCH) {
    if (effort.add(finder.examine(start, Math.min(ids, start + BATCH)))) yield (0.7 * start) / ids;
  }
  finder.markLinks();
  const { bits } = finder;
  const ranks = new Int32Array(bits.length + 1);
  for (let word = 0; word < bits.length; word++) ranks[word + 1] = ranks[word] + countBits(bits[word]);
  const looks = new Uint16Array(ids * (graph.compass.directions.length >> 1));
  for (let start = 0; start < ids; start += BATCH) {
    measureLooks(graph, bits, looks, start, Math.min(ids, start + BATCH));
    if (effort.add(4 * BATCH)) yield 0.7 + (0.3 * start) / ids;
  }
  return { bits, ranks, looks, symmetric: finder.isSymmetric() };
}

export function isCorner(bits: Int32Array, id: number): boolean {
  return (bits[id >> 5] & (1 << id)) !== 0;
}

/** A corner's number, counting in order of id. */
export function cornerNumber({ bits, ranks }: CornerTables, id: number): number {
  return ranks[id >> 5] + countBits(bits[id >> 5] & ~(-1 << id));
}

/** The term for a path's end: half of what entering the surface costs, since leaving it is charged the other half. */
export function potential(graph: Graph, id: number): number {
  const row = graph.moves[id] >>> Move.RowShift;
  return (graph.costs[row] + graph.lifts[row]) / 2;
}

class CornerFinder {
  readonly bits: Int32Array;
  private readonly graph: Graph;
  private readonly turns: Turns;
  private oneWay = false;
  private mixedCosts = false;

  constructor(graph: Graph) {
    this.graph = graph;
    this.turns = new Turns(graph);
    this.bits = new Int32Array((graph.moves.length >> 5) + 1);
  }

  /** Returns the work done. */
  examine(start: number, end: number): number {
    const { graph } = this;
    let work = end - start;
    for (let id = start; id < end; id++) {
      if ((graph.moves[id] & Move.Exits) === 0 || graph.isPlain(id)) continue;
      work += 40;
      if (this.marksBorder(id) || this.forcesTurn(id)) this.mark(id);
    }
    return work;
  }

  markLinks(): void {
    for (const { from, to } of this.graph.links) {
      this.mark(from);
      this.mark(to);
      this.oneWay = true;
    }
  }

  isSymmetric(): boolean {
    const { costs, lifts, rows, cheapest, compass } = this.graph;
    for (let row = 1; row < rows; row++) {
      if (costs[row] + Math.abs(lifts[row]) > MAX_SYMMETRIC_RATIO * cheapest) return false;
    }
    return !this.oneWay && !(this.mixedCosts && compass.directions.length === 8);
  }

  /** Whether a step from here is one-way or changes cost. The far end of a one-way step is marked too. */
  private marksBorder(id: number): boolean {
    const { graph } = this;
    let border = false;
    for (let rest = graph.moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const direction = firstDirection(rest);
      const next = graph.landing(id, direction);
      if (graph.step(next, direction ^ 4) !== id) {
        this.mark(next);
        this.oneWay = border = true;
      }
      if (graph.costOf(next) !== graph.costOf(id)) this.mixedCosts = border = true;
      else if (graph.hasLifts && graph.uphillCost(id, next) + graph.uphillCost(next, id) > 0) border = true;
    }
    return border;
  }

  private forcesTurn(id: number): boolean {
    const { graph } = this;
    for (let rest = graph.moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const back = firstDirection(rest);
      const arrival = back ^ 4;
      if (this.turns.after(graph.landing(id, back), arrival, id, Move.Exits) & ~(1 << arrival)) return true;
    }
    return false;
  }

  private mark(id: number): void {
    this.bits[id >> 5] |= 1 << id;
  }
}

/** Fills in whole runs, from the surfaces that start one: corners, and those with nothing behind them. */
function measureLooks(graph: Graph, bits: Int32Array, looks: Uint16Array, start: number, end: number): void {
  const { directions, runs, places } = graph.compass;
  const lanes = directions.length >> 1;
  for (let first = start; first < end; first++) {
    const exits = graph.moves[first] & Move.Exits;
    const behind = isCorner(bits, first) ? 0 : (exits >> 4) | (exits << 4);
    for (let rest = exits & runs & ~behind; rest !== 0; rest &= rest - 1) {
      const run = firstDirection(rest);
      const lane = places[run] >> 1;
      let look = 0;
      for (let id = graph.step(first, run); id >= 0 && (look & 1) === 0; id = graph.step(id, run)) {
        look += isCorner(bits, id) ? 3 : 2;
      }
      for (let id = first; look > 1; look -= 2, id = graph.landing(id, run)) looks[id * lanes + lane] = look;
    }
  }
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
