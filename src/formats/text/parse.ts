import { wholeNumber } from '../../grid/checks.js';
import { isWholePoint } from '../../grid/point.js';
import { showTile } from '../../grid/tile.js';
import type { LinkOptions } from '../../world/links.js';
import { Shape } from '../../world/shape.js';
import { MAX_LAYER, MIN_LAYER } from '../../world/store.js';
import type { WallOptions } from '../../world/walls.js';
import { type Surface, World } from '../../world/world.js';
import { type Line, numberFrom } from '../lines.js';
import { bareMap, type LoadedMap } from '../loaded-map.js';
import { fail, within } from '../map-error.js';
import { directionNamed } from '../names.js';
import { quote } from '../wording.js';
import { type Block, type Fitting, Outline } from './outline.js';
import { DEFAULT_LEGEND, DEFAULT_TERRAINS, EMPTY, LINK_SETTINGS, WALL_SETTINGS } from './syntax.js';

/** A row's symbols: the text itself where each is one UTF-16 unit. */
type Symbols = string | string[];

/**
 * Reads a text map: rows of `.` and `#`, under an optional header. `file` names it in errors.
 *
 * ```ts
 * const { world } = parseTextMap('..#\n...');
 * ```
 */
export function parseTextMap(text: string, file?: string): LoadedMap {
  return within({ file }, () => {
    const outline = new Outline(text);
    const { grid, origin } = outline;
    const blocks = outline.blocks.map((block) => ({ block, rows: rowsOf(block) }));
    const world = new World({ grid, origin, ...(outline.size ?? sizeOf(blocks, origin)) });
    const palette = new Palette(world, outline);
    // Highest first, since a column's first surface takes the fastest id.
    for (const { block, rows } of blocks.sort((a, b) => b.block.z - a.block.z)) paint(world, palette, block, rows);
    const map = bareMap(world, 'text');
    map.view = outline.view ?? map.view;
    for (const fitting of outline.fittings) within(fitting, () => fit(map, fitting));
    return map;
  });
}

/** What each symbol stands for, as `16 * terrain + shape`. */
class Palette {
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

function rowsOf({ rows, heights, place }: Block): Symbols[] {
  const symbols = rows.map(symbolsOf);
  const odd = symbols.findIndex((row) => row.length !== symbols[0].length);
  if (odd >= 0) {
    const lengths = `${symbols[odd].length} tiles, but ${rows[0].place} has ${symbols[0].length}`;
    fail(`This row has ${lengths}. Make them equal, with ${EMPTY} where there is no tile.`, rows[odd].place);
  }
  if (heights && heights.length !== rows.length) {
    fail(`This layer has ${rows.length} rows of tiles but ${heights.length} of heights. Make them equal.`, place);
  }
  return symbols;
}

/** Spaces may part every symbol, as people draw hexes, or none. */
function symbolsOf({ text, place }: Line): Symbols {
  if (!/[\s\ud800-\udbff]/.test(text)) return text;
  const symbols = [...text.replace(/\s/g, '')];
  const parts = text.split(/\s+/).length;
  if (parts === 1 || parts === symbols.length) return symbols;
  const fix = `Write ${EMPTY} where there is no tile, and // before a comment`;
  return fail(`${quote(text)} is neither a header line nor a row, since it has gaps. ${fix}.`, place);
}

function sizeOf(blocks: { block: Block; rows: Symbols[] }[], origin: World['origin']): Pick<World, 'width' | 'height'> {
  if (blocks.every(({ rows }) => rows.length === 0)) fail('The map is empty. Draw rows of . and #.');
  let width = 0;
  let height = 0;
  for (const { block, rows } of blocks) {
    const { x, y } = block.at ?? origin;
    width = Math.max(width, x - origin.x + (rows[0]?.length ?? 0));
    height = Math.max(height, y - origin.y + rows.length);
  }
  return { width, height };
}

function paint(world: World, palette: Palette, block: Block, rows: Symbols[]): void {
  const { layout, store } = world;
  const { codes } = palette;
  const { x: left, y: top } = block.at ?? world.origin;
  const base = within(block, () => wholeNumber("A layer's z", block.z, MIN_LAYER, MAX_LAYER));
  for (const [y, row] of rows.entries()) {
    const { place } = block.rows[y];
    const heightLine = block.heights?.[y];
    const layers = heightLine && within(heightLine, () => layersOf(heightLine.text, row.length, base));
    for (let x = 0; x < row.length; x++) {
      const point = typeof row === 'string' ? row.charCodeAt(x) : (row[x].codePointAt(0) as number);
      const code = codes[point] ?? palette.addDefault(row[x], `${place}, column ${x + 1}`);
      if (code === 0) continue;
      const cell = layout.cellAt(left + x, top + y);
      const z = layers ? layers[x] : base;
      if (cell < 0 || store.find(cell, z) >= 0) {
        const fault = cell < 0 ? 'is off the map. Check "origin", "size" and "at"' : 'is drawn twice. Remove one';
        fail(`Tile ${showTile({ x: left + x, y: top + y, z })} ${fault}.`, place);
      }
      world.put(cell, z, code >> 4, code & 15);
    }
  }
}

/** A row of heights is one digit a tile, or numbers parted by spaces. */
function layersOf(text: string, width: number, base: number): number[] {
  const words = width === 1 || /[\s,]/.test(text) ? text.split(/[\s,]+/) : [...text];
  if (words.length !== width) fail(`This row has ${words.length} heights for ${width} tiles. Make them equal.`);
  return words.map((word) =>
    word === EMPTY ? base : wholeNumber('z', base + numberFrom(word, 'a height'), MIN_LAYER, MAX_LAYER),
  );
}

function fit({ world, markers, warnings }: LoadedMap, { keyword, words, place }: Fitting): void {
  if (keyword === 'marker') {
    const name = words.word("the marker's name");
    const tile = words.tile();
    if (!isWholePoint(tile)) fail(`Marker ${quote(name)} is at ${showTile(tile)}. Use whole numbers.`);
    if (world.layout.cellAt(tile.x, tile.y) < 0) {
      warnings.push(`Marker ${quote(name)} on ${place} is off the map. Move it.`);
    }
    const z = wholeNumber('z', tile.z ?? world.column(tile).at(-1)?.z ?? 0, MIN_LAYER, MAX_LAYER);
    markers.push({ name, x: tile.x, y: tile.y, z, ...words.settings<{ type?: string }>({ type: 'word' }) });
  } else if (keyword === 'wall') {
    const tile = words.tile();
    const name = words.word("the wall's side");
    const side = directionNamed(name) ?? fail(`Unknown side ${quote(name)}. Use a compass point, such as north.`);
    world.setWall(tile, side, words.settings<WallOptions>(WALL_SETTINGS));
  } else {
    const from = words.tile();
    if (!words.take('to')) fail('Put "to" between the ends of a link, as in "link 1,2 to 5,6".');
    world.link(from, words.tile(), words.settings<LinkOptions>(LINK_SETTINGS));
  }
}
