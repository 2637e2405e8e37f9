import { knownKeys, nonNegative, oneOf, positiveNumber, refuse, wholeNumber } from '../grid/checks.js';
import { show } from '../grid/tile.js';
import { MAX_LAYER, MIN_LAYER } from '../world/store.js';
import type { World } from '../world/world.js';

/**
 * When a diagonal step is open: `'never'`; `'clear'`, when both two-step ways round are open and end on one surface;
 * `'one-corner'`, when at least one is; `'always'`, also when only the shared corner joins the tiles.
 */
export type Diagonals = 'never' | 'clear' | 'one-corner' | 'always';

/** How one kind of mover gets about. */
export interface MoverOptions {
  /** Default `'never'`. Hexes have no diagonals and ignore it. */
  readonly diagonals?: Diagonals | undefined;
  /** How many layers it can step up where edges do not meet. Default 0. */
  readonly climb?: number | undefined;
  /** How many layers it can step down where edges do not meet. Default 0. */
  readonly drop?: number | undefined;
  /** Its width in tiles from its north-west tile, up to 16. On hexes 2 adds one ring round its centre. Default 1. */
  readonly footprint?: number | undefined;
  /** How many clear layers it needs above the ground. Default 1. */
  readonly headroom?: number | undefined;
  /** The extra cost of each layer that a step rises, from centre to centre. Default 0. */
  readonly uphill?: number | undefined;
  /** Its own cost for some terrains, blocked ones too. Infinity keeps it out. */
  readonly costs?: Readonly<Record<string, number>> | undefined;
}

/** A mover's options, checked and with defaults filled in. */
export interface Rules {
  readonly diagonals: Diagonals;
  readonly climb: number;
  readonly drop: number;
  readonly footprint: number;
  readonly headroom: number;
  readonly uphill: number;
  readonly costs: Readonly<Record<string, number>>;
}

const MAX_FOOTPRINT = 16;
const ALL_LAYERS = MAX_LAYER - MIN_LAYER + 1;

export function resolveRules(world: World, options: MoverOptions): Rules {
  const keys = ['diagonals', 'climb', 'drop', 'footprint', 'headroom', 'uphill', 'costs'];
  knownKeys("a Pathfinder's options", options, keys);
  const { diagonals = 'never', climb = 0, drop = 0, footprint = 1, headroom = 1, uphill = 0, costs = {} } = options;
  oneOf('diagonals', diagonals, ['never', 'clear', 'one-corner', 'always']);
  if (typeof costs !== 'object' || costs === null) refuse('costs', costs, 'an object such as { swamp: 1 }');
  for (const [name, cost] of Object.entries(costs)) {
    world.terrainIndex(name);
    if (cost !== Infinity) positiveNumber(`The cost of ${show(name)}, unless Infinity,`, cost);
  }
  return Object.freeze({
    diagonals: world.layout.lattice.hex ? 'never' : diagonals,
    climb: layers('climb', climb),
    drop: layers('drop', drop),
    footprint: wholeNumber('footprint', footprint, 1, MAX_FOOTPRINT),
    headroom: Math.max(1, Math.ceil(nonNegative('headroom', headroom))),
    uphill: uphill === 0 ? 0 : positiveNumber('uphill, unless 0,', uphill),
    costs: Object.freeze({ ...costs }),
  });
}

/** The cost of entering each of the world's terrains, by index: Infinity where the mover cannot. */
export function terrainCosts(world: World, { costs }: Rules): Float64Array {
  return Float64Array.from(world.terrainList, ({ name, blocked, cost }) => {
    if (Object.hasOwn(costs, name)) return costs[name];
    return blocked ? Infinity : cost;
  });
}

function layers(name: string, value: number): number {
  if (value !== Infinity && !(Number.isInteger(value) && value >= 0)) refuse(name, value, 'a whole number of layers');
  return Math.min(value, ALL_LAYERS) | 0;
}
