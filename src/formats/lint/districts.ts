import { lowestBit } from '../../grid/bits.js';
import type { Direction } from '../../grid/direction.js';
import type { Pathfinder } from '../../path/pathfinder.js';

/** Ground in which every tile leads to every other, by any steps and links. */
export interface District {
  size: number;
  /** The id of its first surface in reading order. */
  first: number;
  /** The one-way steps and links between it and other districts. */
  readonly exits: Crossing[];
  readonly entrances: Crossing[];
}

interface Crossing {
  readonly from: number;
  readonly to: number;
  readonly start: District;
  readonly end: District;
}

type Ways = (district: District) => District[];

const onward: Ways = ({ exits }) => exits.map(({ end }) => end);
const backward: Ways = ({ entrances }) => entrances.map(({ start }) => start);

/** A mover's regions, merged where one-way steps and links join them in a loop. */
export class Districts {
  readonly all: District[];
  private readonly paths: Pathfinder;
  /** By id: the mover's region, or 0 where it cannot stand. */
  private readonly labels: Int32Array;
  private byLabel: (District | undefined)[] = [];

  constructor(paths: Pathfinder) {
    this.paths = paths;
    this.labels = paths.current().movement.regions.labels;
    const regions = this.findRegions();
    const crossings = regions.length > 1 ? this.findCrossings() : [];
    this.connect(crossings);
    const merged = mergeLoops(regions);
    const districtOf = (region: District): District => merged.get(region) ?? region;
    this.byLabel = this.byLabel.map((region) => region && districtOf(region));
    this.all = regions.filter((region) => districtOf(region).first === region.first).map(districtOf);
    this.connect(crossings);
  }

  /** Undefined where the mover cannot stand. */
  of(id: number): District | undefined {
    return this.byLabel[this.labels[id]];
  }

  reachedFrom(district: District): Set<District> {
    return flood(district, onward);
  }

  leadingTo(district: District): Set<District> {
    return flood(district, backward);
  }

  /** In reading order. */
  private findRegions(): District[] {
    const { labels, byLabel } = this;
    const { layout, store, origin, width, height } = this.paths.world;
    const regions: District[] = [];
    for (let y = origin.y; y < origin.y + height; y++) {
      for (let x = origin.x; x < origin.x + width; x++) {
        const cell = layout.cellAt(x, y);
        for (let level = 0, depth = store.depth(cell); level < depth; level++) {
          const id = store.atLevel(cell, level);
          const label = labels[id];
          if (label === 0) continue;
          const region = byLabel[label];
          if (region) region.size++;
          else {
            byLabel[label] = { size: 1, first: id, exits: [], entrances: [] };
            regions.push(byLabel[label]);
          }
        }
      }
    }
    return regions;
  }

  /** One step or link for each pair of regions that has any. */
  private findCrossings(): [from: number, to: number][] {
    const { paths, labels } = this;
    const { world } = paths;
    const crossings = new Map<number, [number, number]>();
    const add = (from: number, to: number): void => {
      if (labels[from] === labels[to] || labels[from] === 0 || labels[to] === 0) return;
      const pair = labels[from] * this.byLabel.length + labels[to];
      if (!crossings.has(pair)) crossings.set(pair, [from, to]);
    };
    for (let id = 0; id < world.store.idLimit; id++) {
      for (let rest = paths.exitsOf(id); rest !== 0; rest &= rest - 1) {
        add(id, paths.stepFrom(id, lowestBit(rest) as Direction));
      }
    }
    for (const { from, to } of world.arcs) add(from, to);
    return [...crossings.values()];
  }

  private connect(crossings: [number, number][]): void {
    for (const [from, to] of crossings) {
      const crossing = { from, to, start: this.of(from) as District, end: this.of(to) as District };
      if (crossing.start === crossing.end) continue;
      crossing.start.exits.push(crossing);
      crossing.end.entrances.push(crossing);
    }
  }
}

/** The district of each region that a one-way step or link touches. Its first surface is that of its first region. */
function mergeLoops(regions: District[]): Map<District, District> {
  const touched = regions.filter(({ exits, entrances }) => exits.length + entrances.length > 0);
  const merged = new Map<District, District>();
  // Kosaraju's algorithm: taken latest finished first, a region's loop is all that leads to it and is not yet taken.
  for (const leader of finishingOrder(touched).reverse()) {
    if (merged.has(leader)) continue;
    const district = { size: 0, first: -1, exits: [], entrances: [] };
    const loop = flood(leader, (region) => backward(region).filter((other) => !merged.has(other)));
    for (const region of loop) merged.set(region, district);
  }
  for (const region of touched) {
    const district = merged.get(region) as District;
    if (district.size === 0) district.first = region.first;
    district.size += region.size;
  }
  return merged;
}

/** The order in which a depth-first search is done with each region. It keeps its own stack, which may be deep. */
function finishingOrder(regions: District[]): District[] {
  const order: District[] = [];
  const seen = new Set<District>();
  const stack: { region?: District; untried: District[] }[] = [{ untried: [...regions] }];
  while (stack.length > 0) {
    const { region, untried } = stack[stack.length - 1];
    const next = untried.pop();
    if (next === undefined) {
      stack.pop();
      if (region) order.push(region);
    } else if (!seen.has(next)) {
      seen.add(next);
      stack.push({ region: next, untried: onward(next) });
    }
  }
  return order;
}

function flood(start: District, ways: Ways): Set<District> {
  const reached = new Set([start]);
  for (const district of reached) for (const next of ways(district)) reached.add(next);
  return reached;
}
