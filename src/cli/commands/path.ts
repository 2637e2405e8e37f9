import { counted } from '../../formats/wording.js';
import { showTile, type Tile } from '../../grid/tile.js';
import type { NoPathReason } from '../../path/path.js';
import { Pathfinder } from '../../path/pathfinder.js';
import type { World } from '../../world/world.js';
import { type MapFlags, type MoverFlags, moverOf, openMap } from '../open-map.js';
import { Exit, type Report, rounded } from '../output.js';
import { placeNamed } from '../places.js';
import { terminalPicture } from '../terminal.js';

interface PathFlags extends MapFlags, MoverFlags {
  readonly within?: number;
  readonly closest?: boolean;
  readonly maxCost?: number;
  readonly smooth?: boolean;
}

export async function run(file: string, start: string, goal: string, flags: PathFlags): Promise<Report> {
  const map = await openMap(file, flags);
  const { world } = map;
  const [from, to] = [placeNamed(map, start), placeNamed(map, goal)];
  const paths = new Pathfinder(world, moverOf(map, flags));
  const path = paths.findPath(from, to, { within: flags.within, closest: flags.closest, maxCost: flags.maxCost });
  if (!path.found) {
    const { found, reason } = path;
    return {
      exit: Exit.Negative,
      json: () => ({ found, reason }),
      text: () => `${whyNoPath(world, from, to, reason)}\n`,
    };
  }
  const { found, cost, steps, partial } = path;
  const tiles = path.tiles();
  const smoothed = flags.smooth ? paths.smooth(path) : undefined;
  const lines = [
    `${counted(steps, 'step')}, cost ${rounded(cost)}, from ${showTile(from)} to ${showTile(path.end)}.`,
    ...(partial ? [`No path reaches ${showTile(to)}; this one comes nearest.`] : []),
    ...path.links().map((link) => `It takes a link from ${showTile(link.from)} to ${showTile(link.to)}.`),
    ...(smoothed ? [`Smoothed: ${smoothed.map(showTile).join(' ')}`] : []),
  ];
  return {
    exit: partial ? Exit.Negative : Exit.Success,
    json: () => ({ found, cost, steps, partial, tiles, waypoints: path.waypoints(), links: path.links(), smoothed }),
    text: async () => `${await terminalPicture(world, { path: tiles })}\n${lines.join('\n')}\n`,
  };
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
