import { resolveTerrain, type Terrain } from '../../world/terrain.js';
import type { World } from '../../world/world.js';
import type { Meaning } from '../meaning/meaning.js';
import { namesSeeThrough } from '../meaning/vocabulary.js';
import type { Notes } from '../notes.js';

/**
 * Defines a terrain for each meaning and returns its index; equal meanings share one. Where one name has several
 * definitions, the commonest keeps it and the others become `name (blocked opaque)`.
 *
 * @param meanings Commonest first.
 */
export function defineTerrains(
  world: World,
  meanings: readonly Meaning[],
  marksOpaque: boolean,
  notes: Notes,
): number[] {
  const given = new Set(world.terrainList.map(({ name }) => name));
  const definitions = new Map(world.terrainList.map((terrain) => [terrain.name, describe(terrain)]));
  return meanings.map((meaning) => {
    const terrain = terrainOf(meaning, marksOpaque, notes);
    // The cost of the ground under an obstacle would only multiply terrains.
    if (terrain.blocked && !given.has(meaning.name ?? '')) terrain.cost = 1;
    const description = describe(terrain);
    const wanted = meaning.name ?? defaultName(terrain);
    if (meaning.name === undefined && given.has(wanted)) return world.terrainIndex(wanted);
    const name = (definitions.get(wanted) ?? description) === description ? wanted : `${wanted} (${description})`;
    if (!definitions.has(name)) {
      world.defineTerrain(name, terrain);
      definitions.set(name, description);
    }
    return world.terrainIndex(name);
  });
}

/** What it costs to enter from a side that has no cost of its own. */
export function usualCost({ cost, leastCost }: Meaning): number {
  return Math.max(cost ?? leastCost ?? 1, leastCost ?? 0);
}

/** The cost of its terrain. Cheaper sides get links. */
export function highestCost(meaning: Meaning): number {
  return Math.max(usualCost(meaning), ...(meaning.sideCosts ?? []));
}

function terrainOf(meaning: Meaning, marksOpaque: boolean, notes: Notes): Terrain & { cost: number } {
  const { blocked, footless, firm, name, height, deck, hindrance } = meaning;
  const assumedOpaque = meaning.opaque === undefined && blocked && (firm || !marksOpaque) && !namesSeeThrough(name);
  if (assumedOpaque) notes.infer('Blocked tiles block sight too, unless they are marked or named as see-through.');
  const cost = highestCost(meaning);
  return { cost, blocked: blocked || footless, opaque: assumedOpaque || meaning.opaque, height, deck, hindrance };
}

function defaultName({ blocked, opaque, cost, deck }: Terrain): string {
  if (blocked) return opaque ? 'wall' : 'blocked';
  if (cost !== 1) return `cost ${cost}`;
  return deck ? 'deck' : 'floor';
}

function describe(terrain: Terrain): string {
  const plain = resolveTerrain('', {});
  const traits = Object.entries(resolveTerrain('', terrain)).filter(
    ([key, value]) => value !== plain[key as keyof Terrain],
  );
  return traits.map(([key, value]) => (value === true ? key : `${key} ${value}`)).join(' ') || 'plain';
}
