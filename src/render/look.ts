import { wordsIn } from '../formats/names.js';
import { refuse } from '../grid/checks.js';
import { show } from '../grid/tile.js';
import type { NamedTerrain } from '../world/terrain.js';
import { type Colour, lit } from './colour.js';

/** How a terrain is drawn. */
export interface Look {
  readonly top: Colour;
  readonly side: Colour;
  /** A `'block'` is the tile itself, raised. The others lie or stand on it. */
  readonly feature?: 'tree' | 'boulder' | 'block' | 'ripple' | 'planks' | 'tuft' | undefined;
  /** For terminals. Plain ground has none. */
  readonly glyph?: string | undefined;
}

const EARTH = 0xb08a62;
const STONE = 0x9c9a9e;
const GRASS: Look = { top: 0x8ac460, side: EARTH };
const FLOOR: Look = { top: 0xe4dfcf, side: 0xb5a68d };
const ROUGH: Look = { top: 0xc2b57c, side: EARTH, feature: 'tuft', glyph: ',' };
const HAZE: Look = { top: 0xb9bcc9, side: STONE, feature: 'ripple', glyph: '%' };
const DECK: Look = { top: 0xd49a55, side: 0x9a6535, feature: 'planks', glyph: '=' };
const WALL: Look = { top: 0x667085, side: 0x667085, feature: 'block', glyph: '#' };

/** Tried in order, against the start of each word of a terrain's name. */
const BY_NAME: readonly (readonly [RegExp, Look])[] = [
  [/\b(tree|forest|woods|pine)/, { top: 0x7db858, side: EARTH, feature: 'tree', glyph: '♣' }],
  [/\b(water|sea\b|ocean|river|lake|pond)/, { top: 0x58aee0, side: 0x3f8fc9, feature: 'ripple', glyph: '~' }],
  [/\b(lava|magma)/, { top: 0xf2793a, side: 0xb9482a, feature: 'ripple', glyph: '~' }],
  [/\bboulder/, { top: 0xb3b0a6, side: STONE, feature: 'boulder', glyph: '@' }],
  [/\b(swamp|marsh|bog|mud)/, { ...ROUGH, top: 0x76975e }],
  [/\b(grass|meadow|field|plain|hill)/, GRASS],
  [/\b(sand|beach|desert)/, { top: 0xecd9a0, side: 0xc9a972 }],
  [/\b(road|path|trail|dirt)/, { top: 0xdcc08c, side: EARTH }],
  [/\b(snow|ice)/, { top: 0xf1f6fa, side: 0xa3a8b8 }],
  [/\b(rock|stone|cliff|mountain)/, { top: 0xb3b0a6, side: STONE }],
];

export function lookOf(terrain: NamedTerrain, colours: Readonly<Record<string, string>>): Look {
  const look = usualLook(terrain);
  if (!Object.hasOwn(colours, terrain.name)) return look;
  const colour = colours[terrain.name];
  if (!/^#[\da-f]{6}$/i.test(colour)) refuse(`The colour of ${show(terrain.name)}`, colour, 'like "#8ac460"');
  const top = Number.parseInt(colour.slice(1), 16);
  return { ...look, top, side: lit(top, -0.15) };
}

/** A name chooses the colour, but never hides what the terrain does. */
function usualLook({ name, blocked, opaque, deck, cost, hindrance }: NamedTerrain): Look {
  const words = wordsIn(name).join(' ');
  const named = BY_NAME.find(([pattern]) => pattern.test(words))?.[1];
  if (blocked) {
    if (named?.feature && named.feature !== 'tuft') return named;
    return named ? { ...WALL, top: lit(named.top, -0.35), side: lit(named.side, -0.2) } : WALL;
  }
  if (deck) return { ...DECK, top: named?.top ?? DECK.top };
  if (named?.feature) return named;
  if (opaque || hindrance > 0) return { ...HAZE, top: named?.top ?? HAZE.top };
  if (named) return named;
  return cost > 1 ? { ...ROUGH, top: lit(ROUGH.top, 0.4 / cost - 0.3) } : FLOOR;
}
