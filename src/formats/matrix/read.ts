import { knownKeys, refuse } from '../../grid/checks.js';
import type { DrawnTile } from '../drawing/drawing.js';
import type { Patch } from '../drawing/patches.js';
import { checkMapSize } from '../limits.js';
import { type LoadedMap, usualView } from '../loaded-map.js';
import { fail, within } from '../map-error.js';
import type { MapOptions, TileRule } from '../options.js';
import { buildMap } from '../painting/build.js';
import { Reading } from '../reading.js';
import { quote } from '../wording.js';

/** Rows of numbers, so that a cell is `matrix[y][x]`. Booleans count as 0 and 1, and null is no tile. */
export type Matrix = ArrayLike<ArrayLike<number | boolean | null>>;

export type MatrixOptions = Pick<MapOptions, 'walkable' | 'tiles' | 'terrains' | 'grid' | 'empty'>;

/** Small whole numbers find their codes in a table. */
const TABLE_SIZE = 4096;
const NO_TILE = -1;
const RULE_KEYS: (keyof TileRule)[] = [
  'terrain',
  'cost',
  'blocked',
  'opaque',
  'height',
  'deck',
  'hindrance',
  'shape',
  'z',
  'ignore',
];

/**
 * A world from a matrix. As in PathFinding.js, 0 is open and any other number blocked, unless options say otherwise.
 *
 * ```ts
 * const { world } = fromMatrix(rows, { walkable: [0, 2], tiles: { 2: { cost: 3 } } });
 * ```
 */
export function fromMatrix(matrix: Matrix, options: MatrixOptions = {}): LoadedMap {
  return within({}, () => {
    checkOptions(options);
    return readMatrix(matrix, new Reading(options));
  });
}

/** `checkMapOptions` would have to wait for its library. */
function checkOptions(options: MatrixOptions): void {
  knownKeys("fromMatrix's options", options, ['walkable', 'tiles', 'terrains', 'grid', 'empty']);
  const { walkable, tiles } = options;
  if (walkable != null && !walkable.every?.((value) => typeof value === 'number')) {
    refuse('walkable', walkable, 'a list of numbers, such as [0, 2]');
  }
  for (const [key, rule] of Object.entries(tiles ?? {})) knownKeys(`the rule for tile ${key}`, rule ?? {}, RULE_KEYS);
}

/** `placeOf` names a row in errors. */
export function readMatrix(rows: Matrix, reading: Reading, placeOf = (y: number): string => `row ${y + 1}`): LoadedMap {
  const { grid = 'square' } = reading.options;
  const width = rows?.[0]?.length;
  if (!width || typeof rows[0] === 'string') fail('A matrix is a list of rows of numbers, such as [[0, 1], [0, 0]].');
  const height = rows.length;
  checkMapSize(width, height);
  const patch: Patch = { x: 0, y: 0, width, height, codes: new Int32Array(width * height) };
  const values = encode(rows, patch, placeOf);
  const walkable = reading.options.walkable ?? guessWalkable(values, reading);
  if (reading.options.empty === undefined && patch.codes.includes(0)) {
    reading.notes.warn(
      'Some cells hold no number. Set empty to {} if they are floor, or to false if they are no tile.',
    );
  }
  const tileOf = (code: number): DrawnTile => tileFor(values[code - 1], walkable);
  const layers = [{ path: ['matrix'], properties: {}, patches: [patch], tileOf }];
  return buildMap({ format: 'matrix', grid, view: usualView(grid), bounds: patch, layers }, reading);
}

/** Tiled exports a layer as the ids of its tiles, with -1 for none. Undefined leaves the usual rule, that 0 is open. */
function guessWalkable(values: number[], { file, options, notes }: Reading): number[] | undefined {
  const mayBeExport = /\.csv$/i.test(file) && values.includes(NO_TILE) && !options.tiles && !options.terrains;
  if (mayBeExport && !values.includes(0)) {
    notes.warn(
      'No cell is 0, so this is taken for a layer from Tiled, where -1 is open and tiles block. Confirm it with walkable: [-1].',
    );
    return [NO_TILE];
  }
  if (mayBeExport) {
    notes.warn(
      'If this is a layer from Tiled, -1 is an empty cell and 0 is a tile. To walk on -1, set walkable to [-1].',
    );
  }
  notes.infer('0 is open and any other number is blocked, unless tiles says otherwise.');
  return undefined;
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
    if (row?.length !== width) {
      fail(`This row has ${quote(row?.length ?? 0)} cells, but the first has ${width}. Make them equal.`, placeOf(y));
    }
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
