import { withRoom } from '../grid/arrays.js';
import { Form, type SurfaceStore } from '../world/store.js';
import type { World } from '../world/world.js';
import { Body } from './body.js';
import { Edges } from './edges.js';
import { type Rules, terrainCosts } from './rules.js';

/** What is remembered of a large body at one anchor. The low eight bits are the sides that it can move across. */
const enum Fit {
  Known = 256,
  Stands = 512,
}

/** Every movement rule, worked out from the world itself. Queries read its compiled form, the `Graph`. */
export class Mover {
  readonly edges: Edges;
  /** Undefined for a mover of one tile. */
  readonly body: Body | undefined;
  /** The cost of entering each terrain. */
  readonly costs: Float64Array;
  private readonly world: World;
  private readonly store: SurfaceStore;
  private readonly rules: Rules;
  private readonly needsBothWays: boolean;
  private readonly squeezes: boolean;
  private fits: Uint16Array;

  constructor(world: World, rules: Rules) {
    const { climb, drop, headroom, footprint, diagonals } = rules;
    this.world = world;
    this.store = world.store;
    this.rules = rules;
    this.needsBothWays = diagonals === 'clear';
    this.squeezes = diagonals === 'always';
    this.edges = new Edges(world, climb, drop, headroom, true);
    const span = Math.max(climb, drop);
    const inside = new Edges(world, span, span, headroom, false);
    this.body = footprint > 1 ? new Body(world.layout.lattice, footprint, inside) : undefined;
    this.fits = new Uint16Array(this.body ? world.store.idLimit : 0);
    this.costs = terrainCosts(world, rules);
  }

  /** Call for each surface within a footprint of an edit. */
  forget(id: number): void {
    if (!this.body) return;
    this.fits = withRoom(this.fits, id + 1);
    this.fits[id] = 0;
  }

  /** Whether one tile of the mover can rest on a surface. */
  isOpen(id: number): boolean {
    const { store } = this;
    const form = store.form[id];
    if ((form & Form.Shape) === 0 || form & Form.Buried || this.costs[store.terrain[id]] === Infinity) return false;
    return this.rules.headroom === 1 || store.ceiling(id) - store.layer[id] >= this.rules.headroom;
  }

  /** Whether the whole mover fits with its anchor on a surface. */
  stands(id: number): boolean {
    return this.body === undefined ? this.isOpen(id) : (this.fit(id, this.body) & Fit.Stands) !== 0;
  }

  /** Where a step across a side lands, or -1. The surface `target`, if any, counts as open. */
  cross(id: number, side: number, target: number): number {
    const landing = this.edges.cross(id, side);
    if (landing < 0 || (landing !== target && !this.stands(landing))) return -1;
    return this.body === undefined || this.fit(id, this.body) & (1 << side) ? landing : -1;
  }

  /** Where a diagonal step lands, or -1, given where the steps across the sides before and after it land. */
  cut(id: number, diagonal: number, before: number, after: number, target: number): number {
    const oneWay = before < 0 || before === target ? -1 : this.cross(before, (diagonal + 1) & 7, target);
    if (oneWay < 0 && this.needsBothWays) return -1;
    const otherWay = after < 0 || after === target ? -1 : this.cross(after, diagonal - 1, target);
    const landing = this.needsBothWays && oneWay !== otherWay ? -1 : this.better(id, diagonal, oneWay, otherWay);
    if (landing >= 0 && this.keepsToLimits(id, diagonal)) return landing;
    return this.squeezes ? this.squeeze(id, diagonal, target) : -1;
  }

  /** Where a step in any of the mover's directions lands, or -1. */
  step(id: number, direction: number, target: number): number {
    if (this.world.layout.lattice.hex || direction % 2 === 0) return this.cross(id, direction, target);
    const before = this.cross(id, direction - 1, target);
    return this.cut(id, direction, before, this.cross(id, (direction + 1) & 7, target), target);
  }

  /** Of two ends of a diagonal within the mover's limits, the one that meets, else the higher. */
  private better(id: number, diagonal: number, one: number, other: number): number {
    const oneGap = this.cornerGap(id, one, diagonal);
    const otherGap = other === one ? oneGap : this.cornerGap(id, other, diagonal);
    if (oneGap < 0) return otherGap < 0 ? -1 : other;
    if (otherGap < 0 || oneGap === 0) return one;
    return otherGap === 0 || this.store.layer[other] > this.store.layer[one] ? other : one;
  }

  private cornerGap(id: number, landing: number, diagonal: number): number {
    if (landing < 0) return -1;
    // Without climbing or dropping, both steps round met at this very corner.
    if (this.rules.climb + this.rules.drop === 0) return 0;
    const gap = this.edges.gap(id, landing, diagonal);
    return gap > 0 && !this.edges.hasRoom(id, landing, diagonal) ? -1 : gap;
  }

  /** Whether no other part of a large body climbs or drops too far across its corner. */
  private keepsToLimits(id: number, diagonal: number): boolean {
    const { body, edges } = this;
    if (body === undefined || this.rules.climb + this.rules.drop === 0) return true;
    return body.place(id) && body.surfaces.every((part) => edges.landing(part, diagonal) >= 0);
  }

  private squeeze(id: number, diagonal: number, target: number): number {
    const landing = this.throughCorner(id, diagonal);
    if (landing < 0 || (landing !== target && !this.stands(landing))) return -1;
    const { body } = this;
    if (body === undefined) return landing;
    return body.place(id) && body.surfaces.every((part) => this.throughCorner(part, diagonal) >= 0) ? landing : -1;
  }

  private throughCorner(id: number, diagonal: number): number {
    const landing = this.edges.landing(id, diagonal);
    return landing < 0 || this.edges.walledRound(id, landing, diagonal) ? -1 : landing;
  }

  private fit(id: number, body: Body): number {
    if (this.fits[id] === 0) this.fits[id] = Fit.Known | this.measure(id, body);
    return this.fits[id];
  }

  private measure(id: number, body: Body): number {
    if (!this.isOpen(id) || !body.place(id)) return 0;
    const { sides } = this.world.layout.lattice;
    let closed = 0;
    for (const part of body.surfaces) {
      if (!this.isOpen(part)) return 0;
      for (const side of sides) if (this.edges.cross(part, side) < 0) closed |= 1 << side;
    }
    return Fit.Stands | (~closed & 255);
  }
}
