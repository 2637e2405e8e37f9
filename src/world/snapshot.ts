import type { Direction } from '../grid/direction.js';
import type { Grid } from '../grid/lattice.js';
import type { Layout } from '../grid/layout.js';
import { type ByteReader, ByteWriter } from './bytes.js';
import { type Format, seal, unseal } from './envelope.js';
import { RunReader, RunWriter } from './runs.js';
import { Shape } from './shape.js';
import { Form, MAX_EXTRA_SURFACES, MAX_LAYER, MIN_LAYER } from './store.js';
import { MAX_TERRAINS } from './terrain.js';
import { resolveWall, WALL_BLOCKS, WALL_WAYS } from './walls.js';
import type { World } from './world.js';

/** The layout is in docs/snapshots.md. It names no cell or id, so it outlives changes to how they are numbered. */
export const SNAPSHOT: Format = { name: 'snapshot', magic: 'TWLD', version: 1 };

/** `attachment` rides at the end, under the same checksum. A baked file keeps its markers and index there. */
export function writeSnapshot(world: World, attachment: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  writer.text(world.grid);
  for (const value of [world.width, world.height, world.origin.x, world.origin.y]) writer.int(value);
  writer.uint(world.version);
  writeTerrains(writer, world);
  writeSurfaces(writer, world);
  writeWalls(writer, world);
  writeLinks(writer, world);
  writer.array(attachment);
  return seal(SNAPSHOT, writer.bytes);
}

/** The attachment shares the given bytes. */
export function readSnapshot(
  bytes: Uint8Array | ArrayBufferLike,
  WorldClass: typeof World,
): { world: World; attachment: Uint8Array } {
  const reader = unseal(SNAPSHOT, bytes);
  const world = new WorldClass({
    grid: reader.text() as Grid,
    width: reader.int(),
    height: reader.int(),
    origin: { x: reader.int(), y: reader.int() },
  });
  const version = reader.uint();
  readTerrains(reader, world);
  readSurfaces(reader, world);
  readWalls(reader, world);
  readLinks(reader, world);
  world.journal.startAt(version);
  return { world, attachment: reader.array(Uint8Array) };
}

function writeTerrains(writer: ByteWriter, { terrainList }: World): void {
  writer.uint(terrainList.length);
  for (const { name, cost, blocked, opaque, deck, height, hindrance } of terrainList) {
    writer.text(name);
    writer.float(cost);
    for (const flag of [blocked, opaque, deck]) writer.flag(flag);
    writeHeight(writer, height);
    writer.float(hindrance);
  }
}

function readTerrains(reader: ByteReader, world: World): void {
  for (let left = reader.uint(MAX_TERRAINS); left > 0; left--) {
    world.defineTerrain(reader.text(), {
      cost: reader.float(),
      blocked: reader.flag(),
      opaque: reader.flag(),
      deck: reader.flag(),
      height: readHeight(reader),
      hindrance: reader.float(),
    });
  }
}

/** Surfaces go in the order of their ids, gaps included, and free ids in theirs, so later edits get the same ids too. */
function writeSurfaces(writer: ByteWriter, { layout, store }: World): void {
  const { form, layer, terrain, cells, idLimit } = store;
  const [shapes, layers, terrains, moves] = Array.from({ length: 4 }, () => new RunWriter());
  function writeIds(start: number, end: number): void {
    for (let id = start; id < end;) {
      const first = id++;
      const shape = form[first] & Form.Shape;
      const z = layer[first];
      const kind = terrain[first];
      while (id < end && terrain[id] === kind && layer[id] === z && (form[id] & Form.Shape) === shape) id++;
      shapes.add(shape, id - first);
      if (shape === 0) continue;
      layers.add(z, id - first);
      terrains.add(kind, id - first);
    }
  }
  forEachLine(layout, writeIds);
  writeIds(cells, idLimit);
  for (let id = cells, previous = 0; id < idLimit; id++) {
    const column = columnOf(layout, store.cellOf(id));
    moves.add(column - previous, 1);
    previous = column;
  }
  writer.uint(idLimit - cells);
  for (const runs of [shapes, layers, terrains, moves]) writer.array(runs.finish());
  for (const id of store.freeIds) writer.uint(id - cells);
}

