import alea from 'alea';
import { Occupancy, Pathfinder, type PlacedTile, type World } from 'tilewise';
import type { Edit, Request } from '../shared/protocol.ts';
import { judge, type Verdict } from '../shared/rules.ts';
import { Creatures, type Prey, TURN_TICKS } from './creatures.ts';
import { HARBOUR_WIDTH, LANDING } from './harbour.ts';
import { makeIsland, type Random } from './island.ts';

export interface Player extends Prey {
  wood: number;
}

export interface GameOptions {
  /** The island's width and height in tiles. */
  readonly size: number;
  readonly creatures: number;
  /** Where players arrive. Default `'harbour'`. */
  readonly arrival?: 'harbour' | 'anywhere';
}

const COINS_IN_A_CHEST = 10;

/** One island and all that happens on it. It knows nothing of networks or clocks. */
export class Game {
  readonly world: World;
  readonly paths: Pathfinder;
  readonly creatures: Creatures;
  /** Told of each change to the world. */
  onEdit: (edit: Edit) => void = () => {};
  ticks = 0;
  private readonly players: Player[] = [];
  private readonly occupancy: Occupancy;
  private readonly random: Random;

  constructor(
    name: string,
    private readonly options: GameOptions,
  ) {
    this.world = makeIsland(name, options.size);
    this.paths = new Pathfinder(this.world);
    this.occupancy = new Occupancy(this.world);
    this.random = alea(name, 'life');
    this.creatures = new Creatures(this.world, this.occupancy, this.random);
    this.creatures.settle(options.creatures, () => this.freeWildTile());
  }

  /** Stands a player on a free tile. */
  join(player: Player): void {
    const { x, y, z } = this.options.arrival === 'anywhere' ? this.freeWildTile() : this.freeHarbourTile();
    Object.assign(player, { x, y, z });
    this.occupancy.set(player);
    this.players.push(player);
  }

  leave(player: Player): void {
    this.players.splice(this.players.indexOf(player), 1);
    this.occupancy.delete(player);
    this.creatures.forget(player);
  }

  /** Checks a request, and carries it out if it is allowed. A crossing is left to the caller. */
  act(player: Player, { action, target }: Request): Verdict {
    const verdict = judge(this.paths, player, action, target);
    if (verdict !== 'ok') return verdict;
    if (action === 'move') {
      if (this.occupancy.has(target)) return 'occupied';
      this.occupancy.move(player, target);
      Object.assign(player, target);
    } else if (action === 'chop') {
      this.edit({ tile: target, terrain: 'stump' });
      player.wood++;
    } else if (action === 'open') {
      this.edit({ tile: target, terrain: 'emptied' });
      player.coins += COINS_IN_A_CHEST;
    }
    return 'ok';
  }

  /** All of a tick's movement and sight. */
  tick(): void {
    const { players, creatures } = this;
    const tick = this.ticks++;
    for (let index = tick % TURN_TICKS; index < players.length; index += TURN_TICKS) creatures.notice(players[index]);
    creatures.move(tick);
  }

  private edit(edit: Edit): void {
    this.world.set(edit.tile, { terrain: edit.terrain });
    this.onEdit(edit);
  }

  private freeHarbourTile(): PlacedTile {
    for (let steps = 0; ; steps++) {
      for (const tile of this.paths.area(LANDING, steps)) if (!this.occupancy.has(tile)) return tile;
    }
  }

  private freeWildTile(): PlacedTile {
    const { world, random } = this;
    for (;;) {
      const id = world.idAt({
        x: Math.floor(random() * world.width),
        y: Math.floor(random() * world.height) + world.origin.y,
      });
      const tile = world.tileAt(id) as PlacedTile;
      const fits = tile.x >= HARBOUR_WIDTH && this.creatures.paths.canStand(tile) && this.paths.canReach(LANDING, tile);
      if (fits && !this.occupancy.hasId(id)) return tile;
    }
  }
}
