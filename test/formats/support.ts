import { MapError, readMap } from '../../src/formats/index.js';

/** The top surfaces: `#` blocked, a digit for a cost above 1, `.` open and `_` none. Rows are parted by `/`. */
export function picture({ world }) {
  const { origin, terrains } = world;
  const symbol = (x, y) => {
    const terrain = terrains[world.get({ x: origin.x + x, y: origin.y + y })?.terrain];
    if (!terrain) return '_';
    return terrain.blocked ? '#' : String(terrain.cost).replace(/^1$/, '.');
  };
  const row = (y) => Array.from({ length: world.width }, (_, x) => symbol(x, y)).join('');
  return Array.from({ length: world.height }, (_, y) => row(y)).join('/');
}

export function facts(world) {
  const { grid, width, height, origin, terrains } = world;
  const surfaces = [...world.surfaces()].map((surface) => ({ ...surface, buried: world.isBuried(surface) }));
  return { grid, width, height, origin, terrains, surfaces, walls: [...world.walls()], links: [...world.links()] };
}

/** Each surface as `x,y,z`. */
export function places({ world }) {
  return [...world.surfaces()].map(({ x, y, z }) => `${x},${y},${z}`);
}

export function marked({ markers }) {
  return markers.map(({ name, x, y, z }) => `${name} ${x},${y},${z}`);
}

/** Reads the first of some files that are held in memory. */
export function readFiles(files, options = {}) {
  const [file] = Object.keys(files);
  return readMap(files[file], { ...options, file, readFile: (path) => files[path] });
}

/** The message of the `MapError` that reading gives. */
export async function refusal(reading) {
  const error = await reading.then(
    () => new Error('It was read'),
    (thrown) => thrown,
  );
  if (!(error instanceof MapError)) throw error;
  return error.message;
}

export function properties(values) {
  const type = (value) => ({ boolean: 'bool', number: 'float', string: 'string' })[typeof value];
  const lines = Object.entries(values).map(([name, v]) => `<property name="${name}" type="${type(v)}" value="${v}"/>`);
  return `<properties>${lines.join('')}</properties>`;
}

export function tile(id, values = {}, attributes = '') {
  return `<tile id="${id}" ${attributes}>${properties(values)}</tile>`;
}

export function layer(name, gids, values = {}, attributes = '') {
  return `<layer name="${name}" ${attributes}>${properties(values)}<data encoding="csv">${gids}</data></layer>`;
}

export const ISOMETRIC = 'orientation="isometric" tilewidth="32" tileheight="16"';

/** A map with one tileset, `set`, whose tile 0 has gid 1. */
export function tmx(width, height, tiles, layers, attributes = 'tilewidth="16" tileheight="16"') {
  const tileset = `<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">${tiles}</tileset>`;
  return `<?xml version="1.0"?>\n<map width="${width}" height="${height}" ${attributes}>\n${tileset}\n${layers}\n</map>`;
}
