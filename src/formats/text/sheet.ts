import { withRoom } from '../../grid/arrays.js';
import type { PlacedTile } from '../../grid/tile.js';
import type { World } from '../../world/world.js';
import type { Legend } from './legend.js';
import { EMPTY } from './syntax.js';

/** Surfaces of different columns, which are written as one block of rows. */
export class Sheet {
  private readonly world: World;
  /** In reading order. */
  private readonly ids: Int32Array;
  /** The lowest x, y and z, and how far the surfaces reach from there. */
  private readonly corner: PlacedTile;
  private readonly width: number;
  private readonly height: number;
  private readonly rise: number;

  constructor(world: World, ids: Int32Array) {
    const low = world.tileOf(ids[0]);
    const high = world.tileOf(ids[ids.length - 1]);
    for (let i = 0; i < ids.length; i++) {
      const { x, z } = world.tileOf(ids[i]);
      low.x = Math.min(low.x, x);
      low.z = Math.min(low.z, z);
      high.x = Math.max(high.x, x);
      high.z = Math.max(high.z, z);
    }
    this.world = world;
    this.ids = ids;
    this.corner = low;
    this.width = high.x - low.x + 1;
    this.height = high.y - low.y + 1;
    this.rise = high.z - low.z;
  }

  /** Halves a sheet that is mostly gaps, so that the text grows with the surfaces and not with the map. */
  compacted(): Sheet[] {
    const { world, ids } = this;
    if (this.width * this.height <= 32 * ids.length + 256) return [this];
    const half = ids.length >> 1;
    return [ids.subarray(0, half), ids.subarray(half)].flatMap((part) => new Sheet(world, part).compacted());
  }

  toLines(legend: Legend): string[] {
    const { x, y, z } = this.corner;
    const { layer } = this.world.store;
    const tiles = [`layer ${z} at ${x},${y}`, ...this.rows((id) => legend.symbolOf(id), '')];
    if (this.rise === 0) return tiles;
    return [...tiles, 'heights', ...this.rows((id) => String(layer[id] - z), this.rise > 9 ? ' ' : '')];
  }

  private rows(symbolOf: (id: number) => string, gap: string): string[] {
    const { world, ids, corner } = this;
    const row = new Array<string>(this.width);
    let next = 0;
    return Array.from({ length: this.height }, (_, down) => {
      row.fill(EMPTY);
      for (; next < ids.length; next++) {
        const { x, y } = world.tileOf(ids[next]);
        if (y !== corner.y + down) break;
        row[x - corner.x] = symbolOf(ids[next]);
      }
      return row.join(gap);
    });
  }
}

/** The top surface of every column, then the one below it, and so on. */
export function sheetsOf(world: World): Sheet[] {
  const { layout, store, origin, width, height } = world;
  const lists: { ids: Int32Array; size: number }[] = [];
  for (let y = origin.y; y < origin.y + height; y++) {
    for (let x = origin.x; x < origin.x + width; x++) {
      const cell = layout.cellAt(x, y);
      for (let level = store.depth(cell) - 1, sheet = 0; level >= 0; level--, sheet++) {
        if (sheet === lists.length) lists.push({ ids: new Int32Array(0), size: 0 });
        const list = lists[sheet];
        list.ids = withRoom(list.ids, list.size + 1);
        list.ids[list.size++] = store.atLevel(cell, level);
      }
    }
  }
  return lists.flatMap(({ ids, size }) => new Sheet(world, ids.subarray(0, size)).compacted());
}
