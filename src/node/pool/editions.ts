import type { Pathfinder } from '../../path/pathfinder.js';
import type { PathIndex } from '../../path/prepared/path-index.js';
import { type SharedState, shareState } from '../../path/shared.js';

/** A pathfinder as the threads see it, at one version of the world and with one index. */
export interface Edition {
  readonly number: number;
  readonly state: SharedState;
  readonly index: PathIndex | undefined;
  readonly buffers: SharedArrayBuffer[];
  /** How many tasks may still read it. */
  readers: number;
  /** How many tasks have been sent for it. */
  sent: number;
}

const SPARE_EDITIONS = 4;

/**
 * Publishes a pathfinder whenever it has changed. The memory of an edition that nobody reads goes into the next: the
 * garbage collector takes no account of shared memory, and would let it pile up.
 */
export class Editions {
  private readonly paths: Pathfinder;
  private latest: Edition | undefined = undefined;
  private spare: SharedArrayBuffer[] = [];

  constructor(paths: Pathfinder) {
    this.paths = paths;
  }

  /** The edition that shows the world as it is now. It stays unchanged until it is given to `release`. */
  hold(): Edition {
    const { index } = this.paths.current();
    const old = this.latest;
    const edition = old?.state.version === this.paths.world.version && old.index === index ? old : this.publish(index);
    edition.readers++;
    return edition;
  }

  release(edition: Edition): void {
    if (--edition.readers === 0 && edition !== this.latest) this.spare.push(...edition.buffers);
  }

  private publish(index: PathIndex | undefined): Edition {
    const { latest: old, spare } = this;
    const buffers: SharedArrayBuffer[] = [];
    if (old?.readers === 0) spare.push(...old.buffers.splice(0));
    const state = shareState(this.paths, (byteLength) => {
      const fitting = spare.findLastIndex((buffer) => buffer.byteLength === byteLength);
      buffers.push(fitting < 0 ? new SharedArrayBuffer(byteLength) : spare.splice(fitting, 1)[0]);
      return buffers[buffers.length - 1];
    });
    this.spare = spare.slice(-SPARE_EDITIONS * buffers.length);
    this.latest = { number: (old?.number ?? 0) + 1, state, index, buffers, readers: 0, sent: 0 };
    return this.latest;
  }
}
