import { FOV } from 'rot-js';
import { computeFieldOfView, FieldOfViewMap } from 'the-field';
import type { Metric, Tile, World } from 'tilewise';

/** Another library's field of view, and the shape of area that it covers. */
export interface FieldPeer {
  readonly name: string;
  readonly metric: Metric;
  /** The radius at which ours covers the same tiles as the peer does at `radius`. */
  ownRadius(radius: number): number;
  /** Computes a field that could then be asked about any tile, and returns whether it holds `tile`. */
  holds(from: Tile, radius: number, tile: Tile): boolean;
}

/** 1 for each opaque or empty column of a flat world whose origin is (0, 0), row by row. */
export function opaqueTiles(world: World): Uint8Array {
  const { terrains } = world;
  const opaque = new Uint8Array(world.width * world.height).fill(1);
  for (const { x, y, terrain } of world.surfaces()) opaque[y * world.width + x] = terrains[terrain].opaque ? 1 : 0;
  return opaque;
}

export function squarePeers(world: World): FieldPeer[] {
  const opaque = opaqueTiles(world);
  const map = new FieldOfViewMap(world.width, world.height);
  for (const [at, solid] of opaque.entries()) if (solid) map.addBody(at % world.width, Math.floor(at / world.width));
  const theField: FieldPeer = {
    name: 'the-field',
    metric: 'chebyshev',
    ownRadius: (radius) => radius,
    holds: (from, radius, { x, y }) => computeFieldOfView(map, from.x, from.y, radius).getVisible(x, y),
  };
  return [theField, rotPeer('rot.js recursive', FOV.RecursiveShadowcasting, world, opaque)];
}

/** For a `'hex-odd-r'` world. */
export function hexPeers(world: World): FieldPeer[] {
  const opaque = opaqueTiles(world);
  return [
    rotPeer('rot.js precise', FOV.PreciseShadowcasting, world, opaque),
    rotPeer('rot.js discrete', FOV.DiscreteShadowcasting, world, opaque),
  ];
}

/** rot.js reports tiles one by one. Stamping them in an array is the cheapest way to keep them. */
function rotPeer(name: string, Caster: (typeof FOV)[keyof typeof FOV], world: World, opaque: Uint8Array): FieldPeer {
  const { width, height } = world;
  // Its hex columns are doubled.
  const doubled = world.grid === 'square' ? 0 : 1;
  const stamps = new Int32Array(opaque.length);
  let stamp = 0;
  const passes = (x: number, y: number): boolean =>
    x >= 0 && x >> doubled < width && y >= 0 && y < height && opaque[y * width + (x >> doubled)] === 0;
  const mark = (x: number, y: number): void => {
    if (x >= 0 && x >> doubled < width && y >= 0 && y < height) stamps[y * width + (x >> doubled)] = stamp;
  };
  const caster = new Caster(passes, { topology: doubled ? 6 : 8 });
  return {
    name,
    metric: 'euclidean',
    // On squares it keeps dx² + dy² < (radius + 1)².
    ownRadius: (radius) => (doubled ? radius : Math.sqrt((radius + 1) ** 2 - 0.5)),
    holds(from, radius, { x, y }): boolean {
      stamp++;
      caster.compute((from.x << doubled) + (from.y & doubled), from.y, radius, mark);
      return stamps[y * width + x] === stamp;
    },
  };
}
