import type { BakedMap } from '../../formats/baked.js';
import { counted } from '../../formats/wording.js';
import { Pathfinder } from '../../path/pathfinder.js';
import { plain } from '../../render/escape.js';
import type { PictureOptions } from '../../render/options.js';
import { MOST_ISOMETRIC_BY_DEFAULT, renderSvg, type SvgOptions } from '../../render/svg/render-svg.js';
import { type MapFlags, type MoverFlags, moverOf, openMap } from '../open-map.js';
import { complain, Exit, type Report } from '../output.js';
import { placeNamed, twoPlaces } from '../places.js';
import { terminalPicture } from '../terminal.js';
import { checkOutput, writeOutput } from '../write-output.js';
import { whyNoPath } from './path.js';
import { type SightFlags, sightOf } from './sight.js';

interface RenderFlags extends MapFlags, MoverFlags, SightFlags, Pick<SvgOptions, 'view' | 'width' | 'maxLayer'> {
  readonly output?: string;
  readonly crop?: string[];
  readonly markers: boolean;
  readonly path?: string[];
  readonly area?: string;
  readonly budget: number;
  readonly regions?: boolean;
  readonly fov?: string;
  readonly radius: number;
  readonly sight?: string[];
}

export async function run(file: string, flags: RenderFlags): Promise<Report> {
  const { output } = flags;
  if (/\.(png|jpe?g|gif|webp|pdf)$/i.test(output ?? ''))
    throw new Error(`${output}: Pictures are SVG. End the name in .svg.`);
  if (output !== undefined) await checkOutput(output, [file, flags.config]);
  const map = await openMap(file, flags);
  const options: PictureOptions = {
    crop: flags.crop && twoPlaces(map, '--crop', flags.crop),
    maxLayer: flags.maxLayer,
    markers: flags.markers ? map.markers : [],
    ...movementOverlays(map, flags),
    ...sightOverlays(map, flags),
  };
  const exit = flags.path && !options.path ? Exit.Negative : Exit.Success;
  const draw = (): string =>
    renderSvg(map.world, { ...options, view: flags.view ?? defaultView(map), width: flags.width });
  if (output === undefined)
    return { exit, json: () => ({ svg: draw() }), text: () => terminalPicture(map.world, options) };
  const svg = draw();
  const bytes = Buffer.byteLength(svg);
  await writeOutput(output, svg);
  return {
    exit,
    json: () => ({ file: output, bytes }),
    text: () => `Wrote ${plain(output)}: ${counted(bytes, 'byte')}.\n`,
  };
}

function defaultView({ view, world }: BakedMap): SvgOptions['view'] {
  return view === 'isometric' && world.width * world.height <= MOST_ISOMETRIC_BY_DEFAULT ? view : undefined;
}

function movementOverlays(map: BakedMap, flags: RenderFlags): PictureOptions {
  const paths = new Pathfinder(map.world, moverOf(map, flags));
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

function sightOverlays(map: BakedMap, flags: RenderFlags): PictureOptions {
  if (flags.fov === undefined && !flags.sight) return {};
  const sight = sightOf(map.world, flags);
  const ends = flags.sight && twoPlaces(map, '--sight', flags.sight);
  return {
    fieldOfView: flags.fov === undefined ? undefined : sight.fieldOfView(placeNamed(map, flags.fov), flags.radius),
    sightLine: ends && { ...ends, ...sight.trace(ends.from, ends.to) },
  };
}
