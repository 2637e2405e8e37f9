import type { Direction, Grid, MoverOptions, PlacedTile, Tile, WallOptions, World } from '../../src/index.js';
import { directionsOf, isDiagonal, isHex, neighbour, type Point, sidesOf, turned } from './geometry.js';

/** A surface, described by the heights of its corners. */
export interface Spot extends PlacedTile {
  /** Clockwise from the north-east. */
  corners: number[];
  /** Of entering it; Infinity where this mover is blocked. */
  cost: number;
  /** The underside of the next surface up. */
  ceiling: number;
  /** By side. */
  walls: WallOptions[];
  links: { to: Spot; cost: number }[];
}

export interface Move {
  to: Spot;
  cost: number;
  /** Undefined for a link. */
  direction?: Direction;
}

const CORNER_BITS = [0b0100, 0b0001, 0b0010, 0b1000];

export const isBuried = (spot: Spot) => spot.ceiling === spot.z;
const centreHeight = (spot: Spot) => spot.corners.reduce((sum, height) => sum + height) / 4;
const waysRound = (diagonal: Direction) => [-1, 1].map((turn) => [turned(diagonal, turn), turned(diagonal, -turn)]);
const keyOf = ({ x, y }: Point) => 4096 * y + x;

export function remembered<T>(memory: Map<Spot, T>, spot: Spot, make: () => T): T {
  if (!memory.has(spot)) memory.set(spot, make());
  return memory.get(spot) as T;
}

/** The movement rules, slowly and literally, over a copy of a world as it is now. */
export class Reference {
  readonly grid: Grid;
  readonly rules: { [Key in keyof MoverOptions]-?: NonNullable<MoverOptions[Key]> };
  readonly spots: Spot[] = [];
  private readonly columns = new Map<number, Spot[]>();
  private readonly bodies = new Map<Spot, Spot[] | undefined>();
  private readonly sideLandings = Array.from({ length: 8 }, () => new Map<Spot, Spot | undefined>());
  private readonly moveLists = new Map<Spot, Move[]>();

  constructor(world: World, rules: MoverOptions = {}) {
    this.grid = world.grid;
    this.rules = { diagonals: 'never', climb: 0, drop: 0, footprint: 1, headroom: 1, uphill: 0, costs: {}, ...rules };
    const { terrains } = world;
    for (const { x, y, z, terrain, shape } of world.surfaces()) {
      const { blocked, cost, deck } = terrains[terrain];
      const column = this.column({ x, y });
      if (column.length > 0) column[column.length - 1].ceiling = deck && shape === 0b1111 ? z : z - 1;
      const spot: Spot = {
        x,
        y,
        z,
        corners: CORNER_BITS.map((bit) => (shape & bit ? z : z - 1)),
        cost: this.rules.costs[terrain] ?? (blocked ? Infinity : cost),
        ceiling: Infinity,
        walls: [],
        links: [],
      };
      this.columns.set(keyOf(spot), [...column, spot]);
      this.spots.push(spot);
    }
    for (const wall of world.walls()) if (wall.blocks !== 'sight') this.at(wall.tile).walls[wall.side] = wall;
    for (const { from, to, cost } of world.links()) this.at(from).links.push({ to: this.at(to), cost });
  }

  /** Lowest first. */
  column(place: Point): Spot[] {
    return this.columns.get(keyOf(place)) ?? [];
  }

  find(tile: Tile): Spot | undefined {
    return this.column(tile).findLast(({ z }) => tile.z === undefined || z === tile.z);
  }

  at(tile: Tile): Spot {
    const spot = this.find(tile);
    if (!spot) throw new Error(`There is no surface at ${JSON.stringify(tile)}.`);
    return spot;
  }

  beside(place: Point, direction: Direction): Spot[] {
    return this.column(neighbour(this.grid, place, direction));
  }

  canStand(spot: Spot): boolean {
    return this.body(spot) !== undefined;
  }

  /** The surfaces under a mover anchored here. */
  body(anchor: Spot): Spot[] | undefined {
    return remembered(this.bodies, anchor, () => this.findBody(anchor));
  }

  /** Every open step and link. */
  moves(from: Spot): Move[] {
    return remembered(this.moveLists, from, () => {
      if (!this.canStand(from)) return [];
      const steps = directionsOf(this.grid).flatMap((direction) => {
        const to = this.step(from, direction);
        if (!to) return [];
        const rise = Math.max(0, centreHeight(to) - centreHeight(from));
        const cost = to.cost * (isDiagonal(this.grid, direction) ? Math.SQRT2 : 1) + this.rules.uphill * rise;
        return [{ to, cost, direction }];
      });
      return [...steps, ...from.links.filter(({ to }) => this.canStand(to))];
    });
  }

  stepCost(from: Spot, to: Spot): number {
    return Math.min(...this.moves(from).map((move) => (move.to === to ? move.cost : Infinity)));
  }

  /** Whether one step leads from any tile under a mover into `target`, which may be blocked. */
  isBeside(from: Spot, target: Spot): boolean {
    const leads = (tile: Spot) => directionsOf(this.grid).some((way) => this.tileStep(tile, way, target) === target);
    return this.body(from)?.some(leads) ?? false;
  }

  /** The whole body's step. Short of `'always'`, a diagonal needs the whole body to have its ways round. */
  private step(from: Spot, direction: Direction): Spot | undefined {
    const to = this.tileStep(from, direction);
    if (this.rules.footprint === 1) return to;
    if (!to || !this.canStand(to) || !this.body(from)?.every((tile) => this.tileStep(tile, direction)))
      return undefined;
    if (!isDiagonal(this.grid, direction) || this.rules.diagonals === 'always') return to;
    const open = waysRound(direction).map(([first, second]) => {
      const middle = this.step(from, first);
      return middle && this.step(middle, second) === to;
    });
    return (this.rules.diagonals === 'clear' ? open.every(Boolean) : open.some(Boolean)) ? to : undefined;
  }

