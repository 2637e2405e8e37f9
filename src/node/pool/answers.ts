import { withRoom } from '../../grid/arrays.js';
import type { Lattice } from '../../grid/lattice.js';
import { noPath, type Path, type PathLink, Route } from '../../path/path.js';

/** Paths as numbers, which cross between threads far sooner than objects. */
export interface Answers {
  /** For each path an index into `OUTCOMES`, and then, if it was found, its packed route. */
  readonly words: Int32Array;
  readonly costs: Float64Array;
  /** By the index of each path that takes any. */
  readonly links: ReadonlyMap<number, readonly PathLink[]>;
}

const OUTCOMES = ['whole', 'partial', 'off-map', 'start-blocked', 'goal-blocked', 'unreachable', 'limit'] as const;

export function packAnswers(count: number, pathAt: (index: number) => Path): Answers {
  const costs = new Float64Array(count);
  const links = new Map<number, PathLink[]>();
  let words = new Int32Array(32 * count);
  let length = 0;
  for (let index = 0; index < count; index++) {
    const path = pathAt(index) as Route | Exclude<Path, { found: true }>;
    words = withRoom(words, length + 1 + (path.found ? path.packedLength : 0));
    words[length++] = path.found ? Number(path.partial) : OUTCOMES.indexOf(path.reason);
    if (!path.found) continue;
    path.pack(words, length);
    length += path.packedLength;
    costs[index] = path.cost;
    const taken = path.links();
    if (taken.length > 0) links.set(index, taken);
  }
  return { words: words.slice(0, length), costs, links };
}

/** Puts the paths into `paths`, from index `first` on. */
export function unpackAnswers(answers: Answers, lattice: Lattice, version: number, paths: Path[], first: number): void {
  const { words, costs, links } = answers;
  for (let index = 0, at = 0; index < costs.length; index++) {
    const outcome = OUTCOMES[words[at++]];
    if (outcome !== 'whole' && outcome !== 'partial') {
      paths[first + index] = noPath(outcome, version);
      continue;
    }
    const route = new Route(lattice);
    route.unpack(words, at, costs[index], version, links.size > 0 ? links.get(index) : undefined);
    route.partial = outcome === 'partial';
    at += route.packedLength;
    paths[first + index] = route;
  }
}
