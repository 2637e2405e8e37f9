export type { LoadedMap, Marker } from '../formats/loaded-map.js';
export { MapError } from '../formats/map-error.js';
export type { MapOptions } from '../formats/options.js';
export { loadMap } from './load-map.js';
