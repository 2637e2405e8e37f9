/** Milliseconds. Work that ends sooner than the first says nothing. */
const QUIET_START = 500;
const TERMINAL_PERIOD = 100;
const LOG_PERIOD = 2000;

/** Shows how far long work has come, on standard error: in place on a terminal, else a line now and then. */
export class Progress {
  private readonly label: string;
  private due = performance.now() + QUIET_START;
  private shown = false;

  constructor(label: string) {
    this.label = label;
  }

  /** `share` is from 0 to 1. */
  update(share: number): void {
    if (performance.now() < this.due) return;
    this.due = performance.now() + (process.stderr.isTTY ? TERMINAL_PERIOD : LOG_PERIOD);
    this.shown = true;
    this.show(share, process.stderr.isTTY ? '\r' : '\n');
  }

  finish(): void {
    if (this.shown) this.show(1, '\n');
  }

  private show(share: number, end: string): void {
    process.stderr.write(`${this.label}: ${Math.floor(100 * share)}%${end}`);
  }
}
