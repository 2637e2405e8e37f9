import { resized } from '../grid/arrays.js';
import { lowestBit } from '../grid/bits.js';
import { type Graph, Move } from './graph.js';

/** A flood over the two-way steps of one region. It writes its own mark over the labels that it reaches, until `end`. */
export class Flood {
  /** The surfaces reached, in order. Only the first `size` count. */
  ids: Int32Array = new Int32Array(64);
  size = 0;
  private next = 0;
  private label = 0;
  private labels: Int32Array = this.ids;
  private readonly graph: Graph;
  private readonly mark: number;

  /** `mark` is negative, so that it is no label. */
  constructor(graph: Graph, mark: number) {
    this.graph = graph;
    this.mark = mark;
  }

  get isDry(): boolean {
    return this.next === this.size;
  }

  begin(labels: Int32Array, seed: number): void {
    this.labels = labels;
    this.label = labels[seed];
    this.size = this.next = 0;
    this.add(seed);
  }

  /** Spreads from one more surface. Returns whether it touched another flood. */
  spread(): boolean {
    const { graph, labels } = this;
    const id = this.ids[this.next++];
    for (let rest = graph.moves[id] & Move.Exits; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const other = graph.landing(id, direction);
      const label = labels[other];
      if (label === this.mark || graph.step(other, direction ^ 4) !== id) continue;
      if (label < 0) return true;
      if (label === this.label) this.add(other);
    }
    return false;
  }

  /** Puts the labels back. */
  end(): void {
    const { ids, labels, label } = this;
    for (let i = this.size - 1; i >= 0; i--) labels[ids[i]] = label;
  }

  private add(id: number): void {
    if (this.size === this.ids.length) this.ids = resized(this.ids, 2 * this.size);
    this.ids[this.size++] = id;
    this.labels[id] = this.mark;
  }
}
