import { lowestBit } from '../../grid/bits.js';
import { type Graph, Move } from '../../move/graph.js';
import type { Movement } from '../../move/movement.js';
import { Via } from '../frontier.js';

/** A step or link that is new since the index was built, or cheaper. */
export interface Gain {
  readonly to: number;
  readonly via: number;
  readonly cost: number;
}

/** Past this many changed surfaces, working round them costs more than the index saves. */
const MAX_CHANGED = 2048;

/** How a mover's graph differs from the frozen one that an index describes. */
export class Changes {
  /** The surfaces whose exits, cost or links differ. An edit that is undone drops out again. */
  readonly changed = new Set<number>();
  /** By the surface that they leave. A list is replaced, never altered, and only when it differs. */
  readonly gains = new Map<number, readonly Gain[]>();
  /** Rises whenever `gains` changes. */
  revision = 0;
  /** Set for good once there are too many changes to follow. */
  overflowed = false;
  private readonly old: Graph;
  private readonly movement: Movement;

  constructor(old: Graph, movement: Movement) {
    this.old = old;
    this.movement = movement;
  }

  get isEmpty(): boolean {
    return this.changed.size === 0;
  }

  /** Call after each `catchUp` of the movement. */
  follow(): void {
    if (this.overflowed) return;
    const { entries, changed, graph } = this.movement;
    const sources = new Set<number>(changed.view());
    for (const id of changed.view()) {
      if (this.differs(id)) this.changed.add(id);
      else this.changed.delete(id);
      // A surface's cost is paid by the steps onto it.
      if (graph.moves[id] !== 0) for (let i = entries.all(id) - 1; i >= 0; i--) sources.add(entries.source(i));
    }
    this.overflowed = this.changed.size > MAX_CHANGED;
    if (!this.overflowed) for (const source of sources) this.setGains(source, this.gainsFrom(source));
  }

  /** Whether the mover could stand on a surface when the index was built. */
  isOld(id: number): boolean {
    return id < this.old.moves.length && this.old.moves[id] !== 0;
  }

  private differs(id: number): boolean {
    const { graph } = this.movement;
    if (!this.isOld(id) || graph.moves[id] === 0) return this.isOld(id) || graph.moves[id] !== 0;
    if (graph.costOf(id) !== this.old.costOf(id) || liftOf(graph, id) !== liftOf(this.old, id)) return true;
    return !sameWays(waysFrom(graph, id), waysFrom(this.old, id), false);
  }

  private gainsFrom(source: number): Gain[] {
    const before = this.isOld(source) ? waysFrom(this.old, source) : [];
    const isGain = ({ to, cost }: Gain): boolean => !before.some((old) => old.to === to && old.cost <= cost);
    return waysFrom(this.movement.graph, source).filter(isGain);
  }

  private setGains(source: number, gains: readonly Gain[]): void {
    if (sameWays(gains, this.gains.get(source) ?? [], true)) return;
    if (gains.length === 0) this.gains.delete(source);
    else this.gains.set(source, gains);
    this.revision++;
  }
}

function waysFrom(graph: Graph, id: number): Gain[] {
  const ways: Gain[] = [];
  for (let rest = graph.moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
    const via = lowestBit(rest);
    const to = graph.landing(id, via);
    ways.push({ to, via, cost: graph.stepCost(id, to, via) });
  }
  for (const { to, cost } of graph.links.leaving(id)) ways.push({ to, via: Via.Link, cost });
  return ways;
}

/** A step's cost belongs to the surface that it enters, so it counts only if `stepCosts` says so. */
function sameWays(some: readonly Gain[], others: readonly Gain[], stepCosts: boolean): boolean {
  const same = ({ to, via, cost }: Gain, i: number): boolean =>
    to === others[i].to && via === others[i].via && (cost === others[i].cost || (!stepCosts && via !== Via.Link));
  return some.length === others.length && some.every(same);
}

function liftOf(graph: Graph, id: number): number {
  return graph.lifts[graph.moves[id] >>> Move.RowShift];
}
