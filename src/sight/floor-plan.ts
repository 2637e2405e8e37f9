import { withRoom } from '../grid/arrays.js';
import { Shape } from '../world/shape.js';
import { MIN_LAYER } from '../world/store.js';
import type { Frame } from './frame.js';
import { Column, type Scenery } from './scenery.js';
import { toParts, UNIT } from './units.js';

/** The numbers kept for each word of 32 tiles. */
export const enum Plan {
  /** The layer that `Floor` and `Relief` are meant for, as a tag; 0 until the word is drawn. */
  Tag = 0,
  /** Columns that stop every line, at any height. */
  Pillars = 1,
  /** Flat, clear surfaces on the layer, with nothing above them. */
  Floor = 2,
  /** Columns where height matters: all but the empty ones, and the floor and pillars of the layer. */
  Relief = 3,
  Size = 4,
}

const CHUNK = 32 * Plan.Size;

/** The world as bits, seen from one layer. Words are drawn when they are first read, in chunks of 32 rows. */
export class FloorPlan {
  words = new Int32Array(2 * CHUNK);
  /** Where each chunk starts in `words`. Those not yet made share the first, which stays blank. */
  private readonly chunks: Int32Array;
  private used = CHUNK;
  /** A pillar is solid up to this height, which no line has reached. */
  private sky = -Infinity;
  /** The greatest finite height of an opaque terrain. */
  private tallest = 0;
  private readonly frame: Frame;
  private readonly scenery: Scenery;

  constructor(frame: Frame, scenery: Scenery) {
    this.frame = frame;
    this.scenery = scenery;
    this.chunks = new Int32Array(((frame.rows + 31) >> 5) * frame.words);
    this.forgetAll();
  }

  /** Where a word is in `words`, drawn for `layer`. Read `words` after the call, since it may grow. */
  at(row: number, word: number, layer: number): number {
    const at = this.find(row, word);
    return this.words[at] === tagOf(layer) ? at : this.draw(row, word, layer);
  }

  /** As `at`, but content with a word drawn for another layer. Its pillars and its empty columns are the same. */
  atAnyLayer(row: number, word: number, layer: number): number {
    const at = this.find(row, word);
    return this.words[at] !== 0 ? at : this.draw(row, word, layer);
  }

  /** Safe just outside the frame. */
  hasPillar(row: number, spot: number, layer: number): boolean {
    if (row < 0 || row >= this.frame.rows || spot < 0 || spot >> 5 >= this.frame.words) return false;
    const at = this.atAnyLayer(row, spot >> 5, layer);
    return (this.words[at + Plan.Pillars] & (1 << spot)) !== 0;
  }

  isPillar(cell: number): boolean {
    const { scenery } = this;
    const covered = Column.Ground | Column.Covered;
    return (scenery.summary(cell) & covered) === covered && scenery.coverTop(scenery.store.top(cell)) >= this.sky;
  }

  /** Makes sure that no line with an eye this high above any surface can pass over a pillar. */
  allowFor(eye: number): void {
    const sky = this.scenery.store.highest * UNIT + Math.max(eye + 1, this.tallest);
    if (sky <= this.sky) return;
    this.sky = sky;
    if (this.tallest > 0) this.words.fill(0, CHUNK, this.used);
  }

  /** Draws a changed column again. */
  redraw(cell: number): void {
    const { frame } = this;
    const x = frame.layout.xOf(cell);
    const y = frame.layout.yOf(cell);
    const spot = frame.spotAt(x, y);
    const at = this.find(frame.rowAt(x, y), spot >> 5);
    if (this.words[at] === 0) return;
    for (let plane = Plan.Pillars; plane < Plan.Size; plane++) this.words[at + plane] &= ~(1 << spot);
    this.drawColumn(at, 1 << spot, cell);
  }

  forgetAll(): void {
    this.words.fill(0, CHUNK, this.used);
    this.tallest = 0;
    for (const { opaque, height = Infinity } of this.scenery.world.terrainList) {
      if (opaque && height < Infinity) this.tallest = Math.max(this.tallest, toParts(height));
    }
  }

  private find(row: number, word: number): number {
    return this.chunks[(row >> 5) * this.frame.words + word] + (row & 31) * Plan.Size;
  }

  private draw(row: number, word: number, layer: number): number {
    const chunk = (row >> 5) * this.frame.words + word;
    if (this.chunks[chunk] === 0) {
      this.chunks[chunk] = this.used;
      this.used += CHUNK;
      this.words = withRoom(this.words, this.used);
    }
    const at = this.find(row, word);
    this.words[at] = tagOf(layer);
    for (let plane = Plan.Pillars; plane < Plan.Size; plane++) this.words[at + plane] = 0;
    for (let bit = 0; bit < 32; bit++) {
      const cell = this.frame.cellAt(32 * word + bit, row);
      if (cell >= 0) this.drawColumn(at, 1 << bit, cell);
    }
    return at;
  }

  private drawColumn(at: number, bit: number, cell: number): void {
    const { scenery, words } = this;
    const summary = scenery.summary(cell);
    if ((summary & Column.Shape) === 0) return;
    const id = scenery.store.top(cell);
    const pillar = this.isPillar(cell);
    const plain = pillar || (summary & (Column.Ground | Column.Deck) && !(summary & Column.Covered));
    const level = tagOf(scenery.store.layer[id]) === words[at] && (summary & Column.Shape) === Shape.Flat;
    if (pillar) words[at + Plan.Pillars] |= bit;
    if (!(plain && level)) words[at + Plan.Relief] |= bit;
    else if (!(pillar && scenery.isOpaque(id))) words[at + Plan.Floor] |= bit;
  }
}

function tagOf(layer: number): number {
  return layer - MIN_LAYER + 1;
}
