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

  /**
   * Says which regions one leads to, until the next change. It searches from both ends, always on the side that has had
   * less to do, so a dead end is found at once. The forward side is kept, so many questions cost no more than one flood.
   */
  from(from: number): (to: number) => boolean {
    const forward = sideFrom(from, this.outward, 0);
    let backwardWork = 0;
    return (to) => {
      if (forward.seen.has(to)) return true;
      const backward = sideFrom(to, this.inward, backwardWork);
      let met = false;
      while (!met && forward.next < forward.queue.length && backward.next < backward.queue.length) {
        met = workAfterNext(forward) <= workAfterNext(backward) ? expand(forward, backward) : expand(backward, forward);
      }
      backwardWork = backward.work;
      return met;
    };
  }

  leads(from: number, to: number): boolean {
    return this.outward.has(from) && this.inward.has(to) && this.from(from)(to);
  }
}

function sideFrom(region: number, neighbours: Neighbours, work: number): Side {
  return { neighbours, queue: [region], seen: new Set([region]), next: 0, work };
}

/** Expands a side's next region, and returns whether that met the other side. */
function expand(side: Side, other: Side): boolean {
  let met = false;
  side.work = workAfterNext(side);
  for (const region of side.neighbours.get(side.queue[side.next++])?.keys() ?? []) {
    met ||= other.seen.has(region);
    if (side.seen.has(region)) continue;
    side.seen.add(region);
    side.queue.push(region);
  }
  return met;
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
