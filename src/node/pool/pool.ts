import { availableParallelism } from 'node:os';
import { knownKeys, refuse, wholeNumber } from '../../grid/checks.js';
import type { Path } from '../../path/path.js';
import { Pathfinder } from '../../path/pathfinder.js';
import { checkPrepareOptions, type PrepareOptions } from '../../path/prepared/build.js';
import { Batch, type BatchOptions, checkSignal } from './batch.js';
import { closedError } from './crew.js';
import { Dispatcher } from './dispatcher.js';
import { Editions } from './editions.js';
import { Indexer } from './indexer.js';
import type { PathRequest } from './questions.js';

export interface PoolOptions {
  /** How many threads find paths. Default: one for each core. */
  readonly threads?: number | undefined;
  /** The most requests that may be waiting or running. Default 1,000,000. */
  readonly maxPending?: number | undefined;
}

export interface PoolPrepareOptions extends PrepareOptions {
  /** Stops the build, which then rejects with the signal's reason. Any earlier index stays in use. */
  readonly signal?: AbortSignal | undefined;
}

/** A batch was refused whole, because the pool would have held more than `maxPending` requests. */
export class PoolFullError extends Error {
  override readonly name = 'PoolFullError';
}

const MAX_THREADS = 1024;

/**
 * Finds a pathfinder's paths on other threads, which read one copy of its world and index in shared memory.
 * The world may be edited at any time. An idle pool does not keep the program running.
 */
export class PathPool {
  readonly paths: Pathfinder;
  readonly threads: number;
  readonly maxPending: number;
  private readonly dispatcher: Dispatcher;
  private readonly indexer: Indexer;
  private closed = false;

  constructor(paths: Pathfinder, options: PoolOptions = {}) {
    if (!(paths instanceof Pathfinder)) refuse("A pool's pathfinder", paths, 'a Pathfinder');
    knownKeys("a pool's options", options, ['threads', 'maxPending']);
    const { threads = availableParallelism(), maxPending = 1_000_000 } = options;
    const editions = new Editions(paths);
    this.paths = paths;
    this.threads = wholeNumber('threads', threads, 1, MAX_THREADS);
    this.maxPending = wholeNumber('maxPending', maxPending, 1, 2 ** 31 - 1);
    this.dispatcher = new Dispatcher(paths, editions, threads);
    this.indexer = new Indexer(paths, editions);
  }

  /** How many requests belong to batches that are waiting or running. */
  get pending(): number {
    return this.dispatcher.pending;
  }

  /**
   * What `findPath` gives for each request, in order. Every answer is for the world and units as they are at this
   * call, and carries that `version`. Rejects with a `PoolFullError` if the batch does not fit.
   */
  async findPaths(requests: Iterable<PathRequest>, options: BatchOptions = {}): Promise<Path[]> {
    if (this.closed) throw closedError();
    if (typeof requests?.[Symbol.iterator] !== 'function') refuse('The requests', requests, 'a list of { from, to }');
    const list = Array.isArray(requests) ? requests : [...requests];
    if (this.pending + list.length > this.maxPending) {
      throw new PoolFullError(
        `The pool holds ${this.pending} requests, so ${list.length} more would pass its maxPending of ${this.maxPending}. Wait for earlier batches, or send fewer.`,
      );
    }
    const batch = new Batch(this.paths, list, options, this.threads);
    this.indexer.refresh();
    return list.length === 0 ? [] : this.dispatcher.answer(batch, options.signal);
  }

  /**
   * The pathfinder's `prepare`, on one more thread, while queries and edits go on. From then on, a batch that finds
   * `indexStatus.rebuildPays` starts the next build. A call during a build joins that build.
   */
  async prepare(options: PoolPrepareOptions = {}): Promise<void> {
    if (this.closed) throw closedError();
    knownKeys('the options of prepare', options, ['maxBytes', 'maxWork', 'signal']);
    const { signal, ...budget } = options;
    return this.indexer.prepare(checkPrepareOptions(budget), checkSignal(signal));
  }

  /** Ends the threads. Batches and builds that have not finished reject. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.dispatcher.close(), this.indexer.close()]);
  }
}
