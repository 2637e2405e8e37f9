import assert from 'node:assert/strict';
import { expect, test } from 'vitest';
import { Direction, Occupancy, Pathfinder } from '../../src/index.js';
import { at, found, mover, openWorld, trail } from '../support/drawing.js';
import { centreOf, directionsOf, gapBetween, isDiagonal, neighbour, type Point, sidesOf } from '../support/geometry.js';
import { named } from '../support/judge.js';
import type { Spot } from '../support/reference.js';
import { MEDIUM, property, type Scene, SMALL } from '../support/scene.js';
import { Solver } from '../support/solver.js';

const smoothed = (paths: Pathfinder, from: Point, to: Point) => trail(paths.smooth(found(paths.findPath(from, to))));

test('a path over open ground becomes one run', () => {
  expect(smoothed(new Pathfinder(openWorld(40)), at(1, 2), at(37, 20))).toBe('1,2 37,20');
  expect(smoothed(new Pathfinder(openWorld(40, { grid: 'hex-even-q' })), at(3, 2), at(37, 30))).toBe('3,2 37,30');
});

test('smoothing does not cut a corner that the rules forbid', () => {
  expect(smoothed(mover('.#./.../...', { diagonals: 'clear' }), at(0, 0), at(1, 1))).toBe('0,0 0,1 1,1');
});

test('smoothing does not cross a swamp that the path went round', () => {
  expect(smoothed(mover('.~~~./.~~~./.....'), at(0, 0), at(4, 0))).toBe('0,0 0,2 4,2 4,0');
});

test('smoothing does not cross a fence or a ledge', () => {
  const paths = mover('../..');
  paths.world.setWall(at(0, 0), Direction.East);
  expect(smoothed(paths, at(0, 0), at(1, 0))).toBe('0,0 0,1 1,1 1,0');
  expect(smoothed(mover(['.  /.  ', ' ../ <.']), at(0, 0), at(1, 0))).toBe('0,0 0,1 2,1 2,0 1,0');
});

test('smoothing keeps both ends of a link', () => {
  const paths = mover('...#...');
  paths.world.link(at(2, 0), at(4, 0));
  expect(smoothed(paths, at(0, 0), at(6, 0))).toBe('0,0 2,0 4,0 6,0');
});

test('smoothing keeps clear of units', () => {
  const paths = mover('.../...');
  const occupancy = new Occupancy(paths.world);
  occupancy.set(at(1, 0));
  const path = found(paths.findPath(at(0, 0), at(2, 0), { occupancy }));
  expect(trail(paths.smooth(path, { occupancy }))).toBe('0,0 0,1 2,1 2,0');
});

test('a path of no steps smooths to its one tile', () => {
  expect(smoothed(mover('..'), at(1, 0), at(1, 0))).toBe('1,0');
});

/**
 * Whether open steps lead along a segment, through tiles that it crosses or grazes, without missing one that it
 * crosses. Where diagonals may not cut corners, every step between two such tiles must be open.
 */
function canRun(solver: Solver, from: Spot, to: Spot): boolean {
  const { grid, rules } = solver.reference;
  const [a, b] = [centreOf(grid, from), centreOf(grid, to)];
  const along = (tile: Point) =>
    (centreOf(grid, tile).x - a.x) * (b.x - a.x) + (centreOf(grid, tile).y - a.y) * (b.y - a.y);
  /** Positive if the line passes through the tile's inside, 0 if it grazes it. */
  const depth = (tile: Point) => {
    const side = ({ x, y }: Point) => (x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x);
    const sides = cornersOf(tile).map(side);
    return Math.round(1e6 * Math.min(Math.max(...sides), -Math.min(...sides)));
  };
  const cornersOf = (tile: Point) => {
    const centre = centreOf(grid, tile);
    const around = sidesOf(grid).map((side) => centreOf(grid, neighbour(grid, tile, side)));
    const share = around.length === 4 ? 1 / 2 : 1 / 3;
    return around.map((one, index) => {
      const next = around[(index + 1) % around.length];
      return {
        x: centre.x + (one.x + next.x - 2 * centre.x) * share,
        y: centre.y + (one.y + next.y - 2 * centre.y) * share,
      };
    });
  };
  const reached = new Set([from]);
  for (const spot of reached) {
    const ahead = (tile: Point) =>
      along(tile) > along(spot) + 1e-9 && along(tile) <= along(to) + 1e-9 && depth(tile) >= 0;
    const onward = sidesOf(grid).filter((side) => ahead(neighbour(grid, spot, side)));
    const moves = solver.moves(spot).filter(({ to, direction }) => direction !== undefined && ahead(to));
    const cutsCorner =
      onward.length === 2 &&
      directionsOf(grid).length === 8 &&
      !onward.every((side) => solver.reference.moves(spot).some((move) => move.direction === side));
    if (cutsCorner && (rules.diagonals === 'never' || rules.diagonals === 'clear')) continue;
    for (const { to, direction } of moves)
      if (!isDiagonal(grid, direction as number) || onward.length === 2) reached.add(to);
  }
  return reached.has(to);
}

function assertSmooth(scene: Scene) {
  const { paths, reference, random } = scene;
  const length = (spots: Spot[]) =>
    spots
      .slice(1)
      .reduce(
        (sum, spot, i) => sum + gapBetween(centreOf(reference.grid, spots[i]), centreOf(reference.grid, spot)),
        0,
      );
  for (let i = 0; i < 8; i++) {
    const start = scene.spot();
    const { occupancy, units } = random.chance(0.3) ? scene.units() : {};
    const path = paths.findPath(start, scene.spot(), { occupancy });
    if (!path.found) continue;
    const solver = new Solver(reference, start, units);
    const tiles = path.tiles().map((tile) => reference.at(tile));
    const ends = paths.smooth(path, { occupancy }).map((tile) => reference.at(tile));
    const what = `${tiles.map(named).join(' ')} smoothed to ${ends.map(named).join(' ')}`;
    assert.ok(ends[0] === start && ends.at(-1) === tiles.at(-1), `${what} has other ends`);
    assert.ok(length(ends) <= length(tiles) + 1e-9, `${what} is longer`);
    for (const [run, to] of ends.slice(1).entries()) {
      const from = ends[run];
      assert.ok(
        solver.moves(from).some((move) => move.to === to) || canRun(solver, from, to),
        `${what} breaks a rule after ${named(from)}`,
      );
    }
  }
}

property('smoothed runs break no rule and are no longer', SMALL, 150, assertSmooth);
property('smoothed runs break no rule and are no longer', MEDIUM, 25, assertSmooth);

test('a list of tiles is refused, where it could pass for a path that was not found', () => {
  const paths = mover('...');
  expect(() => paths.smooth(paths.findPath(at(0, 0), at(2, 0)).tiles())).toThrow('must be a result of findPath');
});
