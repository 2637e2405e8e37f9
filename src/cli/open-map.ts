import type { BakedMap } from '../formats/baked.js';
import { parseJson } from '../formats/json.js';
import { within } from '../formats/map-error.js';
import type { MapOptions } from '../formats/options.js';
import { checkMapOptions } from '../formats/read-map.js';
import { checkedText, textOf } from '../formats/reading.js';
import { loadMap, readNamedFile } from '../node/load-map.js';
import type { MapFlags } from './flags.js';
import { complain } from './output.js';

/** Loads a map, and puts its warnings on standard error. */
export async function openMap(file: string, { config, verbose }: MapFlags): Promise<BakedMap> {
  const map = await loadMap(file, config === undefined ? {} : await readConfig(config));
  if (verbose) for (const note of map.inferred) complain(`note: ${note}`);
  for (const warning of map.warnings) complain(`warning: ${warning}`);
  return map;
}

async function readConfig(file: string): Promise<MapOptions> {
  const bytes = await readNamedFile(file);
  const json = within({ file }, () => parseJson(checkedText(textOf(bytes))));
  return checkMapOptions(json, file);
}
