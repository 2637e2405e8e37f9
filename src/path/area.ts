import type { PlacedTile, Tile } from '../grid/tile.js';
import type { Movement } from '../move/movement.js';
import type { Occupancy } from '../move/occupancy.js';
import { trafficOf } from '../move/traffic.js';
import type { Arc } from '../world/links.js';
import type { World } from '../world/world.js';
import { Via } from './frontier.js';
import { type NoPathReason, noPath, type Path, Route } from './path.js';
import { Reached } from './reached.js';
import type { Search } from './search.js';

export interface AreaOptions {
  /** Other units. Tiles that can be passed but not stopped on are left out of the area. */
  readonly occupancy?: Occupancy | undefined;
  /** An earlier area of the same world, to refill in place of making a new one. */
  readonly into?: Area | undefined;
}

/** The tiles where a move can end, with the cheapest path to each. It is a snapshot. */
export class Area implements Iterable<PlacedTile & { cost: number }> {
  /** How many tiles it holds, the start included. */
  size = 0;
  /** The world's version when it was made. */
  version = 0;
  /** @internal */
  readonly reached: Reached;
  /** The records where a move cannot end. */
  private readonly passing = new Set<number>();
  /** The links that paths take, by the record at their end. */
  private readonly links = new Map<number, Arc | undefined>();
  private failure: NoPathReason | undefined = undefined;

  /** @internal */
  constructor(world: World) {
    this.reached = new Reached(world);
  }

  has(tile: Tile): boolean {
    return this.recordAt(tile) >= 0;
  }

  /** Infinity outside the area. */
  costTo(tile: Tile): number {
    const record = this.recordAt(tile);
    return record < 0 ? Infinity : this.reached.costs[record];
  }

  /** A tile of the map that is outside the area gives `'unreachable'`. */
  pathTo(tile: Tile): Path {
    const { reached, version } = this;
    const { layout } = reached.world;
    const end = this.recordAt(tile);
    if (end < 0) {
      const onMap = tile && layout.cellAt(tile.x, tile.y) >= 0;
      return noPath(onMap ? (this.failure ?? 'unreachable') : 'off-map', version);
    }
    const records: number[] = [];
    for (let record = end; reached.parents[record] >= 0; record = reached.parents[record]) records.push(record);
    let from = reached.tileOf(0);
    const { lattice } = layout;
    const route = new Route(lattice);
    route.reset(lattice.toU(from.x, from.y), lattice.toV(from.x, from.y), from.z, reached.costs[end], version);
    route.setLegs([]);
    for (const record of records.reverse()) {
      const to = reached.tileOf(record);
      const arc = this.links.get(record);
      if (arc) route.addLink({ from, to, cost: arc.cost, name: arc.name });
      else route.addSteps(reached.vias[record] & Via.Way, 1, to.z);
      from = to;
    }
    return route;
  }

  /** Each tile with the cost of getting there. */
  *[Symbol.iterator](): IterableIterator<PlacedTile & { cost: number }> {
    const { reached } = this;
    for (let record = 0; record < reached.size; record++) {
      if (!(reached.vias[record] & Via.Done) || this.passing.has(record)) continue;
      const { x, y, z } = reached.tileOf(record);
      yield { x, y, z, cost: reached.costs[record] };
    }
  }

  /** @internal What Node's `console.log` shows. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return { size: this.size, version: this.version, tiles: [...this] };
  }

  /** @internal */
  fill(search: Search, movement: Movement, start: number, budget: number, occupancy: Occupancy | undefined): this {
    const { reached, passing, links } = this;
    const { graph } = movement;
    const traffic = trafficOf(occupancy, movement, start);
    if (start < 0) this.failure = 'off-map';
    else this.failure = graph.moves[start] === 0 ? 'start-blocked' : undefined;
    search.beginFlood(this.failure ? [] : [start], budget, traffic, false);
    search.run(Infinity);
    reached.copy(search.frontier);
    this.version = reached.version;
    this.size = 0;
    if (passing.size > 0) passing.clear();
    if (links.size > 0) links.clear();
    for (let record = 0; record < reached.size; record++) {
      const id = reached.ids[record];
      const via = reached.vias[record];
      if (!(via & Via.Done)) continue;
      if ((via & Via.Way) === Via.Link)
        links.set(record, graph.links.between(reached.ids[reached.parents[record]], id));
      if (traffic === undefined || traffic.canStop(id)) this.size++;
      else passing.add(record);
    }
    return this;
  }

  private recordAt(tile: Tile): number {
    const record = this.reached.recordAt(tile);
    return this.passing.size > 0 && this.passing.has(record) ? -1 : record;
  }
}
