import { resized } from '../grid/arrays.js';
import type { Tile } from '../grid/tile.js';
import type { World } from '../world/world.js';
import { Compass } from './compass.js';
import { Compiler } from './compiler.js';
import { Entries } from './entries.js';
import { Graph } from './graph.js';
import { IdList } from './id-list.js';
import { Mover } from './mover.js';
import { surfacesAround } from './nearby.js';
import { Regions } from './regions.js';
import type { Rules } from './rules.js';

/** One mover's graph and regions, with the means to follow small edits. After large ones, make another. */
export class Movement {
  readonly world: World;
  readonly rules: Rules;
  readonly mover: Mover;
  /** One tile of the mover, for reaching out to what its whole body need not fit on. */
  readonly limb: Mover;
  readonly graph: Graph;
  readonly entries: Entries;
  /** The world's version that the graph shows. */
  version: number;
  /** Rises with each edit that matters to this mover. */
  changes = 0;
  /** The surfaces that the last `catchUp` gave another word or links. */
  readonly changed = new IdList();
  private readonly compiler: Compiler;
  private readonly touched = new IdList();
  /** Edits leave unused rows behind; past this many, starting again pays. */
  private readonly rowLimit: number;
  labelled: Regions | undefined = undefined;

  /** `compiled` is this very graph, if it is already at hand. */
  constructor(world: World, rules: Rules, compiled?: Graph) {
    const compass = new Compass(world.layout.lattice, rules.diagonals !== 'never');
    this.world = world;
    this.rules = rules;
    this.version = world.version;
    this.mover = new Mover(world, rules);
    this.limb = rules.footprint === 1 ? this.mover : new Mover(world, { ...rules, footprint: 1 });
    this.graph = compiled ?? new Graph(compass, world.store.idLimit, rules.uphill > 0);
    this.entries = new Entries(this.graph, world.store, rules);
    this.compiler = new Compiler(world, rules, this.mover, this.graph);
    if (!compiled) this.compiler.compileAll();
    this.rowLimit = 2 * this.graph.rows + (world.store.idLimit >> 3) + 4096;
  }

  /** Labelled on first use, so that checking steps never pays for it. */
  get regions(): Regions {
    this.labelled ??= new Regions(this.graph, this.entries);
    return this.labelled;
  }

  /** The length of the shortest walk between two surfaces on open ground. */
  span(from: number, to: number): number {
    const { layout, store } = this.world;
    const start = store.cellOf(from);
    const end = store.cellOf(to);
    return this.graph.compass.distance(layout.uOf(end) - layout.uOf(start), layout.vOf(end) - layout.vOf(start));
  }

  /** The mover's direction from a tile on the map to another, or -1. */
  directionBetween(from: Tile, to: Tile): number {
    const direction = this.world.layout.directionOf(from.x, from.y, to.x, to.y);
    return this.graph.compass.all & (1 << direction) ? direction : -1;
  }

  /** Recompiles round each edit since the last call. Returns false, having changed nothing, if it cannot. */
  catchUp(): boolean {
    const { world, graph, touched, labelled } = this;
    if (graph.rows > this.rowLimit || !this.findTouched()) return false;
    graph.thaw();
    if (graph.moves.length < world.store.idLimit) graph.moves = resized(graph.moves, world.store.form.length);
    this.changed.clear();
    for (let i = 0; i < touched.size; i++) this.mover.forget(touched.ids[i]);
    labelled?.beginChanges(touched);
    for (let i = 0; i < touched.size; i++) this.recompile(touched.ids[i]);
    labelled?.endChanges();
    this.version = world.version;
    this.changes += this.changed.size;
    return true;
  }

  private findTouched(): boolean {
    const { world, touched } = this;
    const { footprint, climb, drop, headroom } = this.rules;
    // A word depends on a chain of steps across the mover's body and one beyond, and on the ceilings over them.
    const layers = 2 * footprint * (Math.max(climb, drop) + 1) + headroom + 2;
    const touch = (id: number): void => void touched.add(id);
    touched.clear();
    const known = world.journal.replay(this.version, (cell, id, z) => {
      touch(id);
      surfacesAround(world.store, cell, z, footprint, layers, touch);
    });
    if (world.arcs.byEnd.size === 0) return known;
    // A link closes with its far end, so its start is recompiled too.
    for (let i = touched.size - 1; i >= 0; i--) for (const arc of world.arcs.entering(touched.ids[i])) touch(arc.from);
    return known;
  }

  private recompile(id: number): void {
    const { graph, compiler } = this;
    const linked = this.world.arcs.byStart.has(id) || graph.links.byStart.has(id);
    const word = compiler.wordOf(id) | (linked ? compiler.compileLinks(id) : 0);
    if (linked || word !== graph.moves[id]) this.changed.add(id);
    if (word === graph.moves[id]) return;
    if (this.labelled) this.labelled.rewrite(id, word);
    else graph.moves[id] = word;
  }
}
