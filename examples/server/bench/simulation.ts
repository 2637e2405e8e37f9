import alea from 'alea';
import createGraph from 'ngraph.graph';
import ngraphPath from 'ngraph.path';
import { Direction, type Pathfinder, type PlacedTile } from 'tilewise';
import type { Router } from '../game/creatures.ts';
import { Game, type Player } from '../game/game.ts';
import type { Random } from '../game/island.ts';
import { ACTIONS_PER_SECOND, ISLANDS, TICKS_PER_SECOND } from '../shared/rules.ts';

export const SIZE = 512;
export const CREATURES = 10_000;
export const PLAYERS = 100;

const SIDES = [Direction.North, Direction.East, Direction.South, Direction.West];

/** Walks straight on, and turns when it is stopped and now and then besides. */
export function wanderer(paths: Pathfinder, random: Random): (from: PlacedTile) => PlacedTile | undefined {
  const { world } = paths;
  let heading = SIDES[0];
  let last = -1;
  return (from) => {
    const id = world.idAt(from);
    const open = SIDES.filter((side) => paths.canLeave(id, side));
    if (id === last || !open.includes(heading) || random() < 0.2) heading = open[Math.floor(random() * open.length)];
    last = id;
    return world.tileAt(paths.stepFrom(id, heading));
  };
}

/** The game with wandering players and no network. */
export class Simulation {
  readonly game: Game;
  private readonly walks: (() => void)[];

  constructor(creatures: number) {
    const game = new Game(ISLANDS[0], { size: SIZE, creatures, arrival: 'anywhere' });
    const random = alea('players');
    this.game = game;
    this.walks = Array.from({ length: PLAYERS }, () => {
      const player: Player = { x: 0, y: 0, z: 0, wood: 0, coins: 0 };
      const next = wanderer(game.paths, random);
      game.join(player);
      return () => {
        const target = random() < ACTIONS_PER_SECOND / TICKS_PER_SECOND && next(player);
        if (target) game.act(player, { action: 'move', target });
      };
    });
  }

  /** Returns the milliseconds that each tick took. */
  run(ticks: number): number[] {
    return Array.from({ length: ticks }, () => {
      for (const walk of this.walks) walk();
      const start = performance.now();
      this.game.tick();
      return performance.now() - start;
    });
  }
}

/** ngraph.path's two quickest exact searches, over the very steps that `paths` allows. Every step costs 1. */
export function ngraphRouters(paths: Pathfinder): Record<string, Router> {
  const { world } = paths;
  const graph = createGraph<PlacedTile, undefined>();
  const standable = [...world.surfaces()].filter((surface) => paths.canStand(surface));
  for (const { x, y, z } of standable) graph.addNode(world.idAt({ x, y, z }), { x, y, z });
  for (const id of standable.map((tile) => world.idAt(tile))) {
    for (const side of [Direction.East, Direction.South]) {
      if (paths.canLeave(id, side)) graph.addLink(id, paths.stepFrom(id, side));
    }
  }
  const routerOf = (create: typeof ngraphPath.aStar): Router => {
    const finder = create(graph, {
      heuristic: ({ data: a }, { data: b }) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y),
    });
    return (from, to) => finder.find(world.idAt(from), world.idAt(to)).map((node) => node.id as number);
  };
  return { 'ngraph.path A*': routerOf(ngraphPath.aStar), 'ngraph.path NBA*': routerOf(ngraphPath.nba) };
}

export function percentile99(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(0.99 * values.length) - 1];
}
