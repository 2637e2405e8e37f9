import { wholeNumber } from '../../grid/checks.js';
import { isWholePoint } from '../../grid/point.js';
import { showTile } from '../../grid/tile.js';
import type { LinkOptions } from '../../world/links.js';
import { MAX_LAYER, MIN_LAYER } from '../../world/store.js';
import type { WallOptions } from '../../world/walls.js';
import type { LoadedMap } from '../loaded-map.js';
import { fail } from '../map-error.js';
import { directionNamed } from '../names.js';
import { quote } from '../wording.js';
import type { Fitting } from './outline.js';
import { LINK_SETTINGS, WALL_SETTINGS } from './syntax.js';

/** Adds a marker, wall or link to a map. */
export function fit({ world, markers, warnings }: LoadedMap, { keyword, words, place }: Fitting): void {
  if (keyword === 'marker') {
    const name = words.word("the marker's name");
    const tile = words.tile();
    if (!isWholePoint(tile)) fail(`Marker ${quote(name)} is at ${showTile(tile)}. Use whole numbers.`);
    if (world.layout.cellAt(tile.x, tile.y) < 0) {
      warnings.push(`Marker ${quote(name)} on ${place} is off the map. Move it.`);
    }
    const z = wholeNumber('z', tile.z ?? world.column(tile).at(-1)?.z ?? 0, MIN_LAYER, MAX_LAYER);
    markers.push({ name, x: tile.x, y: tile.y, z, ...words.settings<{ type?: string }>({ type: 'word' }) });
  } else if (keyword === 'wall') {
    const tile = words.tile();
    const name = words.word("the wall's side");
    const side = directionNamed(name) ?? fail(`Unknown side ${quote(name)}. Use a compass point, such as north.`);
    world.setWall(tile, side, words.settings<WallOptions>(WALL_SETTINGS));
  } else {
    const from = words.tile();
    if (!words.take('to')) fail('Put "to" between the ends of a link, as in "link 1,2 to 5,6".');
    world.link(from, words.tile(), words.settings<LinkOptions>(LINK_SETTINGS));
  }
}
