import { Shape, type World } from 'tilewise';

/** Where players come ashore. */
export const LANDING = { x: 2, y: 0, z: 0 };
/** How many columns of the map the harbour takes. */
export const HARBOUR_WIDTH = 11;

/**
 * The same on every island, and paved, which keeps creatures out. A causeway leads east to the shore.
 *
 * ```text
 *     0 1 2 3 4 5 6 7 8 9
 * -3    . . . . 1 1 C . .      1  terrace, one layer up       /  ramp
 * -2    . . . / 1 T 1 . .      =  footbridge over the quay    3  rock
 * -1    . . . . = . . . . . .  T  tree                        C  chest
 *  0  F . L . . = . . . . . .  F  ferry                       L  landing
 *  1    . . . . = . . . . . .
 *  2    . . . . 1 1 . . 3
 * ```
 */
export function buildHarbour(world: World): void {
  const paving = { terrain: 'paving' };
  const raise = (x: number, y: number, z: number, terrain = 'paving', shape: Shape = Shape.Flat): void => {
    world.remove({ x, y });
    world.set({ x, y, z }, { terrain, shape });
  };
  world.fill(paving, { x: 1, y: -3 }, { x: 9, y: 2 });
  for (const y of [-1, 0, 1]) {
    for (let x = 10; world.get({ x, y })?.terrain === 'water'; x++) world.set({ x, y }, paving);
  }
  for (const x of [5, 6, 7]) for (const y of [-3, -2]) raise(x, y, 1);
  for (const x of [5, 6]) raise(x, 2, 1);
  raise(4, -2, 1, 'paving', Shape.West);
  raise(6, -2, 1, 'tree');
  raise(7, -3, 1, 'chest');
  raise(9, 2, 3);
  world.fill({ terrain: 'planks' }, { x: 5, y: -1, z: 1 }, { x: 5, y: 1 });
  world.set({ x: 0, y: 0 }, { terrain: 'ferry' });
}
