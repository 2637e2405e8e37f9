import { type BakedMap, isBaked, readBaked } from './baked.js';
import { parseJson } from './json.js';
import { checkFileSize } from './limits.js';
import { lineAt } from './lines.js';
import type { LoadedMap } from './loaded-map.js';
import { fail, withinAsync } from './map-error.js';
import type { Matrix } from './matrix/read.js';
import { parseMovingAiMap } from './moving-ai.js';
import type { MapOptions } from './options.js';
import { checkedText, type MapFiles, type MapSource, openingOf, Reading, textOf } from './reading.js';
import { isRecord, overlaid } from './records.js';
import { parseTextMap } from './text/parse.js';
import { quote } from './wording.js';

export interface ReadOptions extends MapOptions, MapFiles {}

const PNG_SIGNATURE = [0x89, 0x50, 0x4e, 0x47];
const FILE_NAME = /^[^\n\r<[{]*\w\.(tmx|tmj|json|ldtkl?|tscn|map|[ct]sv|txt|png|tilewise)$/i;

/** The extension is asked only when no opening fits, so that a damaged file gets the right error. */
interface TextFormat {
  readonly opening: RegExp;
  readonly extension?: RegExp;
  read(text: string, reading: Reading): LoadedMap | Promise<LoadedMap>;
}

const TEXT_FORMATS: readonly TextFormat[] = [
  {
    opening: /^<(\?|!|map|tileset|template)/,
    extension: /\.tmx$/i,
    read: async (text, reading) => (await import('./tiled/read.js')).readTiled(text, reading),
  },
  {
    opening: /^(;.*\n\s*)*\[gd_/,
    extension: /\.tscn$/i,
    read: async (text, reading) => (await import('./godot/read.js')).readGodot(text, reading),
  },
  { opening: /^[[{]/, extension: /\.(json|tmj|ldtkl?)$/i, read: (text, reading) => readJson(parseJson(text), reading) },
  {
    opening: /^version\s/i,
    extension: /\.scen$/i,
    read: () => fail('This is a list of scenarios. Choose the .map file that it is for.'),
  },
  {
    opening: /^[\x89\uFFFD]PNG/,
    extension: /\.png$/i,
    read: () => fail('This is not a whole PNG. Save it again, and read it as bytes, not text.'),
  },
  { opening: /^(type|height|width)\s/i, read: (text, { options }) => withTerrains(parseMovingAiMap(text), options) },
  {
    opening: /^(sep=|["'\s,;]*(-?\d|true|false))/i,
    extension: /\.[ct]sv$/i,
    read: async (text, reading) => (await import('./matrix/csv.js')).readCsv(text, reading),
  },
];

/** The options that each format without editor layers can follow. */
const PLAIN_OPTIONS: Partial<Record<LoadedMap['format'], readonly string[]>> = {
  text: ['terrains'],
  'moving-ai': ['terrains'],
  baked: [],
  'height-map': ['terrains', 'grid', 'heightMap'],
};
/** The options that only some formats follow. */
const OWNERS: Readonly<Record<string, readonly LoadedMap['format'][]>> = {
  walkable: ['matrix'],
  grid: ['matrix', 'height-map'],
  heightMap: ['height-map'],
};

/**
 * Reads a map in any format, which it tells from the content. Rejects with a `MapError`.
 * Each format's libraries are loaded only when it is met. A baked file may also give a mover's rules and index.
 */
export function readMap(source: MapSource, options: ReadOptions = {}): Promise<BakedMap> {
  const { file, readFile, findNearest, ...mapping } = options;
  return withinAsync({ file }, async () => {
    const reading = new Reading(await checkMapOptions(mapping), { file, readFile, findNearest });
    const map = await readSource(source, reading);
    warnOfIdleOptions(map, mapping);
    return map;
  });
}

/** Checks options that came from outside the program. Rejects with a `MapError` that names `file` and the key. */
export async function checkMapOptions(options: unknown, file?: string): Promise<MapOptions> {
  if (isRecord(options) && Object.keys(options).length === 0) return {};
  const { checkOptions } = await import('./check-options.js');
  return withinAsync({ file, place: 'options' }, async () => checkOptions(options));
}

function warnOfIdleOptions({ format, warnings }: LoadedMap, options: MapOptions): void {
  const followed = PLAIN_OPTIONS[format];
  const isFollowed = (key: string): boolean => followed?.includes(key) ?? OWNERS[key]?.includes(format) ?? true;
  const idle = Object.keys(overlaid(options)).filter((key) => !isFollowed(key));
  if (idle.length > 0) {
    warnings.push(`These options mean nothing for this kind of file: ${idle.join(', ')}. Remove them.`);
  }
}

async function readSource(source: MapSource, reading: Reading): Promise<LoadedMap> {
  if (typeof source === 'string') {
    if (FILE_NAME.test(openingOf(source))) {
      fail(`readMap takes a file's content, not its name. Fetch ${quote(source)} first, or use loadMap in Node.`);
    }
    return readText(textOf(source), reading);
  }
  if (typeof source?.byteLength !== 'number') {
    fail('A map must be text or bytes. Give parsed JSON through JSON.stringify.');
  }
  const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  if (isBaked(bytes)) return readBaked(bytes, reading.file);
  if (!PNG_SIGNATURE.every((byte, at) => bytes[at] === byte)) return readText(textOf(bytes), reading);
  checkFileSize(bytes.length);
  return (await import('./height-map/read.js')).readHeightMap(bytes, reading);
}

async function readText(text: string, reading: Reading): Promise<LoadedMap> {
  const start = openingOf(checkedText(text));
  if (start === '') fail('The file is empty. Save the map again.');
  const format =
    TEXT_FORMATS.find(({ opening }) => opening.test(start)) ??
    TEXT_FORMATS.find(({ extension }) => extension?.test(reading.file));
  const map = format ? await format.read(text, reading) : withTerrains(parseTextMap(text), reading.options);
  const garbled = text.indexOf('\uFFFD');
  if (garbled >= 0) {
    map.warnings.push(`A letter on ${lineAt(text, garbled)} is not UTF-8, so names may be wrong. Save it as UTF-8.`);
  }
  return map;
}

function withTerrains(map: LoadedMap, { terrains = {} }: MapOptions): LoadedMap {
  for (const [name, terrain] of Object.entries(terrains)) map.world.defineTerrain(name, terrain);
  return map;
}

async function readJson(json: unknown, reading: Reading): Promise<LoadedMap> {
  if (isRecord(json)) {
    if ('layers' in json) return (await import('./tiled/read.js')).readTiled(json, reading);
    if (['levels', 'worlds', 'layerInstances'].some((key) => key in json)) {
      return (await import('./ldtk/read.js')).readLdtk(json, reading);
    }
  }
  const isMatrix = (value: unknown): boolean => Array.isArray(value) && Array.isArray(value[0]);
  const matrices = isRecord(json) ? Object.values(json).filter(isMatrix) : [json];
  if (matrices.length !== 1) {
    fail('This JSON is not a Tiled map, an LDtk project or one matrix. Choose a file that is.');
  }
  return (await import('./matrix/read.js')).readMatrix(matrices[0] as Matrix, reading);
}
