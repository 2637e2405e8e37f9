import { stat } from 'node:fs/promises';
import { writeBaked } from '../../formats/baked.js';
import { counted } from '../../formats/wording.js';
import type { MoverOptions } from '../../move/rules.js';
import type { Pathfinder } from '../../path/pathfinder.js';
import { plain } from '../../render/escape.js';
import type { World } from '../../world/world.js';
import { exitsJson } from '../exits-json.js';
import { type MapFlags, type MoverFlags, moverOf } from '../flags.js';
import { openMap } from '../open-map.js';
import { Exit, type Report } from '../output.js';
import { Progress } from '../progress.js';
import { checkOutput, writeOutput } from '../write-output.js';

interface BakeFlags extends MapFlags, MoverFlags {
  readonly output: string;
  readonly index?: boolean;
  readonly format?: 'snapshot' | 'exits';
}

export async function run(file: string, flags: BakeFlags): Promise<Report> {
  const { output, format = /\.json$/i.test(output) ? 'exits' : 'snapshot' } = flags;
  if (format === 'exits' && flags.index) throw new Error('--index goes only with --format snapshot.');
  await checkOutput(output, [file, flags.config]);
  const map = await openMap(file, flags);
  const { world, markers, view } = map;
  const mover = moverOf(map, flags);
  const index = flags.index ? buildIndex(await pathfinderOf(world, mover)) : undefined;
  if (format === 'exits') await writeOutput(output, exitsJson(await pathfinderOf(world, mover), markers));
  else await writeOutput(output, writeBaked(world, { markers, view, mover, index }));
  const { size: bytes } = await stat(output);
  const contents = `${counted(world.size, 'surface')}, ${counted(markers.length, 'marker')}${index ? ', an index' : ''}`;
  return {
    exit: Exit.Success,
    json: () => ({
      file: output,
      format,
      bytes,
      surfaces: world.size,
      markers: markers.length,
      index: index !== undefined,
    }),
    text: () => `Wrote ${plain(output)} (${format}): ${contents}, ${counted(bytes, 'byte')}.\n`,
  };
}

/** A plain snapshot needs none, so its code is loaded here. */
async function pathfinderOf(world: World, mover: MoverOptions): Promise<Pathfinder> {
  const { Pathfinder } = await import('../../path/pathfinder.js');
  return new Pathfinder(world, mover);
}

function buildIndex(paths: Pathfinder): Uint8Array {
  const progress = new Progress('Building the index');
  const preparation = paths.startPrepare();
  while (!preparation.step()) progress.update(preparation.progress);
  progress.finish();
  return paths.serializeIndex();
}
