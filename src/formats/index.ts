export type { LoadedMap, MapFormat, MapView, Marker } from './loaded-map.js';
export { MapError } from './map-error.js';
export { parseMovingAiMap, parseScenarios, type Scenario } from './moving-ai.js';
export type { MapOptions } from './options.js';
export { readMap } from './read-map.js';
export { parseTextMap } from './text/parse.js';
export { writeTextMap } from './text/write.js';
