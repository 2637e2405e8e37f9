import { neighbours } from '../../grid/neighbours.js';
import { type PlacedTile, showTile } from '../../grid/tile.js';
import type { Pathfinder } from '../../path/pathfinder.js';
import type { Marker } from '../loaded-map.js';
import { counted, quote } from '../wording.js';
import { type District, Districts } from './districts.js';
import type { Finding } from './finding.js';

/** Judges every marker and all ground against the **main ground**: the district with most markers, then most tiles. */
export class ReachCheck {
  private readonly paths: Pathfinder;
  private readonly districts: Districts;
  /** Where each marker can be used from. */
  private readonly stands: Map<Marker, District[]>;
  private readonly markerCounts = new Map<District, number>();
  private readonly main: District | undefined;
  private readonly downstream: Set<District>;
  private readonly upstream: Set<District>;
  /** The main ground, as messages name it. */
  private readonly mainName: string;

  constructor(paths: Pathfinder, markers: readonly Marker[]) {
    const districts = new Districts(paths);
    this.paths = paths;
    this.districts = districts;
    this.stands = new Map(markers.map((marker) => [marker, this.districtsAt(marker)]));
    const count = (district: District): number => this.markerCounts.get(district) ?? 0;
    for (const district of [...this.stands.values()].flat()) this.markerCounts.set(district, count(district) + 1);
    const outranks = (a: District, b: District): boolean => (count(a) - count(b) || a.size - b.size) > 0;
    const main = districts.all.reduce((best, next) => (outranks(next, best) ? next : best), districts.all[0]);
    this.main = main;
    this.downstream = main ? districts.reachedFrom(main) : new Set();
    this.upstream = main ? districts.leadingTo(main) : new Set();
    const anchor = markers.find((marker) => this.stands.get(marker)?.includes(main));
    this.mainName = anchor ? named(anchor) : `the main ground at ${main && this.show(main.first)}`;
  }

  *markerFindings(): IterableIterator<Finding> {
    for (const [marker, stands] of this.stands) {
      const fault = this.faultOf(marker, stands);
      const { x, y, z, name } = marker;
      if (fault) yield { kind: 'unreachable-marker', x, y, z, marker: name, message: `The ${named(marker)} ${fault}.` };
    }
  }

  *groundFindings(): IterableIterator<Finding> {
    for (const district of this.districts.all) {
      if (district !== this.main) yield this.groundFinding(district);
    }
  }

  private faultOf(marker: Marker, stands: District[]): string | undefined {
    const { world } = this.paths;
    if (world.idAt(marker) < 0) return 'has no ground under it';
    if (world.isBuried(marker)) return 'is buried';
    if (stands.length === 0) return 'has nowhere to stand on it or beside it';
    if (this.main && stands.includes(this.main)) return undefined;
    if (stands.some((district) => this.downstream.has(district))) return `has no way back to ${this.mainName}`;
    if (stands.some((district) => this.upstream.has(district))) return `cannot be reached from ${this.mainName}`;
    return `and ${this.mainName} cannot reach each other`;
  }

  private groundFinding(district: District): Finding {
    const { size, first, entrances, exits } = district;
    const tiles = counted(size, 'tile');
    const wayIn = entrances.find(({ start }) => this.downstream.has(start));
    const wayOut = exits.find(({ end }) => this.upstream.has(end));
    const crossing = wayIn ?? wayOut;
    const step = crossing && `one-way step from ${this.show(crossing.from)} to ${this.show(crossing.to)}`;
    const at = (kind: Finding['kind'], id: number, message: string): Finding => ({
      kind,
      ...this.tile(id),
      size,
      message,
    });
    if (wayIn) return at('one-way-trap', wayIn.to, `The ${step} enters ${tiles} with no way back to ${this.mainName}.`);
    if (wayOut && this.markerCounts.has(district)) {
      return at('one-way-trap', wayOut.to, `The ${step} leaves ${tiles} with a marker, and there is no way back.`);
    }
    const exit = wayOut ? `, though a ${step} leads out` : '';
    return at('cut-off', first, `${tiles} at ${this.show(first)} cannot be reached from ${this.mainName}${exit}.`);
  }

  /** A marker on a solid thing, such as a chest, is used from beside it. */
  private districtsAt(marker: Marker): District[] {
    const { paths, districts } = this;
    const { world } = paths;
    const beside = neighbours(world.grid, marker, { diagonals: true }).flatMap((tile) => world.column(tile));
    const tiles = paths.canStand(marker) ? [marker] : beside.filter((tile) => paths.inRange(tile, marker, 1));
    return [...new Set(tiles.flatMap((tile) => districts.of(world.idAt(tile)) ?? []))];
  }

  private tile(id: number): PlacedTile {
    return this.paths.world.tileOf(id);
  }

  private show(id: number): string {
    return showTile(this.tile(id));
  }
}

function named(marker: Marker): string {
  return `marker ${quote(marker.name)} at ${showTile(marker)}`;
}
