import type { BakedMap } from '../../formats/baked.js';
import { counted } from '../../formats/wording.js';
import { plain } from '../../render/escape.js';
import type { PictureOptions } from '../../render/options.js';
import { MOST_ISOMETRIC_BY_DEFAULT, renderSvg, type SvgOptions } from '../../render/svg/render-svg.js';
import type { MapFlags } from '../flags.js';
import { openMap } from '../open-map.js';
import { Exit, type Report } from '../output.js';
import { type OverlayFlags, overlaysOf } from '../overlays.js';
import { twoPlaces } from '../places.js';
import { terminalPicture } from '../terminal.js';
import { checkOutput, writeOutput } from '../write-output.js';

interface RenderFlags extends MapFlags, OverlayFlags, Pick<SvgOptions, 'view' | 'width' | 'maxLayer'> {
  readonly output?: string;
  readonly crop?: string[];
  readonly markers: boolean;
}

export async function run(file: string, flags: RenderFlags): Promise<Report> {
  const { output } = flags;
  if (/\.(png|jpe?g|gif|webp|pdf)$/i.test(output ?? '')) {
    throw new Error(`${output}: Pictures are SVG. End the name in .svg.`);
  }
  if (output !== undefined) await checkOutput(output, [file, flags.config]);
  const map = await openMap(file, flags);
  const options: PictureOptions = {
    crop: flags.crop && twoPlaces(map, '--crop', flags.crop),
    maxLayer: flags.maxLayer,
    markers: flags.markers ? map.markers : [],
    ...(await overlaysOf(map, flags)),
  };
  const exit = flags.path && !options.path ? Exit.Negative : Exit.Success;
  const draw = (): string =>
    renderSvg(map.world, { ...options, view: flags.view ?? defaultView(map), width: flags.width });
  if (output === undefined) {
    return { exit, json: () => ({ svg: draw() }), text: () => terminalPicture(map.world, options) };
  }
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
