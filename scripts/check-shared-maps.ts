// Loads every editor's map in a folder. Where Tiled's own export lies beside one, as NAME.expected.json, the painted
// cells, their tile numbers and the objects must agree with it.
// Run, after a build: node scripts/check-shared-maps.ts <folder>

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'node:zlib';
import { decompress } from 'fzstd';
import type { TileRule } from 'tilewise/formats';
import { loadMap } from 'tilewise/node';

interface ExportedCells {
  x: number;
  y: number;
  width: number;
  data?: string | number[];
}

interface ExportedLayer extends ExportedCells {
  compression?: string;
  chunks?: ExportedCells[];
  layers?: ExportedLayer[];
  objects?: { name: string }[];
  name: string;
}

const MAP_FILE = /(?<!\.expected)\.(tmx|tmj|json|ldtk|ldtkl|tscn)$/i;
const ID_BITS = 0x0fffffff;

function leavesOf(layers: ExportedLayer[]): ExportedLayer[] {
  return layers.flatMap((layer) => (layer.layers ? leavesOf(layer.layers) : layer));
}

/** Decoded with Node's own zlib and base64, so that it shares no code with the reader. */
function gidsOf(data: string | number[], compression: string | undefined): number[] {
  if (typeof data !== 'string') return data;
  let bytes = Buffer.from(data, 'base64');
  if (compression) bytes = Buffer.from(compression === 'zstd' ? decompress(bytes) : unzipSync(bytes));
  return Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32LE(4 * index));
}

/** Each painted cell as `x,y=gid`. */
function exportedCells(layer: ExportedLayer): string[] {
  return (layer.chunks ?? [layer]).flatMap(({ x, y, width, data = [] }) =>
    gidsOf(data, layer.compression).flatMap((gid, at) =>
      gid === 0 ? [] : `${x + (at % width)},${y + Math.floor(at / width)}=${gid & ID_BITS}`,
    ),
  );
}

/** Reads one layer alone, with a terrain named after each gid. */
async function loadedCells(file: string, layer: string, gids: string[]): Promise<string[]> {
  const tiles = Object.fromEntries(gids.map((gid): [string, TileRule] => [gid, { terrain: gid }]));
  const terrains = Object.fromEntries(gids.map((gid) => [gid, {}]));
  const layers = { [layer]: { blocked: false } };
  const { world } = await loadMap(file, { onlyLayers: [layer], layers, tiles, terrains, empty: false, height: 'flat' });
  return [...world.surfaces()].map(({ x, y, terrain }) => `${x},${y}=${terrain}`);
}

/** Returns how many cells were compared. */
async function check(file: string): Promise<number> {
  const { markers } = await loadMap(file);
  const exported = file.replace(/\.\w+$/, '.expected.json');
  if (!existsSync(exported)) return 0;
  const layers = leavesOf(JSON.parse(readFileSync(exported, 'utf8')).layers);
  const objects = layers.flatMap((layer) => layer.objects ?? []);
  assert.equal(markers.length, objects.length, 'the number of objects');
  for (const [index, { name }] of objects.entries()) if (name) assert.equal(markers[index].name, name);
  let compared = 0;
  for (const layer of layers.filter(({ data, chunks }) => data ?? chunks)) {
    const expected = exportedCells(layer);
    const gids = [...new Set(expected.map((cell) => cell.split('=')[1]))];
    assert.deepEqual((await loadedCells(file, layer.name, gids)).sort(), expected.sort(), `layer ${layer.name}`);
    compared += expected.length;
  }
  return compared;
}

const folder = process.argv[2];
const names = folder && existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
const maps = names.filter((name) => MAP_FILE.test(name)).sort();
if (maps.length === 0) {
  console.error('Usage: node scripts/check-shared-maps.ts <folder of maps>');
  process.exit(2);
}
for (const name of maps) {
  try {
    const compared = await check(join(folder, name));
    console.log(`ok    ${name}${compared > 0 ? ` (${compared} cells as exported)` : ''}`);
  } catch (error) {
    console.log(`FAIL  ${name}: ${(error as Error).message.slice(0, 400)}`);
    process.exitCode = 1;
  }
}
