import { knownKeys, wholeNumber } from '../grid/checks.js';
import type { PlacedTile, Tile } from '../grid/tile.js';
import { countBits, lowestBit } from './bits.js';
import { type Entries, Entry, firstSpotOf, placeOf, rowOf } from './entries.js';
import type { Frame } from './frame.js';
import { type Bytes, Texture } from './texture.js';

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
  /** @internal Entries, sorted by place, up to `length`. */
  numbers: number[];
  /** @internal */
  length: number;
  private viewerRow = 0;

  /** @internal */
  constructor(frame: Frame, entries: Entries, viewerRow: number, version: number) {
    this.frame = frame;
    this.numbers = entries.numbers.slice(0, entries.length);
    this.length = entries.length;
    this.viewerRow = viewerRow;
    this.version = version;
  }

  /** How many surfaces are in view. */
  get size(): number {
    let size = 0;
    for (let at = Entry.Bits; at < this.length; at += Entry.Size) size += countBits(this.numbers[at]);
    return size;
  }

  /** Whether a surface is in view. Without `z`, the one that was highest when the field was made. */
  has(tile: Tile): boolean {
    const { frame, numbers, length } = this;
    if (!tile || frame.layout.cellAt(tile.x, tile.y) < 0) return false;
    const { x, y, z } = tile;
    const spot = frame.spotAt(x, y);
    const place = placeOf(frame.rowAt(x, y), spot >> 5, this.viewerRow);
    for (let at = this.firstFrom(place); at < length && numbers[at + Entry.Place] === place; at += Entry.Size) {
      const layer = numbers[at + Entry.Layer];
      if (numbers[at + Entry.Bits] & (1 << spot) && (z === undefined ? layer & 1 : layer >> 1 === z)) return true;
    }
    return false;
  }

  [Symbol.iterator](): IterableIterator<PlacedTile> {
    const tiles: PlacedTile[] = [];
    this.forEachWord((place, z, bits) => listTiles(this.frame, place, z, bits, tiles));
    return tiles.values();
  }

  /** Writes a byte for each column of the world, row by row: `visible` where a surface is in view, else 0. */
  writeTo<T extends Bytes>(bytes: T, options: FieldTextureOptions = {}): T {
    knownKeys("a texture's options", options, ['visible', 'z']);
    const visible = wholeNumber('visible', options.visible ?? 255, 0, 255);
    const texture = new Texture(this.frame, bytes, options.z);
    bytes.fill(0);
    this.forEachWord((place, z, bits) => texture.paint(place, z, bits, visible));
    return bytes;
  }

  /** @internal */
  forEachWord(visit: (place: number, z: number, bits: number) => void): void {
    const { numbers, length } = this;
    for (let at = 0; at < length; at += Entry.Size) {
      visit(numbers[at + Entry.Place], numbers[at + Entry.Layer] >> 1, numbers[at + Entry.Bits]);
    }
  }

  /** @internal */
  refill(frame: Frame, entries: Entries, viewerRow: number, version: number): this {
    for (let at = 0; at < entries.length; at++) this.numbers[at] = entries.numbers[at];
    this.frame = frame;
    this.length = entries.length;
    this.viewerRow = viewerRow;
    this.version = version;
    return this;
  }

  private firstFrom(place: number): number {
    let low = 0;
    let high = (this.length / Entry.Size) | 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.numbers[middle * Entry.Size + Entry.Place] < place) low = middle + 1;
      else high = middle;
    }
    return low * Entry.Size;
  }
}

/** @internal Adds the tiles of one word to a list. */
export function listTiles(frame: Frame, place: number, z: number, bits: number, tiles: PlacedTile[]): void {
  const row = rowOf(place);
  const firstSpot = firstSpotOf(place);
  for (let rest = bits; rest !== 0; rest &= rest - 1) tiles.push(frame.tileAt(firstSpot + lowestBit(rest), row, z));
}
