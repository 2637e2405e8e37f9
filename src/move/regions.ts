import { withRoom } from '../grid/arrays.js';
import { countBits, lowestBit } from '../grid/bits.js';
import type { Entries } from './entries.js';
import { Flood } from './flood.js';
import { type Graph, Move } from './graph.js';
import { IdList } from './id-list.js';
import { labelRegions } from './labelling.js';
import { RegionGraph } from './region-graph.js';

/**
 * Labels the surfaces that two-way steps join, and keeps the labels right as steps open and close one at a time.
 * A split or a merge relabels only its smaller side.
 */
export class Regions {
  /** By id; 0 where the mover cannot stand. */
  labels: Int32Array;
  private sizes: Int32Array = new Int32Array(16);
  private labelLimit = 1;
  private readonly freeLabels: number[] = [];
  between = new RegionGraph();
  /** Whether any step has been one-way. Until then only links lead between regions, and steps need no counting. */
  private oneWay = false;
  private readonly graph: Graph;
  private readonly entries: Entries;
  /** The surfaces being recompiled, whose ways out are left out of `between` until they are done. */
  private changing = new IdList();
  private readonly near: Flood;
  private readonly far: Flood;

  /** Given `labels` from elsewhere, it can answer but not follow changes. */
  constructor(graph: Graph, entries: Entries, labels?: Int32Array) {
    this.graph = graph;
    this.entries = entries;
    this.near = new Flood(graph, -1);
    this.far = new Flood(graph, -2);
    this.labels = labels ?? new Int32Array(graph.moves.length);
    if (!labels) this.labelAll();
  }

  /** Whether one standable surface leads to another. */
  leads(from: number, to: number): boolean {
    const start = this.labels[from];
    const end = this.labels[to];
    return start === end || this.between.leads(start, end);
  }

  /** `leads` from one surface to many, which asks about each region once. It holds until the next change. */
  from(start: number): (to: number) => boolean {
    let known: Map<number, boolean> | undefined;
    let leadsTo: ((label: number) => boolean) | undefined;
    return (to) => {
      const label = this.labels[to];
      if (label === this.labels[start]) return true;
      leadsTo ??= this.between.from(this.labels[start]);
      known ??= new Map();
      if (!known.has(label)) known.set(label, leadsTo(label));
      return known.get(label) === true;
    };
  }

  /** A surface of the largest region; -1 if the mover can stand nowhere. */
  anyOfLargest(): number {
    const { labels } = this;
    const sizes = new Int32Array(labels.length + 1);
    let largest = -1;
    for (let id = 0; id < labels.length; id++) {
      if (labels[id] !== 0 && ++sizes[labels[id]] > (largest < 0 ? 0 : sizes[labels[largest]])) largest = id;
    }
    return largest;
  }

  /** Call before changing any of these surfaces' words or links, and `endChanges` after. */
  beginChanges(changing: IdList): void {
    this.changing = changing;
    this.labels = withRoom(this.labels, this.graph.moves.length);
    for (let i = 0; i < changing.size; i++) this.countWaysOut(changing.ids[i], -1);
  }

  endChanges(): void {
    const changed = this.changing.view();
    if (this.oneWay || changed.every((id) => this.isTwoWay(id))) for (const id of changed) this.countWaysOut(id, 1);
    else this.countAllWays(true);
  }

  /** Gives a surface a new word in the graph, closing its lost steps one by one and then opening its new ones. */
  rewrite(id: number, word: number): void {
    const { graph } = this;
    const { moves, offsets } = graph;
    if (moves[id] === 0) this.assign(id, this.newLabel());
    for (let rest = moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const newLanding = id + offsets[8 * (word >>> Move.RowShift) + direction];
      if (word & (1 << direction) && newLanding === graph.landing(id, direction)) continue;
      const other = graph.stepAndBack(id, direction);
      moves[id] &= ~(1 << direction);
      if (other >= 0) this.splitIfParted(id, other);
    }
    moves[id] = word;
    if (word === 0) this.assign(id, 0);
    for (let rest = word & Move.Exits; rest !== 0; rest &= rest - 1) {
      const other = graph.stepAndBack(id, lowestBit(rest));
      if (other >= 0 && this.labels[other] !== this.labels[id]) this.merge(id, other);
    }
  }

