import { withRoom } from '../grid/arrays.js';
import { countBits, lowestBit } from '../grid/bits.js';
import { type Graph, landingOf, Move } from './graph.js';

export interface Labelling {
  /** The labels run from 1 to this. */
  readonly count: number;
  /** How many surfaces have each label. */
  readonly sizes: Int32Array;
  /** Whether any step cannot be taken back. */
  readonly oneWay: boolean;
}

/**
 * Fills `labels`, by id, with a number shared by the surfaces that two-way steps join. It reads the graph once, in the
 * order of its memory: each surface takes the label of an earlier neighbour, and labels that meet are united.
 */
export function labelRegions(graph: Graph, labels: Int32Array): Labelling {
  const unions = new Unions();
  const oneWay = labelInOrder(graph, labels, unions);
  const count = unions.renumber();
  return { count, sizes: relabel(labels, unions.parents, count), oneWay };
}

/** Returns whether any step is one-way. */
function labelInOrder({ moves, offsets, rows }: Graph, labels: Int32Array, unions: Unions): boolean {
  // By row: the directions that lead to lower ids.
  const earlier = new Uint8Array(rows);
  for (let at = 0; at < 8 * rows; at++) if (offsets[at] < 0) earlier[at >> 3] |= 1 << (at & 7);
  let unpaired = 0;
  for (let id = 0; id < moves.length; id++) {
    const word = moves[id];
    if (word === 0) continue;
    let label = 0;
    for (let rest = word & earlier[word >>> Move.RowShift]; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const other = landingOf(id, word, direction, offsets);
      const otherWord = moves[other];
      if (!(otherWord & (1 << (direction ^ 4))) || landingOf(other, otherWord, direction ^ 4, offsets) !== id) continue;
      unpaired -= 2;
      if (label === 0) label = labels[other];
      else if (label !== labels[other]) label = unions.unite(label, labels[other]);
    }
    unpaired += countBits(word & Move.Exits);
    labels[id] = label === 0 ? unions.add() : label;
  }
  return unpaired > 0;
}

/** Returns how many surfaces have each new label. */
function relabel(labels: Int32Array, numbers: Int32Array, count: number): Int32Array {
  const sizes = new Int32Array(count + 1);
  for (let id = 0; id < labels.length; id++) {
    labels[id] = numbers[labels[id]];
    sizes[labels[id]]++;
  }
  return sizes;
}

/** Labels that stand for the same region, as trees whose root is their lowest label. */
class Unions {
  parents: Int32Array = new Int32Array(64);
  private length = 1;

  add(): number {
    this.parents = withRoom(this.parents, this.length + 1);
    this.parents[this.length] = this.length;
    return this.length++;
  }

  /** Returns the root of both. */
  unite(one: number, other: number): number {
    const a = this.rootOf(one);
    const b = this.rootOf(other);
    this.parents[Math.max(a, b)] = Math.min(a, b);
    return Math.min(a, b);
  }

  /** Replaces each parent with the number of its tree, and returns how many trees there are. */
  renumber(): number {
    const { parents } = this;
    let count = 0;
    for (let label = 1; label < this.length; label++)
      parents[label] = parents[label] === label ? ++count : parents[parents[label]];
    return count;
  }

  private rootOf(label: number): number {
    const { parents } = this;
    let root = label;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }
}
