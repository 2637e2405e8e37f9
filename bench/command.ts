import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Pathfinder, Sight, type World } from 'tilewise';
import { writeTextMap } from 'tilewise/formats';
import { type BenchOptions, check, checkCost, chosen, duration, median, once, table } from './harness.ts';
import { KINDS, SIZES, standingNear } from './survey.ts';

const PROGRAM = join(import.meta.dirname, '../dist/cli/main.js');
/** A run that takes longer than this many milliseconds is timed once, and others three times. */
const SLOW = 700;

/** Times each command from start to exit on text maps. `--map` matches names such as `spiral-512`. */
export function run(options: BenchOptions): void {
  const maps = Object.entries(KINDS).flatMap(([kind, make]) =>
    SIZES.map((size) => ({ name: `${kind}-${size}`, make: () => make(size) })),
  );
  const title = `The command, start to exit, where Node alone takes ${duration(timed(['-e', '0']).milliseconds)}`;
  const row = table(title, ['map', 'path', 'sight', 'check', 'render', 'bake']);
  const folder = mkdtempSync(join(tmpdir(), 'tilewise-bench-'));
  try {
    for (const { name, make } of chosen(maps, options)) row(name, ...timeCommands(make(), folder).map(duration));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function timeCommands(world: World, folder: string): number[] {
  const file = join(folder, 'map.txt');
  const [from, to] = [standingNear(world, 0, 0), standingNear(world, 0.4, -1)];
  const ends = [from, to].map(({ x, y, z }) => `${x},${y},${z}`);
  const command = (name: string, ...rest: string[]): Timed => timed([PROGRAM, name, file, ...rest, '--json']);
  writeFileSync(file, writeTextMap(world));
  const path = command('path', ...ends);
  const sight = command('sight', ...ends);
  checkCost(JSON.parse(path.output).cost, new Pathfinder(world).distance(from, to), "the command's path");
  check(JSON.parse(sight.output).visible === new Sight(world).canSee(from, to), "the command's sight line");
  const others = [
    command('check'),
    command('render', '-o', join(folder, 'map.svg')),
    command('bake', '-o', join(folder, 'map.tilewise')),
  ];
  return [path, sight, ...others].map(({ milliseconds }) => milliseconds);
}

interface Timed {
  readonly output: string;
  readonly milliseconds: number;
}

function timed(args: readonly string[]): Timed {
  const start = (): string => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity });
    // Status 1 is a negative answer, such as a finding.
    check(status === 0 || status === 1, stderr);
    return stdout;
  };
  const first = once(start);
  const runs = first.milliseconds > SLOW ? [first] : [first, once(start), once(start)];
  return { output: first.value, milliseconds: median(runs.map(({ milliseconds }) => milliseconds)) };
}
