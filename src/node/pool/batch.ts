import { knownKeys, refuse } from '../../grid/checks.js';
import { trafficOf } from '../../move/traffic.js';
import { checkPathOptions, type PathOptions } from '../../path/options.js';
import type { Path } from '../../path/path.js';
import type { Pathfinder } from '../../path/pathfinder.js';
import { type PathRequest, packQuestions, type Questions } from './questions.js';
import { packUnits } from './units.js';
import type { FindTask } from './worker.js';

/** The options of `findPath`, for every request of a batch. */
export interface BatchOptions extends Omit<PathOptions, 'into'> {
  /** Cancels the batch, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface Slice {
  /** The index of its first request. */
  readonly first: number;
  readonly questions: Questions;
}

/** Below this many requests a task costs more to send than it is worth, and above that many it holds others up. */
const SMALL_SLICE = 32;
const LARGE_SLICE = 2048;

/** Requests as they were when asked, cut into slices for the threads. */
export class Batch {
  readonly paths: Path[];
  /** Those not yet sent, the next one last. */
  readonly slices: Slice[] = [];
  readonly terms: Pick<FindTask, 'options' | 'units' | 'cancelled'>;

  constructor(pathfinder: Pathfinder, requests: readonly PathRequest[], options: BatchOptions, threads: number) {
    knownKeys('the options of a batch', options, ['within', 'closest', 'maxCost', 'maxWork', 'occupancy', 'signal']);
    const { signal, occupancy, ...limits } = options;
    trafficOf(occupancy, pathfinder.current().movement, -1);
    this.terms = {
      options: checkPathOptions(limits) ? limits : undefined,
      units: occupancy && packUnits(occupancy),
      cancelled: checkSignal(signal) && new Int32Array(new SharedArrayBuffer(4)),
    };
    this.paths = new Array(requests.length);
    const least = Math.min(SMALL_SLICE, Math.ceil(requests.length / threads));
    for (let first = 0, count = 0; first < requests.length; first += count) {
      // Slices shrink toward the end, so that the threads finish together.
      const left = requests.length - first;
      count = Math.min(left, LARGE_SLICE, Math.max(least, Math.ceil(left / (3 * threads))));
      this.slices.push({ first, questions: packQuestions(pathfinder.world, requests, first, count) });
    }
    this.slices.reverse();
  }

  /** Drops the slices not yet sent, and has the threads skip what is left of theirs. */
  cancel(): void {
    this.slices.length = 0;
    if (this.terms.cancelled) Atomics.store(this.terms.cancelled, 0, 1);
  }
}

/** Throws the reason of a signal that has already aborted. */
export function checkSignal(signal: AbortSignal | undefined): AbortSignal | undefined {
  if (signal !== undefined && !(signal instanceof AbortSignal)) refuse('signal', signal, 'an AbortSignal');
  signal?.throwIfAborted();
  return signal;
}
