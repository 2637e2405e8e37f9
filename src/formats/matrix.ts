import { knownKeys } from '../grid/checks.js';
import { Layout } from '../grid/layout.js';
import { buildMap } from './drawing/build.js';
import type { DrawnTile } from './drawing/drawing.js';
import type { Patch } from './drawing/patches.js';
import { linesOf } from './lines.js';
import type { LoadedMap } from './loaded-map.js';
import { fail, quote, within } from './map-error.js';
import type { MapOptions } from './options.js';
import { Reading } from './reading.js';

/** Rows of numbers, so that a cell is `matrix[y][x]`. Booleans count as 0 and 1, and null is no tile. */
export type Matrix = ArrayLike<ArrayLike<number | boolean | null>>;

export type MatrixOptions = Pick<MapOptions, 'walkable' | 'tiles' | 'terrains' | 'grid' | 'empty'>;

/** Small whole numbers find their codes in a table. */
const TABLE_SIZE = 4096;

/**
 * A world from a matrix. As in PathFinding.js, 0 is open and any other number blocked, unless options say otherwise.
 *
 * ```ts
 * const { world } = fromMatrix(rows, { walkable: [0, 2], tiles: { 2: { cost: 3 } } });
 * ```
 */
export function fromMatrix(matrix: Matrix, options: MatrixOptions = {}): LoadedMap {
  return within({}, () => {
    knownKeys("fromMatrix's options", options, ['walkable', 'tiles', 'terrains', 'grid', 'empty']);
    return readMatrix(matrix, new Reading(options));
  });
}

/** `placeOf` names a row in errors. */
export function readMatrix(rows: Matrix, reading: Reading, placeOf = (y: number): string => `row ${y + 1}`): LoadedMap {
  const { grid = 'square', walkable } = reading.options;
  const width = rows?.[0]?.length;
  if (!width || typeof rows[0] === 'string') fail('A matrix is a list of rows of numbers, such as [[0, 1], [0, 0]].');
  const { lattice, height } = new Layout(grid, width, rows.length, 0, 0);
  const patch: Patch = { x: 0, y: 0, width, height, codes: new Int32Array(width * height) };
  const values = encode(rows, patch, placeOf);
  if (!walkable) reading.notes.infer('0 is open and any other number is blocked, unless tiles says otherwise.');
  const tileOf = (code: number): DrawnTile => tileFor(values[code - 1], walkable);
  const layers = [{ path: ['matrix'], properties: {}, patches: [patch], tileOf }];
  const view = lattice.staggered ? 'isometric' : 'orthogonal';
  return buildMap({ format: 'matrix', grid, view, bounds: patch, emptyIsFloor: false, layers }, reading);
}

/** Reads rows of numbers parted by commas, semicolons, tabs or spaces, or bare rows of digits. An empty field is no tile. */
export function readCsv(text: string, reading: Reading): LoadedMap {
  const lines = linesOf(text).filter((line) => !/^(sep=.|[\s,;"]*)$/i.test(line.text));
  const separator =
    [';', '\t', ','].find((mark) => lines.some((line) => line.text.includes(mark))) ??
    (lines.every((line) => /^\d+$/.test(line.text)) ? '' : / +/);
  const source = text.split(/\r\n?|\n/);
  const rows = lines.map(({ text: trimmed, place, index }) =>
    // Trimming would lose a row's empty fields between tabs.
    (separator === '\t' ? source[index] : trimmed).split(separator).map((field, x) => fieldValue(field, x, place)),
  );
  // Spreadsheets pad rows with separators, and some editors end each row with one.
  const width = rows.reduce((most, row) => Math.max(most, row.findLastIndex((value) => value !== null) + 1), 0);
  for (const row of rows) row.length = Math.min(row.length, width);
  return readMatrix(rows, reading, (y) => lines[y].place);
}

function fieldValue(field: string, x: number, place: string): number | boolean | null {
  const quick = Number(field);
  if (field === '0' || (quick !== 0 && Number.isFinite(quick))) return quick;
  const word = field.replace(/["']/g, '').trim().toLowerCase();
  if (word === 'true' || word === 'false') return word === 'true';
  if (Number.isFinite(Number(word))) return word === '' ? null : Number(word);
  const fix = 'Keep only numbers, with a point for decimals and no headings';
  return fail(`${quote(field.trim())} is not a number. ${fix}.`, `${place}, column ${x + 1}`);
}

/** Fills a patch with codes, and returns the value of each from code 1 on. */
function encode(rows: Matrix, { width, height, codes }: Patch, placeOf: (y: number) => string): number[] {
  const table = new Int32Array(TABLE_SIZE);
  const known = new Map<number, number>();
  const learn = (cell: unknown, x: number, y: number): number => {
    if (cell === null) return 0;
    const value = typeof cell === 'boolean' || (typeof cell === 'string' && cell.trim()) ? Number(cell) : cell;
    if (typeof value !== 'number' || Number.isNaN(value)) {
      fail(`${quote(cell)} is not a number. Put one there, or null for no tile.`, `${placeOf(y)}, column ${x + 1}`);
    }
    const code = known.get(value) ?? known.size + 1;
    known.set(value, code);
    if (value === (value & (TABLE_SIZE - 1))) table[value] = code;
    return code;
  };
  for (let y = 0; y < height; y++) {
    const row = rows[y];
    if (row?.length !== width)
      fail(`This row has ${quote(row?.length ?? 0)} cells, but the first has ${width}. Make them equal.`, placeOf(y));
    for (let x = 0; x < width; x++) {
      const cell = row[x];
      const small = typeof cell === 'number' && cell === (cell & (TABLE_SIZE - 1));
      codes[y * width + x] = (small && table[cell]) || learn(cell, x, y);
    }
  }
  return [...known.keys()];
}

/** Numbers name their terrains, so that a mover's `costs` can; the plain 0 and 1 are `floor` and `wall`. */
function tileFor(value: number, walkable: readonly number[] | undefined): DrawnTile {
  const keys = [String(value)];
  if (walkable) return { keys, type: keys[0], properties: {}, guess: { blocked: !walkable.includes(value) } };
  if (value === 0 || value === 1) return { keys, properties: {}, guess: { blocked: value === 1 } };
  const warning = 'The numbers %s are taken to block. List those that do not in walkable, or give them costs in tiles.';
  return { keys, type: keys[0], properties: {}, guess: { blocked: true, warning } };
}
