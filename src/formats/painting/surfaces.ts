import { wholeNumber } from '../../grid/checks.js';
import { Shape } from '../../world/shape.js';
import { formOf, MAX_LAYER, MIN_LAYER } from '../../world/store.js';
import type { World } from '../../world/world.js';
import type { Notes } from '../notes.js';
import type { Canvas } from './canvas.js';
import { putColumns, type Recipes } from './columns.js';
import { fitSides } from './sides.js';
import type { Tally } from './tally.js';
import { defineTerrains } from './terrains.js';

/** Gives a world the surfaces of a finished canvas. */
export function putSurfaces(world: World, canvas: Canvas, tally: Tally, marksOpaque: boolean, notes: Notes): void {
  const { list } = canvas.meanings;
  const used = tally.commonestFirst();
  const meanings = used.map((index) => list[index]);
  const terrains = defineTerrains(world, meanings, marksOpaque, notes);
  const recipes: Recipes = {
    terrain: new Uint16Array(list.length),
    form: new Uint8Array(list.length),
    rise: Int32Array.from(list, ({ z = 0 }) => wholeNumber("A tile's z", z, MIN_LAYER, MAX_LAYER)),
  };
  for (const [rank, index] of used.entries()) {
    const { shape = Shape.Flat } = list[index];
    recipes.terrain[index] = terrains[rank];
    recipes.form[index] = formOf(shape, world.terrainList[terrains[rank]].deck);
  }
  putColumns(world, canvas.planes, recipes);
  if (meanings.some(({ closedSides, sideCosts }) => closedSides || sideCosts)) fitSides(world, canvas, notes);
}
