import type { Pathfinder } from '../../path/pathfinder.js';
import type { PrepareOptions } from '../../path/prepared/build.js';
import { awaitIndex } from '../../path/shared.js';
import { Crew, closedError } from './crew.js';
import type { Editions } from './editions.js';

interface Build {
  readonly stop: AbortController;
  readonly done: Promise<void>;
}

/** Builds a pathfinder's index on a thread of its own, which lasts only as long as the build. */
export class Indexer {
  private readonly paths: Pathfinder;
  private readonly editions: Editions;
  private running: Build | undefined = undefined;
  /** The budget of the last build, if it succeeded. */
  private options: PrepareOptions | undefined = undefined;

  constructor(paths: Pathfinder, editions: Editions) {
    this.paths = paths;
    this.editions = editions;
  }

  /** Starts a build, or joins the one that is running. */
  async prepare(options: PrepareOptions, signal: AbortSignal | undefined): Promise<void> {
    if (!this.running || this.running.stop.signal.aborted) this.running = this.start(options);
    const { stop, done } = this.running;
    const abort = (): void => stop.abort(signal?.reason);
    signal?.addEventListener('abort', abort);
    return done.finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Builds again if edits have made that worth while. A failure leaves the old index, whose answers are still right. */
  refresh(): void {
    if (this.options && this.paths.indexStatus.rebuildPays) this.prepare(this.options, undefined).catch(() => {});
  }

  async close(): Promise<void> {
    this.running?.stop.abort(closedError());
    await this.running?.done.catch(() => {});
  }

  private start(options: PrepareOptions): Build {
    const stop = new AbortController();
    const done = this.build(options, stop.signal).finally(() => {
      if (this.running?.stop === stop) this.running = undefined;
    });
    this.options = undefined;
    return { stop, done };
  }

  private async build(options: PrepareOptions, signal: AbortSignal): Promise<void> {
    const crew = new Crew('build', 1);
    signal.addEventListener('abort', () => void crew.close());
    try {
      while (!(await this.attempt(crew, options)));
      this.options = options;
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      await crew.close();
    }
  }

  /** Returns false if the world was edited so much meanwhile that the index is of no use. */
  private async attempt(crew: Crew<'build'>, options: PrepareOptions): Promise<boolean> {
    const edition = this.editions.hold();
    const install = awaitIndex(this.paths);
    try {
      return install(await crew.run({ state: { ...edition.state, index: undefined }, options }));
    } finally {
      install();
      this.editions.release(edition);
    }
  }
}
