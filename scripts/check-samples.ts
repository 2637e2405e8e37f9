// Type-checks and runs every `ts` block of some Markdown pages against the built package.
// A line `console.log(x); // text` must be reached, and must print that text.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import MarkdownIt from 'markdown-it';

interface Sample {
  /** Its file, without the extension. Its lines have the numbers that they have on the page. */
  readonly module: string;
  readonly page: string;
  readonly lines: readonly string[];
}

/** Inside the package, so that a sample can import it by name. */
const FOLDER = '.samples';
const PROMISED_OUTPUT = /console\.log\((.*)\); \/\/ (.*)$/;
const COMPILER_OPTIONS = { strict: true, target: 'ES2025', module: 'NodeNext', types: ['node'], rootDir: '.' };

function samplesOn(page: string): Sample[] {
  const tokens = new MarkdownIt().parse(readFileSync(page, 'utf8'), {});
  return tokens
    .filter(({ type, info }) => type === 'fence' && info.trim() === 'ts')
    .map(({ map, content }) => {
      const linesBefore = (map?.[0] ?? 0) + 1;
      const lines = `${'\n'.repeat(linesBefore)}${content}`.split('\n');
      return { module: `${FOLDER}/${basename(page, '.md')}-${linesBefore}`, page, lines };
    });
}

/** Starts the output of a line that promises some, so that it can be found among the rest. */
function tagOf(index: number): string {
  return `[line ${index + 1}]`;
}

function compile(samples: readonly Sample[]): void {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions: COMPILER_OPTIONS }));
  for (const { module, lines } of samples) {
    const tagged = lines.map((line, index) => line.replace(PROMISED_OUTPUT, `console.log('${tagOf(index)}', $1);`));
    writeFileSync(`${module}.ts`, tagged.join('\n'));
  }
  const compiler = spawnSync(process.execPath, ['node_modules/@typescript/native/bin/tsc', '-p', FOLDER], {
    stdio: 'inherit',
  });
  if (compiler.status !== 0) process.exitCode = 1;
}

function faultsOf({ module, page, lines }: Sample): string[] {
  const run = spawnSync(process.execPath, [`${module}.js`], { encoding: 'utf8', timeout: 60_000 });
  if (run.status !== 0) return [`${module}.ts failed: ${run.error?.message ?? run.stderr}`];
  const output = run.stdout.split('\n');
  return lines.flatMap((line, index) => {
    const promised = PROMISED_OUTPUT.exec(line)?.[2];
    if (promised === undefined) return [];
    const tag = `${tagOf(index)} `;
    const printed = output.filter((text) => text.startsWith(tag)).map((text) => text.slice(tag.length));
    if (printed.length > 0 && printed.every((text) => text === promised)) return [];
    return [`${page}:${index + 1} should print ${JSON.stringify(promised)}, but printed ${JSON.stringify(printed)}.`];
  });
}

const samples = process.argv.slice(2).flatMap(samplesOn);
compile(samples);
const failures = samples.map(faultsOf).filter((faults) => faults.length > 0);
for (const fault of failures.flat()) console.error(fault);
console.log(`samples: ${samples.length - failures.length} passed, ${failures.length} failed`);
if (failures.length > 0) process.exitCode = 1;
