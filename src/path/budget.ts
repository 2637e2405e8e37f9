/** How many more records one query may expand: in all, and before it must pause. */
export class Budget {
  /** Until the next pause. */
  slice = Infinity;
  private left: number;
  private held = 0;

  constructor(maxWork: number) {
    this.left = Math.floor(maxWork);
  }

  get isSpent(): boolean {
    return this.left <= this.held;
  }

  /** How much may be done at once. */
  get allowance(): number {
    return Math.min(this.slice, this.left - this.held);
  }

  spend(work: number): void {
    this.slice -= work;
    this.left -= work;
  }

  /** Keeps half of what is left, if that is finite, out of reach until `release`. */
  holdHalf(): void {
    if (this.left < Infinity) this.held = Math.max(this.held, Math.ceil(this.left / 2));
  }

  release(): void {
    this.held = 0;
  }
}
