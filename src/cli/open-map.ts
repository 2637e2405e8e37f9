import type { BakedMap } from '../formats/baked.js';
import { parseJson } from '../formats/json.js';
import { within } from '../formats/map-error.js';
import type { MapOptions } from '../formats/options.js';
import { checkMapOptions } from '../formats/read-map.js';
import { textOf } from '../formats/reading.js';
import type { MoverOptions } from '../move/rules.js';
import { loadMap, readNamedFile } from '../node/load-map.js';
import { complain } from './output.js';

/** The options that every command has. */
export interface MapFlags {
  readonly config?: string;
  readonly verbose?: boolean;
  readonly json?: boolean;
}

export interface MoverFlags extends Omit<MoverOptions, 'costs'> {
  readonly cost?: MoverOptions['costs'];
}

/** Loads a map, and puts its warnings on standard error. */
export async function openMap(file: string, { config, verbose }: MapFlags): Promise<BakedMap> {
  const map = await loadMap(file, config === undefined ? {} : await readConfig(config));
  if (verbose) for (const note of map.inferred) complain(`note: ${note}`);
  for (const warning of map.warnings) complain(`warning: ${warning}`);
  return map;
}

/** The rules that a baked map was made for, if any, under those given on the command line. */
export function moverOf({ mover = {} }: BakedMap, flags: MoverFlags): MoverOptions {
  return {
    diagonals: flags.diagonals ?? mover.diagonals,
    climb: flags.climb ?? mover.climb,
    drop: flags.drop ?? mover.drop,
    footprint: flags.footprint ?? mover.footprint,
    headroom: flags.headroom ?? mover.headroom,
    uphill: flags.uphill ?? mover.uphill,
    costs: flags.cost ? { ...mover.costs, ...flags.cost } : mover.costs,
  };
}

async function readConfig(file: string): Promise<MapOptions> {
  const bytes = await readNamedFile(file);
  return checkMapOptions(
    within({ file }, () => parseJson(textOf(bytes))),
    file,
  );
}
