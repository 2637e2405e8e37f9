import type { LoadedMap } from './loaded-map.js';
import { parseMovingAiMap } from './moving-ai.js';
import type { MapOptions } from './options.js';
import { parseTextMap } from './text/parse.js';

/** Reads a map in any format, which it tells from the content. Rejects with a `MapError`. */
export async function readMap(
  source: string | Uint8Array,
  options: MapOptions & { file?: string } = {},
): Promise<LoadedMap> {
  const text = typeof source === 'string' ? source : new TextDecoder().decode(source);
  return /^\s*type\s/i.test(text) ? parseMovingAiMap(text, options.file) : parseTextMap(text, options.file);
}
