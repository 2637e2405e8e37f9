import type { Graph } from '../../move/graph.js';
import { CornerGraph } from './corner-graph.js';
import { findCorners } from './corners.js';
import { during, type Effort, type Job } from './effort.js';
import type { Fronts } from './fronts.js';
import { Hierarchy, type Lists } from './hierarchy.js';
import { BYTES_PER_ENTRY, makeLabels } from './labels.js';
import type { Places } from './places.js';

/**
 * All that the full index stores. Corners are its **nodes**, numbered from the most important. It is never written
 * once made, so threads can share it.
 */
export interface HubTables extends Fronts {
  /** The u and v of each node. */
  readonly points: Int32Array;
  /** The parts of every way. */
  readonly parts: Int32Array;
  /** For paths' starts, then for their goals; just one of each where every way is two-way. */
  readonly upward: readonly Lists[];
  readonly labels: readonly Lists[];
}

/** What a corner costs at the least, for giving up at once on a map that is nearly all corners. */
const LEAST_WORK_PER_CORNER = 3000;
const LEAST_BYTES_PER_CORNER = 100;

/** Gives undefined if the tables would pass `maxBytes`, or the effort runs out. */
export function* buildHubTables(
  graph: Graph,
  places: Places,
  effort: Effort,
  maxBytes: number,
): Job<HubTables | undefined> {
  const corners = yield* during(0, 0.1, findCorners(graph, places, effort));
  const count = corners.ids.length;
  if (effort.spent + count * LEAST_WORK_PER_CORNER > effort.limit || count * LEAST_BYTES_PER_CORNER > maxBytes)
    return undefined;
  const hierarchy = new Hierarchy(corners, graph, maxBytes);
  const fronts = yield* during(0.1, 0.3, new CornerGraph(graph, corners, places, hierarchy, effort).build(maxBytes));
  if (!fronts || !(yield* during(0.3, 0.85, hierarchy.contract(effort)))) return undefined;
  const { outward, inward, ways, ranks } = hierarchy;
  const points = new Int32Array(2 * count);
  for (let at = 0; at < points.length; at++) points[2 * ranks[at >> 1] + (at & 1)] = corners.points[at];
  for (let cell = 2; cell < fronts.cells.length; cell += 2) fronts.cells[cell] = ranks[fronts.cells[cell]];
  const upward = (corners.symmetric ? [outward] : [outward, inward]).map((side) => hierarchy.upward(side));
  const tables = { ...fronts, points, parts: ways.parts.slice(0, ways.length), upward, labels: [] };
  const spare = maxBytes - bytesOf(arraysOf(tables)) - 8 * (count + 1);
  if (spare < 0) return undefined;
  const labels = yield* during(0.85, 1, makeLabels(upward, spare / BYTES_PER_ENTRY, effort));
  return { ...tables, upward: upward.map((lists) => withoutFirst(lists, labels[0].starts.length - 1)), labels };
}

/** Every array, in the order that they are saved. */
export function arraysOf({ changes, heads, cells, points, parts, upward, labels }: HubTables): ArrayBufferView[] {
  const lists = [...upward, ...labels].flatMap(({ starts, nodes, weights, ways }) => [starts, nodes, weights, ways]);
  return [changes, heads, cells, points, parts, ...lists];
}

export function bytesOf(arrays: readonly ArrayBufferView[]): number {
  return arrays.reduce((sum, array) => sum + array.byteLength, 0);
}

/** Empties the lists of the first nodes, whose labels have taken their place. */
function withoutFirst({ starts, nodes, weights, ways }: Lists, count: number): Lists {
  const cut = starts[count];
  return {
    starts: starts.map((start) => Math.max(0, start - cut)),
    nodes: nodes.slice(cut),
    weights: weights.slice(cut),
    ways: ways.slice(cut),
  };
}
