import { ByteReader, ByteWriter } from './bytes.js';

/**
 * A run of equal values is one signed number, `8 * change + min(length - 1, 7)`, where `change` is the difference
 * from the run before. After a 7 comes the rest of the length. So noise takes a byte a value, and a plain next to none.
 */
const LONG_RUN = 7;

export class RunWriter {
  private readonly writer = new ByteWriter();
  private previous = 0;
  private value = 0;
  private length = 0;

  add(value: number, count: number): void {
    if (value !== this.value) {
      this.endRun();
      this.value = value;
    }
    this.length += count;
  }

  finish(): Uint8Array {
    this.endRun();
    return this.writer.bytes;
  }

  private endRun(): void {
    const repeats = this.length - 1;
    if (repeats < 0) return;
    this.writer.int(8 * (this.value - this.previous) + Math.min(repeats, LONG_RUN));
    if (repeats >= LONG_RUN) this.writer.uint(repeats - LONG_RUN);
    this.previous = this.value;
    this.length = 0;
  }
}

export class RunReader {
  private readonly reader: ByteReader;
  private readonly least: number;
  private readonly most: number;
  private value = 0;
  private left = 0;

  /** Takes the next array of `source`, whose values must lie from `least` to `most`. */
  constructor(source: ByteReader, least: number, most: number) {
    this.reader = new ByteReader(source.array(Uint8Array), source.name);
    this.least = least;
    this.most = most;
  }

  /** How many equal values come next. */
  stretch(): number {
    if (this.left === 0) this.startRun();
    return this.left;
  }

  /** Passes over at most `stretch()` values, and returns the value. */
  take(count: number): number {
    this.left = this.stretch() - count;
    return this.value;
  }

  private startRun(): void {
    const code = this.reader.int();
    const repeats = code & LONG_RUN;
    this.value = (this.value + (code >> 3)) | 0;
    this.left = 1 + repeats + (repeats === LONG_RUN ? this.reader.uint() : 0);
    this.reader.check(this.value >= this.least && this.value <= this.most, 'a surface');
  }
}