  /** The step of a mover one tile wide. `target` counts as free. */
  private tileStep(from: Spot, direction: Direction, target?: Spot): Spot | undefined {
    const to = isDiagonal(this.grid, direction)
      ? this.diagonalLanding(from, direction, target)
      : this.sideLanding(from, direction);
    return to && (to === target ? this.hasRoom(to) : this.isFree(to)) ? to : undefined;
  }

  private isFree(spot: Spot): boolean {
    return spot.cost < Infinity && this.hasRoom(spot);
  }

  private hasRoom(spot: Spot): boolean {
    return !isBuried(spot) && spot.ceiling - spot.z >= this.rules.headroom;
  }

  private sideLanding(from: Spot, side: Direction): Spot | undefined {
    return remembered(this.sideLandings[side], from, () => {
      const to = this.landing(from, side, this.beside(from, side));
      return to && !stops(from, side, 'out') && !stops(to, turned(side, 4), 'in') ? to : undefined;
    });
  }

  private diagonalLanding(from: Spot, direction: Direction, target?: Spot): Spot | undefined {
    const { diagonals } = this.rules;
    if (diagonals === 'never') return undefined;
    const ways = waysRound(direction);
    const ends = ways.map(([first, second]) => {
      const middle = this.tileStep(from, first);
      return middle && this.tileStep(middle, second, target);
    });
    if (diagonals === 'clear' && ends[0] !== ends[1]) return undefined;
    const column = this.beside(from, direction);
    const round = this.landing(
      from,
      direction,
      column.filter((spot) => ends.includes(spot)),
    );
    if (round || diagonals !== 'always') return round;
    const to = this.landing(from, direction, column);
    return to && ways.some(([first, second]) => this.isWallFree(from, to, first, second)) ? to : undefined;
  }

  /** For squeezing past a corner: the middle tile may be blocked or missing, but its walls at that height count. */
  private isWallFree(from: Spot, to: Spot, first: Direction, second: Direction): boolean {
    const middle = this.landing(from, first, this.beside(from, first));
    if (middle && (stops(middle, turned(first, 4), 'in') || stops(middle, second, 'out'))) return false;
    return !stops(from, first, 'out') && !stops(to, turned(second, 4), 'in');
  }

  /** The candidate that meets, else the highest in reach. */
  private landing(
    from: Spot,
    direction: Direction,
    candidates: Spot[],
    { climb, drop } = this.rules,
  ): Spot | undefined {
    const unburied = candidates.filter((to) => !isBuried(to));
    const inReach = (to: Spot) => {
      const pairs = this.sharedCorners(from, to, direction);
      const room = Math.min(from.ceiling, to.ceiling) - Math.max(...pairs.flat());
      return (
        room >= this.rules.headroom && pairs.every(([ours, theirs]) => theirs - ours <= climb && ours - theirs <= drop)
      );
    };
    return unburied.find((to) => this.meets(from, to, direction)) ?? unburied.findLast(inReach);
  }

  private meets(from: Spot, to: Spot, direction: Direction): boolean {
    return this.sharedCorners(from, to, direction).every(([ours, theirs]) => ours === theirs);
  }

  /** Our height and theirs at each shared corner. */
  private sharedCorners(from: Spot, to: Spot, direction: Direction): number[][] {
    if (isHex(this.grid)) return [[from.z, to.z]];
    const height = (spot: Spot, eighths: number) => spot.corners[(turned(direction, eighths) - 1) / 2];
    if (isDiagonal(this.grid, direction)) return [[height(from, 0), height(to, 4)]];
    return [
      [height(from, -1), height(to, -3)],
      [height(from, 1), height(to, 3)],
    ];
  }

  /** Spreads from the anchor; every two neighbours of the body must be joined. */
  private findBody(anchor: Spot): Spot[] | undefined {
    if (!this.isFree(anchor)) return undefined;
    if (this.rules.footprint === 1) return [anchor];
    const reach = Math.max(this.rules.climb, this.rules.drop);
    const places = this.placesUnder(anchor);
    const body = new Map([[keyOf(anchor), anchor]]);
    for (const tile of body.values()) {
      for (const side of sidesOf(this.grid)) {
        const place = keyOf(neighbour(this.grid, tile, side));
        if (!places.has(place)) continue;
        const known = body.get(place);
        const candidates = known ? [known] : this.beside(tile, side);
        const next = this.landing(tile, side, candidates, { ...this.rules, climb: reach, drop: reach });
        if (!next || !this.isFree(next)) return undefined;
        if (tile.walls[side]?.way === 'both') return undefined;
        body.set(place, next);
      }
    }
    return [...body.values()];
  }

  private placesUnder(anchor: Point): Set<number> {
    const spread = isHex(this.grid) ? sidesOf(this.grid) : [2, 3, 4];
    const places = new Map([[keyOf(anchor), anchor]]);
    for (let ring = 1; ring < this.rules.footprint; ring++) {
      const around = [...places.values()].flatMap((place) => spread.map((way) => neighbour(this.grid, place, way)));
      for (const place of around) places.set(keyOf(place), place);
    }
    return new Set(places.keys());
  }
}

function stops(spot: Spot, side: Direction, way: 'in' | 'out'): boolean {
  const wall = spot.walls[side];
  return wall?.way === way || wall?.way === 'both';
}
