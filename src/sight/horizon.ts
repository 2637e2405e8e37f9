import { withRoom } from '../grid/arrays.js';

/** What a horizon keeps for each wedge. */
export const enum Wedge {
  /** Every line below this elevation is blocked. */
  Hidden = 0,
  /** Nothing that stands below the eye rises above this elevation. */
  Peak = 1,
  /** Nothing that hangs above the eye comes below this elevation. */
  Roof = 2,
  /** The latest of its list of suspects. */
  Latest = 3,
  Size = 4,
}

const enum Suspect {
  Peak = 0,
  /** The highest peak among the earlier suspects of the wedge. */
  EarlierPeak = 1,
  Earlier = 2,
  U = 3,
  V = 4,
  Size = 5,
}

/** Keeps rounding from leaving out a wedge that a tile touches, or counting one as covered that it only touches. */
const MARGIN = 1e-6;
/** Bounds the memory of a vast field. */
const MOST_SUSPECT_NUMBERS = Suspect.Size << 21;

/** What a horizon knows of one line. */
export const enum Verdict {
  Hidden,
  Clear,
  /** Only the wedge's suspects can block it. */
  AskSuspects,
  AskAll,
}

/**
 * Half of the viewer's surroundings, cut into thin wedges. Each keeps safe bounds on the **elevation** (height over
 * distance) of what has been passed, and a list of **suspects**: the columns that may block a line between the bounds.
 * A **bearing** runs from 0 due west to `wedges` due east.
 */
export class Horizon {
  wedges = 0;
  /** The column in hand: its bearing, and how far that reaches to each side in all and across its solid diagonal. */
  bearing = 0.5;
  spread = 0.5;
  solidSpread = 0.5;
  /** The elevation that it rises to somewhere, and the one below which its diagonal blocks every line. */
  peak = 0.5;
  solid = 0.5;
  /** A `Wedge` for each whole bearing. */
  bounds = new Float64Array(0);
  private suspects = new Float64Array(0);
  private used = 0;
  private forgotten = false;

  /** Starts again with only the viewer's own column, which is all around. */
  reset(wedges: number, peak: number, roof: number): void {
    this.wedges = wedges;
    this.bounds = withRoom(this.bounds, (wedges + 1) * Wedge.Size);
    this.suspects = withRoom(this.suspects, Suspect.Size);
    this.used = Suspect.Size;
    this.forgotten = false;
    this.suspects[Suspect.Peak] = peak;
    this.suspects[Suspect.EarlierPeak] = -Infinity;
    const { bounds } = this;
    for (let at = 0; at <= wedges * Wedge.Size; at += Wedge.Size) {
      bounds[at + Wedge.Hidden] = -Infinity;
      bounds[at + Wedge.Peak] = peak;
      bounds[at + Wedge.Roof] = roof;
      bounds[at + Wedge.Latest] = 0;
    }
  }

  judge(elevation: number): Verdict {
    const { bounds, bearing } = this;
    const at = (bearing | 0) * Wedge.Size;
    if (elevation < bounds[at + Wedge.Hidden]) return Verdict.Hidden;
    if (elevation > bounds[at + Wedge.Roof]) return Verdict.AskAll;
    if (elevation >= bounds[at + Wedge.Peak]) return Verdict.Clear;
    return this.forgotten === true ? Verdict.AskAll : Verdict.AskSuspects;
  }

  /** Whether every line toward the column in hand is blocked at this elevation. */
  hidesAll(elevation: number): boolean {
    const { bearing, spread } = this;
    for (let at = this.firstAt(bearing - spread), last = this.lastAt(bearing + spread); at <= last; at += Wedge.Size) {
      if (elevation >= this.bounds[at + Wedge.Hidden]) return false;
    }
    return true;
  }

  /** Has `line` meet each suspect that rises above it, latest first, until one blocks it. */
  askSuspects(elevation: number, line: { meet(u: number, v: number): boolean }): void {
    const { suspects, bearing } = this;
    for (
      let at = this.bounds[(bearing | 0) * Wedge.Size + Wedge.Latest] | 0;
      ;
      at = suspects[at + Suspect.Earlier] | 0
    ) {
      const rises = suspects[at + Suspect.Peak] > elevation;
      if (rises && line.meet(suspects[at + Suspect.U] | 0, suspects[at + Suspect.V] | 0)) return;
      if (suspects[at + Suspect.EarlierPeak] <= elevation) return;
    }
  }

  /** Adds the column in hand, which is at (u, v). */
  add(u: number, v: number): void {
    const { bearing, spread, solidSpread, peak, solid } = this;
    const first = this.firstAt(bearing - spread);
    const last = this.lastAt(bearing + spread);
    const firstCovered = ((bearing - solidSpread + (1 + MARGIN)) | 0) * Wedge.Size;
    const lastCovered = (((bearing + solidSpread - MARGIN) | 0) - 1) * Wedge.Size;
    const room = this.used + 2 * (last - first + Wedge.Size);
    if (room > this.suspects.length) this.makeRoom(room);
    const { bounds, suspects } = this;
    let { used } = this;
    for (let at = first; at <= last; at += Wedge.Size) {
      const hidden = bounds[at + Wedge.Hidden];
      if (peak <= hidden) continue;
      const earlierPeak = bounds[at + Wedge.Peak];
      suspects[used + Suspect.Peak] = peak;
      suspects[used + Suspect.EarlierPeak] = earlierPeak;
      suspects[used + Suspect.Earlier] = bounds[at + Wedge.Latest];
      suspects[used + Suspect.U] = u;
      suspects[used + Suspect.V] = v;
      bounds[at + Wedge.Latest] = used;
      used += Suspect.Size;
      if (peak > earlierPeak) bounds[at + Wedge.Peak] = peak;
      if (solid > hidden && at >= firstCovered && at <= lastCovered) bounds[at + Wedge.Hidden] = solid;
    }
    this.used = used;
  }

  /** Notes that the column in hand hangs down to an elevation. */
  lowerRoof(roof: number): void {
    const { bounds, bearing, spread } = this;
    for (let at = this.firstAt(bearing - spread), last = this.lastAt(bearing + spread); at <= last; at += Wedge.Size) {
      if (roof < bounds[at + Wedge.Roof]) bounds[at + Wedge.Roof] = roof;
    }
  }

  /** A vast field forgets its suspects, and sends the doubts below their peaks to the whole line. */
  private makeRoom(room: number): void {
    const { bounds } = this;
    if (room <= MOST_SUSPECT_NUMBERS) {
      this.suspects = withRoom(this.suspects, 2 * room);
      return;
    }
    this.used = Suspect.Size;
    this.forgotten = true;
    for (let at = 0; at <= this.wedges * Wedge.Size; at += Wedge.Size) bounds[at + Wedge.Latest] = 0;
  }

  private firstAt(bearing: number): number {
    return Math.max((bearing - MARGIN) | 0, 0) * Wedge.Size;
  }

  private lastAt(bearing: number): number {
    return Math.min((bearing + MARGIN) | 0, this.wedges) * Wedge.Size;
  }
}
