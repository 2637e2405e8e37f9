import { wholeNumber } from '../../grid/checks.js';
import { showTile } from '../../grid/tile.js';
import { MAX_LAYER, MIN_LAYER } from '../../world/store.js';
import { World } from '../../world/world.js';
import { type Line, numberFrom } from '../lines.js';
import { bareMap, type LoadedMap } from '../loaded-map.js';
import { fail, within } from '../map-error.js';
import { quote } from '../wording.js';
import { fit } from './fittings.js';
import { type Block, Outline } from './outline.js';
import { Palette } from './palette.js';
import { EMPTY } from './syntax.js';

/** A row's symbols: the text itself where each is one UTF-16 unit, or else their code points. */
type Symbols = string | Int32Array;

/**
 * Reads a text map: rows of `.` and `#`, under an optional header. `file` names it in errors.
 *
 * ```ts
 * const { world } = parseTextMap('..#\n...');
 * ```
 */
export function parseTextMap(text: string, file?: string): LoadedMap {
  return within({ file }, () => {
    if (typeof text !== 'string') fail('A text map must be text. Join its rows into one, or give bytes to readMap.');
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
  const symbols = codePointsOf(text.replace(/\s/g, ''));
  const parts = text.split(/\s+/).length;
  if (parts === 1 || parts === symbols.length) return symbols;
  const fix = `Write ${EMPTY} where there is no tile, and // before a comment`;
  return fail(`${quote(text)} is neither a header line nor a row, since it has gaps. ${fix}.`, place);
}

/** Spreading the text would make a string of each tile, and collecting those takes longer than all the rest. */
function codePointsOf(text: string): Int32Array {
  const points = new Int32Array(text.length);
  let count = 0;
  for (let at = 0; at < text.length; count++) {
    points[count] = text.codePointAt(at) as number;
    at += points[count] > 0xffff ? 2 : 1;
  }
  return points.subarray(0, count);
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
      const point = typeof row === 'string' ? row.charCodeAt(x) : row[x];
      const code = codes[point] ?? palette.addDefault(String.fromCodePoint(point), `${place}, column ${x + 1}`);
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
  const words = text.split(width === 1 || /[\s,]/.test(text) ? /[\s,]+/ : '');
  if (words.length !== width) fail(`This row has ${words.length} heights for ${width} tiles. Make them equal.`);
  return words.map((word) =>
    word === EMPTY ? base : wholeNumber('z', base + numberFrom(word, 'a height'), MIN_LAYER, MAX_LAYER),
  );
}
