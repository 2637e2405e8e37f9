import type { NamedTerrain } from 'tilewise';
import { type Colour, shade } from './colour.js';

export type Prop = 'tree' | 'boulder' | 'block' | 'ripples' | 'planks' | 'reeds';

/** How a terrain is painted. */
export interface Look {
  readonly top: Colour;
  readonly cliff: Colour;
  readonly prop?: Prop;
}

const SOIL = 0xa9815b;
const GRANITE = 0x8f8d98;
const FLOOR: Look = { top: 0xd9d5c3, cliff: 0xa79c85 };
const WALL: Look = { top: 0x46536b, cliff: 0x46536b, prop: 'block' };
const DECK: Look = { top: 0xd79c58, cliff: 0x94602f, prop: 'planks' };
const MARSH: Look = { top: 0x74925c, cliff: SOIL, prop: 'reeds' };

const NAMED: readonly (readonly [RegExp, Look])[] = [
  [/water|river|lake/i, { top: 0x3f9bd8, cliff: 0x2c78b8, prop: 'ripples' }],
  [/tree|forest/i, { top: 0x6fae52, cliff: SOIL, prop: 'tree' }],
  [/boulder/i, { top: 0xaaa8a4, cliff: GRANITE, prop: 'boulder' }],
  [/swamp|marsh|mud/i, MARSH],
  [/grass/i, { top: 0x80bd58, cliff: SOIL }],
  [/sand/i, { top: 0xedd9a3, cliff: 0xc9a972 }],
  [/road/i, { top: 0xdcbd85, cliff: SOIL }],
  [/rock|stone/i, { top: 0xaaa8a4, cliff: GRANITE }],
  [/snow/i, { top: 0xeef4fa, cliff: 0x9aa1b5 }],
];

/** Any map's terrains get a look, and one that is blocked always looks it. */
export function lookOf({ name, blocked, deck, cost }: NamedTerrain): Look {
  const named = NAMED.find(([pattern]) => pattern.test(name))?.[1];
  if (blocked) return named?.prop && named !== MARSH ? named : WALL;
  if (deck) return DECK;
  return named ?? (cost > 1 ? { ...MARSH, top: shade(0xb9b47c, 0.4 / cost - 0.3) } : FLOOR);
}
