import { type Direction, opposite } from '../../grid/direction.js';
import { showTile } from '../../grid/tile.js';
import type { Pathfinder } from '../../path/pathfinder.js';
import { CORNERS_TOWARD, centreQuarters, edgesMeet, Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import type { World } from '../../world/world.js';
import { nameIn } from '../names.js';
import type { Finding } from './finding.js';

const SIDES: readonly Direction[] = [0, 2, 4, 6];

/** Judges each slope that a mover of one tile can stand on. */
export function* slopeFindings(paths: Pathfinder): IterableIterator<Finding> {
  const { world } = paths;
  for (let id = 0; id < world.store.idLimit; id++) {
    const shape = (world.store.form[id] & Form.Shape) as Shape | 0;
    if (shape === 0 || shape === Shape.Flat || !paths.canStand(world.tileOf(id))) continue;
    const finding = new Slope(world, id, shape).judge(paths);
    if (finding) yield finding;
  }
}

class Slope {
  private readonly world: World;
  private readonly id: number;
  private readonly shape: Shape;

  constructor(world: World, id: number, shape: Shape) {
    this.world = world;
    this.id = id;
    this.shape = shape;
  }

  judge(paths: Pathfinder): Finding | undefined {
    const turned = this.fits(this.shape) ? undefined : this.turnThatFits();
    if (turned) return this.finding('slope-wrong-way', `faces the wrong way: ${nameIn(Shape, turned)} would fit`);
    if (this.world.arcs.byStart.has(this.id) || this.world.arcs.byEnd.has(this.id)) return undefined;
    const top = topOf(this.shape);
    if (top === undefined) {
      const joined = SIDES.some((side) => this.meets(this.shape, side) || paths.canLeave(this.id, side));
      return joined ? undefined : this.finding('slope-dead-end', 'leads nowhere: none of its edges meets another');
    }
    const ends = [top, opposite(top)].filter((side) => !this.leadsOn(paths, side));
    if (ends.length === 0) return undefined;
    const names = ends.map((side) => (side === top ? 'top' : 'foot')).join(' or its ');
    return this.finding('slope-dead-end', `leads nowhere: there is no open ground at its ${names}`);
  }

  /** A ramp must meet at both ends. A corner must meet on every side that is on the map. */
  private fits(shape: Shape): boolean {
    const top = topOf(shape);
    const sides = top === undefined ? SIDES.filter((side) => !this.isRim(side)) : [top, opposite(top)];
    return sides.every((side) => this.meets(shape, side));
  }

  private turnThatFits(): Shape | undefined {
    const isLike = (shape: Shape): boolean =>
      centreQuarters(shape, 0) === centreQuarters(this.shape, 0) &&
      (topOf(shape) === undefined) === (topOf(this.shape) === undefined);
    return Object.values(Shape).find((shape) => isLike(shape) && this.fits(shape));
  }

  /** A wall at its end is a gate. A hillside may also end at a tree or the rim, since one can walk along it. */
  private leadsOn(paths: Pathfinder, side: Direction): boolean {
    const { world, id, shape } = this;
    const next = this.meeting(shape, side);
    if (paths.canLeave(id, side) || (next >= 0 && paths.canStand(world.tileOf(next)))) return true;
    const hillside = [2, 6].some((turn) => this.meets(shape, ((side + turn) & 7) as Direction));
    return hillside && (next >= 0 || this.isRim(side));
  }

  private meets(shape: Shape, side: Direction): boolean {
    return this.meeting(shape, side) >= 0;
  }

  /** The unburied surface that would meet one side if the slope had this shape; else -1. */
  private meeting(shape: Shape, side: Direction): number {
    const { store } = this.world;
    for (let rise = 1; rise >= -1; rise--) {
      const other = store.find(this.cellToward(side), store.layer[this.id] + rise);
      if (other < 0 || store.form[other] & Form.Buried) continue;
      if (edgesMeet(shape, (store.form[other] & Form.Shape) as Shape, side, rise)) return other;
    }
    return -1;
  }

  private isRim(side: Direction): boolean {
    return this.world.store.depth(this.cellToward(side)) === 0;
  }

  private cellToward(side: Direction): number {
    return this.world.store.cellOf(this.id) + this.world.layout.offsets[side];
  }

  private finding(kind: Finding['kind'], fault: string): Finding {
    const tile = this.world.tileOf(this.id);
    return { kind, ...tile, message: `The ${nameIn(Shape, this.shape)} slope at ${showTile(tile)} ${fault}.` };
  }
}

/** The high side of a plain ramp; undefined for a corner or a saddle. */
function topOf(shape: Shape): Direction | undefined {
  return SIDES.find((side) => CORNERS_TOWARD[side] === shape);
}
