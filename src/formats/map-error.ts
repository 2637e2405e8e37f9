import { printable } from './wording.js';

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
