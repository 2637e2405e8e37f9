import { flag, knownKeys, oneOf, positiveNumber, refuse, wholeNumber } from '../grid/checks.js';
import { type Direction, opposite } from '../grid/direction.js';
import type { Grid } from '../grid/lattice.js';
import { isInt32, Layout } from '../grid/layout.js';
import { type PlacedTile, show, showTile, type Tile } from '../grid/tile.js';
import { Journal } from './journal.js';
import { Arcs, type Link, type LinkOptions } from './links.js';
import { Shape } from './shape.js';
import { readSnapshot, writeSnapshot } from './snapshot.js';
import { Form, MAX_LAYER, MIN_LAYER, SurfaceStore } from './store.js';
import { MAX_TERRAINS, type NamedTerrain, resolveTerrain, type Terrain } from './terrain.js';
import { mirrored, resolveWall, type Wall, type WallOptions, Walls } from './walls.js';

export interface WorldOptions {
  /** Default `'square'`. */
  readonly grid?: Grid | undefined;
  readonly width: number;
  readonly height: number;
  /** The lowest x and y. Default (0, 0). */
  readonly origin?: { readonly x: number; readonly y: number } | undefined;
  readonly terrains?: Readonly<Record<string, Terrain>> | undefined;
}

/** What `set` puts on a tile. */
export interface SurfaceOptions {
  readonly terrain: string;
  /** Default `Shape.Flat`, the only shape on hexes. */
  readonly shape?: Shape | undefined;
}

export interface Surface {
  terrain: string;
  shape: Shape;
}

/** The facts of a map: surfaces, walls and links. It starts empty, and can be edited at any time. */
export class World {
  readonly grid: Grid;
  readonly width: number;
  readonly height: number;
  readonly origin: { readonly x: number; readonly y: number };
  /** @internal */
  readonly layout: Layout;
  /** @internal */
  readonly store: SurfaceStore;
  /** @internal */
  readonly journal: Journal;
  /** @internal */
  readonly wallTable: Walls;
  /** @internal */
  readonly arcs = new Arcs();
  /** @internal Indexed by `store.terrain`. */
  readonly terrainList: NamedTerrain[] = [];
  private readonly terrainIndexes = new Map<string, number>();

  constructor(options: WorldOptions) {
    knownKeys("a World's options", options, ['grid', 'width', 'height', 'origin', 'terrains']);
    const { grid = 'square', width, height, origin = { x: 0, y: 0 }, terrains = {} } = options;
    this.layout = new Layout(grid, width, height, origin?.x, origin?.y);
    this.grid = grid;
    this.width = width;
    this.height = height;
    this.origin = Object.freeze({ x: this.layout.left, y: this.layout.top });
    for (const [name, terrain] of Object.entries(terrains)) this.addTerrain(resolveTerrain(name, terrain));
    this.store = new SurfaceStore(this.layout);
    this.journal = new Journal(this.layout.cells);
    this.wallTable = new Walls(this.store);
  }

  /** Opens what `serialize` or `tilewise bake` wrote, with the same ids and `version`. Throws on damaged bytes. */
  static deserialize(bytes: Uint8Array | ArrayBufferLike): World {
    return readSnapshot(bytes, World).world;
  }

  /** Rises with every edit. Results carry the version that they were made from. */
  get version(): number {
    return this.journal.version;
  }

  /** How many surfaces there are, buried ones included. */
  get size(): number {
    return this.store.count;
  }

  /** Every terrain by name, with defaults filled in. */
  get terrains(): Readonly<Record<string, NamedTerrain>> {
    return Object.fromEntries(this.terrainList.map((terrain) => [terrain.name, terrain]));
  }

  /** Adds a terrain, or changes one wherever it is used. Readers of the world then recompile all of it. */
  defineTerrain(name: string, terrain: Terrain): void {
    if (typeof name !== 'string') refuse("A terrain's name", name, 'text');
    const resolved = resolveTerrain(name, terrain);
    const index = this.terrainIndexes.get(name);
    if (index === undefined) this.addTerrain(resolved);
    else {
      const { store } = this;
      this.terrainList[index] = resolved;
      for (let id = 0; id < store.idLimit; id++) {
        const shape = store.form[id] & Form.Shape;
        if (shape !== 0 && store.terrain[id] === index) this.put(store.cellOf(id), store.layer[id], index, shape);
      }
    }
    this.journal.recordAll();
  }

  /** Adds or replaces a surface. Without `z` it replaces the highest one, or starts an empty column at layer 0. */
  set(tile: Tile, surface: SurfaceOptions): void {
    const cell = this.cellFor(tile);
    const terrain = this.terrainIndex(surface?.terrain);
    const shape = this.shapeFor(surface);
    this.put(cell, this.layerFor(cell, tile.z), terrain, shape);
  }

