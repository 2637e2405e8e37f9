import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { access, constants, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

type Content = string | Uint8Array | Iterable<string>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Refuses, before any long work, an output that cannot be written or that would replace an input. */
export async function checkOutput(file: string, inputs: readonly (string | undefined)[]): Promise<void> {
  const [output, ...others] = await Promise.all(
    [file, ...inputs].map((name) => stat(name ?? '').catch(() => undefined)),
  );
  if (output?.isDirectory()) throw new Error(`${file}: This is a folder. Give -o the name of a file.`);
  if (output && others.some((input) => input?.ino === output.ino && input.dev === output.dev)) {
    throw new Error(`${file}: This file is an input, and would be lost. Give -o another name.`);
  }
  await access(output ? file : dirname(file), constants.W_OK).catch((error) => cannotWrite(file, error));
}

/** Leaves either the whole new file or whatever was there before. A pipe or device is simply written to. */
export async function writeOutput(file: string, content: Content): Promise<void> {
  try {
    const old = await stat(file).catch(() => undefined);
    if (old && !old.isFile()) await writeFile(file, content);
    else await replace(old ? await realpath(file) : file, content, old?.mode);
  } catch (error) {
    cannotWrite(file, error as Error);
  }
}

async function replace(file: string, content: Content, mode: number | undefined): Promise<void> {
  const draft = join(dirname(file), `.tilewise-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(draft, { force: true });
  const abandon = (signal: NodeJS.Signals): void => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);
  try {
    await writeFile(draft, content, { flag: 'wx', flush: true, mode });
    await rename(draft, file);
  } finally {
    discard();
    for (const signal of SIGNALS) process.off(signal, abandon);
  }
}

function cannotWrite(file: string, error: NodeJS.ErrnoException): never {
  const reason = error.code === 'ENOENT' ? 'its folder does not exist. Make it first.' : error.message;
  throw new Error(`${file}: It cannot be written: ${reason}`, { cause: error });
}
