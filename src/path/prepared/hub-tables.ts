import { type Graph, Move } from '../../move/graph.js';
import { type CornerTables, cornerNumber, findCorners, isCorner, potential, type Survey } from './corners.js';
import { during, type Effort, type Job } from './effort.js';
import { Hierarchy, type Lists } from './hierarchy.js';
import { BYTES_PER_ENTRY, makeLabels } from './labels.js';
import { Scanner } from './scanner.js';

/** All that the full index stores. It is never written once made, so threads can share it. */
export interface HubTables extends CornerTables {
  /** Each corner's node, which is its rank in the hierarchy. */
  readonly nodeOfCorner: Int32Array;
  /** The parts of every way. */
  readonly parts: Int32Array;
  /** For paths' starts, then for their goals; just one of each where every way is two-way. */
  readonly upward: readonly Lists[];
  readonly labels: readonly Lists[];
}

/** What a corner costs at the least, for giving up at once on a map that is nearly all corners. */
const LEAST_WORK_PER_CORNER = 2500;
const LEAST_BYTES_PER_CORNER = 100;

/** Gives undefined if the tables would pass either budget. */
export function* buildHubTables(
  graph: Graph,
  effort: Effort,
  maxBytes: number,
  maxWork: number,
): Job<HubTables | undefined> {
  if (graph.moves.length * graph.compass.directions.length > maxBytes) return undefined;
  const survey = yield* during(0, 0.1, findCorners(graph, effort));
  const { bits, ranks, looks, symmetric } = survey;
  const count = ranks[ranks.length - 1];
  if (count * LEAST_WORK_PER_CORNER > maxWork || count * LEAST_BYTES_PER_CORNER > maxBytes) return undefined;
  const hierarchy = new Hierarchy(count, symmetric);
  if (!(yield* during(0.1, 0.15, connectCorners(graph, survey, hierarchy, effort, maxWork)))) return undefined;
  if (!(yield* during(0.15, 0.8, hierarchy.contract(effort, maxWork)))) return undefined;
  const { outward, inward, ways } = hierarchy;
  const upward = (symmetric ? [outward] : [outward, inward]).map((side) => hierarchy.upward(side));
  const parts = ways.parts.slice(0, ways.length);
  const tables = { bits, ranks, looks, nodeOfCorner: hierarchy.ranks, parts, upward, labels: [] };
  const spare = maxBytes - bytesOf(arraysOf(tables)) - 8 * (count + 1);
  if (spare < 0) return undefined;
  return { ...tables, labels: yield* during(0.8, 1, makeLabels(upward, spare / BYTES_PER_ENTRY, effort)) };
}

/** Every array, in the order that they are saved. */
export function arraysOf({ bits, ranks, looks, nodeOfCorner, parts, upward, labels }: HubTables): ArrayBufferView[] {
  const lists = [...upward, ...labels].flatMap(({ starts, nodes, weights, ways }) => [starts, nodes, weights, ways]);
  return [bits, ranks, looks, nodeOfCorner, parts, ...lists];
}

export function bytesOf(arrays: readonly ArrayBufferView[]): number {
  return arrays.reduce((sum, array) => sum + array.byteLength, 0);
}

function* connectCorners(
  graph: Graph,
  survey: Survey,
  hierarchy: Hierarchy,
  effort: Effort,
  maxWork: number,
): Job<boolean> {
  const scanner = new Scanner(graph, survey);
  const { ways } = hierarchy;
  const ids = graph.moves.length;
  for (let id = 0, node = 0; id < ids; id++) {
    if (!isCorner(survey.bits, id)) continue;
    const work = scanner.scan(id) + scanner.count * scanner.count;
    for (let i = 0; i < scanner.count; i++) {
      const corner = scanner.corners[i];
      // A two-way edge is found from both ends.
      if (survey.symmetric && corner < id) continue;
      const weight = scanner.costs[i] + (survey.symmetric ? potential(graph, id) - potential(graph, corner) : 0);
      hierarchy.connect(
        node,
        cornerNumber(survey, corner),
        weight,
        ways.addLegs(scanner.sweepLegs[i], scanner.runLegs[i]),
      );
    }
    if (graph.moves[id] & Move.Linked) {
      for (const { to, cost } of graph.links.leaving(id))
        hierarchy.connect(node, cornerNumber(survey, to), cost, ways.addLink(to));
    }
    node++;
    if (effort.add(work)) yield id / ids;
    if (effort.spent > maxWork) return false;
  }
  return true;
}
