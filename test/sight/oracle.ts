import type { Direction, LookOptions, PlacedTile, SightOptions, Tile, World } from '../../src/index.js';
import { centreOf, contact, cornersOf, type Point, sidesOf, turn } from './polygons.js';

/**
 * Sight the slow and obvious way, from the public face of a world: cut the line wherever it passes any face of any
 * column, and ask of each piece whether its middle is inside something. On maps this small, two different heights are
 * much more than `TINY` apart.
 */

const TINY = 1e-9;
/** The bit of each corner of a shape, clockwise from the north-west. */
const CORNER_BITS = [8, 4, 1, 2];

interface Slab extends PlacedTile {
  heights: number[];
  centre: number;
  foot: number;
  bottom: number;
  thin: boolean;
  buried: boolean;
  opaque: boolean;
  opaqueTop: number;
  /** Whether its opaque terrain has a `height`. */
  topped: boolean;
  blockerTop: number;
  hazeTop: number;
  hindrance: number;
  wallTops: number[];
}

interface Pile {
  centre: Point;
  corners: Point[];
  slabs: Slab[];
}

interface Side {
  stopped: boolean;
  haze: number;
}

export class Oracle {
  readonly piles: Pile[] = [];
  readonly slabs: Slab[];
  private readonly fromEye: number;
  private readonly toEye: number;

  constructor(
    private readonly world: World,
    private readonly options: SightOptions & LookOptions = {},
  ) {
    this.fromEye = options.fromEye ?? options.eye ?? 0.75;
    this.toEye = options.toEye ?? options.eye ?? 0.75;
    for (let y = 0; y < world.height; y++) {
      for (let x = 0; x < world.width; x++) this.piles.push(this.pileAt(world.origin.x + x, world.origin.y + y));
    }
    this.slabs = this.piles.flatMap((pile) => pile.slabs);
  }

  look(a: Slab, b: Slab): { visible: boolean; hindrance: number } {
    if (a.buried || b.buried) return { visible: false, hindrance: 0 };
    if (a === b) return { visible: true, hindrance: 0 };
    const sides = this.follow(a, b, centreOf(this.world.grid, b), 1, b.centre + this.toEye);
    const open = sides.filter((side) => this.isOpen(side));
    const hazes = (open.length > 0 ? open : sides).map(({ haze }) => haze);
    if (this.options.grazing !== 'either-blocks') return { visible: open.length > 0, hindrance: Math.min(...hazes) };
    return { visible: open.length === 2, hindrance: Math.max(...sides.map(({ haze }) => haze)) };
  }

  /** Whether light gets to the outline of `b`: its near side at the height looked at, or at its top, which shows whole from above. */
  hasLitPart(a: Slab, b: Slab): boolean {
    if (a.buried || b.buried || (a.x === b.x && a.y === b.y)) return false;
    const from = centreOf(this.world.grid, a);
    return pairs(cornersOf(this.world.grid, b)).some(([first, second]) => {
      const side = turn(first, second, from);
      if (side < 0 && this.isLit(a, b, first, second, b.centre + this.toEye)) return true;
      const shows = side < 0 || (side > 0 && b.opaqueTop < a.centre + this.fromEye);
      return b.topped && shows && this.isLit(a, b, first, second, b.opaqueTop);
    });
  }

  /**
   * The lines to one edge lie in a plane. This tries the line to each corner of the map, to each point where any edge on
   * the map cuts the plane, and one between each of those and the next.
   */
  private isLit(a: Slab, b: Slab, first: Point, second: Point, height: number): boolean {
    const from = centreOf(this.world.grid, a);
    const start = a.centre + this.fromEye;
    const depth = turn(first, second, from);
    const over = ([point, z]: Vertex) => (z - start) * depth - (height - start) * (depth - turn(first, second, point));
    const aims = [first, second];
    for (const pile of this.piles) {
      aims.push(...pile.corners);
      for (const [p, q] of edgesOf(pile)) {
        if (over(p) * over(q) < 0) aims.push(blend(from, p[0], Math.abs(over(q)), q[0], Math.abs(over(p))));
      }
    }
    const arrival = (aim: Point) => depth / (depth - turn(first, second, aim));
    const along = (aim: Point) => turn(from, aim, first) / (turn(from, aim, first) - turn(from, aim, second));
    const places = new Map(aims.filter((aim) => arrival(aim) > 0).map((aim) => [along(aim), aim]));
    const sorted = [...places].filter(([place]) => place >= 0 && place <= 1).sort(([p], [q]) => p - q);
    const between = sorted.slice(1).map(([, aim], i) => blend(from, aim, 1, sorted[i][1], 1));
    return [...sorted.map(([, aim]) => aim), ...between].some((aim) =>
      this.follow(a, b, aim, arrival(aim), height).some((side) => this.isOpen(side)),
    );
  }

  private isOpen({ stopped, haze }: Side): boolean {
    return !stopped && haze <= (this.options.maxHindrance ?? Infinity) + TINY;
  }

