import { fromBase64 } from '../base64.js';
import { fail } from '../map-error.js';
import { argumentsIn, numbersIn, textIn } from './resource.js';
import type { SceneNode } from './scene.js';
import type { TileId } from './tile-set.js';

/** Each cell is six 16-bit words: x, y, source, atlas x, atlas y, alternative. */
export const CELL_WORDS = 6;

/** A `TileMapLayer`, or one layer of a `TileMap`. */
export interface StoredLayer {
  readonly node: SceneNode;
  readonly path: readonly string[];
  /** The field that holds its cells. */
  readonly key: string;
  readonly enabled: boolean;
}

/** A node's layers are told by its fields, since one from a missing scene has no type. */
export function layersIn(node: SceneNode): StoredLayer[] {
  const { path } = node;
  if (node.fields.has('tile_map_data')) {
    return [{ node, path, key: 'tile_map_data', enabled: node.field('enabled') !== 'false' }];
  }
  const numbers = [...node.fields.keys()].flatMap((key) => /^layer_(\d+)\/tile_data$/.exec(key)?.[1] ?? []);
  return numbers
    .sort((a, b) => Number(a) - Number(b))
    .map((number) => ({
      node,
      path: [...path, textIn(node.field(`layer_${number}/name`)) || `Layer ${number}`],
      key: `layer_${number}/tile_data`,
      enabled: node.field(`layer_${number}/enabled`) !== 'false',
    }));
}

export function cellWords({ node, key }: StoredLayer): Int16Array {
  const value = node.field(key);
  const words = key === 'tile_map_data' ? fromBytes(value) : fromIntegers(value, node.field('format') ?? '2');
  if (words.length % CELL_WORDS !== 0) fail('Its tile data ends in the middle of a cell. Save it again from Godot.');
  return words;
}

function fromBytes(value: string | undefined): Int16Array {
  const inner = argumentsIn(value);
  const bytes = inner.startsWith('"') ? fromBase64(inner.slice(1, -1)) : Uint8Array.from(numbersIn(value));
  const words = new Int16Array(bytes.buffer, 0, bytes.length >> 1);
  if (words[0]) fail(`Its tile data has version ${words[0]}, and this release reads version 0. Update tilewise.`);
  return words.subarray(1);
}

function fromIntegers(value: string | undefined, format: string): Int16Array {
  if (format !== '2') fail('Its tile data is in the format of Godot 3. Open and save it in Godot 4.');
  return new Int16Array(new Int32Array(numbersIn(value)).buffer);
}

/** Numbers a layer's distinct tiles from 1. */
export class TileNumbers {
  readonly tiles: TileId[] = [];
  /** By source and alternative, then by atlas coordinates. */
  private readonly codes = new Map<number, Map<number, number>>();

  codeOf(words: Int16Array, at: number): number {
    const source = words[at] & 0xffff;
    const x = words[at + 1] & 0xffff;
    const y = words[at + 2] & 0xffff;
    const alternative = words[at + 3] & 0xffff;
    let byAtlas = this.codes.get((alternative << 16) | source);
    if (!byAtlas) {
      byAtlas = new Map();
      this.codes.set((alternative << 16) | source, byAtlas);
    }
    let code = byAtlas.get((y << 16) | x);
    if (code === undefined) {
      code = this.tiles.push({ source, x, y, alternative });
      byAtlas.set((y << 16) | x, code);
    }
    return code;
  }
}
