import { resized, withRoom } from '../grid/arrays.js';

/** The class of a typed array, such as `Int32Array`. */
interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
}

/** Arrays start at a multiple of this, so that any kind can be read in place. */
const ALIGNMENT = 8;

/** Appends values to a growing buffer. `ByteReader` reads them back in the same order. */
export class ByteWriter {
  private buffer = new Uint8Array(256);
  private length = 0;

  /** What has been written, not copied. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** A whole number from 0 to 2^53 - 1: seven bits a byte, lowest first, the top bit set when more follow. */
  uint(value: number): void {
    if (this.length + 8 > this.buffer.length) this.buffer = resized(this.buffer, 2 * this.length + 8);
    let rest = value;
    for (; rest > 127; rest = Math.floor(rest / 128)) this.buffer[this.length++] = rest | 128;
    this.buffer[this.length++] = rest;
  }

  /** A whole number of either sign: 0, -1, 1, -2 are written as 0, 1, 2, 3. */
  int(value: number): void {
    this.uint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  flag(value: boolean): void {
    this.uint(value ? 1 : 0);
  }

  /** Any number, exactly. */
  float(value: number): void {
    this.append(Float64Array.of(value));
  }

  /** The length, then each UTF-16 unit, so that every string comes back as it was. */
  text(value: string): void {
    this.uint(value.length);
    for (let i = 0; i < value.length; i++) this.uint(value.charCodeAt(i));
  }

  /** A whole typed array in one copy: its length in bytes, zeros up to the alignment, then its bytes. */
  array(values: ArrayBufferView): void {
    this.uint(values.byteLength);
    this.length += -this.length & (ALIGNMENT - 1);
    this.append(values);
  }

  private append({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.buffer = withRoom(this.buffer, this.length + byteLength);
    this.buffer.set(new Uint8Array(buffer, byteOffset, byteLength), this.length);
    this.length += byteLength;
  }
}

/** Reads what a `ByteWriter` wrote. It throws rather than pass the end, and allocates no more than the bytes hold. */
export class ByteReader {
  readonly name: string;
  private readonly bytes: Uint8Array;
  private at = 0;

  /** `name` says in errors what is being read. */
  constructor(bytes: Uint8Array, name: string) {
    this.bytes = bytes.byteOffset % ALIGNMENT === 0 ? bytes : new Uint8Array(bytes);
    this.name = name;
  }

  /** How many bytes are unread. */
  get remaining(): number {
    return this.bytes.length - this.at;
  }

  /** Throws unless what was read makes sense. `subject` names it: "a surface". */
  check(valid: unknown, subject: string): asserts valid {
    if (!valid) throw new Error(`The ${this.name} is damaged: ${subject} is not valid. Save it again.`);
  }

  uint(most = Number.MAX_SAFE_INTEGER): number {
    let byte = this.bytes[this.skip(1)];
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.bytes[this.skip(1)];
      value += (byte & 127) * scale;
    }
    this.check(value <= most, 'a number');
    return value;
  }

  int(): number {
    const folded = this.uint();
    return (folded & 1 ? -1 - folded : folded) / 2;
  }

  flag(): boolean {
    return this.uint(1) === 1;
  }

  float(): number {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + this.skip(8)).getFloat64(0, true);
  }

  text(): string {
    let text = '';
    for (let left = this.uint(); left > 0; left--) text += String.fromCharCode(this.uint(0xffff));
    return text;
  }

  /** An array that shares the bytes being read: `slice()` it to keep it or to write to it. */
  array<T>(type: ArrayType<T>): T {
    const size = this.uint();
    this.check(size % type.BYTES_PER_ELEMENT === 0, 'the length of an array');
    this.skip(-this.at & (ALIGNMENT - 1));
    const start = this.bytes.byteOffset + this.skip(size);
    return new type(this.bytes.buffer as ArrayBuffer, start, size / type.BYTES_PER_ELEMENT);
  }

  /** Moves on, and returns where it was. */
  private skip(size: number): number {
    this.check(size <= this.remaining, 'its length');
    this.at += size;
    return this.at - size;
  }
}
