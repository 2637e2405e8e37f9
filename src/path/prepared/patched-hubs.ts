import type { Movement } from '../../move/movement.js';
import { Leg, legOf } from '../leg.js';
import type { Mender } from '../mender.js';
import { Trail } from '../trail.js';
import { Bypasses } from './bypasses.js';
import type { Changes } from './changes.js';
import type { Hubs } from './hubs.js';
import { Overlay } from './overlay.js';

/**
 * Answers from an index that edits have outdated. The cheapest walk over the old steps and the new ones together is a
 * lower bound. If it is still open, or can be mended at no cost, it is the answer; if not, a search must decide.
 */
export class PatchedHubs {
  private readonly hubs: Hubs;
  private readonly changes: Changes;
  private readonly movement: Movement;
  private readonly mender: Mender;
  /** The most records that mending may expand, which must be well below what a whole search would. */
  private readonly maxWork: number;
  private readonly bypasses: Bypasses;
  private readonly piece = new Trail();
  private overlay: Overlay | undefined = undefined;
  private revision = -1;

  constructor(hubs: Hubs, changes: Changes, movement: Movement, mender: Mender, maxWork: number) {
    this.hubs = hubs;
    this.changes = changes;
    this.movement = movement;
    this.mender = mender;
    this.maxWork = maxWork;
    this.bypasses = new Bypasses(changes, hubs);
  }

  /** False when the edits opened too much to work round. */
  get usable(): boolean {
    if (this.revision !== this.changes.revision) {
      const bypasses = this.bypasses.list();
      this.overlay = bypasses && new Overlay(bypasses, this.hubs, this.movement, this.overlay);
      this.revision = this.changes.revision;
    }
    return this.overlay !== undefined;
  }

  /** Whether `cost` can be asked about a surface: the index must have known it, where it is now. */
  covers(id: number): boolean {
    return this.changes.isOld(id) && this.hubs.places.cellOf(id) === this.movement.world.store.cellOf(id);
  }

  /** About how many records a search expands in the time that working round the edits takes. */
  get price(): number {
    return 20 + 5 * (this.overlay?.portals.length ?? 0) + (this.changes.changed.size >> 1);
  }

  /** The lower bound. Ask only while `usable`. */
  cost(start: number, goal: number): number {
    const { hubs, piece } = this;
    piece.begin(start, hubs.cost(start, goal));
    if (piece.cost < Infinity) hubs.trace(piece);
    return (this.overlay as Overlay).cost(start, goal, piece.cost);
  }

  /** Writes an open walk at the finite cost last asked for. Returns false if it finds none. */
  trace(start: number, goal: number, trail: Trail): boolean {
    const { mender } = this;
    let from = start;
    mender.begin(start);
    for (const bypass of (this.overlay as Overlay).chain) {
      this.addOldPath(from, bypass.from);
      for (const { to, via, cost } of bypass.steps) mender.addLeg(legOf(via, via === Leg.Link ? to : 1), to, cost);
      from = bypass.to;
    }
    if (from === start) mender.addTrail(this.piece, this.hubs.graph);
    else this.addOldPath(from, goal);
    return mender.mend(trail, this.maxWork);
  }

  private addOldPath(from: number, to: number): void {
    const { hubs, piece } = this;
    piece.begin(from, hubs.cost(from, to));
    hubs.trace(piece);
    this.mender.addTrail(piece, hubs.graph);
  }
}
