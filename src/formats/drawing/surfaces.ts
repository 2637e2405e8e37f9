import { wholeNumber } from '../../grid/checks.js';
import { Shape } from '../../world/shape.js';
import { MAX_LAYER, MIN_LAYER } from '../../world/store.js';
import type { World } from '../../world/world.js';
import type { Notes } from '../notes.js';
import type { Canvas } from './canvas.js';
import type { Plane } from './plane.js';
import { fitSides, type SidedTile } from './sides.js';
import { defineTerrains } from './terrains.js';

/** What each meaning puts in the world. */
interface Recipes {
  readonly terrain: Uint16Array;
  readonly shape: Uint8Array;
  readonly rise: Int32Array;
}

/** Gives a world the surfaces of a finished canvas. `counts` is the canvas's tally. */
export function putSurfaces(
  world: World,
  canvas: Canvas,
  counts: Int32Array,
  marksOpaque: boolean,
  notes: Notes,
): void {
  const { list } = canvas.meanings;
  const used = [...list.keys()].filter((index) => counts[index] > 0).sort((a, b) => counts[b] - counts[a]);
  const meanings = used.map((index) => list[index]);
  const terrains = defineTerrains(world, meanings, marksOpaque, notes);
  const recipes: Recipes = {
    terrain: new Uint16Array(list.length),
    shape: Uint8Array.from(list, ({ shape }) => shape ?? Shape.Flat),
    rise: Int32Array.from(list, ({ z = 0 }) => wholeNumber("A tile's z", z, MIN_LAYER, MAX_LAYER)),
  };
  for (const [rank, index] of used.entries()) recipes.terrain[index] = terrains[rank];
  for (const plane of canvas.planes) putPlane(world, plane, recipes);
  if (meanings.some(({ closedSides, sideCosts }) => closedSides || sideCosts))
    fitSides(world, sidedTiles(canvas), notes);
}

function putPlane(world: World, plane: Plane, { terrain, shape, rise }: Recipes): void {
  const { layout } = world;
  const { cells, z: base } = plane;
  plane.eachRow((start, end, x, y) => {
    for (let at = start; at < end; at++) {
      const meaning = cells[at];
      if (meaning === 0) continue;
      const z = base + rise[meaning];
      if (z < MIN_LAYER || z > MAX_LAYER) wholeNumber("A tile's z", z, MIN_LAYER, MAX_LAYER);
      world.put(layout.cellAt(x + at - start, y), z, terrain[meaning], shape[meaning]);
    }
  });
}

function sidedTiles({ planes, meanings }: Canvas): SidedTile[] {
  const tiles: SidedTile[] = [];
  for (const plane of planes) {
    plane.eachRow((start, end, x, y) => {
      for (let at = start; at < end; at++) {
        const meaning = meanings.list[plane.cells[at]];
        if (meaning.blocked || !(meaning.closedSides || meaning.sideCosts)) continue;
        tiles.push({ tile: { x: x + at - start, y, z: plane.z + (meaning.z ?? 0) }, meaning });
      }
    });
  }
  return tiles;
}
