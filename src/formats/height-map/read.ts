import { greatestCommonDivisor } from '../../grid/divisor.js';
import { CORNERS_TOWARD, Shape } from '../../world/shape.js';
import { World } from '../../world/world.js';
import { bareMap, type LoadedMap } from '../loaded-map.js';
import type { Reading } from '../reading.js';
import { type Greys, readGreys } from './png.js';

/** Greys in up to this many even steps are taken to be layers as they stand. */
const MOST_STEPS = 32;
const DEFAULT_LAYERS = 16;

/** Reads a PNG in which each pixel is a tile, and lighter is higher. */
export function readHeightMap(bytes: Uint8Array, reading: Reading): LoadedMap {
  const { options, notes } = reading;
  const { slopes = true, seaLevel } = options.heightMap ?? {};
  const greys = readGreys(bytes);
  const { width, height, values } = greys;
  const terrains = { floor: {}, ...(seaLevel === undefined ? {} : { water: { blocked: true } }), ...options.terrains };
  const world = new World({ grid: options.grid, width, height, terrains });
  if (greys.coloured) notes.warn('The picture has colours, so its brightness is taken for height. Save it in greys.');
  const layerOf = layerScale(greys, reading);
  const layers = values.map((grey) => (grey < 0 ? -1 : layerOf[grey]));
  const sloped = slopes && !world.layout.lattice.hex;
  if (sloped) notes.infer('Steps of one layer are slopes, and higher ones are cliffs.');
  putGround(world, layers, sloped, seaLevel ?? 0);
  return { ...bareMap(world, 'height-map'), view: sloped ? 'isometric' : 'orthogonal', ...notes.result() };
}

/** The layer of each grey. */
function layerScale({ values, white }: Greys, { options, notes }: Reading): Int32Array {
  const present = new Int32Array(white + 1);
  for (let i = 0; i < values.length; i++) if (values[i] >= 0) present[values[i]] = 1;
  const greys = [...present.keys()].filter((grey) => present[grey]);
  const step = greys.reduce(greatestCommonDivisor, 0) || 1;
  let layers = options.heightMap?.layers;
  if (layers === undefined && (greys.at(-1) ?? 0) / step < MOST_STEPS) {
    notes.infer(`Each ${step} of grey is one layer. heightMap.layers sets another scale.`);
    return present.map((_, grey) => grey / step);
  }
  if (layers === undefined) {
    layers = DEFAULT_LAYERS;
    notes.warn(`The picture does not say how high white is, so it is cut into ${layers} layers. Set heightMap.layers.`);
  }
  const top = layers - 1;
  return present.map((_, grey) => Math.round((grey * top) / white));
}

/** A corner is lowered where any tile that touches it is exactly one layer lower. */
function putGround(world: World, layers: Int32Array, sloped: boolean, seaLevel: number): void {
  const { layout, width, height } = world;
  const { offsets } = layout;
  const byCell = new Int16Array(layout.cells).fill(-2);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (layers[y * width + x] >= 0) byCell[layout.cellAt(x, y)] = layers[y * width + x];
  }
  const floor = world.terrainIndex('floor');
  const water = seaLevel > 0 ? world.terrainIndex('water') : floor;
  for (let cell = 0; cell < byCell.length; cell++) {
    const z = byCell[cell];
    if (z < 0) continue;
    let shape: number = Shape.Flat;
    for (let direction = 0; sloped && direction < 8; direction++) {
      if (byCell[cell + offsets[direction]] === z - 1) shape &= ~CORNERS_TOWARD[direction];
    }
    // With all four corners lowered, a tile is level with the ground around it.
    world.put(cell, shape === 0 ? z - 1 : z, z < seaLevel ? water : floor, shape || Shape.Flat);
  }
}
