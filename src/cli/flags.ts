import type { BakedMap } from '../formats/baked.js';
import { overlaid } from '../formats/records.js';
import { type MoverOptions, resolveRules } from '../move/rules.js';
import type { SightOptions } from '../sight/options.js';

/** The options that every command has. */
export interface MapFlags {
  readonly config?: string;
  readonly verbose?: boolean;
  readonly json?: boolean;
}

export interface MoverFlags extends Omit<MoverOptions, 'costs'> {
  readonly cost?: MoverOptions['costs'];
}

export type SightFlags = Pick<SightOptions, 'eye' | 'grazing'>;

/** The rules that a baked map was made for, if any, under those given on the command line. Throws on a bad one. */
export function moverOf({ world, mover = {} }: BakedMap, flags: MoverFlags): MoverOptions {
  const { diagonals, climb, drop, footprint, headroom, uphill, cost } = flags;
  const costs = cost && { ...mover.costs, ...cost };
  const merged = overlaid(mover, { diagonals, climb, drop, footprint, headroom, uphill, costs });
  resolveRules(world, merged);
  return merged;
}
