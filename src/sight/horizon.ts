import { withRoom } from '../grid/arrays.js';

const enum Wedge {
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
/** Bounds the memory of a vast field. Past it, wedges send their doubts to the whole line. */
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
  private bounds = new Float64Array(0);
  private suspects = new Float64Array(0);
  private used = 0;

  /** Starts again with only the viewer's own column, which is all around. */
  reset(wedges: number, peak: number, roof: number): void {
    this.wedges = wedges;
    this.bounds = withRoom(this.bounds, (wedges + 1) * Wedge.Size);
    this.suspects = withRoom(this.suspects, Suspect.Size);
    this.used = 0;
    this.addSuspect(peak, -Infinity, 0, 0, 0);
    const { bounds } = this;
    for (let at = 0; at <= wedges * Wedge.Size; at += Wedge.Size) {
      bounds[at + Wedge.Hidden] = -Infinity;
      bounds[at + Wedge.Peak] = peak;
      bounds[at + Wedge.Roof] = roof;
      bounds[at + Wedge.Latest] = 0;
    }
  }

  judge(bearing: number, elevation: number): Verdict {
    const { bounds } = this;
    const at = (bearing | 0) * Wedge.Size;
    if (elevation < bounds[at + Wedge.Hidden]) return Verdict.Hidden;
    if (elevation > bounds[at + Wedge.Roof]) return Verdict.AskAll;
    return elevation >= bounds[at + Wedge.Peak] ? Verdict.Clear : Verdict.AskSuspects;
  }

  /** Whether every line between two bearings is blocked at this elevation. */
  hidesAll(from: number, to: number, elevation: number): boolean {
    for (let at = this.firstAt(from), last = this.lastAt(to); at <= last; at += Wedge.Size) {
      if (elevation >= this.bounds[at + Wedge.Hidden]) return false;
    }
    return true;
  }

  /** Has `line` meet each suspect that rises above it, latest first, until one blocks it. */
  askSuspects(bearing: number, elevation: number, line: { meet(u: number, v: number): boolean }): void {
    const { suspects } = this;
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

  /** Notes that column (u, v) rises to `peak` somewhere between two bearings. */
  raise(from: number, to: number, peak: number, u: number, v: number): void {
    const { bounds } = this;
    const first = this.firstAt(from);
    const last = this.lastAt(to);
    if (this.used > MOST_SUSPECT_NUMBERS) {
      this.lowerRoof(from, to, -Infinity);
      return;
    }
    const room = this.used + (last - first + Wedge.Size) * Suspect.Size;
    if (room > this.suspects.length) this.suspects = withRoom(this.suspects, 2 * room);
    for (let at = first; at <= last; at += Wedge.Size) {
      if (peak <= bounds[at + Wedge.Hidden]) continue;
      const earlierPeak = bounds[at + Wedge.Peak];
      bounds[at + Wedge.Latest] = this.addSuspect(peak, earlierPeak, bounds[at + Wedge.Latest], u, v);
      if (peak > earlierPeak) bounds[at + Wedge.Peak] = peak;
    }
  }

  /** Notes that every line strictly between two bearings is blocked below an elevation. */
  hide(from: number, to: number, elevation: number): void {
    const { bounds } = this;
    const first = from + MARGIN < 0 ? 0 : ((from + MARGIN) | 0) + 1;
    const last = Math.min(((to - MARGIN) | 0) - 1, this.wedges);
    for (let at = first * Wedge.Size; at <= last * Wedge.Size; at += Wedge.Size) {
      if (elevation > bounds[at + Wedge.Hidden]) bounds[at + Wedge.Hidden] = elevation;
    }
  }

  /** Notes that something hangs down to `roof` somewhere between two bearings. */
  lowerRoof(from: number, to: number, roof: number): void {
    const { bounds } = this;
    for (let at = this.firstAt(from), last = this.lastAt(to); at <= last; at += Wedge.Size) {
      if (roof < bounds[at + Wedge.Roof]) bounds[at + Wedge.Roof] = roof;
    }
  }

  private firstAt(bearing: number): number {
    return Math.max((bearing - MARGIN) | 0, 0) * Wedge.Size;
  }

  private lastAt(bearing: number): number {
    return Math.min((bearing + MARGIN) | 0, this.wedges) * Wedge.Size;
  }

  private addSuspect(peak: number, earlierPeak: number, earlier: number, u: number, v: number): number {
    const { suspects, used } = this;
    suspects[used + Suspect.Peak] = peak;
    suspects[used + Suspect.EarlierPeak] = earlierPeak;
    suspects[used + Suspect.Earlier] = earlier;
    suspects[used + Suspect.U] = u;
    suspects[used + Suspect.V] = v;
    this.used = used + Suspect.Size;
    return used;
  }
}
