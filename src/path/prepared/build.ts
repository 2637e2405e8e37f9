import { knownKeys, nonNegative } from '../../grid/checks.js';
import type { Movement } from '../../move/movement.js';
import { Search } from '../search.js';
import { during, type Effort, type Job } from './effort.js';
import { buildHubTables } from './hub-tables.js';
import { LandmarkPlacer } from './landmark-placer.js';
import type { PathIndex } from './path-index.js';

/** The budget of an index. Where the full one would pass it, a lighter one is built. */
export interface PrepareOptions {
  /** The most that its tables may take. Default: 160 bytes a column or stacked surface, from 16 MiB to 512 MiB. */
  readonly maxBytes?: number | undefined;
  /**
   * The most work to spend on the full index, in looks at an edge; 100 million take about a second.
   * Default: 700 million, and 100 more for each column or stacked surface.
   */
  readonly maxWork?: number | undefined;
}

const MIB = 2 ** 20;
/** The costs from and to each of eight landmarks. */
const MAX_LANDMARK_COSTS = 16;

export function checkPrepareOptions(options: PrepareOptions): PrepareOptions {
  knownKeys('the options of prepare', options, ['maxBytes', 'maxWork']);
  const { maxBytes, maxWork } = options;
  nonNegative('maxBytes', maxBytes ?? 0);
  nonNegative('maxWork', maxWork ?? 0);
  return { maxBytes, maxWork };
}

/** Fills an index that was just made. Edits between slices do not disturb it. */
export function* buildIndex(index: PathIndex, movement: Movement, options: PrepareOptions, effort: Effort): Job<void> {
  const { graph } = index;
  const ids = graph.moves.length;
  const { maxBytes = Math.min(Math.max(16 * MIB, 160 * ids), 512 * MIB), maxWork = 7e8 + 100 * ids } = options;
  effort.limit = maxWork;
  const tables = yield* buildHubTables(graph, index.places, effort, maxBytes);
  if (tables) return index.install({ tables, work: effort.spent });
  const seed = movement.regions.anyOfLargest();
  const count = graph.moves[seed] ? Math.min(MAX_LANDMARK_COSTS, Math.floor(maxBytes / (4 * ids))) : 0;
  const job = new LandmarkPlacer(new Search(movement, graph), index.changes, ids, count, effort).place(seed);
  index.install({ tables: yield* during(0.1, 1, job), work: effort.spent });
}
