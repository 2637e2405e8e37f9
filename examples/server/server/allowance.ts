import { ACTIONS_PER_SECOND, BURST } from '../shared/rules.ts';

/** How many more messages may be refused than allowed before their sender counts as flooding. */
const PATIENCE = 200;

/** How much one client may send: a token bucket. */
export class Allowance {
  private tokens = BURST;
  private filledAt = performance.now();
  private excess = 0;

  get flooded(): boolean {
    return this.excess > PATIENCE;
  }

  /** Returns whether one more message is allowed now. */
  spend(): boolean {
    const now = performance.now();
    this.tokens = Math.min(BURST, this.tokens + ((now - this.filledAt) * ACTIONS_PER_SECOND) / 1000);
    this.filledAt = now;
    const allowed = this.tokens >= 1;
    if (allowed) this.tokens--;
    this.excess = Math.max(0, this.excess + (allowed ? -1 : 1));
    return allowed;
  }
}
