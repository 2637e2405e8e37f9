/** Control characters and marks that reorder text, which a terminal would obey. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
/** A long text is shown by this much of each end. */
const QUOTED_END = 60;

/** A map that cannot be read. The message is one printable line: `file: place: reason`. */
export class MapError extends Error {
  override readonly name = 'MapError';
  /** What is wrong and how to fix it. */
  readonly reason: string;
  /** The file at fault, which may be one that the map refers to. */
  readonly file: string | undefined;
  /** Such as `line 12` or `layer "Ground"`. */
  readonly place: string | undefined;

  constructor(reason: string, where: Where = {}, options?: ErrorOptions) {
    super(printable([where.file, where.place, reason].filter(Boolean).join(': ')), options);
    this.reason = reason;
    this.file = where.file;
    this.place = where.place;
  }
}

export interface Where {
  readonly file?: string | undefined;
  readonly place?: string | undefined;
}

export function fail(reason: string, place?: string): never {
  throw new MapError(reason, { place });
}

/** Runs `read`, and adds the file or place to an error that lacks it. */
export function within<T>(where: Where, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw located(error, where);
  }
}

/** As `within`, for work that waits for files. */
export async function withinAsync<T>(where: Where, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw located(error, where);
  }
}

/** A world refuses a value with a RangeError; here the value came from a file. Other errors are our own faults. */
function located(error: unknown, where: Where): unknown {
  if (error instanceof RangeError) return new MapError(error.message, where, { cause: error });
  if (!(error instanceof MapError) || error.file) return error;
  return new MapError(error.reason, { file: where.file, place: error.place ?? where.place }, { cause: error.cause });
}

/** Runs a library's decoder, any failure of which means a damaged file. */
export function decoding<T>(what: string, decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    if (error instanceof MapError) throw error;
    const detail = String(error instanceof Error ? error.message : error).split('\n')[0];
    throw new MapError(`The ${what} is damaged: ${detail}. Save it again from its editor.`, {}, { cause: error });
  }
}

/** A value from a file as a message shows it: quoted, short and safe in a terminal. */
export function quote(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  if (typeof value !== 'string') return String(value);
  const short = value.length > 2 * QUOTED_END ? `${value.slice(0, QUOTED_END)}…${value.slice(-QUOTED_END)}` : value;
  return printable(JSON.stringify(short));
}

/** Writes what a terminal would obey as escapes, which mean the same inside a JSON string. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
