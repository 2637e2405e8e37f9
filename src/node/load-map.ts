import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BakedMap } from '../formats/baked.js';
import { checkFileSize } from '../formats/limits.js';
import { MapError, within } from '../formats/map-error.js';
import type { MapOptions } from '../formats/options.js';
import { readMap } from '../formats/read-map.js';

/** The codes for a path at which there is nothing. */
const ABSENT = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'];

/** Reads a map file in any format, with the files that it refers to. Rejects with a `MapError`. */
export async function loadMap(file: string | URL, options: MapOptions = {}): Promise<BakedMap> {
  const path = pathOf(file);
  return readMap(await readNamedFile(path), {
    ...options,
    file: path,
    readFile: (reference) => bytesAt(reference, false),
    findNearest: (extension) => findNearest(dirname(resolve(path)), extension),
  });
}

/** The bytes of a file that the user named. Rejects with a `MapError`. */
export async function readNamedFile(file: string): Promise<Uint8Array> {
  const bytes = await bytesAt(file, true);
  if (!bytes) throw new MapError('There is no such file. Check the path.', { file });
  return bytes;
}

/** `import.meta.resolve` gives a URL as text. */
function pathOf(file: string | URL): string {
  if (/^file:\/\//.test(String(file))) return fileURLToPath(file);
  if (typeof file === 'string' && !/^https?:\/\//.test(file)) return file;
  const reason = 'loadMap takes the path of a file. For text or bytes that you have fetched, use readMap.';
  throw new MapError(reason, { file: file instanceof URL || typeof file === 'string' ? String(file) : undefined });
}

async function findNearest(folder: string, extension: string): Promise<string | undefined> {
  const names = await readdir(folder).catch(() => []);
  const [name] = names.filter((each) => each.endsWith(extension)).sort();
  if (name !== undefined) return join(folder, name);
  return dirname(folder) === folder ? undefined : findNearest(dirname(folder), extension);
}

/** The user may name a pipe, but a map may not refer to one: reading it might never end. */
async function bytesAt(file: string, mayBePipe: boolean): Promise<Uint8Array | undefined> {
  try {
    const stats = await stat(file);
    if (!stats.isFile() && !(mayBePipe && stats.isFIFO())) {
      throw new MapError('This is not a file. Name one.', { file });
    }
    within({ file }, () => checkFileSize(stats.size));
    return await readFile(file);
  } catch (error) {
    if (error instanceof MapError) throw error;
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (ABSENT.includes(code)) return undefined;
    throw new MapError(`The file cannot be read: ${message}.`, { file }, { cause: error });
  }
}
