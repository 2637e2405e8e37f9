import { Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import type { NamedTerrain } from '../../world/terrain.js';
import type { World } from '../../world/world.js';
import { nameIn } from '../names.js';
import { DEFAULT_LEGEND } from './syntax.js';
import { asWord } from './words.js';

/** By shape. */
const FLOOR_SYMBOLS: Readonly<Record<number, string>> = Object.fromEntries(
  Object.entries(DEFAULT_LEGEND).flatMap(([symbol, { terrain, shape }]) =>
    terrain === 'floor' ? [[shape, symbol]] : [],
  ),
);
/** Without vowels, no row can spell a keyword. */
const SPARE_SYMBOLS = '~+*%&@$!?bcdfghjklmnpqrstwxyzBCDFGHJKLMNPQRSTWXYZ';
/** After those, Latin letters with accents, then enough code points for every terrain in every shape. */
const ACCENTED = { first: 0x100, count: 0x150 };
const FIRST_ASTRAL = 0x20000;

/** Hands out a symbol for each terrain and shape as it is first met. */
export class Legend {
  readonly lines: string[] = [];
  private readonly world: World;
  /** By `16 * terrain + shape`. */
  private readonly symbols: (string | undefined)[];
  private readonly taken = new Set<string>();
  private spares = 0;

  constructor(world: World) {
    this.world = world;
    this.symbols = new Array(16 * world.terrainList.length).fill(undefined);
  }

  symbolOf(id: number): string {
    const { terrain, form } = this.world.store;
    const shape = form[id] & Form.Shape;
    const code = 16 * terrain[id] + shape;
    this.symbols[code] ??= this.add(this.world.terrainList[terrain[id]], shape);
    return this.symbols[code];
  }

  private add({ name, blocked }: NamedTerrain, shape: number): string {
    const natural = blocked ? '#' : (FLOOR_SYMBOLS[shape] ?? '.');
    const symbol = this.taken.has(natural) ? this.spare() : natural;
    this.taken.add(natural);
    this.lines.push(`legend ${symbol} ${asWord(name)}${shape === Shape.Flat ? '' : ` ${nameIn(Shape, shape)}`}`);
    return symbol;
  }

  private spare(): string {
    const beyond = this.spares++ - SPARE_SYMBOLS.length;
    if (beyond < 0) return SPARE_SYMBOLS.at(beyond) as string;
    return String.fromCodePoint(beyond < ACCENTED.count ? ACCENTED.first + beyond : FIRST_ASTRAL + beyond);
  }
}
