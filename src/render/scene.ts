import { refuse } from '../grid/checks.js';
import { isInt32 } from '../grid/layout.js';
import { isWholePoint } from '../grid/point.js';
import { showTile, type Tile } from '../grid/tile.js';
import { Form } from '../world/store.js';
import { checkWorld, type World } from '../world/world.js';
import { type Box, holds, include, overlap } from './box.js';
import { AREA, type Colour, distinct, lit, mix, PATH, SIGHT } from './colour.js';
import { type Look, lookOf } from './look.js';
import type { Label, PictureOptions, SightLine } from './options.js';

/** The overlays that lie on a surface. */
export const enum Overlay {
  Area = 1,
  Lit = 2,
  Crossed = 4,
  Grazed = 8,
  Blocker = 16,
}

/** A world and its overlays, as both kinds of picture read them. */
export class Scene {
  readonly world: World;
  readonly box: Box;
  /** The box round the path, area, field of view and sight line; undefined without any. */
  focus: Box | undefined;
  readonly maxLayer: number;
  /** The lowest corner and the highest surface that are shown. */
  readonly lowest: number;
  readonly highest: number;
  readonly path: Tile[];
  readonly markers: Label[];
  readonly sightLine: SightLine | undefined;
  readonly hasFieldOfView: boolean;
  readonly hasRegions: boolean;
  /** By id. */
  readonly marks: Uint8Array;
  private readonly looks: Look[];
  private readonly regions: PictureOptions['regions'];
  private readonly regionNumbers = new Map<number, number>();

  constructor(world: World, options: PictureOptions) {
    checkWorld("A picture's world", world);
    const { path = [], area = [], fieldOfView, markers = [], sightLine, maxLayer = Infinity, colours = {} } = options;
    if (typeof maxLayer !== 'number' || Number.isNaN(maxLayer)) refuse('maxLayer', maxLayer, 'a number');
    this.world = world;
    this.box = boxOf(world, options.crop);
    this.maxLayer = Math.floor(maxLayer);
    this.looks = world.terrainList.map((terrain) => lookOf(terrain, colours));
    this.marks = new Uint8Array(world.store.idLimit);
    this.path = [...tileList('path', path)].filter(isTile);
    this.markers = [...tileList('markers', markers)].filter((marker) => this.shows(marker));
    this.sightLine = sightLine && [sightLine.from, sightLine.to].every(isTile) ? sightLine : undefined;
    this.regions = options.regions;
    this.hasRegions = options.regions !== undefined;
    this.hasFieldOfView = fieldOfView !== undefined;
    [this.lowest, this.highest] = this.heightRange();
    for (const tile of this.path) this.mark(tile, 0);
    for (const tile of tileList('area', area)) this.mark(tile, Overlay.Area);
    for (const tile of tileList('fieldOfView', fieldOfView ?? [])) this.mark(tile, Overlay.Lit);
    if (this.sightLine) this.markSightLine(this.sightLine);
  }

  get hasRelief(): boolean {
    return this.highest > this.lowest;
  }

  shows(tile: Tile): boolean {
    return isTile(tile) && holds(this.box, tile) && (tile.z ?? -Infinity) <= this.maxLayer;
  }

  /** How many of a column's surfaces are shown, from the bottom up. */
  depth(cell: number): number {
    return this.world.store.levelOf(cell, this.maxLayer + 1);
  }

  /** The surface of a column that is seen from above, or -1. */
  topAt(x: number, y: number): number {
    const cell = this.world.layout.cellAt(x, y);
    const depth = cell < 0 ? 0 : this.depth(cell);
    return depth === 0 ? -1 : this.world.store.atLevel(cell, depth - 1);
  }

  lookOf(id: number): Look {
    return this.looks[this.world.store.terrain[id]];
  }

