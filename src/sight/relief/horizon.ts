import { withRoom } from '../../grid/arrays.js';
import { Sides } from '../line/ray.js';
import type { Site } from './sector.js';
import { MIDDLE, Wedge, Wedges } from './wedges.js';

const enum Link {
  /** The place of a crest, or minus that of a band. */
  Item = 0,
  Earlier = 1,
  /** The wedge's peak before this item came. */
  EarlierPeak = 2,
  Size = 3,
}

/** Crests and bands both begin with the bearings of their ends. */
const enum Item {
  From = 0,
  To = 1,
  Size = 7,
}

/** A straight top with no gap beneath it. A line is under it if rise × Scale < distance × Ahead + across × Aside. */
const enum Crest {
  Ahead = 2,
  Aside = 3,
  Scale = 4,
  /** The hindrance of passing under it; Infinity if it is solid. */
  Haze = 5,
  /** The distance of its tile. */
  Distance = 6,
}

/** The elevations between which a line may meet a deck or an upper level of the column at (U, V). */
const enum Band {
  Low = 2,
  High = 3,
  U = 4,
  V = 5,
}

export const enum Verdict {
  Hidden,
  Clear,
  /** It may meet the column at `suspectU` and `suspectV`, or another. */
  Unsure,
}

/** The end of a list, and the end of one that lacks some items. */
const NO_LINK = 0;
const FORGOTTEN = -1;
/** Added to the safe side of each bound, in parts. It outweighs all rounding. */
const MARGIN = 1e-3;
/** A list is read from its far end. Past this many bands, following the line from the near end is likely sooner. */
const MOST_BANDS = 48;
/** Bounds the memory of a vast field. */
const MOST_NUMBERS = 1 << 23;

/**
 * What has been passed so far in a sector, as the viewer sees it. A point's **elevation** is its height above the eye
 * over its distance, so against bearing a straight edge looks straight.
 *
 * ```text
 *   elevation |       |     __|       |   <- Peak of the middle wedge
 *             |    ___|..-''  |\      |   <- Hidden
 *             |   /   |       | \_____|
 *             |__/    |       |       |
 *             +-------+-------+-------+ bearing
 * ```
 *
 * The bounds of the wedges settle most lines. Their lists of crests, which are whole numbers, settle the rest exactly.
 */
export class Horizon {
  readonly wedges: Wedges;
  suspectU = 0;
  suspectV = 0;
  /** Items and links. */
  private pool = new Float64Array(0);
  private used = 0;
  private readonly site: Site;

  constructor(site: Site, maxHaze: number) {
    this.site = site;
    this.wedges = new Wedges(maxHaze);
  }

  /** Starts again, with so many wedges on each side of the middle one. */
  reset(half: number): void {
    this.wedges.reset(half);
    this.used = 1;
  }

  /**
   * Judges the line to a point of the sector that is `rise` above the eye. It is blocked if `enough` of its sides are.
   * Only the crests of tiles nearer than `before` count.
   */
  judge(distance: number, across: number, rise: number, enough: Sides, before: number): Verdict {
    const { wedges, pool } = this;
    const { bounds, maxHaze } = wedges;
    const bearing = wedges.bearing(distance, across);
    const at = Math.imul(bearing | 0, Wedge.Size);
    const elevation = rise / distance;
    if (elevation < bounds[at | Wedge.Hidden] && bounds[at | Wedge.Since] < before) return Verdict.Hidden;
    const overRoof = elevation > bounds[at | Wedge.Roof];
    let left = 0;
    let right = 0;
    let bands = 0;
    let link = bounds[at | Wedge.Latest] | 0;
    for (let peak = bounds[at | Wedge.Peak]; link !== NO_LINK && (elevation < peak || overRoof);) {
      if (link === FORGOTTEN || bands > MOST_BANDS) return this.suspect(0, 0);
      const signed = pool[link + Link.Item] | 0;
      const item = Math.abs(signed);
      const from = pool[item + Item.From];
      const to = pool[item + Item.To];
      peak = pool[link + Link.EarlierPeak];
      link = pool[link + Link.Earlier] | 0;
      if (bearing < from || bearing > to) continue;
      if (signed < 0) {
        bands++;
        if (elevation < pool[item + Band.Low] || elevation > pool[item + Band.High]) continue;
        return this.suspect(pool[item + Band.U] | 0, pool[item + Band.V] | 0);
      }
      const top = distance * pool[item + Crest.Ahead] + across * pool[item + Crest.Aside];
      if (rise * pool[item + Crest.Scale] >= top || pool[item + Crest.Distance] >= before) continue;
      if (bearing > from) left += pool[item + Crest.Haze];
      if (bearing < to) right += pool[item + Crest.Haze];
      if (((left > maxHaze ? Sides.Left : 0) | (right > maxHaze ? Sides.Right : 0)) >= enough) return Verdict.Hidden;
    }
    return Verdict.Clear;
  }

  /** Whether all of the tile in hand is hidden up to a height above the eye, by tiles nearer than `before`. */
  hides(height: number, before: number): boolean {
    const { wedges, site } = this;
    const { bounds } = wedges;
    const { distance, across, sector } = site;
    const elevation = site.highestElevation(height);
    const first = wedges.at(wedges.bearing(distance, across - sector.halfWidth));
    const last = wedges.at(wedges.bearing(distance, across + sector.halfWidth));
    for (let at = first * Wedge.Size; at <= last * Wedge.Size; at += Wedge.Size) {
      if (elevation >= bounds[at | Wedge.Hidden] || bounds[at | Wedge.Since] >= before) return false;
    }
    return true;
  }

