import { parseArgs } from 'node:util';
import type { BenchOptions } from './harness.ts';
import { machine } from './machine.ts';

/** Loaded on demand, so that one suite's peers stay out of another's run. */
const SUITES: Record<string, () => Promise<{ run(options: BenchOptions): void | Promise<void> }>> = {
  steps: () => import('./steps.ts'),
  paths: () => import('./paths.ts'),
  prepared: () => import('./prepared.ts'),
  crowds: () => import('./crowds.ts'),
  sight: () => import('./sight.ts'),
  lines: () => import('./lines.ts'),
  scaling: () => import('./scaling.ts'),
  load: () => import('./load.ts'),
  command: () => import('./command.ts'),
  pool: () => import('./pool.ts'),
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, map: { type: 'string' } },
});
const names = values.only?.split(',') ?? Object.keys(SUITES);

if (positionals.length > 1 || !names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`Usage: npm run bench -- [folder] [--only ${Object.keys(SUITES).join(',')}] [--map name]`);
  process.exit(2);
}

console.log(machine());
for (const name of names) {
  console.log(`\n## ${name}`);
  const suite = await SUITES[name]();
  await suite.run({ folder: positionals[0], map: values.map });
}
