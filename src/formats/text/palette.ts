import { Shape } from '../../world/shape.js';
import type { Surface, World } from '../../world/world.js';
import { fail, within } from '../map-error.js';
import { quote } from '../wording.js';
import type { Outline } from './outline.js';
import { DEFAULT_LEGEND, DEFAULT_TERRAINS, EMPTY } from './syntax.js';

/** What each symbol stands for, as `16 * terrain + shape`. */
export class Palette {
  /** By code point; 0 for no surface. */
  readonly codes: (number | undefined)[] = Array.from({ length: 128 });
  private readonly world: World;
  private readonly defined: Set<string>;

  constructor(world: World, { terrains, legend, versioned }: Outline) {
    const declared = versioned || terrains.size > 0 ? [...terrains] : Object.entries(DEFAULT_TERRAINS);
    this.world = world;
    this.defined = new Set(declared.map(([name]) => name));
    for (const [name, terrain] of declared) world.defineTerrain(name, terrain);
    this.codes[EMPTY.charCodeAt(0)] = 0;
    for (const [symbol, entry] of legend) within(entry, () => this.add(symbol, entry));
  }

  /** Default symbols are added on first use, so that they bring no terrain that the map lacks. */
  addDefault(symbol: string, place: string): number {
    if (Object.hasOwn(DEFAULT_LEGEND, symbol)) return within({ place }, () => this.add(symbol, DEFAULT_LEGEND[symbol]));
    return fail(`Unknown tile ${quote(symbol)}. Use . # or ${EMPTY}, or add it with a "legend" line.`, place);
  }

  private add(symbol: string, { terrain, shape }: Surface): number {
    if (shape !== Shape.Flat && this.world.layout.lattice.hex) fail('Hexes are flat. Use layers without slopes.');
    if (!this.defined.has(terrain)) {
      if (!Object.hasOwn(DEFAULT_TERRAINS, terrain)) {
        fail(`Unknown terrain ${quote(terrain)}. Define it with a line such as: terrain ${quote(terrain)} cost 2`);
      }
      this.world.defineTerrain(terrain, DEFAULT_TERRAINS[terrain]);
      this.defined.add(terrain);
    }
    const code = 16 * this.world.terrainIndex(terrain) + shape;
    this.codes[symbol.codePointAt(0) as number] = code;
    return code;
  }
}