  /** The fate of the left and right sides of a line from `a`, which ends at `limit` times as far as `aim`. */
  private follow(a: Slab, b: Slab, aim: Point, limit: number, endHeight: number): Side[] {
    const from = centreOf(this.world.grid, a);
    const start = a.centre + this.fromEye;
    const heightAt = (t: number) => start + ((endHeight - start) * t) / limit;
    const pointAt = (t: number): Point => [from[0] + t * (aim[0] - from[0]), from[1] + t * (aim[1] - from[1])];
    const sides = [0, 1].map(() => ({ stopped: false, haze: 0 }));
    const each = (which: { left: boolean; right: boolean }) => sides.filter((_, i) => (i ? which.right : which.left));
    const stop = (which: { left: boolean; right: boolean }) => {
      for (const side of each(which)) side.stopped = true;
    };
    for (const pile of this.piles) {
      const touch = contact(from, aim, pile.corners, limit);
      if (!touch) continue;
      const edges = pile.corners.flatMap((first, i) => {
        const second = pile.corners[(i + 1) % pile.corners.length];
        const turns = [turn(from, aim, first), turn(from, aim, second)];
        const t = turn(first, second, from) / (turn(first, second, from) - turn(first, second, aim));
        if (turns[0] * turns[1] > 0 || !(t >= 0 && t <= limit)) return [];
        return [{ i, first, second, height: heightAt(t), left: Math.min(...turns) < 0, right: Math.max(...turns) > 0 }];
      });
      const arrives = touch.enter === limit;
      const samples = arrives ? [] : middles(pile, touch.enter, touch.leave, pointAt, heightAt);
      const between = pile.slabs.filter((slab) => slab !== a && slab !== b);
      if (samples.some((t) => isInside(pile, between, pointAt(t), heightAt(t)))) stop(touch);
      for (const slab of between) {
        if (!samples.some((t) => isWithin(heightAt(t), slab.foot, slab.hazeTop))) continue;
        for (const side of each(touch)) side.haze += slab.hindrance;
      }
      for (const slab of pile.slabs) {
        for (const edge of edges) {
          const foot = Math.min(slab.heights[edge.i], slab.heights[(edge.i + 1) % slab.heights.length]);
          if (isWithin(edge.height, foot, slab.wallTops[edge.i]) && !this.isBehind(b, from, edge)) stop(edge);
        }
        // An eye in the plane of a deck is above it.
        if (!slab.thin || arrives || start < slab.z - TINY === endHeight < slab.z - TINY) continue;
        const t = (limit * (slab.z - start)) / (endHeight - start);
        const atEnd =
          (t < TINY && touch.enter === 0) ||
          (t > 1 - TINY && limit === 1 && pile.centre.every((at, i) => at === aim[i]));
        if (atEnd || (t > touch.enter + TINY && t < touch.leave - TINY)) stop(touch);
        const beneath = Math.min(heightAt(touch.enter), heightAt(touch.leave)) < slab.z - TINY;
        for (const edge of beneath ? edges : []) {
          if (Math.abs(edge.height - slab.z) < TINY && this.isJoined(slab, edge.first, edge.second)) stop(edge);
        }
      }
    }
    return sides;
  }

  /** Whether an edge is on the far side of a tile. */
  private isBehind(tile: Slab, from: Point, { first, second }: { first: Point; second: Point }): boolean {
    const corners = cornersOf(this.world.grid, tile).map(String);
    const sameSide = turn(first, second, from) * turn(first, second, centreOf(this.world.grid, tile)) > 0;
    return sameSide && corners.includes(String(first)) && corners.includes(String(second));
  }

  /** Whether a surface of another column has both ends of an edge at the height of a deck. */
  private isJoined(deck: Slab, ...ends: Point[]): boolean {
    return this.piles.some(({ corners, slabs }) => {
      const shared = ends.map((end) => corners.findIndex(([x, y]) => x === end[0] && y === end[1]));
      return !slabs.includes(deck) && slabs.some(({ heights }) => shared.every((i) => heights[i] === deck.z));
    });
  }

