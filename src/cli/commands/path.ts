import { counted } from '../../formats/wording.js';
import { showTile } from '../../grid/tile.js';
import { Pathfinder } from '../../path/pathfinder.js';
import { type MapFlags, type MoverFlags, moverOf } from '../flags.js';
import { openMap } from '../open-map.js';
import { Exit, type Report, rounded } from '../output.js';
import { placeNamed, whyNoPath } from '../places.js';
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
