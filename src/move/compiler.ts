import { lowestBit } from '../grid/bits.js';
import { Direction } from '../grid/direction.js';
import { centreQuarters } from '../world/shape.js';
import type { SurfaceStore } from '../world/store.js';
import type { World } from '../world/world.js';
import { Flats } from './flats.js';
import { type Graph, Move } from './graph.js';
import type { Mover } from './mover.js';
import type { Rules } from './rules.js';

/** Turns a mover's rules at one surface into its word in the graph. */
export class Compiler {
  private readonly world: World;
  private readonly store: SurfaceStore;
  private readonly mover: Mover;
  private readonly graph: Graph;
  private readonly diagonal: boolean;
  private readonly uphill: number;
  private readonly footprint: number;
  private readonly landings = new Int32Array(8);
  private readonly offsets = new Int32Array(8);
  /** Recent rows by hash, so that surfaces that step alike share one. */
  private readonly recentRows: Int32Array;

  constructor(world: World, rules: Rules, mover: Mover, graph: Graph) {
    this.world = world;
    this.store = world.store;
    this.mover = mover;
    this.graph = graph;
    this.diagonal = rules.diagonals !== 'never';
    this.uphill = rules.uphill;
    this.footprint = rules.footprint;
    // Rows differ by terrain, by height where that costs something, and round stacked surfaces.
    const { idLimit, cells } = world.store;
    const uneven = Math.min(rules.uphill > 0 ? idLimit : 4 * (idLimit - cells), idLimit >> 4, 1 << 14);
    const slots = Math.max(4 * world.terrainList.length, uneven, 64);
    this.recentRows = new Int32Array(1 << (32 - Math.clz32(slots)));
  }

  compileAll(): void {
    const { moves } = this.graph;
    const { idLimit, cells, form } = this.store;
    this.compileFlats();
    for (let id = cells; id < idLimit; id++) if (form[id] !== 0) moves[id] = this.wordOf(id);
    for (const id of this.world.arcs.byStart.keys()) moves[id] |= this.compileLinks(id);
  }

  /** A surface's word, less its link bit. */
  wordOf(id: number): number {
    const { mover, landings, store } = this;
    if (!mover.stands(id)) return 0;
    const { sides } = store.layout.lattice;
    let exits = 0;
    for (let i = 0; i < sides.length; i++) {
      const side = sides[i];
      landings[side] = mover.cross(id, side, -1);
      if (landings[side] >= 0) exits |= 1 << side;
    }
    for (let corner = 1; this.diagonal && corner < 8; corner += 2) {
      landings[corner] = mover.cut(id, corner, landings[corner - 1], landings[(corner + 1) & 7], -1);
      if (landings[corner] >= 0) exits |= 1 << corner;
    }
    return exits | (this.rowOf(id, exits) << Move.RowShift);
  }

  /** Replaces the graph's links from a surface with those that the mover can take, and returns its link bit. */
  compileLinks(id: number): number {
    const { links } = this.graph;
    for (const arc of [...links.leaving(id)].reverse()) links.delete(id, arc.to);
    if (!this.mover.stands(id)) return 0;
    for (const arc of this.world.arcs.leaving(id)) if (this.mover.stands(arc.to)) links.add(arc);
    return links.leaving(id).length > 0 ? Move.Linked : 0;
  }

  /** Compiles the first surface of every column. */
  private compileFlats(): void {
    const { moves, compass } = this.graph;
    const { cells, layer, terrain, layout } = this.store;
    const around = compass.directions.map((direction) => layout.offsets[direction]);
    const flats = new Flats(this.store, around, this.mover.costs);
    const { hex } = layout.lattice;
    const beside = hex ? around : [Direction.East, Direction.SouthEast, Direction.South].map((d) => layout.offsets[d]);
    for (let width = 1; width < this.footprint; width++) flats.widen(beside);
    const exitsByPattern = new Int16Array(256).fill(-1);
    let ground = -1;
    let row = 0;
    for (let id = 0; id < cells; id++) {
      const pattern = flats.patternAt(id);
      if (pattern < 0) {
        if (!flats.isClosed(id)) moves[id] = this.wordOf(id);
        continue;
      }
      if (exitsByPattern[pattern] < 0) exitsByPattern[pattern] = this.wordOf(id) & Move.Exits;
      if (ground !== ((layer[id] << 16) | terrain[id]) || row === 0) {
        ground = (layer[id] << 16) | terrain[id];
        row = this.rowOf(id, 0);
      }
      moves[id] = exitsByPattern[pattern] | (row << Move.RowShift);
    }
  }

  private rowOf(id: number, exits: number): number {
    const { store, graph, offsets, landings, recentRows } = this;
    const cellOffsets = store.layout.offsets;
    const terrain = store.terrain[id];
    const height = this.uphill === 0 ? 0 : centreQuarters(store.form[id], store.layer[id]);
    let hash = terrain + Math.imul(height, 0x9e3779b1);
    let irregular = 0;
    for (let rest = exits; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const extra = landings[direction] - id - cellOffsets[direction];
      if (extra === 0) continue;
      irregular |= 1 << direction;
      hash = Math.imul(hash ^ extra, 0x85ebca6b) + direction;
      hash ^= hash >>> 15;
    }
    const cost = this.mover.costs[terrain];
    const lift = (this.uphill * height) / 4;
    const present = graph.moves[id] >>> Move.RowShift;
    if (present !== 0 && this.suits(present, id, exits, irregular, cost, lift)) return present;
    const slot = hash & (recentRows.length - 1);
    if (!this.suits(recentRows[slot], id, exits, irregular, cost, lift)) {
      for (let d = 0; d < 8; d++) offsets[d] = irregular & (1 << d) ? landings[d] - id : cellOffsets[d];
      recentRows[slot] = graph.addRow(offsets, cost, lift, irregular === 0);
    }
    return recentRows[slot];
  }

  private suits(row: number, id: number, exits: number, irregular: number, cost: number, lift: number): boolean {
    const { graph } = this;
    if (graph.costs[row] !== cost || graph.lifts[row] !== lift) return false;
    if (irregular === 0) return graph.regular[row] === 1;
    for (let rest = exits; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      if (id + graph.offsets[8 * row + direction] !== this.landings[direction]) return false;
    }
    return true;
  }
}