function readSurfaces(reader: ByteReader, { layout, store, terrainList }: World): void {
  const extras = reader.uint(MAX_EXTRA_SURFACES);
  const shapes = new RunReader(reader, 0, Shape.Flat);
  const layers = new RunReader(reader, MIN_LAYER, MAX_LAYER);
  const terrains = new RunReader(reader, 0, terrainList.length - 1);
  const moves = new RunReader(reader, -layout.cells, layout.cells);
  /** Reads up to `most` equal surfaces, from `id` on, and returns how many. */
  function readIds(id: number, most: number): number {
    const filled = shapes.take(0) !== 0;
    let count = Math.min(most, shapes.stretch());
    if (filled) count = Math.min(count, layers.stretch(), terrains.stretch());
    const shape = shapes.take(count);
    if (!filled) return count;
    const z = layers.take(count);
    const terrain = terrains.take(count);
    const cell = store.cellOf(id);
    reader.check((shape === Shape.Flat || !layout.lattice.hex) && store.find(cell, z) < 0, 'a surface');
    if (id === cell) store.startColumns(cell, count, z, terrain, shape, terrainList[terrain].deck);
    else store.putAt(id, cell, z, terrain, shape, terrainList[terrain].deck);
    return count;
  }
  store.reserve(extras);
  store.idLimit += extras;
  forEachLine(layout, (start, end) => {
    for (let cell = start; cell < end;) cell += readIds(cell, end - cell);
  });
  const free = new Set<number>();
  for (let extra = 0, column = 0; extra < extras; extra++) {
    column += moves.take(1);
    store.extraCells[extra] = cellOf(reader, layout, column);
    if (shapes.take(0) === 0) reader.check(free.add(extra).size <= reader.remaining, 'a free id');
    readIds(store.cells + extra, 1);
  }
  while (free.size > 0) {
    const extra = reader.uint();
    reader.check(free.delete(extra), 'a free id');
    store.freeIds.push(store.cells + extra);
  }
}

function writeWalls(writer: ByteWriter, world: World): void {
  const { byEdge } = world.wallTable;
  writer.uint(byEdge.size);
  for (const [edge, { blocks, way, height }] of byEdge) {
    writePlace(writer, world, edge >> 3);
    for (const value of [edge & 7, WALL_BLOCKS.indexOf(blocks), WALL_WAYS.indexOf(way)]) writer.uint(value);
    writeHeight(writer, height);
  }
}

function readWalls(reader: ByteReader, world: World): void {
  for (let left = reader.uint(); left > 0; left--) {
    const id = readPlace(reader, world);
    const side = reader.uint() as Direction;
    reader.check(world.layout.lattice.sides.includes(side), 'a wall');
    const wall = { blocks: WALL_BLOCKS[reader.uint(2)], way: WALL_WAYS[reader.uint(2)], height: readHeight(reader) };
    world.wallTable.set(id, side, resolveWall(wall));
  }
}

function writeLinks(writer: ByteWriter, world: World): void {
  const arcs = [...world.arcs];
  writer.uint(arcs.length);
  for (const { from, to, cost, name } of arcs) {
    writePlace(writer, world, from);
    writePlace(writer, world, to);
    writer.float(cost);
    writer.flag(name !== undefined);
    if (name !== undefined) writer.text(name);
  }
}

function readLinks(reader: ByteReader, world: World): void {
  for (let left = reader.uint(); left > 0; left--) {
    const from = world.tileOf(readPlace(reader, world));
    const to = world.tileOf(readPlace(reader, world));
    world.link(from, to, { cost: reader.float(), name: reader.flag() ? reader.text() : undefined, oneWay: true });
  }
}

function writeHeight(writer: ByteWriter, height: number | undefined): void {
  writer.flag(height !== undefined);
  if (height !== undefined) writer.float(height);
}

function readHeight(reader: ByteReader): number | undefined {
  return reader.flag() ? reader.float() : undefined;
}

function writePlace(writer: ByteWriter, { layout, store }: World, id: number): void {
  writer.uint(columnOf(layout, store.cellOf(id)));
  writer.int(store.layer[id]);
}

function readPlace(reader: ByteReader, { layout, store }: World): number {
  const id = store.find(cellOf(reader, layout, reader.uint()), reader.int());
  reader.check(id >= 0, 'the place of a wall or link');
  return id;
}

/** Visits the map's cells a row at a time, or on `q` grids a column at a time. */
function forEachLine(layout: Layout, visit: (start: number, end: number) => void): void {
  const { left, top, width, height } = layout;
  const { byColumn } = layout.lattice;
  for (let line = 0; line < (byColumn ? width : height); line++) {
    const start = byColumn ? layout.cellAt(left + line, top) : layout.cellAt(left, top + line);
    visit(start, start + (byColumn ? height : width));
  }
}

/** A column's number in reading order. */
function columnOf(layout: Layout, cell: number): number {
  return (layout.yOf(cell) - layout.top) * layout.width + layout.xOf(cell) - layout.left;
}

function cellOf(reader: ByteReader, layout: Layout, column: number): number {
  const cell = layout.cellAt(layout.left + (column % layout.width), layout.top + Math.floor(column / layout.width));
  reader.check(cell >= 0, 'a column');
  return cell;
}
