import { firstDirection } from '../../grid/direction.js';
import type { Pathfinder } from '../../path/pathfinder.js';

/** Ground in which every tile leads to every other, by any steps and links. */
export interface District {
  size: number;
  /** The id of its first surface in reading order. */
  readonly first: number;
  /** The one-way steps and links between it and other districts. */
  readonly exits: Crossing[];
  readonly entrances: Crossing[];
}

export interface Crossing {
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
  private readonly labels: Int32Array;
  private byLabel: District[] = [];

  constructor(paths: Pathfinder) {
    this.paths = paths;
    this.labels = new Int32Array(paths.world.store.idLimit).fill(-1);
    const regions = this.findRegions();
    const crossings = this.findCrossings();
    this.connect(crossings);
    const merged = mergeLoops(regions);
    this.byLabel = this.byLabel.map((region) => merged.get(region) as District);
    this.all = [...new Set(merged.values())];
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

  private findRegions(): District[] {
    const { layout, store, origin, width, height } = this.paths.world;
    const regions: District[] = [];
    for (let y = origin.y; y < origin.y + height; y++) {
      for (let x = origin.x; x < origin.x + width; x++) {
        const cell = layout.cellAt(x, y);
        for (let level = 0; level < store.depth(cell); level++) {
          const id = store.atLevel(cell, level);
          const label = this.paths.regionOf({ x, y, z: store.layer[id] });
          if (label < 0) continue;
          if (!this.byLabel[label]) regions.push(this.start(label, id));
          this.labels[id] = label;
          this.byLabel[label].size++;
        }
      }
    }
    return regions;
  }

  private start(label: number, first: number): District {
    this.byLabel[label] = { size: 0, first, exits: [], entrances: [] };
    return this.byLabel[label];
  }

  /** One step or link for each pair of regions that has any. */
  private findCrossings(): [from: number, to: number][] {
    const { paths, labels } = this;
    const crossings = new Map<number, [number, number]>();
    const add = (from: number, to: number): void => {
      if (labels[from] === labels[to] || labels[from] < 0 || labels[to] < 0) return;
      const pair = labels[from] * this.byLabel.length + labels[to];
      if (!crossings.has(pair)) crossings.set(pair, [from, to]);
    };
    for (let id = 0; id < labels.length; id++) {
      if (labels[id] < 0) continue;
      for (let rest = paths.exitsOf(id); rest !== 0; rest &= rest - 1)
        add(id, paths.stepFrom(id, firstDirection(rest)));
    }
    for (const { from, to } of paths.world.arcs) add(from, to);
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

/** Kosaraju's algorithm: taken latest finished first, a region's loop is all that leads to it and is not yet taken. */
function mergeLoops(regions: District[]): Map<District, District> {
  const leaders = new Map<District, District>();
  for (const leader of finishingOrder(regions).reverse()) {
    if (leaders.has(leader)) continue;
    const loop = flood(leader, (region) => backward(region).filter((other) => !leaders.has(other)));
    for (const region of loop) leaders.set(region, leader);
  }
  const byLeader = new Map<District | undefined, District>();
  const merged = new Map<District, District>();
  for (const region of regions) {
    const district = byLeader.get(leaders.get(region)) ?? { size: 0, first: region.first, exits: [], entrances: [] };
    district.size += region.size;
    byLeader.set(leaders.get(region), district);
    merged.set(region, district);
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
