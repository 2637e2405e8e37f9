import { createRequire } from 'node:module';
import type { Piscina } from 'piscina';
import type * as worker from './worker.js';

/** Each thread holds its next task too, so that it never waits for the main one. */
export const TASKS_PER_THREAD = 2;
/** A task that is in hand at so many deaths is probably their cause. */
const MOST_DEATHS = 8;

type Jobs = typeof worker;

/** Threads that run one of the worker's functions. When any dies, all are replaced and their tasks run again. */
export class Crew<Name extends keyof Jobs> {
  private readonly name: Name;
  private readonly threads: number;
  private piscina: Piscina | undefined;
  private closed: Promise<void> | undefined = undefined;

  constructor(name: Name, threads: number) {
    this.name = name;
    this.threads = threads;
    this.piscina = this.start();
  }

  async run(task: Parameters<Jobs[Name]>[0]): Promise<ReturnType<Jobs[Name]>> {
    for (let deaths = 1; !this.closed; deaths++) {
      this.piscina ??= this.start();
      const { piscina } = this;
      try {
        return await piscina.run(task);
      } catch (cause) {
        if (piscina === this.piscina) throw cause;
        if (deaths === MOST_DEATHS) throw new Error(`The pool's threads died ${deaths} times in a row.`, { cause });
      }
    }
    throw closedError();
  }

  /** Tasks in hand reject. */
  close(): Promise<void> {
    this.closed ??= this.dismiss(this.piscina);
    return this.closed;
  }

  private start(): Piscina {
    // Loaded here, so that a program that only reads maps never pays for it.
    const { Piscina } = createRequire(import.meta.url)('piscina') as typeof import('piscina');
    const piscina = new Piscina({
      filename: new URL('./worker.js', import.meta.url).href,
      name: this.name,
      minThreads: this.threads,
      maxThreads: this.threads,
      concurrentTasksPerWorker: TASKS_PER_THREAD,
      recordTiming: false,
      // This makes piscina import the worker: Node aborts the whole process if a thread is ended while it requires an
      // ES module. The program's own loaders and flags are of no use here.
      execArgv: ['--no-require-module'],
    });
    // Piscina would replace the one thread, but leaves tasks waiting for ever if that dies while it starts.
    piscina.on('workerDestroy', () => queueMicrotask(() => void this.dismiss(piscina)));
    // This reports the death of an idle thread, which harms no task.
    piscina.on('error', () => {});
    return piscina;
  }

  private async dismiss(piscina: Piscina | undefined): Promise<void> {
    if (piscina !== this.piscina) return;
    this.piscina = undefined;
    await piscina?.destroy();
  }
}

export function closedError(): Error {
  return new Error('The pool is closed.');
}
