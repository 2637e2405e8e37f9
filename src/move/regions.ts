import { withRoom } from '../grid/arrays.js';
import { lowestBit } from '../grid/bits.js';
import type { Entries } from './entries.js';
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
  readonly between = new RegionGraph();
  private readonly graph: Graph;
  private readonly entries: Entries;
  /** The surfaces being recompiled, whose ways out are left out of `between` until they are done. */
  private changing = new IdList();
  private readonly near = new IdList();
  private readonly far = new IdList();

  /** Given `labels` from elsewhere, it can answer but not follow changes. */
  constructor(graph: Graph, entries: Entries, labels?: Int32Array) {
    this.graph = graph;
    this.entries = entries;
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
    return (to) => {
      const label = this.labels[to];
      if (label === this.labels[start]) return true;
      known ??= new Map();
      if (!known.has(label)) known.set(label, this.leads(start, to));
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
    for (let i = 0; i < this.changing.size; i++) this.countWaysOut(this.changing.ids[i], 1);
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
    const { moves, links } = this.graph;
    const { sizes, count, oneWay } = labelRegions(this.graph, this.labels);
    this.sizes = sizes;
    this.labelLimit = count + 1;
    if (!oneWay) for (const id of links.byStart.keys()) this.countWaysOut(id, 1);
    else if (count > 1) for (let id = 0; id < moves.length; id++) this.countWaysOut(id, 1);
  }

  /** Floods from both ends of a closed step in turn, until they meet or one runs dry. */
  private splitIfParted(a: number, b: number): void {
    const { near, far } = this;
    restart(near, a);
    restart(far, b);
    for (let next = 0; next < near.size && next < far.size; next++) {
      if (this.spread(near, next, far) || this.spread(far, next, near)) return;
    }
    this.relabel(near.size <= far.size ? near : far, this.newLabel());
  }

  private merge(a: number, b: number): void {
    const { near, far, labels, sizes } = this;
    const [smaller, larger] = sizes[labels[a]] <= sizes[labels[b]] ? [a, b] : [b, a];
    restart(near, smaller);
    far.clear();
    for (let next = 0; next < near.size; next++) this.spread(near, next, far);
    this.relabel(near, labels[larger]);
  }

  /** Adds one surface's neighbours of the same label to its flood. Returns whether it touched the other flood. */
  private spread(flood: IdList, index: number, otherFlood: IdList): boolean {
    const { graph, labels } = this;
    const id = flood.ids[index];
    for (let rest = graph.moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const other = graph.stepAndBack(id, lowestBit(rest));
      if (other >= 0 && labels[other] === labels[id] && flood.add(other) && otherFlood.has(other)) return true;
    }
    return false;
  }

  private relabel(surfaces: IdList, label: number): void {
    const { ids, size } = surfaces;
    for (let i = 0; i < size; i++) this.countWaysThrough(ids[i], -1);
    for (let i = 0; i < size; i++) this.assign(ids[i], label);
    for (let i = 0; i < size; i++) this.countWaysThrough(ids[i], 1);
  }

  private countWaysThrough(id: number, change: number): void {
    const { entries, graph } = this;
    if (!this.changing.has(id)) this.countWaysOut(id, change);
    for (let i = entries.all(id) - 1; i >= 0; i--) this.countWayIn(entries.source(i), id, change);
    for (const arc of graph.links.entering(id)) this.countWayIn(arc.from, id, change);
  }

  private countWayIn(from: number, to: number, change: number): void {
    const { labels } = this;
    if (labels[from] !== labels[to] && !this.changing.has(from)) this.between.count(labels[from], labels[to], change);
  }

  private countWaysOut(id: number, change: number): void {
    const { graph, labels, between } = this;
    const word = graph.moves[id];
    for (let rest = word & Move.Exits; rest !== 0; rest &= rest - 1) {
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

function restart(flood: IdList, seed: number): void {
  flood.clear();
  flood.add(seed);
}
