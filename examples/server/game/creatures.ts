import { type Occupancy, Pathfinder, type PlacedTile, Sight, type Tile, type World } from 'tilewise';
import type { CreatureView } from '../shared/protocol.ts';
import { Districts } from './districts.ts';
import type { Random } from './island.ts';

/** Whoever a creature chases. */
export interface Prey extends PlacedTile {
  coins: number;
}

/** The surface ids of a cheapest walk between two tiles that are known to be joined, from its end back to its start. */
export type Router = (from: PlacedTile, to: Tile) => number[];

/** A creature has a turn every this many ticks, and so walks five tiles a second. */
export const TURN_TICKS = 4;
const SIGHT_RADIUS = 8;
/** How many turns it chases prey that it no longer sees. */
const MEMORY = 10;
/** How many turns it leaves players alone after a chase. */
const BOREDOM = 25;
/** It gives up on prey that is more steps away than this. */
const LEASH = 24;
const LONGEST_REST = 10;

class Creature implements CreatureView, PlacedTile {
  x: number;
  y: number;
  z: number;
  /** As the router gave it, so the next surface is at index `stepsLeft - 1`. */
  route: number[] = [];
  stepsLeft = 0;
  prey: Prey | undefined = undefined;
  /** Counted in turns: while above 0 it goes on chasing, stands still, or ignores players. */
  memory = 0;
  rest = 0;
  boredom = 0;

  constructor(
    readonly number: number,
    public surface: number,
    readonly home: PlacedTile,
  ) {
    this.x = home.x;
    this.y = home.y;
    this.z = home.z;
  }

  get chasing(): boolean {
    return this.prey !== undefined;
  }
}

/** An island's creatures. Each patrols round its home, chases a player that it sees, and steals a coin if it can. */
export class Creatures {
  readonly paths: Pathfinder;
  /** How far from home they patrol, along x and y. */
  range = 32;
  /** The benchmark puts another library here. */
  router: Router = (from, to) => {
    const path = this.paths.findPath(from, to);
    const tiles = path.found ? path.tiles() : [];
    return tiles.reverse().map((tile) => this.world.idAt(tile));
  };
  private readonly sight: Sight;
  private readonly all: Creature[] = [];
  private readonly districts: Districts<Creature>;

  constructor(
    private readonly world: World,
    private readonly occupancy: Occupancy,
    private readonly random: Random,
  ) {
    this.paths = new Pathfinder(world, { costs: { paving: Infinity } });
    this.sight = new Sight(world);
    this.districts = new Districts(world);
  }

  /** Makes the creatures. Neighbours take their turns one after another, while their part of the map is in the cache. */
  settle(count: number, freeTile: () => PlacedTile): void {
    const homes = Array.from({ length: count }, () => {
      const home = freeTile();
      this.occupancy.set(home);
      return home;
    });
    homes.sort((a, b) => (a.y >> 6) - (b.y >> 6) || a.x - b.x);
    for (const home of homes) {
      const creature = new Creature(this.all.length, this.world.idAt(home), home);
      // Were all to set out together, one tick would find every route.
      creature.rest = this.below(4 * LONGEST_REST);
      this.all.push(creature);
      this.districts.add(creature);
    }
  }

  near(tile: Tile, radius: number): CreatureView[] {
    return this.districts.near(tile, radius);
  }

  /** Sets those that see a player on the chase. */
  notice(prey: Prey): void {
    if (!this.paths.canStand(prey)) return;
    const alert = this.districts
      .near(prey, SIGHT_RADIUS)
      .filter((creature) => creature.boredom === 0 && (creature.prey ?? prey) === prey);
    for (const creature of this.sight.whoSees(prey, alert, { radius: SIGHT_RADIUS })) {
      creature.prey = prey;
      creature.memory = MEMORY;
    }
  }

  forget(prey: Prey): void {
    for (const creature of this.all) if (creature.prey === prey) this.endChase(creature);
  }

  /** Moves the share of the creatures whose turn it is. */
  move(tick: number): void {
    const share = Math.ceil(this.all.length / TURN_TICKS);
    const first = share * (tick % TURN_TICKS);
    for (const creature of this.all.slice(first, first + share)) {
      if (creature.boredom > 0) creature.boredom--;
      if (creature.prey) this.chase(creature, creature.prey);
      else if (creature.rest > 0) creature.rest--;
      else this.patrol(creature);
    }
  }

  private patrol(creature: Creature): void {
    const { range } = this;
    if (creature.stepsLeft === 0) {
      const { x, y } = creature.home;
      this.plan(creature, { x: x - range + this.below(2 * range + 1), y: y - range + this.below(2 * range + 1) });
    }
    if (!this.advance(creature) && this.losesPatience()) creature.stepsLeft = 0;
    if (creature.stepsLeft === 0) creature.rest = this.below(LONGEST_REST);
  }

  private chase(creature: Creature, prey: Prey): void {
    const caught = this.paths.canStep(creature, prey);
    if (caught) prey.coins = Math.max(0, prey.coins - 1);
    if (caught || creature.memory-- === 0 || !this.pursue(creature, prey)) this.endChase(creature);
  }

  /** Returns whether the chase is worth going on with. */
  private pursue(creature: Creature, prey: Prey): boolean {
    if (creature.stepsLeft === 0 || creature.route[0] !== this.world.idAt(prey)) this.plan(creature, prey);
    const { stepsLeft } = creature;
    return stepsLeft > 0 && stepsLeft <= LEASH && (this.advance(creature) || !this.losesPatience());
  }

  /** One that is held up mostly waits. Now and then it turns away, or two that met would stand there for ever. */
  private losesPatience(): boolean {
    return this.random() < 0.25;
  }

  private endChase(creature: Creature): void {
    creature.prey = undefined;
    creature.boredom = BOREDOM;
    creature.stepsLeft = 0;
  }

  /** Routes ignore other units, who will have moved by then. No edit in this game closes a step, so routes stay open. */
  private plan(creature: Creature, goal: Tile): void {
    creature.route = this.paths.canReach(creature, goal) ? this.router(creature, goal) : [];
    creature.stepsLeft = Math.max(0, creature.route.length - 1);
  }

  /** Takes the route's next step, if there is one and nobody stands there. */
  private advance(creature: Creature): boolean {
    if (creature.stepsLeft === 0) return false;
    const surface = creature.route[creature.stepsLeft - 1];
    if (this.occupancy.hasId(surface)) return false;
    creature.stepsLeft--;
    const tile = this.world.tileAt(surface) as PlacedTile;
    this.occupancy.moveId(creature.surface, surface);
    this.districts.move(creature, tile);
    creature.surface = surface;
    creature.x = tile.x;
    creature.y = tile.y;
    creature.z = tile.z;
    return true;
  }

  private below(limit: number): number {
    return Math.floor(this.random() * limit);
  }
}
