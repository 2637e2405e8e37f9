import { isInt32 } from '../grid/layout.js';
import { Shape } from '../world/shape.js';
import { World } from '../world/world.js';
import { checkMapSize } from './limits.js';
import { type Line, linesOf, numberFrom } from './lines.js';
import { bareMap, type LoadedMap } from './loaded-map.js';
import { fail, MapError, within } from './map-error.js';
import { quote } from './wording.js';

const TERRAINS = {
  ground: {},
  wall: { blocked: true, opaque: true },
  tree: { blocked: true, opaque: true },
  swamp: {},
  water: {},
};
const SYMBOLS = { '.': 'ground', G: 'ground', '@': 'wall', O: 'wall', T: 'tree', S: 'swamp', W: 'water' };

/** One query of a Moving AI `.scen` file. */
export interface Scenario {
  from: { x: number; y: number };
  to: { x: number; y: number };
  /** The cheapest cost with `diagonals: 'clear'`, rounded by the file to between 2 and 8 decimals. */
  length: number;
  bucket: number;
  /** The map's path as the file gives it, and the size for which the coordinates were made. */
  map: string;
  width: number;
  height: number;
}

/** Reads a Moving AI `.map` file. `file` names it in errors. */
export function parseMovingAiMap(text: string, file?: string): LoadedMap {
  return within({ file }, () => {
    const lines = linesOf(text);
    const start = lines.findIndex((line) => line.text.toLowerCase() === 'map');
    if (start < 0) fail('The line "map", which ends the header, is missing.');
    const header = lines.slice(0, start);
    const rows = lines.slice(start + 1);
    const width = headerNumber(header, 'width');
    const height = headerNumber(header, 'height');
    checkSize(rows, width, height);
    const world = new World({ width, height, terrains: TERRAINS });
    fillRows(world, rows);
    const map = bareMap(world, 'moving-ai');
    if (rows.some((row) => row.text.includes('W'))) {
      fenceWater(world, rows);
      map.inferred.push('Water can be crossed but not entered from land, so walls line its shores.');
    }
    return map;
  });
}

/** Reads a Moving AI `.scen` file. `file` names it in errors. */
export function parseScenarios(text: string, file?: string): Scenario[] {
  const lines = linesOf(text);
  if (lines.length === 0) throw new MapError('The file is empty. Save the scenarios again.', { file });
  return lines
    .filter((line, index) => index > 0 || !/^version\b/i.test(line.text))
    .map(({ text, place }) => within({ file, place }, () => scenarioFrom(text.split(/\s+/))));
}

function scenarioFrom(words: string[]): Scenario {
  const names = ['width', 'height', 'start x', 'start y', 'goal x', 'goal y', 'length'];
  if (words.length < 9) fail(`A scenario has 9 fields (bucket, map, ${names.join(', ')}), not ${words.length}.`);
  // Counted from the end, since the map's path may hold spaces.
  const [width, height, x, y, toX, toY, length] = words.slice(-7).map((word, i) => numberFrom(word, names[i]));
  const bucket = numberFrom(words[0], 'bucket');
  return {
    from: pointAt(x, y),
    to: pointAt(toX, toY),
    length,
    bucket,
    map: words.slice(1, -7).join(' '),
    width,
    height,
  };
}

function headerNumber(header: Line[], key: string): number {
  const line = header.find(({ text }) => text.toLowerCase().startsWith(key));
  if (!line) fail(`The header has no ${key}. Add a line such as "${key} 64".`);
  return within(line, () => numberFrom(line.text.slice(key.length), key));
}

function checkSize(rows: Line[], width: number, height: number): void {
  checkMapSize(width, height);
  if (rows.length !== height) {
    const place = (rows[height] ?? rows.at(-1))?.place;
    fail(`The header says height ${height}, but ${rows.length} rows follow. Make them agree.`, place);
  }
  const odd = rows.find((row) => row.text.length !== width);
  if (odd) {
    fail(`The header says width ${width}, but this row has ${odd.text.length} tiles. Make them agree.`, odd.place);
  }
}

function fillRows(world: World, rows: Line[]): void {
  const terrainOf = new Int8Array(2 ** 16).fill(-1);
  for (const [symbol, name] of Object.entries(SYMBOLS)) terrainOf[symbol.charCodeAt(0)] = world.terrainIndex(name);
  for (const [y, { text, place }] of rows.entries()) {
    const first = world.layout.cellAt(0, y);
    for (let x = 0; x < text.length; x++) {
      const terrain = terrainOf[text.charCodeAt(x)];
      if (terrain < 0) {
        fail(`Unknown tile ${quote(text[x])}. Use ${Object.keys(SYMBOLS).join(' ')}.`, `${place}, column ${x + 1}`);
      }
      world.put(first + x, 0, terrain, Shape.Flat);
    }
  }
}

function fenceWater(world: World, rows: Line[]): void {
  const { sides, du, dv } = world.layout.lattice;
  for (const [y, { text }] of rows.entries()) {
    for (let x = text.indexOf('W'); x >= 0; x = text.indexOf('W', x + 1)) {
      for (const side of sides) {
        const neighbour = rows[y + dv[side]]?.text[x + du[side]] ?? 'W';
        if ('.GS'.includes(neighbour)) world.setWall({ x, y }, side, { blocks: 'movement' });
      }
    }
  }
}

/** Whole numbers read from a list of floats stay floats in V8, and would slow every `{ x, y }` in the program. */
function pointAt(x: number, y: number): { x: number; y: number } {
  return isInt32(x) && isInt32(y) ? { x: x | 0, y: y | 0 } : { x, y };
}
