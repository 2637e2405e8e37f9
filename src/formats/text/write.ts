import { Direction } from '../../grid/direction.js';
import type { PlacedTile } from '../../grid/tile.js';
import { resolveTerrain } from '../../world/terrain.js';
import { resolveWall } from '../../world/walls.js';
import type { World } from '../../world/world.js';
import type { MapView, Marker } from '../loaded-map.js';
import { nameIn } from '../names.js';
import { Legend } from './legend.js';
import { sheetsOf } from './sheet.js';
import { LINK_SETTINGS, TERRAIN_SETTINGS, VERSION, WALL_SETTINGS } from './syntax.js';
import { asWord } from './words.js';

/** A text map that `parseTextMap` reads back as an equal world. A `LoadedMap` serves as the second argument. */
export function writeTextMap(
  world: World,
  { markers = [], view }: { readonly markers?: readonly Marker[]; readonly view?: MapView } = {},
): string {
  const legend = new Legend(world);
  const blocks = sheetsOf(world).flatMap((sheet) => ['', ...sheet.toLines(legend)]);
  const lines = [
    `tilewise ${VERSION}`,
    `grid ${world.grid}`,
    ...(view ? [`view ${view}`] : []),
    `origin ${world.origin.x},${world.origin.y}`,
    `size ${world.width},${world.height}`,
    ...world.terrainList.map(
      (terrain) => `terrain ${asWord(terrain.name)}${settings(terrain, TERRAIN_SETTINGS, resolveTerrain('', {}))}`,
    ),
    ...legend.lines,
    ...markers.map(
      (marker) => `marker ${asWord(marker.name)} ${point(marker)}${settings(marker, { type: 'word' }, {})}`,
    ),
    ...[...world.walls()].map(
      (wall) =>
        `wall ${point(wall.tile)} ${nameIn(Direction, wall.side)}${settings(wall, WALL_SETTINGS, resolveWall({}))}`,
    ),
    ...[...world.links()].map(
      (link) =>
        `link ${point(link.from)} to ${point(link.to)}${settings({ ...link, oneWay: true }, LINK_SETTINGS, { cost: 1 })}`,
    ),
    ...blocks,
  ];
  return `${lines.join('\n')}\n`;
}

function point({ x, y, z }: PlacedTile): string {
  return `${x},${y},${z}`;
}

/** The settings that differ from their defaults, each after a space. */
function settings<T extends object>(values: T, kinds: { [key in keyof T]?: string }, defaults: Partial<T>): string {
  const names = (Object.keys(kinds) as (keyof T & string)[]).filter((name) => values[name] !== defaults[name]);
  const written = names.map((name) => {
    const value = values[name];
    if (kinds[name] === 'flag') return ` ${name}`;
    return ` ${name} ${typeof value === 'string' ? asWord(value) : value}`;
  });
  return written.join('');
}
