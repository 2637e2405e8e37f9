type Neighbours = Map<number, Map<number, number>>;

/** One side of a search over regions: those seen, in order, and how many of them were expanded. */
interface Side {
  readonly neighbours: Neighbours;
  readonly queue: number[];
  readonly seen: Set<number>;
  next: number;
  work: number;
}

/** Which regions lead to which, as counts of the one-way steps and links between them. */
export class RegionGraph {
  private readonly outward: Neighbours = new Map();
  private readonly inward: Neighbours = new Map();

  /** Adds `change` to the count of ways from one region to another. */
  count(from: number, to: number, change: number): void {
    if (from === to) return;
    tally(this.outward, from, to, change);
    tally(this.inward, to, from, change);
  }

  copy(): RegionGraph {
    const copy = new RegionGraph();
    for (const [from, counts] of this.outward) for (const [to, count] of counts) copy.count(from, to, count);
    return copy;
  }

  /** Searches from both ends, always on the side with less to do, so a dead end is found at once. */
  leads(from: number, to: number): boolean {
    if (!this.outward.has(from) || !this.inward.has(to)) return false;
    const forward = sideFrom(from, this.outward);
    const backward = sideFrom(to, this.inward);
    while (forward.next < forward.queue.length && backward.next < backward.queue.length) {
      const [side, other] =
        workAfterNext(forward) <= workAfterNext(backward) ? [forward, backward] : [backward, forward];
      side.work = workAfterNext(side);
      for (const region of side.neighbours.get(side.queue[side.next++])?.keys() ?? []) {
        if (other.seen.has(region)) return true;
        if (side.seen.has(region)) continue;
        side.seen.add(region);
        side.queue.push(region);
      }
    }
    return false;
  }
}

function sideFrom(region: number, neighbours: Neighbours): Side {
  return { neighbours, queue: [region], seen: new Set([region]), next: 0, work: 0 };
}

function workAfterNext({ work, neighbours, queue, next }: Side): number {
  return work + (neighbours.get(queue[next])?.size ?? 0);
}

function tally(neighbours: Neighbours, from: number, to: number, change: number): void {
  let counts = neighbours.get(from);
  if (!counts) {
    counts = new Map();
    neighbours.set(from, counts);
  }
  const count = (counts.get(to) ?? 0) + change;
  if (count > 0) counts.set(to, count);
  else if (counts.size > 1) counts.delete(to);
  else neighbours.delete(from);
}
