import { parseArgs } from 'node:util';
import type { BenchOptions } from './harness.js';
import { machine } from './machine.js';

/** Loaded on demand, so that one suite's peers stay out of another's run. */
const SUITES: Record<string, () => Promise<{ run(options: BenchOptions): void | Promise<void> }>> = {
  steps: () => import('./steps.js'),
  paths: () => import('./paths.js'),
  prepared: () => import('./prepared.js'),
  crowds: () => import('./crowds.js'),
  sight: () => import('./sight.js'),
  lines: () => import('./lines.js'),
  scaling: () => import('./scaling.js'),
  load: () => import('./load.js'),
  command: () => import('./command.js'),
  pool: () => import('./pool.js'),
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
