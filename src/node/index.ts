export type { LoadedMap, Marker } from '../formats/loaded-map.js';
export { MapError } from '../formats/map-error.js';
export type { MapOptions } from '../formats/options.js';
export { loadMap } from './load-map.js';
export type { BatchOptions } from './pool/batch.js';
export { PathPool, PoolFullError, type PoolOptions, type PoolPrepareOptions } from './pool/pool.js';
export type { PathRequest } from './pool/questions.js';