  /** Sets every tile of a rectangle, both corners included, on the layer of `from`. Default: the whole map. */
  fill(surface: SurfaceOptions, from: Tile = this.origin, to?: Tile): void {
    const last = to ?? { x: this.origin.x + this.width - 1, y: this.origin.y + this.height - 1 };
    this.cellFor(from);
    this.cellFor(last);
    const terrain = this.terrainIndex(surface?.terrain);
    const shape = this.shapeFor(surface);
    for (let y = Math.min(from.y, last.y); y <= Math.max(from.y, last.y); y++) {
      for (let x = Math.min(from.x, last.x); x <= Math.max(from.x, last.x); x++) {
        const cell = this.layout.cellAt(x, y);
        this.put(cell, this.layerFor(cell, from.z), terrain, shape);
      }
    }
  }

  get(tile: Tile): Surface | undefined {
    const id = this.idAt(tile);
    return id < 0 ? undefined : this.surfaceOf(id);
  }

  /** Removes a surface with its walls and links. Returns whether there was one. */
  remove(tile: Tile): boolean {
    const cell = this.cellFor(tile);
    const id = this.store.find(cell, this.layerFor(cell, tile.z));
    if (id < 0) return false;
    if (this.store.form[id] & Form.Walled)
      for (const side of this.layout.lattice.sides) this.wallTable.delete(id, side);
    for (const arc of [...this.arcs.leaving(id), ...this.arcs.entering(id)]) this.deleteArc(arc.from, arc.to);
    this.store.remove(id);
    this.touch(id);
    return true;
  }

  /** Every surface, by y, then x, then z. */
  *surfaces(): IterableIterator<PlacedTile & Surface> {
    const { x: left, y: top } = this.origin;
    for (let y = top; y < top + this.height; y++) {
      for (let x = left; x < left + this.width; x++) {
        const column = this.column({ x, y });
        for (let level = 0; level < column.length; level++) yield column[level];
      }
    }
  }

  /** The surfaces at (x, y), lowest first. */
  column(tile: Tile): (PlacedTile & Surface)[] {
    const { store } = this;
    const cell = tile ? this.layout.cellAt(tile.x, tile.y) : -1;
    const surfaces = [];
    for (let level = 0; cell >= 0 && level < store.depth(cell); level++) {
      const id = store.atLevel(cell, level);
      const { terrain, shape } = this.surfaceOf(id);
      surfaces.push({ x: tile.x, y: tile.y, z: store.layer[id], terrain, shape });
    }
    return surfaces;
  }

  /** Whether a surface has a solid one directly above it. */
  isBuried(tile: Tile): boolean {
    const id = this.idAt(tile);
    return id >= 0 && (this.store.form[id] & Form.Buried) !== 0;
  }

  /** A surface's id, which lasts until it is removed; -1 where there is none. */
  idAt(tile: Tile): number {
    if (tile === undefined || tile === null) return -1;
    const cell = this.layout.cellAt(tile.x, tile.y);
    return cell < 0 ? -1 : this.store.surfaceAt(cell, tile.z);
  }

  /** The tile of a surface id, or undefined if no surface has it. */
  tileAt(id: number): PlacedTile | undefined {
    return isInt32(id) && this.store.form[id] & Form.Shape ? this.tileOf(id) : undefined;
  }

  /** Puts a wall on one side of a surface, in place of any that stands on that edge. */
  setWall(tile: Tile, side: Direction, options: WallOptions = {}): void {
    const wall = resolveWall(options);
    const id = this.idFor(tile);
    this.removeWall(tile, side);
    this.wallTable.set(id, side, wall);
    this.touch(id);
  }

  /** The wall on one side of a surface, whichever side it was set from. `way` is as this tile sees it. */
  getWall(tile: Tile, side: Direction): Wall | undefined {
    const id = this.idAt(tile);
    if (id < 0 || !this.layout.lattice.sides.includes(side)) return undefined;
    const own = this.wallTable.get(id, side);
    if (own) return own;
    const across = this.wallTable.get(this.wallTable.ownerAcross(id, side), opposite(side));
    return across && mirrored(across);
  }

  /** Removes the wall on one side of a surface, as opening a door does. Returns whether there was one. */
  removeWall(tile: Tile, side: Direction): boolean {
    const id = this.idFor(tile);
    oneOf(`The side of a wall on a ${this.grid} grid`, side, this.layout.lattice.sides);
    const own = this.deleteWall(id, side);
    return this.deleteWall(this.wallTable.ownerAcross(id, side), opposite(side)) || own;
  }

  /** Every wall, once, with the tile and side that it was set on. */
  *walls(): IterableIterator<Wall & { tile: PlacedTile; side: Direction }> {
    for (const [edge, wall] of this.wallTable.byEdge) {
      yield { tile: this.tileOf(edge >> 3), side: (edge & 7) as Direction, ...wall };
    }
  }

