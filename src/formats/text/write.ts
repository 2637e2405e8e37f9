import { Direction } from '../../grid/direction.js';
import type { PlacedTile } from '../../grid/tile.js';
import { Shape } from '../../world/shape.js';
import { resolveTerrain } from '../../world/terrain.js';
import { resolveWall } from '../../world/walls.js';
import type { Surface, World } from '../../world/world.js';
import type { MapView, Marker } from '../loaded-map.js';
import { nameIn } from '../names.js';
import { EMPTY, LINK_SETTINGS, TERRAIN_SETTINGS, VERSION, WALL_SETTINGS } from './syntax.js';

const ARROWS: Readonly<Record<number, string>> = {
  [Shape.East]: '>',
  [Shape.South]: 'v',
  [Shape.West]: '<',
  [Shape.North]: '^',
};
/** Without vowels, no row can spell a keyword. */
const SPARE_SYMBOLS = '~+*%&@$!?bcdfghjklmnpqrstwxyzBCDFGHJKLMNPQRSTWXYZ';
/** After those, Latin letters with accents, then enough code points for every terrain in every shape. */
const ACCENTED = { first: 0x100, count: 0x150 };
const FIRST_ASTRAL = 0x20000;

/** Surfaces of different columns, drawn as one block. */
type Sheet = (PlacedTile & Surface)[];

/** A text map that `parseTextMap` reads back as an equal world. A `LoadedMap` serves as the second argument. */
export function writeTextMap(
  world: World,
  { markers = [], view }: { readonly markers?: readonly Marker[]; readonly view?: MapView } = {},
): string {
  const legend = new Legend(world);
  const blocks = sheetsOf(world).flatMap((sheet) => ['', ...blockLines(sheet, legend)]);
  const lines = [
    `tilewise ${VERSION}`,
    `grid ${world.grid}`,
    ...(view ? [`view ${view}`] : []),
    `origin ${world.origin.x},${world.origin.y}`,
    `size ${world.width},${world.height}`,
    ...world.terrainList.map(
      (terrain) => `terrain ${word(terrain.name)}${settings(terrain, TERRAIN_SETTINGS, resolveTerrain('', {}))}`,
    ),
    ...legend.lines,
    ...markers.map((marker) => `marker ${word(marker.name)} ${point(marker)}${settings(marker, { type: 'word' }, {})}`),
    ...[...world.walls()].map(
      (wall) =>
        `wall ${point(wall.tile)} ${nameIn(Direction, wall.side)}${settings(wall, WALL_SETTINGS, resolveWall({}))}`,
    ),
    ...[...world.links()].map(
      (link) =>
        `link ${point(link.from)} to ${point(link.to)}${settings({ ...link, oneWay: true }, LINK_SETTINGS, { cost: 1 })}`,
    ),
    ...blocks,
  ];
  return `${lines.join('\n')}\n`;
}

/** Hands out a symbol for each terrain and shape as it is first met. */
class Legend {
  readonly lines: string[] = [];
  private readonly world: World;
  private readonly symbols = new Map<number, string>();
  private readonly taken = new Set<string>();
  private spares = 0;

  constructor(world: World) {
    this.world = world;
  }

  symbolOf({ terrain, shape }: Surface): string {
    const index = this.world.terrainIndex(terrain);
    const known = this.symbols.get(16 * index + shape);
    if (known) return known;
    const natural = this.world.terrainList[index].blocked ? '#' : (ARROWS[shape] ?? '.');
    const symbol = this.taken.has(natural) ? this.spare() : natural;
    this.taken.add(natural);
    this.symbols.set(16 * index + shape, symbol);
    this.lines.push(`legend ${symbol} ${word(terrain)}${shape === Shape.Flat ? '' : ` ${nameIn(Shape, shape)}`}`);
    return symbol;
  }

  private spare(): string {
    const beyond = this.spares++ - SPARE_SYMBOLS.length;
    if (beyond < 0) return SPARE_SYMBOLS.at(beyond) as string;
    return String.fromCodePoint(beyond < ACCENTED.count ? ACCENTED.first + beyond : FIRST_ASTRAL + beyond);
  }
}

/** The top surface of every column, then the one below it, and so on. */
function sheetsOf(world: World): Sheet[] {
  const sheets: Sheet[] = [];
  const { origin, width, height } = world;
  for (let y = origin.y; y < origin.y + height; y++) {
    for (let x = origin.x; x < origin.x + width; x++) {
      for (const [depth, surface] of world.column({ x, y }).reverse().entries()) {
        sheets[depth] ??= [];
        sheets[depth].push(surface);
      }
    }
  }
  return sheets.flatMap(compact);
}

/** Halves a sheet that is mostly gaps, so that the text grows with the surfaces and not with the map. */
function compact(sheet: Sheet): Sheet[] {
  const { width, height } = boundsOf(sheet);
  if (width * height <= 32 * sheet.length + 256) return [sheet];
  const half = sheet.length >> 1;
  return [...compact(sheet.slice(0, half)), ...compact(sheet.slice(half))];
}

function boundsOf(sheet: Sheet): PlacedTile & { width: number; height: number; rise: number } {
  const low = { ...sheet[0] };
  const high = { ...sheet[0] };
  for (const { x, z } of sheet) {
    low.x = Math.min(low.x, x);
    low.z = Math.min(low.z, z);
    high.x = Math.max(high.x, x);
    high.z = Math.max(high.z, z);
  }
  const { x, y, z } = low;
  return { x, y, z, width: high.x - x + 1, height: sheet[sheet.length - 1].y - y + 1, rise: high.z - z };
}

function blockLines(sheet: Sheet, legend: Legend): string[] {
  const bounds = boundsOf(sheet);
  const draw = (cell: (surface: Sheet[number]) => string, gap: string): string[] => {
    const rows = Array.from({ length: bounds.height }, () => new Array<string>(bounds.width).fill(EMPTY));
    for (const surface of sheet) rows[surface.y - bounds.y][surface.x - bounds.x] = cell(surface);
    return rows.map((row) => row.join(gap));
  };
  const tiles = [`layer ${bounds.z} at ${bounds.x},${bounds.y}`, ...draw((surface) => legend.symbolOf(surface), '')];
  if (bounds.rise === 0) return tiles;
  return [...tiles, 'heights', ...draw(({ z }) => String(z - bounds.z), bounds.rise > 9 ? ' ' : '')];
}

function point({ x, y, z }: PlacedTile): string {
  return `${x},${y},${z}`;
}

function word(text: string): string {
  return /^[a-z][\w-]*$/i.test(text) ? text : JSON.stringify(text);
}

/** The settings that differ from their defaults, each after a space. */
function settings<T extends object>(values: T, kinds: { [key in keyof T]?: string }, defaults: Partial<T>): string {
  const names = (Object.keys(kinds) as (keyof T & string)[]).filter((name) => values[name] !== defaults[name]);
  const written = names.map((name) => {
    const value = values[name];
    if (kinds[name] === 'flag') return ` ${name}`;
    return ` ${name} ${typeof value === 'string' ? word(value) : value}`;
  });
  return written.join('');
}
