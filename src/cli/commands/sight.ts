import { showTile, type Tile } from '../../grid/tile.js';
import { shortened } from '../../render/escape.js';
import { Sight } from '../../sight/sight.js';
import type { Trace } from '../../sight/trace.js';
import type { World } from '../../world/world.js';
import type { MapFlags, SightFlags } from '../flags.js';
import { openMap } from '../open-map.js';
import { Exit, type Report, rounded } from '../output.js';
import { placeNamed } from '../places.js';
import { terminalPicture } from '../terminal.js';

export async function run(file: string, start: string, end: string, flags: MapFlags & SightFlags): Promise<Report> {
  const map = await openMap(file, flags);
  const { world } = map;
  const [from, to] = [placeNamed(map, start), placeNamed(map, end)];
  const trace = new Sight(world, { eye: flags.eye, grazing: flags.grazing }).trace(from, to);
  const { visible, tiles, blocker, hindrance } = trace;
  const verdict = `${showTile(from)} ${visible ? 'sees' : 'does not see'} ${showTile(to)}${why(world, from, to, trace)}.`;
  return {
    exit: Exit.Success,
    json: () => ({ visible, tiles, blocker, hindrance }),
    text: async () => `${await terminalPicture(world, { sightLine: { from, to, tiles, blocker } })}\n${verdict}\n`,
  };
}

function why(world: World, from: Tile, to: Tile, { visible, blocker, hindrance }: Trace): string {
  if (visible) return hindrance > 0 ? `, through a hindrance of ${rounded(hindrance)}` : '';
  const closed = !world.get(from) || world.isBuried(from) ? from : to;
  if (!blocker) return `: there is no open surface at ${showTile(closed)}`;
  const terrain = shortened(world.get(blocker)?.terrain ?? '');
  return `: the line stops at ${showTile(blocker)}, on ${terrain} (${blocker.cause})`;
}
