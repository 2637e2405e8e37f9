import type { Marker } from '../formats/loaded-map.js';
import { lowestBit } from '../grid/bits.js';
import type { Direction } from '../grid/direction.js';
import type { PlacedTile } from '../grid/tile.js';
import type { Pathfinder } from '../path/pathfinder.js';
import { Progress } from './progress.js';

/** In characters. */
const PIECE_LENGTH = 2 ** 18;

/** The exits file of docs/command.md, in pieces, since a large map's is longer than a string can be. */
export function* exitsJson(paths: Pathfinder, markers: readonly Marker[]): IterableIterator<string> {
  const { world, rules: mover } = paths;
  const { grid, width, height, origin } = world;
  const header = JSON.stringify({ format: 'tilewise-exits', version: 1, grid, width, height, origin, mover, markers });
  const progress = new Progress('Writing the exits');
  let piece = `${header.slice(0, -1)},"tiles":{`;
  let separator = '\n';
  for (const surface of world.surfaces()) {
    if (!paths.canStand(surface)) continue;
    const id = world.idAt(surface);
    const facts = `"terrain":${JSON.stringify(surface.terrain)},"exits":${paths.exitsOf(id)}`;
    piece += `${separator}${keyOf(surface)}:{${facts},"steps":{${stepsFrom(paths, surface, id)}}}`;
    separator = ',\n';
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
    progress.update((surface.y - origin.y) / height);
  }
  yield `${piece}\n}}\n`;
  progress.finish();
}

function stepsFrom(paths: Pathfinder, from: PlacedTile, id: number): string {
  const { world } = paths;
  const landings = new Set<number>();
  for (let rest = paths.exitsOf(id); rest !== 0; rest &= rest - 1) {
    landings.add(paths.stepFrom(id, lowestBit(rest) as Direction));
  }
  for (const { to } of world.arcs.leaving(id)) landings.add(to);
  const steps: string[] = [];
  for (const landing of landings) {
    const to = world.tileOf(landing);
    const cost = paths.stepCost(from, to);
    if (cost < Infinity) steps.push(`${keyOf(to)}:${cost}`);
  }
  return steps.join(',');
}

function keyOf({ x, y, z }: PlacedTile): string {
  return `"${x},${y},${z}"`;
}