  /** Regions are numbered from 0 as they are met; -1 for none. */
  regionOf(id: number): number {
    const label = this.regions?.regionOf(this.world.tileOf(id)) ?? -1;
    if (label >= 0 && !this.regionNumbers.has(label)) this.regionNumbers.set(label, this.regionNumbers.size);
    return this.regionNumbers.get(label) ?? -1;
  }

  /** The colour of a surface: lighter with height, and with every overlay. */
  topColour(id: number): Colour {
    const marks = this.marks[id];
    const region = this.regionOf(id);
    const span = this.highest - this.lowest;
    let colour = lit(this.lookOf(id).top, (this.world.store.layer[id] - this.lowest) * Math.min(0.05, 0.36 / span));
    if (region >= 0) colour = mix(colour, distinct(region), 0.8);
    if (marks & Overlay.Area) colour = mix(colour, AREA, 0.75);
    if (marks & Overlay.Blocker) colour = mix(colour, PATH, 0.7);
    else if (marks & Overlay.Crossed) colour = mix(colour, SIGHT, 0.75);
    else if (marks & Overlay.Grazed) colour = mix(colour, SIGHT, 0.35);
    return this.dimmed(id, colour);
  }

  /** Any colour of a surface, darkened if it is out of view. */
  dimmed(id: number, colour: Colour): Colour {
    return this.hasFieldOfView && !(this.marks[id] & Overlay.Lit) ? lit(colour, -0.55) : colour;
  }

  private markSightLine({ from, to, tiles = [], blocker }: SightLine): void {
    for (const tile of [from, to]) this.mark(tile, Overlay.Crossed);
    for (const tile of tiles) this.mark(tile, tile?.graze ? Overlay.Grazed : Overlay.Crossed);
    if (blocker) this.mark(blocker, Overlay.Blocker);
  }

  private mark(tile: Tile, mark: number): void {
    if (!this.shows(tile)) return;
    const { x, y } = tile;
    const id = tile.z === undefined ? this.topAt(x, y) : this.world.idAt(tile);
    if (id >= 0) this.marks[id] |= mark;
    this.focus ??= { left: x, top: y, right: x, bottom: y };
    include(this.focus, x, y);
  }

  private heightRange(): [number, number] {
    const { store, layout } = this.world;
    // On a vast flat map, this saves a pass over it.
    if (store.lowest === store.highest) return [store.lowest, store.highest];
    let lowest = Infinity;
    let highest = -Infinity;
    for (let y = this.box.top; y <= this.box.bottom; y++) {
      for (let x = this.box.left; x <= this.box.right; x++) {
        const top = this.topAt(x, y);
        if (top < 0) continue;
        const bottom = store.atLevel(layout.cellAt(x, y), 0);
        lowest = Math.min(lowest, store.layer[bottom] - (~store.form[bottom] & Form.Shape ? 1 : 0));
        highest = Math.max(highest, store.layer[top]);
      }
    }
    return lowest <= highest ? [lowest, highest] : [0, 0];
  }
}

function boxOf({ origin, width, height }: World, crop: PictureOptions['crop']): Box {
  const map = { left: origin.x, top: origin.y, right: origin.x + width - 1, bottom: origin.y + height - 1 };
  if (crop === undefined) return map;
  if (!isWholePoint(crop?.from) || !isWholePoint(crop.to)) refuse('crop', crop, 'two tiles, as { from, to }');
  const { from, to } = crop;
  const wanted = { left: from.x, top: from.y, right: from.x, bottom: from.y };
  include(wanted, to.x, to.y);
  const box = overlap(map, wanted);
  if (box.left <= box.right && box.top <= box.bottom) return box;
  throw new RangeError(`The crop from ${showTile(from)} to ${showTile(to)} is off the map.`);
}

function tileList<T>(name: string, items: Iterable<T>): Iterable<T> {
  return items?.[Symbol.iterator] ? items : refuse(name, items, 'a list of tiles, such as path.tiles()');
}

function isTile(tile: Tile): boolean {
  return isWholePoint(tile) && (tile.z === undefined || isInt32(tile.z));
}
