import { knownKeys, refuse, wholeNumber } from '../../grid/checks.js';
import type { PlacedTile, Tile } from '../../grid/tile.js';
import { checkWorld, type World } from '../../world/world.js';
import { FieldOfView } from './field.js';
import { Frame } from './frame.js';
import { type Bytes, Texture } from './texture.js';
import { listTiles, Words } from './words.js';

/** What an update of the fog changed. */
export interface FogChange {
  /** The surfaces that came into view. */
  entered: PlacedTile[];
  /** The surfaces that went out of view. */
  left: PlacedTile[];
  /** Those of `entered` that had never been seen. */
  discovered: PlacedTile[];
}

export interface FogTextureOptions {
  /** The byte for a column with a surface in view. Default 255. */
  readonly visible?: number | undefined;
  /** The byte for a column that was seen before. Default 128. */
  readonly explored?: number | undefined;
  /** Only this layer counts. Default: every layer. */
  readonly z?: number | undefined;
}

/** What a team sees now and has ever seen. Its work and memory follow what is seen, not the size of the map. */
export class FogOfWar {
  private readonly world: World;
  private readonly frame: Frame;
  private inView = new Words();
  private seen = new Words();

  constructor(world: World) {
    checkWorld("A FogOfWar's world", world);
    this.world = world;
    this.frame = new Frame(world.layout);
  }

  /** Makes these fields, merged, all that the team sees. */
  update(fields: Iterable<FieldOfView>): FogChange {
    const { frame, inView: before, seen } = this;
    const now = new Words();
    for (const field of fields) {
      if (!(field instanceof FieldOfView)) refuse('Each of the fields', field, 'a result of fieldOfView');
      if (field.frame.layout !== frame.layout) throw new RangeError("A field must be made from the fog's own world.");
      field.forEachWord((spot, row, z, bits) => now.add(spot, row, z, bits));
    }
    const change = { entered: this.list(now, before), left: this.list(before, now), discovered: this.list(now, seen) };
    now.forEachWord((spot, row, z, bits) => seen.add(spot, row, z, bits), seen);
    this.inView = now;
    return change;
  }

  isVisible(tile: Tile): boolean {
    return this.holds(this.inView, tile);
  }

  /** Whether a surface is in view or has ever been. */
  isExplored(tile: Tile): boolean {
    return this.holds(this.seen, tile);
  }

  visible(): PlacedTile[] {
    return this.list(this.inView);
  }

  explored(): PlacedTile[] {
    return this.list(this.seen);
  }

  /** Marks tiles as explored, as when a map is found or a game is loaded. Those that name no place are passed over. */
  explore(tiles: Iterable<Tile>): void {
    const { frame } = this;
    for (const tile of tiles) {
      const z = this.layerOf(tile);
      if (z !== undefined) this.seen.add(frame.spotAt(tile.x, tile.y), frame.rowAt(tile.x, tile.y), z, 1);
    }
  }

  /** Forgets all that is seen and explored. */
  reset(): void {
    this.inView = new Words();
    this.seen = new Words();
  }

  /** Writes a byte for each column of the world, row by row: `visible`, else `explored`, else 0. */
  writeTo<T extends Bytes>(bytes: T, options: FogTextureOptions = {}): T {
    knownKeys("a texture's options", options, ['visible', 'explored', 'z']);
    const visible = wholeNumber('visible', options.visible ?? 255, 0, 255);
    const explored = wholeNumber('explored', options.explored ?? 128, 0, 255);
    const texture = new Texture(this.frame, bytes, options.z);
    this.seen.forEachWord(texture.painter(explored), this.inView);
    this.inView.forEachWord(texture.painter(visible));
    return bytes;
  }

  private holds(words: Words, tile: Tile): boolean {
    const z = this.layerOf(tile);
    if (z === undefined) return false;
    const spot = this.frame.spotAt(tile.x, tile.y);
    return (words.get(spot, this.frame.rowAt(tile.x, tile.y), z) & (1 << spot)) !== 0;
  }

  private list(words: Words, except?: Words): PlacedTile[] {
    const tiles: PlacedTile[] = [];
    words.forEachWord((spot, row, z, bits) => listTiles(this.frame, spot, row, z, bits, tiles), except);
    return tiles;
  }

  /** A given `z` counts even where its surface is gone, since the team may remember it. */
  private layerOf(tile: Tile): number | undefined {
    const { world } = this;
    const cell = tile ? world.layout.cellAt(tile.x, tile.y) : -1;
    if (cell < 0) return undefined;
    if (tile.z !== undefined) return Number.isInteger(tile.z) ? tile.z : undefined;
    return world.store.depth(cell) > 0 ? world.store.layer[world.store.top(cell)] : undefined;
  }
}
