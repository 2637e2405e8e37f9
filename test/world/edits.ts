import { Random } from '../../bench/random.js';
import { GRIDS, Shape, World } from '../../src/index.js';

export const TERRAINS = {
  grass: {},
  swamp: { cost: 2.5, hindrance: 0.25 },
  tree: { blocked: true, opaque: true, height: 2 },
  bridge: { deck: true },
};

/** A small world on a grid that the seed chooses, and a source of random tiles and surfaces for it. */
export function workshop(seed, side = 3) {
  const random = new Random(seed);
  const grid = GRIDS[seed % GRIDS.length];
  const origin = { x: random.between(-3, 3), y: random.between(-3, 3) };
  const world = new World({ grid, width: side + 1, height: side, origin, terrains: TERRAINS });
  const tile = () => ({
    x: origin.x + random.below(side + 1),
    y: origin.y + random.below(side),
    z: random.between(-3, 6),
  });
  const surface = () => ({
    terrain: random.pick(Object.keys(TERRAINS)),
    shape: grid.startsWith('hex') || random.chance(0.5) ? Shape.Flat : random.between(1, 15),
  });
  return { random, world, tile, surface };
}

/** Makes one random edit of any kind to each of the worlds, which must be alike. */
export function editAll(worlds, { random, tile, surface }) {
  const [first, second, what] = [tile(), tile(), surface()];
  const side = random.pick(worlds[0].layout.lattice.sides);
  const wall = {
    blocks: random.pick(['sight', 'movement']),
    way: random.pick(['in', 'out', 'both']),
    height: random.pick([undefined, 0, 1.5]),
  };
  const link = { cost: 0.1 + random.next(), oneWay: random.chance(0.5), name: random.pick([undefined, '', 'lift']) };
  const kind = random.below(8);
  for (const world of worlds) {
    if (kind < 4 || !world.get(first)) world.set(first, what);
    else if (kind === 4) world.setWall(first, side, wall);
    else if (kind === 5 && world.get(second) && world.idAt(first) !== world.idAt(second))
      world.link(first, second, link);
    else world.remove(first);
  }
}
