import type { Pathfinder, PlacedTile, StepVerdict, Terrain } from 'tilewise';

/** Each island's ferry sails to the next, and the last one's to the first. */
export const ISLANDS = ['alder', 'birch'];

export const TERRAINS = {
  water: { blocked: true },
  sand: {},
  grass: {},
  paving: {},
  planks: { deck: true },
  tree: { blocked: true, opaque: true, height: 2 },
  stump: {},
  chest: { blocked: true },
  emptied: { blocked: true },
  ferry: { blocked: true },
} satisfies Record<string, Terrain>;

export type TerrainName = keyof typeof TERRAINS;

/** What a player can do to a tile, and the terrain that it takes. */
export const DEEDS = { chop: 'tree', open: 'chest', cross: 'ferry' } as const;

export type Deed = keyof typeof DEEDS;
export type Action = 'move' | Deed;

export const TICKS_PER_SECOND = 20;
export const ACTIONS_PER_SECOND = 8;
/** How many actions may arrive at once, as they do after a hiccup in the network. */
export const BURST = 8;
/** How many steps away a deed can be done. */
export const REACH = 2;
/** How many tiles away, along x and y, a player is told of creatures. */
export const VIEW_RADIUS = 16;

export type Verdict =
  StepVerdict | 'malformed' | 'too-fast' | 'occupied' | 'nothing-there' | 'out-of-reach' | 'no-sailing';

/** What the world alone says of an action. The client predicts with it, and the server decides with it. */
export function judge(paths: Pathfinder, from: PlacedTile, action: Action, target: PlacedTile): Verdict {
  if (action === 'move') return paths.checkStep(from, target);
  if (paths.world.get(target)?.terrain !== DEEDS[action]) return 'nothing-there';
  return paths.inRange(from, target, REACH) ? 'ok' : 'out-of-reach';
}