  private pileAt(x: number, y: number): Pile {
    const { world, options } = this;
    const { terrains, grid } = world;
    const column = world.column({ x, y });
    const isThin = (level: number) => terrains[column[level].terrain].deck && column[level].shape === 15;
    const blockers = [...(options.blockers ?? [])].map((tile: Tile) => world.idAt(tile));
    const walls = [...world.walls()].filter(
      ({ tile, blocks }) => tile.x === x && tile.y === y && blocks !== 'movement',
    );
    const slabs = column.map(({ z, shape, terrain }, level): Slab => {
      const { opaque, height, hindrance } = terrains[terrain];
      const heights = sidesOf(grid).map((_, i) => (shape === 15 || shape & CORNER_BITS[i] ? z : z - 1));
      const centre = heights.reduce((sum, corner) => sum + corner) / heights.length;
      const ceiling = level + 1 < column.length ? column[level + 1].z - (isThin(level + 1) ? 0 : 1) : Infinity;
      const top = (base: number, rise: number | undefined) => (rise === undefined ? ceiling : base + rise);
      return {
        ...{ x, y, z, heights, centre, opaque, hindrance },
        foot: Math.min(...heights),
        bottom: column.slice(0, level).every((_, below) => isThin(below)) ? -Infinity : z - 1,
        thin: isThin(level),
        buried: ceiling === z,
        opaqueTop: opaque ? top(centre, height) : -Infinity,
        topped: opaque && height !== undefined,
        blockerTop: blockers.includes(world.idAt({ x, y, z })) ? top(centre, options.blockerHeight) : -Infinity,
        hazeTop: hindrance > 0 ? top(centre, height) : -Infinity,
        wallTops: sidesOf(grid).map((side, i) => {
          const wall = walls.find((other) => other.tile.z === z && other.side === (side as Direction));
          return wall ? top(Math.max(heights[i], heights[(i + 1) % heights.length]), wall.height) : -Infinity;
        }),
      };
    });
    return { centre: centreOf(grid, { x, y }), corners: cornersOf(grid, { x, y }), slabs };
  }
}

type Vertex = [Point, number];

const pairs = <T>(ring: T[]) => ring.map((item, i) => [item, ring[(i + 1) % ring.length]]);

/** Every edge that is not upright, of everything in a column. */
function edgesOf({ centre, corners, slabs }: Pile): Vertex[][] {
  return slabs.flatMap((slab) => {
    const rim = corners.map((corner, i): Vertex => [corner, slab.heights[i]]);
    const levels = new Set([slab.z, slab.z - 1, slab.opaqueTop, slab.blockerTop, slab.hazeTop, ...slab.wallTops]);
    const outlines = [...levels].filter(Number.isFinite).map((z) => corners.map((corner): Vertex => [corner, z]));
    return [...[rim, ...outlines].flatMap(pairs), ...rim.map((vertex): Vertex[] => [vertex, [centre, slab.centre]])];
  });
}

/** A point in the direction of a weighted mean. Dividing by a power of two keeps it both near and exact. */
function blend(from: Point, p: Point, pWeight: number, q: Point, qWeight: number): Point {
  const scale = 2 ** Math.round(Math.log2(pWeight + qWeight));
  const [x, y] = from.map((at, i) => at + (pWeight * (p[i] - at) + qWeight * (q[i] - at)) / scale);
  return [x, y];
}

const isWithin = (height: number, foot: number, top: number) => height > foot - TINY && height < top - TINY;

/** The plane of one of a surface's triangles, at any point; and whether the point is within that triangle. */
function triangle({ centre, corners }: Pile, slab: Slab, i: number, point: Point): { height: number; holds: boolean } {
  const next = (i + 1) % corners.length;
  const area = turn(centre, corners[i], corners[next]);
  const first = turn(corners[next], centre, point) / area;
  const second = turn(centre, corners[i], point) / area;
  const height = slab.centre + first * (slab.heights[i] - slab.centre) + second * (slab.heights[next] - slab.centre);
  return { height, holds: first > -TINY && second > -TINY };
}

/** The middle of each piece of the line, once it is cut at every plane of the column. */
function middles(
  pile: Pile,
  enter: number,
  leave: number,
  pointAt: (t: number) => Point,
  heightAt: (t: number) => number,
) {
  if (enter === leave) return [enter];
  const gaps = pile.corners.map((corner) => (t: number) => turn(pile.centre, corner, pointAt(t)));
  for (const slab of pile.slabs) {
    for (const level of [slab.z, slab.z - 1, slab.opaqueTop, slab.blockerTop, slab.hazeTop]) {
      gaps.push((t) => heightAt(t) - level);
    }
    if (slab.foot === slab.z) continue;
    for (const i of pile.corners.keys()) gaps.push((t) => heightAt(t) - triangle(pile, slab, i, pointAt(t)).height);
  }
  const cuts = gaps.map((gap) => gap(0) / (gap(0) - gap(1))).filter((t) => t > enter && t < leave);
  const sorted = [enter, ...cuts.sort((p, q) => p - q), leave];
  return sorted.slice(1).flatMap((t, i) => (t - sorted[i] > TINY ? [(t + sorted[i]) / 2] : []));
}

/** Whether a point has something solid just above it and just below it, or is within something that stands there. */
function isInside(pile: Pile, between: Slab[], point: Point, height: number): boolean {
  const coverTop = (slab: Slab) => Math.max(slab.opaqueTop, slab.blockerTop);
  if (between.some((slab) => isWithin(height, slab.foot, coverTop(slab)))) return true;
  return pile.slabs.some((slab) => {
    const planes = pile.corners.map((_, i) => triangle(pile, slab, i, point));
    if (slab.thin || !isWithin(height, slab.bottom, planes.find(({ holds }) => holds)?.height ?? NaN)) return false;
    const rests = (other: Slab) =>
      other.z === slab.bottom || (between.includes(other) && coverTop(other) > height - TINY);
    return height > slab.bottom + TINY || pile.slabs.some((other) => other.z < slab.z && rests(other));
  });
}
