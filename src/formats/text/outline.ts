import { oneOf } from '../../grid/checks.js';
import { GRIDS, type Grid } from '../../grid/lattice.js';
import { Shape } from '../../world/shape.js';
import { resolveTerrain, type Terrain } from '../../world/terrain.js';
import type { Surface } from '../../world/world.js';
import { type Line, linesOf } from '../lines.js';
import type { MapView } from '../loaded-map.js';
import { fail, within } from '../map-error.js';
import { nameIn, shapeNamed } from '../names.js';
import { quote } from '../wording.js';
import { EMPTY, STATEMENT, TERRAIN_SETTINGS, VERSION } from './syntax.js';
import { Words } from './words.js';

/** A rectangle of rows on one layer, or on many if it has heights. */
export interface Block {
  readonly place: string;
  readonly z: number;
  /** Where its first tile lies, if not at the origin. */
  readonly at?: { x: number; y: number } | undefined;
  readonly rows: Line[];
  heights?: Line[];
}

/** A marker, wall or link, which can be read only once the surfaces are there. */
export interface Fitting {
  readonly keyword: string;
  readonly words: Words;
  readonly place: string;
}

/** The lines of a text map, sorted by what they say. */
export class Outline {
  grid: Grid = 'square';
  versioned = false;
  view: MapView | undefined;
  origin = { x: 0, y: 0 };
  size: { width: number; height: number } | undefined;
  readonly terrains = new Map<string, Terrain>();
  readonly legend = new Map<string, Surface & { place: string }>();
  readonly blocks: Block[] = [];
  readonly fittings: Fitting[] = [];

  constructor(text: string) {
    for (const line of linesOf(text)) within(line, () => this.read(line));
  }

  private read(line: Line): void {
    const { text, place } = line;
    // Where a slash is a tile, a row may start with two.
    if (text.startsWith('//') && (!this.legend.has('/') || /^\/\/\s/.test(text))) return;
    const keyword = STATEMENT.exec(text)?.[1].toLowerCase();
    if (keyword === undefined) this.addRow(line);
    else if (keyword === 'legend') this.addSymbol(text.slice(keyword.length), place);
    else this.readStatement(keyword, new Words(text.slice(keyword.length)), place);
  }

  private readStatement(keyword: string, words: Words, place: string): void {
    switch (keyword) {
      case 'tilewise':
        if (words.number('the version') !== VERSION) fail(`This release reads version ${VERSION}. Update tilewise.`);
        this.versioned = true;
        break;
      case 'grid':
        this.grid = oneOf('The grid', words.word('the grid').toLowerCase() as Grid, GRIDS);
        break;
      case 'view':
        this.view = oneOf('The view', words.word('the view').toLowerCase() as MapView, ['orthogonal', 'isometric']);
        break;
      case 'origin':
        this.origin = { x: words.number('x'), y: words.number('y') };
        break;
      case 'size':
        this.size = { width: words.number('the width'), height: words.number('the height') };
        break;
      case 'terrain':
        this.addTerrain(words.word("the terrain's name"), words.settings<Terrain>(TERRAIN_SETTINGS));
        break;
      case 'layer': {
        const z = words.number("the layer's z");
        const at = words.take('at') ? { x: words.number('x'), y: words.number('y') } : undefined;
        this.blocks.push({ place, z, at, rows: [] });
        break;
      }
      case 'heights': {
        const block = this.blocks.at(-1);
        if (!block || block.heights) fail('Put "heights" once after the rows that it raises.');
        block.heights = [];
        break;
      }
      default:
        this.fittings.push({ keyword, words, place });
        return;
    }
    words.end();
  }

  private addRow(line: Line): void {
    if (this.blocks.length === 0) this.blocks.push({ place: line.place, z: 0, rows: [] });
    const block = this.blocks[this.blocks.length - 1];
    (block.heights ?? block.rows).push(line);
  }

  private addTerrain(name: string, terrain: Terrain): void {
    if (this.terrains.has(name)) fail(`Terrain ${quote(name)} is defined twice. Remove one.`);
    this.terrains.set(name, resolveTerrain(name, terrain));
  }

  private addSymbol(text: string, place: string): void {
    const [, symbol, rest] = /^(?::(?=\s))?\s*(\S)([\s:=].*)$/su.exec(text) ?? [];
    if (symbol === undefined) fail('Give one character and its terrain, as in "legend ~ water".');
    if (symbol === EMPTY) fail(`${quote(EMPTY)} always means no tile. Choose another symbol.`);
    if (this.legend.has(symbol)) fail(`${quote(symbol)} is in the legend twice. Remove one.`);
    const words = new Words(rest);
    const terrain = words.word('the terrain');
    const shapeName = words.done ? 'flat' : words.word('the shape');
    const shape = shapeNamed(shapeName);
    if (shape === undefined) {
      const known = Object.values(Shape).map((value) => nameIn(Shape, value));
      fail(`Unknown shape ${quote(shapeName)}. Settings go on a "terrain" line; the shapes are ${known.join(', ')}.`);
    }
    words.end();
    this.legend.set(symbol, { terrain, shape, place });
  }
}
