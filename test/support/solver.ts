import { isBuried, type Move, type Reference, remembered, type Spot } from './reference.js';

export interface Unit {
  cost?: number;
  canStop?: boolean;
  zone?: boolean;
}

export type Units = ReadonlyMap<Spot, Unit>;

/** The least cost of reaching each node, by relaxing moves until nothing improves. */
export function relax(starts: Spot[], movesFrom: (spot: Spot) => Move[]): Map<Spot, number> {
  const costs = new Map(starts.map((start) => [start, 0]));
  const waiting = new Set(starts);
  for (const spot of waiting) {
    waiting.delete(spot);
    for (const { to, cost } of movesFrom(spot)) {
      const total = (costs.get(spot) as number) + cost;
      if (total >= (costs.get(to) ?? Infinity) * (1 - 1e-14)) continue;
      costs.set(to, total);
      waiting.add(to);
    }
  }
  return costs;
}

/** The moves of one mover among other units. Without a start, no unit is taken for the mover itself. */
export class Solver {
  private readonly others: Units;
  private readonly enemies: Spot[];
  private readonly zones = new Map<Spot, boolean>();

  constructor(
    readonly reference: Reference,
    readonly start?: Spot,
    units: Units = new Map(),
  ) {
    const own = (start && reference.body(start)) ?? [];
    this.others = new Map([...units].filter(([spot]) => !own.includes(spot)));
    this.enemies = [...this.others].filter(([, { zone }]) => zone).map(([spot]) => spot);
  }

  /** What units add to the cost of entering; Infinity if they block. */
  toll(spot: Spot): number {
    return Math.max(0, ...this.unitsUnder(spot).map(({ cost = Infinity }) => cost));
  }

  canStop(spot: Spot): boolean {
    return (
      this.reference.canStand(spot) &&
      this.toll(spot) < Infinity &&
      this.unitsUnder(spot).every(({ canStop = true }) => canStop)
    );
  }

  endsMove(spot: Spot): boolean {
    const { reference } = this;
    const isNear = (enemy: Spot) =>
      Math.abs(enemy.x - spot.x) + Math.abs(enemy.y - spot.y) <= 4 * reference.rules.footprint;
    const inZone = () => this.enemies.some((enemy) => isNear(enemy) && reference.isBeside(spot, enemy));
    return spot !== this.start && remembered(this.zones, spot, inZone);
  }

  moves(from: Spot): Move[] {
    if (this.others.size === 0) return this.reference.moves(from);
    if (this.endsMove(from)) return [];
    const moves = this.reference.moves(from).map((move) => ({ ...move, cost: move.cost + this.toll(move.to) }));
    return moves.filter(({ cost }) => cost < Infinity);
  }

  /** The cheapest cost from the start to every tile where the move can end. */
  costs(): Map<Spot, number> {
    const costs = relax(this.starts(), (spot) => this.moves(spot));
    return new Map([...costs].filter(([spot]) => this.canStop(spot)));
  }

  /** The fewest steps from the start to a target that may be blocked or occupied. */
  stepsTo(target: Spot): number {
    const walks = relax(this.starts(), (spot) => this.moves(spot).map(({ to }) => ({ to, cost: 1 })));
    const lastSteps = (spot: Spot) => {
      const body = this.reference.body(spot) ?? [];
      if (body.includes(target)) return 0;
      const leads =
        this.reference.isBeside(spot, target) || body.some(({ links }) => links.some(({ to }) => to === target));
      return leads && !isBuried(target) && !this.endsMove(spot) ? 1 : Infinity;
    };
    return Math.min(...[...walks].map(([spot, steps]) => steps + lastSteps(spot)));
  }

  /** The cheapest cost from every tile to the nearest goal. */
  costsTo(goals: Spot[]): Map<Spot, number> {
    const { reference } = this;
    const entries = new Map(reference.spots.map((spot) => [spot, [] as Move[]]));
    for (const from of reference.spots) {
      for (const { to, cost } of reference.moves(from))
        entries.get(to)?.push({ to: from, cost: cost + this.tollToward(goals, to) });
    }
    const ends = goals.filter((goal) => reference.canStand(goal));
    return relax(ends, (spot) => (this.endsMove(spot) && !ends.includes(spot) ? [] : (entries.get(spot) ?? [])));
  }

  /** A unit that blocks a flow's goal is the quarry, and is not in the way. */
  tollToward(goals: Spot[], spot: Spot): number {
    return this.toll(spot) === Infinity && goals.includes(spot) ? 0 : this.toll(spot);
  }

  private starts(): Spot[] {
    return this.start && this.reference.canStand(this.start) ? [this.start] : [];
  }

  private unitsUnder(spot: Spot): Unit[] {
    return (this.reference.body(spot) ?? []).flatMap((tile) => this.others.get(tile) ?? []);
  }
}
