import type { LoadedMap, Marker } from '../formats/loaded-map.js';
import { listed, quote } from '../formats/wording.js';
import { showTile, type Tile } from '../grid/tile.js';
import type { NoPathReason } from '../path/path.js';
import type { World } from '../world/world.js';

const COORDINATES = /^\(?([+-]?\d+)\s*,\s*([+-]?\d+)(?:\s*,\s*([+-]?\d+))?\)?$/;

/** Reads `X,Y`, `X,Y,Z` or a marker's name. Without a Z it takes that of the highest surface, if there is one. */
export function placeNamed(map: LoadedMap, text: string): Tile {
  const match = COORDINATES.exec(text.trim());
  if (!match) return onlyPlace(markersNamed(map, text, 'neither X,Y[,Z] in whole numbers nor'), text);
  const [x, y, z] = match.slice(1).map((digits) => (digits === undefined ? undefined : Number(digits) + 0));
  const tile = { x: x as number, y: y as number, z };
  map.world.cellFor(tile);
  return { ...tile, z: z ?? map.world.column(tile).at(-1)?.z };
}

/** Reads the two places of an option such as `--sight A B`. */
export function twoPlaces(map: LoadedMap, option: string, texts: readonly string[]): { from: Tile; to: Tile } {
  if (texts.length !== 2) throw new Error(`${option} takes two places, not ${texts.length}.`);
  return { from: placeNamed(map, texts[0]), to: placeNamed(map, texts[1]) };
}

/** Every marker of a name, in any case unless one matches exactly. Throws if there is none. */
export function markersNamed({ markers }: LoadedMap, name: string, denial = 'not'): Marker[] {
  const exact = markers.filter((marker) => marker.name === name);
  const found = exact.length > 0 ? exact : markers.filter((marker) => marker.name.toLowerCase() === name.toLowerCase());
  if (found.length > 0) return found;
  const names = markers.map((marker) => marker.name);
  const known = names.length === 0 ? 'This map has no markers.' : `Its markers are ${listed(names)}.`;
  throw new Error(`${quote(name.trim())} is ${denial} a marker of the map. ${known}`);
}

function onlyPlace(markers: Marker[], name: string): Tile {
  const places = [...new Set(markers.map(showTile))];
  const [{ x, y, z }] = markers;
  if (places.length === 1) return { x, y, z };
  throw new Error(
    `Several markers are named ${quote(name)}, at ${listed(places, String)}. Give the coordinates of one.`,
  );
}

export function whyNoPath(world: World, from: Tile, to: Tile, reason: NoPathReason): string {
  const causes = {
    'off-map': `there is no surface at ${showTile(world.idAt(from) < 0 ? from : to)}`,
    'start-blocked': 'the mover cannot stand at the start',
    'goal-blocked': 'the mover cannot stand at the goal',
    unreachable: 'the goal is unreachable',
    limit: 'it would cost more than --max-cost',
  };
  return `No path from ${showTile(from)} to ${showTile(to)}: ${causes[reason]}.`;
}
