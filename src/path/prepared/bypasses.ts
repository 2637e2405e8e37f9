import { CHEAPER } from '../frontier.js';
import type { Changes, Gain } from './changes.js';
import type { Hubs } from './hubs.js';

/** A walk of new steps alone, between two old surfaces, that is cheaper than any that the index knows. */
export interface Bypass {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
  readonly steps: readonly Gain[];
}

interface Survey {
  readonly bypasses: readonly Bypass[];
  /** The gains of each surface that was passed; the survey holds while they do. */
  readonly basis: ReadonlyMap<number, readonly Gain[] | undefined>;
}

/** The most new ground that one bypass may cross, and the most bypasses that a query can afford to weigh. */
const MAX_SURFACES = 64;
const MAX_BYPASSES = 600;

/** Finds the edits that shorten something. Most new steps do not, and queries need never look at those. */
export class Bypasses {
  private readonly changes: Changes;
  private readonly hubs: Hubs;
  private surveys = new Map<number, Survey>();

  constructor(changes: Changes, hubs: Hubs) {
    this.changes = changes;
    this.hubs = hubs;
  }

  /** Every bypass, or undefined if there are too many to use. */
  list(): Bypass[] | undefined {
    const { gains } = this.changes;
    const surveys = new Map<number, Survey>();
    const bypasses: Bypass[] = [];
    for (const from of gains.keys()) {
      if (!this.changes.isOld(from)) continue;
      const known = this.surveys.get(from);
      const survey = known && this.holds(known) ? known : this.survey(from);
      if (!survey) return undefined;
      this.surveys.set(from, survey);
      surveys.set(from, survey);
      if (bypasses.push(...survey.bypasses) > MAX_BYPASSES) return undefined;
    }
    this.surveys = surveys;
    return bypasses;
  }

  private holds({ basis }: Survey): boolean {
    for (const [id, gains] of basis) if (this.changes.gains.get(id) !== gains) return false;
    return true;
  }

  /** Walks new steps from one old surface as far as the next old ones, where other bypasses take over. */
  private survey(from: number): Survey | undefined {
    const { changes } = this;
    const basis = new Map<number, readonly Gain[] | undefined>();
    const best = new Map<number, Bypass>();
    const queue: Bypass[] = [{ from, to: from, cost: 0, steps: [] }];
    for (const walk of queue) {
      const gains = changes.gains.get(walk.to);
      if (basis.set(walk.to, gains).size > MAX_SURFACES) return undefined;
      for (const gain of gains ?? []) {
        const cost = walk.cost + gain.cost;
        if (gain.to === from || cost >= (best.get(gain.to)?.cost ?? Infinity) * CHEAPER) continue;
        const longer = { from, to: gain.to, cost, steps: [...walk.steps, gain] };
        best.set(gain.to, longer);
        if (!changes.isOld(gain.to)) queue.push(longer);
      }
    }
    const shortens = ({ to, cost }: Bypass): boolean => changes.isOld(to) && cost < this.hubs.cost(from, to) * CHEAPER;
    return { basis, bypasses: [...best.values()].filter(shortens) };
  }
}
