import { flag, nonNegative, positiveNumber, refuse } from '../grid/checks.js';
import { show } from '../grid/tile.js';

/** What a surface is made of. */
export interface Terrain {
  /** The cost of entering it: any finite number above 0. Default 1. */
  readonly cost?: number | undefined;
  /** Nobody stands on it, unless a mover's `costs` say otherwise. */
  readonly blocked?: boolean | undefined;
  /** It blocks sight. */
  readonly opaque?: boolean | undefined;
  /** How many layers opaque or hindering terrain rises above its centre. Default: to the next surface, or without end. */
  readonly height?: number | undefined;
  /** A flat surface of it is thin, like a bridge, and buries nothing. */
  readonly deck?: boolean | undefined;
  /** How much it dims a sight line that crosses it, like smoke or woods. Default 0. */
  readonly hindrance?: number | undefined;
}

/** A terrain with its name and its defaults filled in. */
export interface NamedTerrain {
  readonly name: string;
  readonly cost: number;
  readonly blocked: boolean;
  readonly opaque: boolean;
  readonly height: number | undefined;
  readonly deck: boolean;
  readonly hindrance: number;
}

export const MAX_TERRAINS = 65_536;

export function resolveTerrain(name: string, terrain: Terrain): NamedTerrain {
  const label = `terrain ${show(name)}`;
  if (typeof terrain !== 'object' || terrain === null) refuse(`The ${label}`, terrain, 'an object such as { cost: 2 }');
  const { cost = 1, blocked = false, opaque = false, height, deck = false, hindrance = 0 } = terrain;
  return Object.freeze({
    name,
    cost: positiveNumber(`The cost of ${label}`, cost),
    blocked: flag(`blocked of ${label}`, blocked),
    opaque: flag(`opaque of ${label}`, opaque),
    height: height === undefined ? undefined : nonNegative(`The height of ${label}`, height),
    deck: flag(`deck of ${label}`, deck),
    hindrance: nonNegative(`The hindrance of ${label}`, hindrance),
  });
}
