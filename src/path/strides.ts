import { lowestBit } from '../grid/bits.js';
import { type Graph, Move } from '../move/graph.js';
import type { IdList } from '../move/id-list.js';
import type { Traffic } from '../move/traffic.js';
import type { Bearing } from './bearing.js';
import { Via } from './frontier.js';
import { Jump, type Jumps, Onward } from './jumps.js';

const enum Prospect {
  Nothing,
  /** A forced turn, a run that leads somewhere, a unit or a change of ground. */
  Choice,
  Wall,
}

/** A sweep is cut at this length, so that a short path never looks far the wrong way. */
const MAX_SWEEP = 24;

/**
 * How far one search may go from a surface in each direction before it has something to decide. The tables of `Jumps`
 * know only the ground; this also stops at goals, and near units, where the turns are judged afresh.
 *
 * Each table is read here and filled by a second call, which keeps the read small enough for the engine to inline.
 */
export class Strides {
  private readonly graph: Graph;
  private readonly jumps: Jumps;
  private readonly goals: IdList;
  private readonly bearings: readonly Bearing[];
  private readonly traffic: Traffic | undefined;

  constructor(graph: Graph, jumps: Jumps, goals: IdList, bearings: readonly Bearing[], traffic: Traffic | undefined) {
    this.graph = graph;
    this.jumps = jumps;
    this.goals = goals;
    this.bearings = bearings;
    this.traffic = traffic;
  }

  /** The directions worth taking from a surface at (u, v) that was entered `via` a way. It sets each one's `steps`. */
  from(id: number, via: number, u: number, v: number): number {
    const { graph, jumps, bearings, traffic } = this;
    const word = graph.moves[id];
    let exits = word & Move.Exits;
    if (via < Via.Link && traffic?.isNear(id, 1)) exits = jumps.judge(id, bearings[via], traffic);
    else if (via < Via.Link) {
      exits = jumps.onward(id, bearings[via]);
      if (exits === Onward.Unknown) exits = jumps.findOnward(id, bearings[via]);
    }
    for (let rest = exits; rest !== 0; rest &= rest - 1) {
      const bearing = bearings[lowestBit(rest)];
      const offset = graph.offsets[((word >>> Move.RowShift) << 3) | bearing.direction];
      let steps = 0;
      if (bearing.isRun === 0) steps = this.sweep(id, bearing, offset, u, v);
      else {
        let jump = jumps.jump(id, bearing) || jumps.findJump(id, bearing);
        if (traffic !== undefined) jump = amongUnits(jump, id, bearing, traffic);
        const line = bearing.lineOf(u, v);
        if (line >= bearing.firstLine && line <= bearing.lastLine) steps = this.toGoal(id, offset, jump & Jump.Length);
        if (steps === 0 && !(jump & Jump.DeadEnd)) steps = jump;
      }
      bearing.steps = steps;
      if (steps === 0) exits ^= bearing.bit;
    }
    return exits;
  }

  /** How many steps of a run, up to `most`, lead to a goal; 0 if none do. */
  private toGoal(id: number, offset: number, most: number): number {
    for (let steps = 1; steps <= most; steps++) if (this.goals.has(id + steps * offset)) return steps;
    return 0;
  }

  /** How many equal steps an open sweep takes before a choice; 0 if it meets a wall first. */
  private sweep(start: number, sweep: Bearing, offset: number, u: number, v: number): number {
    const { traffic } = this;
    const { moves } = this.graph;
    const { quiet } = this.jumps;
    if ((moves[start + offset] & ~Move.Exits) !== (moves[start] & ~Move.Exits & ~Move.Linked)) return 1;
    if (traffic?.isNear(start, 0)) return 1;
    const most = sweepLimit(sweep, u, v);
    const quietBit = traffic === undefined ? sweep.bit : 0;
    for (let steps = 1, id = (start + offset) | 0; steps < most; steps++, id = (id + offset) | 0) {
      if (quiet[id] & quietBit) continue;
      const prospect = this.survey(id, sweep, offset);
      if (prospect !== Prospect.Nothing) return prospect === Prospect.Wall ? 0 : steps;
    }
    return most;
  }

  /** What a sweep meets at one surface. */
  private survey(id: number, sweep: Bearing, offset: number): Prospect {
    const { jumps, traffic } = this;
    const { moves } = this.graph;
    const { left, right, bit } = sweep;
    let onward = jumps.onward(id, sweep);
    if (onward === Onward.Unknown) onward = jumps.findOnward(id, sweep);
    if (onward & ~(bit | left.bit | right.bit)) return Prospect.Choice;
    if (onward & left.bit && (jumps.jump(id, left) || jumps.findJump(id, left)) < Jump.DeadEnd) return Prospect.Choice;
    if (onward & right.bit && (jumps.jump(id, right) || jumps.findJump(id, right)) < Jump.DeadEnd)
      return Prospect.Choice;
    if (traffic !== undefined && this.meetsUnit(id, sweep, onward, traffic)) return Prospect.Choice;
    if (!(onward & bit)) return Prospect.Wall;
    if ((moves[id + offset] ^ moves[id]) & ~Move.Exits) return Prospect.Choice;
    jumps.quiet[id] |= bit;
    return Prospect.Nothing;
  }

  /** Whether a surface on a sweep is near a unit, or one of its two dead-end runs comes near one. */
  private meetsUnit(id: number, { left, right }: Bearing, onward: number, traffic: Traffic): boolean {
    const { jumps } = this;
    if (onward & right.bit && amongUnits(jumps.jump(id, right), id, right, traffic) < Jump.DeadEnd) return true;
    if (onward & left.bit) return amongUnits(jumps.jump(id, left), id, left, traffic) < Jump.DeadEnd;
    return traffic.isNear(id, 0);
  }
}

/** Ends a jump with its first step from a surface that is near a unit. */
function amongUnits(jump: number, id: number, run: Bearing, traffic: Traffic): number {
  if (jump === 1) return jump;
  const clear = traffic.clearSteps(id, run.du, run.dv, jump & Jump.Length);
  return clear < (jump & Jump.Length) ? clear + 1 : jump;
}

/** A sweep must stop on any line that holds a goal, for a run from there to find it. */
function sweepLimit({ left, right }: Bearing, u: number, v: number): number {
  // Each step of the sweep adds 1 to the left run's line, and takes 1 from the right one's.
  const leftLine = left.lineOf(u, v);
  const rightLine = right.lineOf(u, v);
  const toLeft = leftLine < left.lastLine ? left.firstLine - leftLine : MAX_SWEEP;
  const toRight = rightLine > right.firstLine ? rightLine - right.lastLine : MAX_SWEEP;
  return Math.max(1, Math.min(toLeft, toRight, MAX_SWEEP));
}
