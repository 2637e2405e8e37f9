import { knownKeys, nonNegative, oneOf } from '../grid/checks.js';
import { type Direction, opposite } from '../grid/direction.js';
import { edgeLevel } from './shape.js';
import { Form, type SurfaceStore } from './store.js';

/** A wall, fence, curtain or shut door on one edge of a surface. */
export interface WallOptions {
  /** What it stops. Default `'both'`. */
  readonly blocks?: 'movement' | 'sight' | 'both' | undefined;
  /** Which steps it stops: those `'out'` of its tile, those `'in'`, or `'both'` (default). Sight is always two-way. */
  readonly way?: 'out' | 'in' | 'both' | undefined;
  /** For sight: how many layers it rises above the edge's higher corner. Default: to the next surface, or without end. */
  readonly height?: number | undefined;
}

/** A wall with its defaults filled in. */
export interface Wall {
  readonly blocks: 'movement' | 'sight' | 'both';
  readonly way: 'out' | 'in' | 'both';
  readonly height: number | undefined;
}

/** Snapshots store positions in these lists. */
export const WALL_BLOCKS = ['movement', 'sight', 'both'] as const;
export const WALL_WAYS = ['out', 'in', 'both'] as const;

export function resolveWall(options: WallOptions): Wall {
  knownKeys('a wall', options, ['blocks', 'way', 'height']);
  const { blocks = 'both', way = 'both', height } = options;
  return Object.freeze({
    blocks: oneOf('blocks', blocks, WALL_BLOCKS),
    way: oneOf('way', way, WALL_WAYS),
    height: height === undefined ? undefined : nonNegative("A wall's height", height),
  });
}

/** The same wall as the tile on its other side sees it. */
export function mirrored(wall: Wall): Wall {
  return wall.way === 'both' ? wall : { ...wall, way: wall.way === 'in' ? 'out' : 'in' };
}

/** Walls by the surface that owns them. An edge's wall is stored once, so readers look on both of its sides. */
export class Walls {
  /** Keyed by `8 * id + direction`. */
  readonly byEdge = new Map<number, Wall>();
  private readonly store: SurfaceStore;

  constructor(store: SurfaceStore) {
    this.store = store;
  }

  /** The wall that this surface owns on one side. */
  get(id: number, direction: number): Wall | undefined {
    return this.store.form[id] & Form.Walled ? this.byEdge.get(8 * id + direction) : undefined;
  }

  set(id: number, direction: number, wall: Wall): void {
    this.byEdge.set(8 * id + direction, wall);
    this.store.form[id] |= Form.Walled;
  }

  delete(id: number, direction: number): void {
    this.byEdge.delete(8 * id + direction);
    const { form, layout } = this.store;
    if (!layout.lattice.sides.some((side) => this.byEdge.has(8 * id + side))) form[id] &= ~Form.Walled;
  }

  /** The neighbour that owns a wall on this very edge, at the same height; -1 if there is none. */
  ownerAcross(id: number, direction: Direction): number {
    const { store } = this;
    const back = opposite(direction);
    const level = edgeLevel(store.form[id], store.layer[id], direction);
    const cell = store.cellOf(id) + store.layout.offsets[direction];
    for (let z = level + 1; z >= level; z--) {
      const other = store.find(cell, z);
      if (other >= 0 && edgeLevel(store.form[other], z, back) === level && this.get(other, back)) return other;
    }
    return -1;
  }
}
