import assert from 'node:assert/strict';
import type { FoundPath, Path, Tile } from '../../src/index.js';
import { directionTo } from './geometry.js';
import type { Spot } from './reference.js';
import type { Scene } from './scene.js';
import { Solver } from './solver.js';

export const named = ({ x, y, z }: Tile) => `(${x},${y},${z})`;
export const tileOf = ({ x, y, z }: Tile) => ({ x, y, z });

/** Equal to one part in a million. */
export function assertCost(actual: number, expected: number, what: string) {
  const agree = actual === expected || Math.abs(actual - expected) <= 1e-6 * Math.min(actual, expected);
  assert.ok(agree, `${what} costs ${actual}, but should cost ${expected}`);
}

/** Whether a cost is so near a limit that rounding may put it on either side. Exact sums of quarters never are. */
export function isBorderline(cost: number, limit: number) {
  return Math.abs(cost - limit) <= 1e-6 * Math.min(cost, limit) && !Number.isInteger(cost * 4);
}

/** Walks a path step by step, checks all that it says of itself, and returns where it ends. */
export function assertWalkable(path: FoundPath, solver: Solver): Spot {
  const { reference } = solver;
  const tiles = path.tiles();
  const spots = tiles.map((tile) => reference.at(tile));
  const end = spots[spots.length - 1];
  const route = `the path ${tiles.map(named).join(' ')}`;
  assert.deepEqual(tiles, spots.map(tileOf));
  assert.ok(spots[0] === solver.start, `${route} starts elsewhere`);
  assert.ok(solver.canStop(end), `${route} cannot end there`);
  assert.equal(path.steps, tiles.length - 1, route);
  assert.deepEqual(path.end, tileOf(end));
  const links = new Map(path.links().map((link) => [link.step, link]));
  const directions = spots
    .slice(1)
    .map((to, step) => (links.has(step) ? undefined : directionTo(reference.grid, spots[step], to)));
  let total = 0;
  for (const [step, direction] of directions.entries()) {
    const [from, to] = [spots[step], spots[step + 1]];
    const link = links.get(step);
    const move = solver.moves(from).find((move) => move.to === to && move.direction === direction);
    assert.ok(
      move && (link || direction !== undefined),
      `${route} cannot ${link ? 'take a link' : 'step'} from ${named(from)}`,
    );
    if (link)
      assert.deepEqual(link, {
        step,
        from: tileOf(from),
        to: tileOf(to),
        cost: from.links.find((link) => link.to === to)?.cost,
        name: 'ladder',
      });
    total += move.cost;
  }
  assertCost(path.cost, total, route);
  const turns = tiles.filter((_, step) => directions[step] === undefined || directions[step] !== directions[step - 1]);
  assert.deepEqual(path.waypoints(), turns, `the waypoints of ${route}`);
  return end;
}

/** Checks a path to the nearest of some goals, or the reason why there is none. */
export function assertCheapest(path: Path, solver: Solver, goals: Spot[], costs = solver.costs()) {
  const start = solver.start as Spot;
  const what = `${named(start)} to ${goals.map(named).join(' or ')}`;
  const cheapest = Math.min(...goals.map((goal) => costs.get(goal) ?? Infinity));
  assertCost(path.found ? path.cost : Infinity, cheapest, what);
  if (path.found) {
    assert.ok(goals.includes(assertWalkable(path, solver)) && !path.partial, `${what} ends elsewhere`);
  } else if (!solver.reference.canStand(start)) assert.equal(path.reason, 'start-blocked', what);
  else assert.equal(path.reason, goals.some((goal) => solver.canStop(goal)) ? 'unreachable' : 'goal-blocked', what);
}

/** Checks `findPath` and `distance` from a few starts to many goals, near and far. */
export function assertPaths(scene: Scene, starts: number, goals: number, paths = scene.paths) {
  for (let i = 0; i < starts; i++) {
    const start = scene.spot();
    const solver = new Solver(scene.reference, start);
    const costs = solver.costs();
    for (let j = 0; j < goals; j++) {
      const goal = j % 4 === 3 ? scene.near(start) : scene.spot();
      // A list of goals skips the short cuts for near goals and small maps, and so always asks the index.
      const path = paths.findPath(start, j % 2 === 0 ? goal : [goal]);
      assertCheapest(path, solver, [goal], costs);
      assert.equal(path.version, paths.world.version);
      assertCost(
        paths.distance(start, goal),
        costs.get(goal) ?? Infinity,
        `the distance from ${named(start)} to ${named(goal)}`,
      );
    }
  }
}
