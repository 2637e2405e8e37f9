import { flag, knownKeys, nonNegative } from '../grid/checks.js';
import type { Tile } from '../grid/tile.js';
import type { Occupancy } from '../move/occupancy.js';
import type { Path } from './path.js';

export interface PathOptions {
  /** Stop as soon as the goal is `inRange` by this many steps: 1 stops beside it. The goal may then be solid. */
  readonly within?: number | undefined;
  /** When there is no path, give one to the reachable tile that is nearest the goal, marked `partial`. */
  readonly closest?: boolean | undefined;
  /** Give `'limit'` if the path would cost more. */
  readonly maxCost?: number | undefined;
  /** Give `'limit'` rather than expand more surfaces than this. */
  readonly maxWork?: number | undefined;
  /** Other units. */
  readonly occupancy?: Occupancy | undefined;
  /** An earlier path, to refill in place of making a new one. */
  readonly into?: Path | undefined;
}

const PATH_KEYS = ['within', 'closest', 'maxCost', 'maxWork', 'occupancy', 'into'];

/** Checks the options, and returns whether they change which path is wanted. */
export function checkPathOptions(options: PathOptions): boolean {
  knownKeys('the options of a path', options, PATH_KEYS);
  const { within = 0, closest = false, maxCost = Infinity, maxWork = Infinity, occupancy } = options;
  nonNegative('within', within);
  nonNegative('maxCost', maxCost);
  nonNegative('maxWork', maxWork);
  return flag('closest', closest) || within > 0 || Math.min(maxCost, maxWork) < Infinity || occupancy !== undefined;
}

/** One tile or any collection of them, as a list. */
export function listOf(tiles: Tile | Iterable<Tile>): Tile[] {
  return isMany(tiles) ? [...tiles] : [tiles];
}

export function isMany(tiles: Tile | Iterable<Tile>): tiles is Iterable<Tile> {
  return typeof tiles === 'object' && tiles !== null && Symbol.iterator in tiles;
}
