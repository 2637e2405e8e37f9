export { Direction, opposite } from './grid/direction.js';
export { GRIDS, type Grid } from './grid/lattice.js';
export type { PlacedTile, Tile } from './grid/tile.js';
export type { Link, LinkOptions } from './world/links.js';
export { edgesMeet, Shape, TILESET_SHAPES } from './world/shape.js';
export type { NamedTerrain, Terrain } from './world/terrain.js';
export type { Wall, WallOptions } from './world/walls.js';
export { type Surface, type SurfaceOptions, World, type WorldOptions } from './world/world.js';
