import type { Grid } from '../../grid/lattice.js';
import type { Point } from '../../grid/point.js';
import { Projection } from '../../grid/projection.js';
import type { MapView } from '../loaded-map.js';
import type { TiledMap } from './schema.js';

export function gridOf({ orientation, staggeraxis, staggerindex }: TiledMap): Grid {
  if (orientation !== 'hexagonal' && orientation !== 'staggered') return 'square';
  return `${orientation === 'hexagonal' ? 'hex' : 'staggered'}-${staggerindex}-${staggeraxis === 'x' ? 'q' : 'r'}`;
}

export function viewOf({ orientation }: TiledMap): MapView {
  return orientation === 'isometric' || orientation === 'staggered' ? 'isometric' : 'orthogonal';
}

export function projectionOf(map: TiledMap): Projection {
  const grid = gridOf(map);
  // Tiled rounds hexes and staggered tiles down to an even size.
  const size = (pixels: number): number => (grid === 'square' ? pixels : pixels & ~1 || pixels);
  const [tileWidth, tileHeight] = [size(map.tilewidth), size(map.tileheight)];
  const hexSide = Math.max(0, Math.min(map.hexsidelength, grid.endsWith('q') ? tileWidth : tileHeight));
  return new Projection({ grid, view: viewOf(map), tileWidth, tileHeight, hexSide });
}

/** On an isometric map, an object's x and y run along the diamond's axes, each a tile's height per cell. */
export function onScreen({ orientation, tilewidth, tileheight }: TiledMap, { x, y }: Point): Point {
  return orientation === 'isometric' ? { x: ((x - y) * tilewidth) / (2 * tileheight), y: (x + y) / 2 } : { x, y };
}
