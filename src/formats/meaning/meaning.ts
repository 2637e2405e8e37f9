import type { Terrain } from '../../world/terrain.js';
import { overlaid } from '../records.js';
import { namesSeeThrough } from './vocabulary.js';

/** What a tile, or a pile of tiles in one cell, means for movement and sight. Whatever is undefined is not stated. */
export interface Meaning extends Terrain {
  /** The name of its terrain. */
  readonly name?: string | undefined;
  /** The name was given as a terrain, so it replaces the ground below; a mere class does not. */
  readonly replaces?: boolean | undefined;
  readonly shape?: number | undefined;
  /** Layers above its plane. */
  readonly z?: number | undefined;
  /** It is marked as walkable, so it bridges blocked tiles below. */
  readonly bridges?: boolean | undefined;
  /** Its whole layer blocks, so nothing bridges it. */
  readonly firm?: boolean | undefined;
  readonly footless?: boolean | undefined;
  /** A cost that tiles above cannot lower. */
  readonly leastCost?: number | undefined;
  /** A bit for each direction from which it cannot be entered. */
  readonly closedSides?: number | undefined;
  /** The cost of entering from the north, east, south and west; 0 where it is the usual one. */
  readonly sideCosts?: readonly number[] | undefined;
}

/** Any blocked tile blocks the cell unless it is bridged; otherwise the top tile that states a thing decides it. */
export function piled(under: Meaning, above: Meaning): Meaning {
  const below = above.bridges && !under.firm ? { z: under.z, shape: under.shape } : under;
  return {
    ...overlaid(below, above),
    name: nameOf(below, above),
    cost: above.replaces ? above.cost : (above.cost ?? below.cost),
    blocked: below.blocked || (above.blocked ?? below.blocked),
    opaque: opacityOf(below, above),
    footless: below.footless && above.footless,
    leastCost: Math.max(below.leastCost ?? 0, above.leastCost ?? 0) || undefined,
    closedSides: (below.closedSides ?? 0) | (above.closedSides ?? 0) || undefined,
  };
}

function nameOf(below: Meaning, above: Meaning): string | undefined {
  if (above.blocked) return above.name ?? (below.blocked || namesSeeThrough(below.name) ? below.name : undefined);
  if (below.blocked) return below.name;
  return above.replaces || above.cost !== undefined ? above.name : (below.name ?? above.name);
}

/** That grass is see-through says nothing about a wall in the same cell. */
function opacityOf(below: Meaning, above: Meaning): boolean | undefined {
  if (below.opaque || above.opaque) return true;
  if (above.blocked) return above.opaque ?? (below.blocked && above.name === undefined ? below.opaque : undefined);
  return below.opaque;
}
