import { line } from '../grid/line.js';
import type { PlacedTile, Tile } from '../grid/tile.js';
import type { Movement } from '../move/movement.js';
import type { Occupancy } from '../move/occupancy.js';
import { type Traffic, trafficOf } from '../move/traffic.js';
import { CHEAPER } from './frontier.js';

/** Pulls a path taut: keeps only the tiles where a walker going in straight lines must turn. */
export function smoothTiles(movement: Movement, tiles: PlacedTile[], occupancy: Occupancy | undefined): PlacedTile[] {
  const smoother = new Smoother(movement, tiles, occupancy);
  const kept = [tiles[0]];
  for (let first = 0; first < tiles.length - 1; kept.push(tiles[first])) {
    // Doubling and then halving finds a far tile in view without trying every one.
    let last = first + 1;
    let stride = 1;
    for (; smoother.canCut(first, Math.min(last + stride, tiles.length - 1)) && last < tiles.length - 1; stride *= 2) {
      last = Math.min(last + stride, tiles.length - 1);
    }
    for (stride >>= 1; stride > 0; stride >>= 1) {
      if (last + stride < tiles.length && smoother.canCut(first, last + stride)) last += stride;
    }
    first = last;
  }
  return kept;
}

class Smoother {
  private readonly movement: Movement;
  private readonly tiles: readonly PlacedTile[];
  private readonly ids: readonly number[];
  private readonly traffic: Traffic | undefined;

  constructor(movement: Movement, tiles: readonly PlacedTile[], occupancy: Occupancy | undefined) {
    this.movement = movement;
    this.tiles = tiles;
    this.ids = tiles.map((tile) => movement.world.idAt(tile));
    this.traffic = trafficOf(occupancy, movement, this.ids[0]);
  }

  /** Whether a straight line can replace a stretch of the path, over ground no dearer and with no more climbing. */
  canCut(first: number, last: number): boolean {
    const { ids, tiles } = this;
    const { graph, world } = this.movement;
    let cheapest = Infinity;
    let climbing = 0;
    for (let i = first; i < last; i++) {
      const linked = graph.links.byStart.size > 0 && graph.links.between(ids[i], ids[i + 1]);
      if (linked || ids[i + 1] < 0 || this.step(ids[i], tiles[i], tiles[i + 1]) !== ids[i + 1]) return false;
      cheapest = Math.min(cheapest, graph.costOf(ids[i + 1]));
      climbing += graph.uphillCost(ids[i], ids[i + 1]);
    }
    let id = ids[first];
    let from: Tile = tiles[first];
    let grazed: Tile[] = [];
    let climbed = 0;
    for (const tile of line(world.grid, from, tiles[last]).slice(1)) {
      if (tile.graze) {
        grazed.push(tile);
        continue;
      }
      const next = this.pass(id, from, tile, grazed);
      if (next < 0 || graph.costOf(next) > cheapest || (next !== ids[last] && !this.isFree(next))) return false;
      climbed += graph.uphillCost(id, next);
      id = next;
      from = tile;
      grazed = [];
    }
    return id === ids[last] && climbed * CHEAPER <= climbing;
  }

  /** Where the line lands on its next tile: by one step, or else between two tiles that are both open ways round. */
  private pass(id: number, from: Tile, to: Tile, grazed: readonly Tile[]): number {
    const direct = this.step(id, from, to);
    if (direct >= 0 || grazed.length !== 2) return direct;
    const [left, right] = grazed.map((side) => {
      const middle = this.step(id, from, side);
      return middle >= 0 && this.isFree(middle) ? this.step(middle, side, to) : -1;
    });
    return left === right ? left : -1;
  }

  private step(id: number, from: Tile, to: Tile): number {
    const direction = this.movement.directionBetween(from, to);
    return id < 0 || direction < 0 ? -1 : this.movement.graph.step(id, direction);
  }

  private isFree(id: number): boolean {
    return !this.traffic?.hinders(id);
  }
}
