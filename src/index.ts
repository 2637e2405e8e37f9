export { type Axial, type Cube, fromAxial, fromCube, toAxial, toCube } from './grid/axial.js';
export { Direction, opposite } from './grid/direction.js';
export { GRIDS, type Grid } from './grid/lattice.js';
export { type LineMethod, type LineOptions, type LineTile, line, MAX_LINE_LENGTH } from './grid/line.js';
export { directionTo, disc, distance, type NeighbourOptions, neighbour, neighbours, ring } from './grid/neighbours.js';
export type { Point } from './grid/point.js';
export { Projection, type ProjectionOptions } from './grid/projection.js';
export type { PlacedTile, Tile } from './grid/tile.js';
export { Occupancy, type Occupant } from './move/occupancy.js';
export type { Diagonals, MoverOptions, Rules } from './move/rules.js';
export type { StepVerdict } from './move/verdict.js';
export type { Area, AreaOptions } from './path/area.js';
export type { FlowField, FlowFieldOptions } from './path/flow-field.js';
export type { PathOptions } from './path/options.js';
export type { FoundPath, NoPath, NoPathReason, Path, PathLink } from './path/path.js';
export type { PathSearch } from './path/path-search.js';
export { type OccupancyOptions, Pathfinder } from './path/pathfinder.js';
export type { PrepareOptions } from './path/prepared/build.js';
export type { IndexStatus } from './path/prepared/path-index.js';
export type { Preparation } from './path/prepared/preparation.js';
export type { Facing } from './sight/field/cone.js';
export type { FieldOfView, FieldTextureOptions } from './sight/field/field.js';
export { type FogChange, FogOfWar, type FogTextureOptions } from './sight/field/fog.js';
export type { Metric } from './sight/field/range.js';
export type { SightCause } from './sight/line/sight-line.js';
export type {
  ConeOptions,
  FieldOptions,
  Grazing,
  LookOptions,
  Senses,
  SightOptions,
  WhoSeesOptions,
} from './sight/options.js';
export { Sight } from './sight/sight.js';
export type { SightBlocker, Trace } from './sight/trace.js';
export { groundHeight } from './world/ground.js';
export type { Link, LinkOptions } from './world/links.js';
export { type PickedSurface, type PickOptions, pickSurface } from './world/picking.js';
export { edgesMeet, Shape, TILESET_SHAPES } from './world/shape.js';
export type { NamedTerrain, Terrain } from './world/terrain.js';
export type { Wall, WallOptions } from './world/walls.js';
export { type Surface, type SurfaceOptions, World, type WorldOptions } from './world/world.js';
