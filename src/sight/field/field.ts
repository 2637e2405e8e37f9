import { countBits, lowestBit } from '../../grid/bits.js';
import { knownKeys, wholeNumber } from '../../grid/checks.js';
import { isInt32 } from '../../grid/layout.js';
import type { PlacedTile, Tile } from '../../grid/tile.js';
import { hasBit } from './bits.js';
import type { Frame } from './frame.js';
import { keyOf, type Light, placeOfKey } from './light.js';
import { type Bytes, Texture } from './texture.js';
import { listTiles, type WordVisitor } from './words.js';

export interface FieldTextureOptions {
  /** The byte for a column with a surface in view. Default 255. */
  readonly visible?: number | undefined;
  /** Only this layer counts. Default: every layer. */
  readonly z?: number | undefined;
}

/** The surfaces in view from one tile. It is a snapshot: only passing it back as `into` changes it. */
export class FieldOfView implements Iterable<PlacedTile> {
  /** The version of the world that it was made from. */
  version = 0;
  /** @internal */
  frame: Frame;
  /** Rows of bits for the columns whose highest surface is in view. A plain array is the quickest kind to make. */
  private words: number[];
  private length = 0;
  private stride = 0;
  private firstSpot = 0;
  private firstRow = 0;
  /** The layer of all of those surfaces, unless `layers` has one for each bit. */
  private layer = 0;
  /** Whether `words` is for the surfaces under a ceiling instead. */
  private roofed = false;
  private layers: Int16Array | undefined = undefined;
  /** The sorted keys of the surfaces in view that have another above them. */
  private lower: Float64Array | undefined = undefined;

  /** @internal */
  constructor(light: Light, version: number) {
    this.frame = light.frame;
    this.words = new Array((light.south - light.north + 1) * light.stride);
    this.refill(light, version);
  }

  /** How many surfaces are in view. */
  get size(): number {
    let size = this.lower?.length ?? 0;
    for (let word = 0; word < this.length; word++) size += countBits(this.words[word]);
    return size;
  }

  /** Whether a surface is in view. Without `z`, the one that was highest when the field was made. */
  has(tile: Tile): boolean {
    const { frame, stride, lower } = this;
    if (!tile || frame.layout.cellAt(tile.x, tile.y) < 0) return false;
    const { x, y, z } = tile;
    const spot = frame.spotAt(x, y);
    const row = frame.rowAt(x, y);
    const across = spot - this.firstSpot;
    const rowWord = (row - this.firstRow) * stride;
    if (across < 0 || across >> 5 >= stride || rowWord < 0 || rowWord >= this.length) return false;
    const bit = 32 * rowWord + across;
    if (hasBit(this.words, bit) && (z === undefined ? this.roofed === false : z === this.layerAt(bit))) return true;
    return lower !== undefined && isInt32(z) && Math.abs(z) < 0x8000 && includes(lower, keyOf(spot, row, z));
  }

  [Symbol.iterator](): IterableIterator<PlacedTile> {
    const tiles: PlacedTile[] = [];
    this.forEachWord((spot, row, z, bits) => listTiles(this.frame, spot, row, z, bits, tiles));
    return tiles.values();
  }

  /** Writes a byte for each column of the world, row by row: `visible` where a surface is in view, else 0. */
  writeTo<T extends Bytes>(bytes: T, options: FieldTextureOptions = {}): T {
    knownKeys("a texture's options", options, ['visible', 'z']);
    const visible = wholeNumber('visible', options.visible ?? 255, 0, 255);
    this.forEachWord(new Texture(this.frame, bytes, options.z).painter(visible));
    return bytes;
  }

  /** @internal */
  forEachWord(visit: WordVisitor): void {
    const { words, stride } = this;
    for (let word = 0; word < this.length; word++) {
      const spot = this.firstSpot + 32 * (word % stride);
      const row = this.firstRow + ((word / stride) | 0);
      for (let rest = words[word]; rest !== 0;) {
        const z = this.layerAt(32 * word + lowestBit(rest));
        let later = this.layers === undefined ? 0 : rest;
        while (later !== 0 && this.layerAt(32 * word + lowestBit(later)) === z) later &= later - 1;
        visit(spot, row, z, rest ^ later);
        rest = later;
      }
    }
    for (const key of this.lower ?? []) {
      const { spot, row, z } = placeOfKey(key);
      visit(spot, row, z, 1);
    }
  }

  /** @internal */
  refill(light: Light, version: number): this {
    const { words } = this;
    const { seen, stride, uneven } = light;
    const first = light.firstWord(light.north);
    const length = (light.south - light.north + 1) * stride;
    for (let word = 0; word < length; word++) words[word] = seen[first + word];
    this.version = version;
    this.frame = light.frame;
    this.length = length;
    this.stride = stride;
    this.firstSpot = light.firstSpot;
    this.firstRow = light.row + light.north;
    this.layer = light.layer;
    this.roofed = light.roofed;
    this.layers =
      uneven === true ? copyOf(light.layers.subarray(32 * first, 32 * (first + length)), this.layers) : undefined;
    this.lower = uneven === true && light.lower.length > 0 ? sortedSet(light.lower) : undefined;
    return this;
  }

  private layerAt(bit: number): number {
    return this.layers === undefined ? this.layer : this.layers[bit];
  }
}

function includes(sorted: Float64Array, key: number): boolean {
  let low = 0;
  for (let high = sorted.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key;
}

function sortedSet(keys: readonly number[]): Float64Array {
  const sorted = new Float64Array(keys).sort();
  let length = 0;
  for (const key of sorted) if (length === 0 || key !== sorted[length - 1]) sorted[length++] = key;
  return sorted.subarray(0, length);
}

function copyOf(layers: Int16Array, old: Int16Array | undefined): Int16Array {
  if (old === undefined || old.length < layers.length) return layers.slice();
  old.set(layers);
  return old;
}
