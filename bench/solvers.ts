import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import PF from 'pathfinding';
import { Direction, Pathfinder, type PlacedTile, type World } from 'tilewise';
import type { Query } from './courses.ts';
import { type Contender, check, checkCost, race, type Untimed } from './harness.ts';

/** One library, ready to find paths on one world. */
export interface Solver {
  /** The timed call. Returns the length of the list that it made. */
  solve(query: Query, untimed: Untimed): number;
  /** What the same call's path costs; Infinity without one. */
  cost(query: Query): number;
}

/** The median milliseconds that each solver takes for one query, on average over `queries`. */
export function raceSolvers<Name extends string>(
  solvers: Record<Name, Solver>,
  queries: readonly Query[],
  budget?: number,
): Record<Name, number> {
  const contenders = mapValues(solvers, (solver): Contender => {
    return (untimed) => queries.reduce((sum, query) => sum + solver.solve(query, untimed), 0);
  });
  return mapValues(race(contenders, budget), (milliseconds) => milliseconds / queries.length);
}

function mapValues<Name extends string, From, To>(
  record: Record<Name, From>,
  map: (value: From) => To,
): Record<Name, To> {
  return Object.fromEntries(Object.entries<From>(record).map(([name, value]) => [name, map(value)])) as Record<
    Name,
    To
  >;
}

/** Stops the benchmark unless two solvers find equally cheap paths. */
export function checkAgainst(solver: Solver, judge: Solver, queries: readonly Query[]): void {
  for (const query of queries) checkCost(solver.cost(query), judge.cost(query), JSON.stringify(query));
}

/** `findPath`, listing every tile or only the waypoints. Its cost is that of walking the tiles. */
export function tilewise(paths: Pathfinder, list: 'tiles' | 'waypoints'): Solver {
  return {
    solve({ from, to }) {
      const path = paths.findPath(from, to);
      if (!path.found) return 0;
      return (list === 'tiles' ? path.tiles() : path.waypoints()).length;
    },
    cost({ from, to }) {
      const path = paths.findPath(from, to);
      if (!path.found) return Infinity;
      const tiles = path.tiles();
      const [start, end] = [tiles[0], tiles[tiles.length - 1]].map((tile) => paths.world.idAt(tile));
      check(start === paths.world.idAt(from) && end === paths.world.idAt(to), 'a path has the wrong ends');
      checkCost(walk(paths, tiles), path.cost, 'walking a path');
      return path.cost;
    },
  };
}

function walk(paths: Pathfinder, tiles: readonly PlacedTile[]): number {
  return tiles.slice(1).reduce((sum, tile, index) => sum + paths.stepCost(tiles[index], tile), 0);
}

/** Rows of 0 (open) and 1 (blocked), for a flat world. */
export function blockedRows(world: World): number[][] {
  const { terrains } = world;
  const rows = Array.from({ length: world.height }, () => new Array<number>(world.width).fill(1));
  for (const { x, y, terrain } of world.surfaces()) rows[y][x] = terrains[terrain].blocked ? 1 : 0;
  return rows;
}

/**
 * PathFinding.js's A* and jump point search. A search spoils its grid, which is wiped with the clock stopped. That is
 * kinder than cloning, whose garbage would be collected on the peer's time.
 */
export function pathFindingJs(world: World, diagonals: 'never' | 'clear'): Record<string, Solver> {
  const grid = new PF.Grid(blockedRows(world));
  const options =
    diagonals === 'never'
      ? { diagonalMovement: PF.DiagonalMovement.Never, heuristic: PF.Heuristic.manhattan }
      : { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
  const wipe = (): void => {
    for (const row of grid.nodes) for (const node of row) if (node.opened) wipeNode(node);
  };
  return mapValues({ 'A*': new PF.AStarFinder(options), JPS: new PF.JumpPointFinder(options) }, (finder): Solver => {
    const find = ({ from, to }: Query): number[][] => finder.findPath(from.x, from.y, to.x, to.y, grid);
    return {
      solve(query, untimed) {
        untimed(wipe);
        return find(query).length;
      },
      cost(query) {
        wipe();
        const path = find(query);
        return path.length === 0 ? Infinity : PF.Util.pathLength(path);
      },
    };
  });
}

function wipeNode(node: PF.Node): void {
  node.opened = false;
  node.closed = false;
  node.parent = undefined;
  node.h = 0;
}

/** Returns a function that builds l1-path-finder's index. The map gets a border, as the peer would walk round outside it. */
export function l1PathFinder(world: World): () => Solver {
  const shape = [world.width + 2, world.height + 2];
  const blocked = ndarray(new Uint8Array(shape[0] * shape[1]).fill(1), shape);
  for (const [y, row] of blockedRows(world).entries()) {
    for (const [x, value] of row.entries()) blocked.set(x + 1, y + 1, value);
  }
  return () => {
    const planner = createPlanner(blocked);
    return {
      solve({ from, to }) {
        const waypoints: number[] = [];
        planner.search(from.x + 1, from.y + 1, to.x + 1, to.y + 1, waypoints);
        return waypoints.length;
      },
      cost: ({ from, to }) => planner.search(from.x + 1, from.y + 1, to.x + 1, to.y + 1),
    };
  };
}

/** A node's lattice coordinates and the cost of entering it. */
interface Place {
  u: number;
  v: number;
  cost: number;
}

/**
 * ngraph.path's A* and NBA*, on a 4-way or `'hex-odd-r'` world whose steps are two-way and cost 1 or more. The graph is
 * undirected, which is the peer's quicker kind: weighing a step by the mean of its two tiles picks the same paths.
 */
export function ngraph(world: World): Record<string, Solver> {
  const paths = new Pathfinder(world);
  const { terrains } = world;
  const hex = world.grid === 'hex-odd-r';
  const graph = createGraph<Place, undefined>();
  for (const surface of world.surfaces()) {
    if (!paths.canStand(surface)) continue;
    const { x, y, terrain } = surface;
    const id = world.idAt(surface);
    graph.addNode(id, { u: hex ? x - (y >> 1) : x, v: y, cost: terrains[terrain].cost });
    for (const direction of Object.values(Direction)) {
      const other = paths.stepFrom(id, direction);
      if (other >= 0 && graph.hasNode(other)) graph.addLink(id, other);
    }
  }
  return mapValues({ 'A*': ngraphPath.aStar, 'NBA*': ngraphPath.nba }, (createFinder): Solver => {
    const finder = createFinder(graph, {
      distance: (a, b) => (a.data.cost + b.data.cost) / 2,
      heuristic: ({ data: a }, { data: b }) => {
        const sum = Math.abs(a.u - b.u) + Math.abs(a.v - b.v);
        return hex ? (sum + Math.abs(a.u - b.u + a.v - b.v)) / 2 : sum;
      },
    });
    return {
      solve: ({ from, to }) => finder.find(world.idAt(from), world.idAt(to)).length,
      cost({ from, to }) {
        const start = world.idAt(from);
        const nodes = finder.find(start, world.idAt(to));
        if (nodes.length === 0) return Infinity;
        return nodes.reduce((sum, { id, data }) => (id === start ? sum : sum + data.cost), 0);
      },
    };
  });
}