  /** Adds a crest between two points of the tile in hand, if the first is the left one. Heights are above the eye. */
  addCrest(leftPoint: number, leftHeight: number, rightPoint: number, rightHeight: number, haze: number): void {
    const { wedges } = this;
    const { distance, across, sector } = this.site;
    const leftDistance = distance + sector.pointDistance[leftPoint];
    const leftAcross = across + sector.pointAcross[leftPoint];
    const rightDistance = distance + sector.pointDistance[rightPoint];
    const rightAcross = across + sector.pointAcross[rightPoint];
    const scale = leftDistance * rightAcross - leftAcross * rightDistance;
    const from = wedges.bearing(leftDistance, leftAcross);
    const to = wedges.bearing(rightDistance, rightAcross);
    if (scale <= 0 || to < 0 || from > 2 * wedges.half + 1) return;
    const item = this.newItem();
    const { pool } = this;
    pool[item + Item.From] = from;
    pool[item + Item.To] = to;
    pool[item + Crest.Ahead] = leftHeight * rightAcross - rightHeight * leftAcross;
    pool[item + Crest.Aside] = rightHeight * leftDistance - leftHeight * rightDistance;
    pool[item + Crest.Scale] = scale;
    pool[item + Crest.Haze] = haze;
    pool[item + Crest.Distance] = distance;
    this.raise(item);
  }

  /** Adds a band for what the tile in hand holds between two heights above the eye. */
  addBand(bottom: number, top: number): void {
    const { wedges, site } = this;
    const { distance, across, sector } = site;
    const item = this.newItem();
    const { pool } = this;
    const { bounds } = wedges;
    const from = wedges.bearing(distance, across - sector.halfWidth);
    const to = wedges.bearing(distance, across + sector.halfWidth);
    const low = -site.highestElevation(MARGIN - bottom) - MARGIN;
    const high = site.highestElevation(top) + MARGIN;
    pool[item + Item.From] = from;
    pool[item + Item.To] = to;
    pool[item + Band.Low] = low;
    pool[item + Band.High] = high;
    pool[item + Band.U] = site.u;
    pool[item + Band.V] = site.v;
    for (let at = wedges.at(from) * Wedge.Size, last = wedges.at(to) * Wedge.Size; at <= last; at += Wedge.Size) {
      if (high <= bounds[at | Wedge.Hidden]) continue;
      this.link(at, -item);
      if (bottom > 0) bounds[at | Wedge.Roof] = Math.min(bounds[at | Wedge.Roof], low);
      else bounds[at | Wedge.Peak] = Math.max(bounds[at | Wedge.Peak], high);
    }
  }

  /** Raises the bounds of each wedge in which a new crest shows. */
  private raise(crest: number): void {
    const { wedges, pool } = this;
    const { bounds, half } = wedges;
    const from = pool[crest + Item.From];
    const to = pool[crest + Item.To];
    const haze = pool[crest + Crest.Haze];
    // Its elevation at a bearing is `base + slope * bearing`.
    const slope = pool[crest + Crest.Aside] / (pool[crest + Crest.Scale] * half);
    const base = pool[crest + Crest.Ahead] / pool[crest + Crest.Scale] - slope * (half + MIDDLE);
    const last = wedges.at(to);
    for (let wedge = wedges.at(from); wedge <= last; wedge++) {
      const at = Math.imul(wedge, Wedge.Size);
      const coversLeft = from < wedge;
      const coversRight = to >= wedge + 1;
      const left = base + slope * (coversLeft ? wedge : from);
      const right = base + slope * (coversRight ? wedge + 1 : to);
      const high = (slope > 0 ? right : left) + MARGIN;
      const hidden = bounds[at | Wedge.Hidden];
      if (high <= hidden) continue;
      this.link(at, crest);
      if (high > bounds[at | Wedge.Peak]) bounds[at | Wedge.Peak] = high;
      let low = (slope > 0 ? left : right) - MARGIN;
      if (low <= hidden) continue;
      const covers = coversLeft && coversRight;
      if (haze <= wedges.maxHaze) low = covers ? wedges.thicken(wedge, low, haze) : hidden;
      else if (!covers) low = wedges.piece(wedge, from, to, low);
      if (low <= hidden) continue;
      bounds[at | Wedge.Hidden] = low;
      bounds[at | Wedge.Since] = pool[crest + Crest.Distance];
    }
  }

  private suspect(u: number, v: number): Verdict {
    this.suspectU = u;
    this.suspectV = v;
    return Verdict.Unsure;
  }

  /** Leaves room for a link in every wedge. */
  private newItem(): number {
    if (this.used + this.wedges.bounds.length > this.pool.length) this.makeRoom();
    this.used += Item.Size;
    return this.used - Item.Size;
  }

  /** A vast field forgets its lists, and is then unsure of what its bounds do not settle. */
  private makeRoom(): void {
    const { bounds, half } = this.wedges;
    if (this.used > MOST_NUMBERS) {
      this.used = 1;
      for (let at = 0; at <= 2 * half * Wedge.Size; at += Wedge.Size) bounds[at | Wedge.Latest] = FORGOTTEN;
    }
    this.pool = withRoom(this.pool, this.used + 2 * bounds.length);
  }

  private link(at: number, item: number): void {
    const { pool, used } = this;
    const { bounds } = this.wedges;
    pool[used + Link.Item] = item;
    pool[used + Link.Earlier] = bounds[at | Wedge.Latest];
    pool[used + Link.EarlierPeak] = bounds[at | Wedge.Peak];
    bounds[at | Wedge.Latest] = used;
    this.used = used + Link.Size;
  }
}
