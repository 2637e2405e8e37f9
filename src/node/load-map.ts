import { readFile } from 'node:fs/promises';
import type { LoadedMap } from '../formats/loaded-map.js';
import { MapError } from '../formats/map-error.js';
import type { MapOptions } from '../formats/options.js';
import { readMap } from '../formats/read-map.js';

/** Reads a map file in any format, with the files that it refers to. Rejects with a `MapError`. */
export async function loadMap(file: string, options: MapOptions = {}): Promise<LoadedMap> {
  const bytes = await readFile(file).catch((error: Error) => {
    throw new MapError(error.message, { file });
  });
  return readMap(bytes, { ...options, file });
}