  private labelAll(): void {
    const { sizes, count, oneWay } = labelRegions(this.graph, this.labels);
    this.sizes = sizes;
    this.labelLimit = count + 1;
    this.countAllWays(oneWay);
  }

  private countAllWays(oneWay: boolean): void {
    const { moves, links } = this.graph;
    this.oneWay = oneWay;
    this.between = new RegionGraph();
    if (oneWay) for (let id = 0; id < moves.length; id++) this.countWaysOut(id, 1);
    else for (const id of links.byStart.keys()) this.countWaysOut(id, 1);
  }

  /** Whether every step from a surface and onto it can be taken back. */
  private isTwoWay(id: number): boolean {
    const exits = this.graph.moves[id] & Move.Exits;
    for (let rest = exits; rest !== 0; rest &= rest - 1)
      if (this.graph.stepAndBack(id, lowestBit(rest)) < 0) return false;
    return this.graph.moves[id] === 0 || this.entries.all(id) === countBits(exits);
  }

  /** Floods from both ends of a closed step in turn, until they meet or one runs dry. */
  private splitIfParted(a: number, b: number): void {
    const { near, far } = this;
    let met = false;
    near.begin(this.labels, a);
    far.begin(this.labels, b);
    while (!met && !near.isDry && !far.isDry) met = near.spread() || far.spread();
    near.end();
    far.end();
    if (!met) this.relabel(near.isDry ? near : far, this.newLabel());
  }

  private merge(a: number, b: number): void {
    const { near, labels, sizes } = this;
    const [smaller, larger] = sizes[labels[a]] <= sizes[labels[b]] ? [a, b] : [b, a];
    near.begin(labels, smaller);
    while (!near.isDry) near.spread();
    near.end();
    this.relabel(near, labels[larger]);
  }

  private relabel({ ids, size }: Flood, label: number): void {
    const counted = this.oneWay || this.graph.links.byStart.size > 0 ? size : 0;
    for (let i = 0; i < counted; i++) this.countWaysThrough(ids[i], -1);
    for (let i = 0; i < size; i++) this.assign(ids[i], label);
    for (let i = 0; i < counted; i++) this.countWaysThrough(ids[i], 1);
  }

  private countWaysThrough(id: number, change: number): void {
    const { entries, graph } = this;
    if (!this.changing.has(id)) this.countWaysOut(id, change);
    if (this.oneWay) for (let i = entries.all(id) - 1; i >= 0; i--) this.countWayIn(entries.source(i), id, change);
    for (const arc of graph.links.entering(id)) this.countWayIn(arc.from, id, change);
  }

  private countWayIn(from: number, to: number, change: number): void {
    const { labels } = this;
    if (labels[from] !== labels[to] && !this.changing.has(from)) this.between.count(labels[from], labels[to], change);
  }

  private countWaysOut(id: number, change: number): void {
    const { graph, labels, between } = this;
    const word = graph.moves[id];
    for (let rest = this.oneWay ? word & Move.Exits : 0; rest !== 0; rest &= rest - 1) {
      between.count(labels[id], labels[graph.landing(id, lowestBit(rest))], change);
    }
    if (word & Move.Linked)
      for (const arc of graph.links.leaving(id)) between.count(labels[id], labels[arc.to], change);
  }

  private assign(id: number, label: number): void {
    const old = this.labels[id];
    if (old !== 0 && --this.sizes[old] === 0) this.freeLabels.push(old);
    this.labels[id] = label;
    if (label !== 0) this.sizes[label]++;
  }

  private newLabel(): number {
    const label = this.freeLabels.pop() ?? this.labelLimit++;
    this.sizes = withRoom(this.sizes, this.labelLimit);
    return label;
  }
}
