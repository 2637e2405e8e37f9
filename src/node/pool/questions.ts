import { refuse } from '../../grid/checks.js';
import type { Tile } from '../../grid/tile.js';
import { isMany } from '../../path/options.js';
import type { World } from '../../world/world.js';

/** One path of a batch: to a tile, or to the nearest of several. */
export interface PathRequest {
  readonly from: Tile;
  readonly to: Tile | Iterable<Tile>;
}

/** Requests as surface ids, with -1 where there is no surface. */
export interface Questions {
  /** A start and a goal for each. */
  readonly ends: Int32Array;
  /** In place of the goal, by the index of each request that has a list of them. */
  readonly goalLists: ReadonlyMap<number, readonly number[]>;
}

export function packQuestions(world: World, requests: readonly PathRequest[], first: number, count: number): Questions {
  const ends = new Int32Array(2 * count);
  const goalLists = new Map<number, number[]>();
  const idOf = (tile: Tile): number => world.idAt(tile);
  for (let index = 0; index < count; index++) {
    const request = requests[first + index];
    if (typeof request !== 'object' || request === null) refuse('A request', request, 'an object such as { from, to }');
    const { from, to } = request;
    ends[2 * index] = world.idAt(from);
    if (isMany(to)) goalLists.set(index, Array.from(to, idOf));
    else ends[2 * index + 1] = world.idAt(to);
  }
  return { ends, goalLists };
}

export function unpackQuestion(world: World, { ends, goalLists }: Questions, index: number): PathRequest {
  const goals = goalLists.size > 0 ? goalLists.get(index) : undefined;
  // A missing tile is off the map, as the one that it stands for was.
  const to = goals?.map((id) => world.tileAt(id)) ?? world.tileAt(ends[2 * index + 1]);
  return { from: world.tileAt(ends[2 * index]), to } as PathRequest;
}
