import { lowestBit } from '../../grid/bits.js';
import { type Graph, Move } from '../../move/graph.js';
import { Turns } from '../turns.js';
import { type Effort, inBatches, type Job } from './effort.js';
import type { Places } from './places.js';

/**
 * **Corners** are the surfaces where a cheapest path may have to turn. Between them its steps keep to one **sector**,
 * two neighbouring directions, and can be taken in any order. A sector is numbered by its first direction's place.
 *
 * ```text
 * . # .     A path that heads west or south may have to turn at c,
 * c . .     but one that heads north-east never needs it.
 * ```
 */
export interface Corners {
  /** Each corner's id, and its u and v. */
  readonly ids: Int32Array;
  readonly points: Int32Array;
  /** By id: a `Role` for each sector in two bits, and the corner's number if it has any. */
  readonly roles: Uint16Array;
  readonly numbers: Int32Array;
  /** Whether every way can be taken back at a cost that differs only by a term for each end. */
  readonly symmetric: boolean;
}

/** What a corner is to paths that arrive within a sector. */
export const enum Role {
  None = 0,
  /** They may have to turn out of the sector here. */
  Exit = 1,
  /** Steps cannot be reordered across it either, so what lies behind it is reached by way of it. */
  Stop = 3,
}

/** The roles of a surface at a change of cost, or at either end of a link or a one-way step. */
export const BORDER = 0xffff;

/** Past this ratio between costs, taking off the terms for the ends would lose precision. */
const MAX_SYMMETRIC_RATIO = 1e4;

export function* findCorners(graph: Graph, places: Places, effort: Effort): Job<Corners> {
  const finder = new CornerFinder(graph);
  yield* inBatches(graph.moves.length, effort, (start, end) => finder.examine(start, end));
  return finder.finish(places);
}

export function roleIn(roles: number, sector: number): Role {
  return (roles >> (2 * sector)) & 3;
}

/** The term for a path's end: half of what entering the surface costs, since leaving it is charged the other half. */
export function potential(graph: Graph, id: number): number {
  const row = graph.moves[id] >>> Move.RowShift;
  return (graph.costs[row] + graph.lifts[row]) / 2;
}

class CornerFinder {
  private readonly graph: Graph;
  private readonly turns: Turns;
  private readonly roles: Uint16Array;
  private readonly ids: number[] = [];
  /** At `8 * first + second`: the roles that such a forced turn gives, with those of walking it backward. */
  private readonly rolesByTurn = new Uint16Array(64);
  private oneWay = false;
  private mixedCosts = false;

  constructor(graph: Graph) {
    this.graph = graph;
    this.turns = new Turns(graph);
    this.roles = new Uint16Array(graph.moves.length);
    const { directions, places, before, after } = graph.compass;
    const rolesOf = (first: number, second: number): number =>
      ((second === after[first] ? Role.Stop : Role.Exit) << (2 * places[first])) |
      ((second === before[first] ? Role.Stop : Role.Exit) << (2 * places[before[first]]));
    for (const first of directions) {
      for (const second of directions) {
        this.rolesByTurn[8 * first + second] = rolesOf(first, second) | rolesOf(second ^ 4, first ^ 4);
      }
    }
  }

  /** Returns the work done. */
  examine(start: number, end: number): number {
    const { graph } = this;
    let work = end - start;
    for (let id = start; id < end; id++) {
      if ((graph.moves[id] & Move.Exits) === 0 || graph.isPlain(id)) continue;
      work += 40;
      this.mark(id, this.isBorder(id) ? BORDER : this.forcedTurns(id));
    }
    return work;
  }

  finish(places: Places): Corners {
    const { roles, graph } = this;
    for (const { from, to } of graph.links) {
      this.mark(from, BORDER);
      this.mark(to, BORDER);
      this.oneWay = true;
    }
    const ids = Int32Array.from(this.ids);
    const points = new Int32Array(2 * ids.length);
    const numbers = new Int32Array(roles.length);
    for (let corner = 0; corner < ids.length; corner++) {
      numbers[ids[corner]] = corner;
      points[2 * corner] = places.uOf(ids[corner]);
      points[2 * corner + 1] = places.vOf(ids[corner]);
    }
    return { ids, points, roles, numbers, symmetric: this.isSymmetric() };
  }

  private isSymmetric(): boolean {
    const { costs, lifts, rows, cheapest, compass } = this.graph;
    for (let row = 1; row < rows; row++) {
      if (costs[row] + Math.abs(lifts[row]) > MAX_SYMMETRIC_RATIO * cheapest) return false;
    }
    return !this.oneWay && !(this.mixedCosts && compass.directions.length === 8);
  }

  /** Whether a step from here is one-way or changes cost. The far end of a one-way step is marked too. */
  private isBorder(id: number): boolean {
    const { graph } = this;
    const { moves } = graph;
    let border = false;
    for (let rest = moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const next = graph.landing(id, direction);
      if (graph.step(next, direction ^ 4) !== id) {
        this.mark(next, BORDER);
        this.oneWay = border = true;
      }
      if ((moves[next] ^ moves[id]) >>> Move.RowShift === 0) continue;
      if (graph.costOf(next) !== graph.costOf(id)) this.mixedCosts = border = true;
      else if (graph.hasLifts && graph.uphillCost(id, next) + graph.uphillCost(next, id) > 0) border = true;
    }
    return border;
  }

  private forcedTurns(id: number): number {
    const { graph } = this;
    let roles = 0;
    for (let rest = graph.moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const back = lowestBit(rest);
      const arrival = back ^ 4;
      const forced = this.turns.after(graph.landing(id, back), arrival, id, Move.Exits) & ~(1 << arrival);
      for (let turn = forced; turn !== 0; turn &= turn - 1) roles |= this.rolesByTurn[8 * arrival + lowestBit(turn)];
    }
    return roles;
  }

  private mark(id: number, roles: number): void {
    if (roles === 0) return;
    if (this.roles[id] === 0) this.ids.push(id);
    this.roles[id] |= roles;
  }
}