  /** Joins two surfaces, in place of any link that goes the same way between them. */
  link(from: Tile, to: Tile, options: LinkOptions = {}): void {
    knownKeys('a link', options, ['cost', 'oneWay', 'name']);
    const { cost = 1, oneWay = false, name } = options;
    const start = this.idFor(from);
    const end = this.idFor(to);
    positiveNumber("A link's cost", cost);
    flag('oneWay', oneWay);
    if (name !== undefined && typeof name !== 'string') refuse("A link's name", name, 'text');
    if (start === end)
      throw new RangeError(`A link needs two different surfaces, but both ends are ${showTile(from)}.`);
    this.arcs.add({ from: start, to: end, cost, name });
    if (!oneWay) this.arcs.add({ from: end, to: start, cost, name });
    this.touch(start);
    this.touch(end);
  }

  /** Removes the links between two surfaces, both ways. Returns whether there were any. */
  unlink(from: Tile, to: Tile): boolean {
    const start = this.idFor(from);
    const end = this.idFor(to);
    const forward = this.deleteArc(start, end);
    return this.deleteArc(end, start) || forward;
  }

  /** Every way through a link: a two-way link appears twice. */
  *links(): IterableIterator<Link> {
    for (const { from, to, cost, name } of this.arcs)
      yield { from: this.tileOf(from), to: this.tileOf(to), cost, name };
  }

  /** The whole world as compact, versioned, checksummed bytes. */
  serialize(): Uint8Array<ArrayBuffer> {
    return writeSnapshot(this);
  }

  /** @internal `set` without its checks, for loaders. Returns the surface's id. */
  put(cell: number, z: number, terrain: number, shape: number): number {
    const id = this.store.put(cell, z, terrain, shape, this.terrainList[terrain].deck);
    this.journal.record(cell, id, z);
    return id;
  }

  /** @internal Throws on an unknown name. */
  terrainIndex(name: string): number {
    const index = this.terrainIndexes.get(name);
    if (index !== undefined) return index;
    const known = this.terrainList.slice(0, 12).map((terrain) => show(terrain.name));
    throw new RangeError(
      `Unknown terrain ${show(name)}. Add it to the world's terrains${known.length > 0 ? `, which are [${known.join(', ')}]` : ''}.`,
    );
  }

  /** @internal `tileAt` for an id that is known to be in use. */
  tileOf(id: number): PlacedTile {
    const cell = this.store.cellOf(id);
    return { x: this.layout.xOf(cell), y: this.layout.yOf(cell), z: this.store.layer[id] };
  }

  private surfaceOf(id: number): Surface {
    const { form, terrain } = this.store;
    return { terrain: this.terrainList[terrain[id]].name, shape: (form[id] & Form.Shape) as Shape };
  }

  private addTerrain(terrain: NamedTerrain): void {
    if (this.terrainList.length === MAX_TERRAINS) {
      throw new RangeError(`A world holds at most ${MAX_TERRAINS} terrains; let tiles of equal cost share one.`);
    }
    this.terrainIndexes.set(terrain.name, this.terrainList.push(terrain) - 1);
  }

  private deleteWall(id: number, side: Direction): boolean {
    if (!this.wallTable.get(id, side)) return false;
    this.wallTable.delete(id, side);
    this.touch(id);
    return true;
  }

  private deleteArc(from: number, to: number): boolean {
    if (!this.arcs.delete(from, to)) return false;
    this.touch(from);
    this.touch(to);
    return true;
  }

  private touch(id: number): void {
    this.journal.record(this.store.cellOf(id), id, this.store.layer[id]);
  }

  /** @internal Throws on a tile that is off the map. */
  cellFor(tile: Tile): number {
    if (!tile) refuse('A tile', tile, 'an object such as { x: 1, y: 2 }');
    const cell = this.layout.cellAt(tile.x, tile.y);
    if (cell >= 0) return cell;
    const { x, y } = this.origin;
    const bounds = `x from ${x} to ${x + this.width - 1} and y from ${y} to ${y + this.height - 1}`;
    throw new RangeError(`Tile ${showTile(tile)} is off the map. Use whole numbers, with ${bounds}.`);
  }

  private layerFor(cell: number, z: number | undefined): number {
    if (z !== undefined) return wholeNumber('z', z, MIN_LAYER, MAX_LAYER);
    const top = this.store.top(cell);
    return top < 0 ? 0 : this.store.layer[top];
  }

  private shapeFor({ shape = Shape.Flat }: SurfaceOptions): number {
    if (shape === Shape.Flat) return shape;
    if (this.layout.lattice.hex) refuse('A shape on a hex grid', shape, 'Shape.Flat (climb and drop join its layers)');
    return wholeNumber('A shape', shape, 1, 15);
  }

  /** @internal `idAt` for edits: throws where there is no surface. */
  idFor(tile: Tile): number {
    const cell = this.cellFor(tile);
    const id = this.store.find(cell, this.layerFor(cell, tile.z));
    if (id < 0) throw new RangeError(`There is no surface at ${showTile(tile)}. Set one first.`);
    return id;
  }
}

/** Throws unless a caller's value is a world. `name` says in the error what it was given as. */
export function checkWorld(name: string, world: World): void {
  if (!(world instanceof World)) refuse(name, world, 'a World');
}
