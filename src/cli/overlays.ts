import type { BakedMap } from '../formats/baked.js';
import type { PictureOptions } from '../render/options.js';
import { type MoverFlags, moverOf, type SightFlags } from './flags.js';
import { complain } from './output.js';
import { placeNamed, twoPlaces, whyNoPath } from './places.js';

export interface OverlayFlags extends MoverFlags, SightFlags {
  readonly path?: string[];
  readonly area?: string;
  readonly budget: number;
  readonly regions?: boolean;
  readonly fov?: string;
  readonly radius: number;
  readonly sight?: string[];
}

/** What `render` draws over a map. The code for paths and for sight is loaded only if it is asked for. */
export async function overlaysOf(map: BakedMap, flags: OverlayFlags): Promise<PictureOptions> {
  return { ...(await movementOverlays(map, flags)), ...(await sightOverlays(map, flags)) };
}

async function movementOverlays(map: BakedMap, flags: OverlayFlags): Promise<PictureOptions> {
  const mover = moverOf(map, flags);
  if (flags.area === undefined && !flags.regions && !flags.path) return {};
  const { Pathfinder } = await import('../path/pathfinder.js');
  const paths = new Pathfinder(map.world, mover);
  const area = flags.area === undefined ? undefined : paths.area(placeNamed(map, flags.area), flags.budget);
  if (area?.size === 0) complain('warning: The area is empty, since the mover cannot stand at its start.');
  const overlays = { area, regions: flags.regions ? paths : undefined };
  if (!flags.path) return overlays;
  const { from, to } = twoPlaces(map, '--path', flags.path);
  const path = paths.findPath(from, to);
  if (path.found) return { ...overlays, path: path.tiles() };
  complain(whyNoPath(map.world, from, to, path.reason));
  return overlays;
}

async function sightOverlays(map: BakedMap, flags: OverlayFlags): Promise<PictureOptions> {
  if (flags.fov === undefined && !flags.sight) return {};
  const { Sight } = await import('../sight/sight.js');
  const sight = new Sight(map.world, { eye: flags.eye, grazing: flags.grazing });
  const ends = flags.sight && twoPlaces(map, '--sight', flags.sight);
  return {
    fieldOfView: flags.fov === undefined ? undefined : sight.fieldOfView(placeNamed(map, flags.fov), flags.radius),
    sightLine: ends && { ...ends, ...sight.trace(ends.from, ends.to) },
  };
}
