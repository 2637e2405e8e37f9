import { Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import type { Scenery } from './scenery.js';
import { Parts } from './units.js';

/**
 * A column's **summary** is one integer: these flags, and above them how far its highest point lies below the zenith.
 * So 0, which stands for a column not yet summarised, reads as the tallest of all, and one comparison clears a line
 * over a column that is known to be low.
 */
export const enum Column {
  /** The shape of its highest surface; 0 if it is empty. */
  Shape = 15,
  /** It is one body up to its highest surface, so the others do not matter. */
  Solid = 16,
  /** Nothing stands on any of its surfaces. */
  Bare = 32,
  /** Its highest surface has cover. */
  Covered = 64,
  /** A surface has walls, or haze that can block. */
  Detailed = 128,
  /** Something that stands in it reaches past a surface, so a line must be tested against every level. */
  Tangled = 256,
  /** Decks lie within its ground, which reaches down past them. */
  Sunken = 512,
  FlatGround = Solid | Bare | Shape,
  FlagBits = 10,
  /** The bits above the flags. */
  Crest = -1 << FlagBits,
  /** Above every eye, in quarter layers. */
  Zenith = 1 << 19,
}

export function summarise(scenery: Scenery, cell: number): number {
  const { store } = scenery;
  const depth = store.depth(cell);
  // Most columns are ground and nothing else.
  if (store.form[cell] <= Form.Shape && depth === 1 && scenery.isClear(cell)) {
    return ((Column.Zenith - 4 * store.layer[cell]) << Column.FlagBits) | Column.Solid | Column.Bare | store.form[cell];
  }
  let top = 0;
  let flags = depth > 0 ? Column.Solid | Column.Bare : 0;
  const ground = depth > 1 ? scenery.groundLevel(cell) : 0;
  if (ground > 0 && ground < depth) flags |= Column.Sunken;
  let crest = -Infinity;
  for (let level = 0; level < depth; level++) {
    const id = store.atLevel(cell, level);
    const form = store.form[id];
    const height = store.layer[id] * Parts.Whole;
    const cover = scenery.coverTop(id);
    const detail = scenery.detailTop(id);
    if (crest > height) flags |= Column.Tangled;
    const hidden = level === depth - 1 || isBuriedBlock(form);
    if (!hidden || form & Form.Thin || crest > scenery.foot(id)) flags &= ~Column.Solid;
    if (detail > -Infinity) flags |= Column.Detailed;
    if (detail > -Infinity || !scenery.isClear(id)) flags &= ~Column.Bare;
    crest = Math.max(crest, height, cover, detail);
    top = (form & Form.Shape) | (cover > -Infinity ? Column.Covered : 0);
  }
  const below = Math.min(Math.max(Column.Zenith - Math.ceil(crest / Parts.Quarter), 1), 2 * Column.Zenith - 1);
  return (below << Column.FlagBits) | flags | top;
}

/** Whether a surface's form is a whole block with another resting on it. */
export function isBuriedBlock(form: number): boolean {
  return (form & (Form.Buried | Form.Thin | Form.Shape)) === (Form.Buried | Shape.Flat);
}

/** The least summary of a column that does not rise above a height. */
export function lowestSummaryUnder(height: number): number {
  return (Column.Zenith << Column.FlagBits) + summaryStep(-height);
}

/** How much a summary grows when its column sinks by `drop`, rounded up. */
export function summaryStep(drop: number): number {
  return Math.ceil(drop / (Parts.Quarter / (1 << Column.FlagBits))) | 0;
}

/** The layer of the highest surface of a column that has nothing on it. */
export function topLayerOf(summary: number): number {
  return (Column.Zenith - (summary >> Column.FlagBits)) >> 2;
}

/** Whether a column is flat, solid and covered, so that it stops every line below the top of its cover. */
export function isPillar(summary: number): boolean {
  const pillar = Column.Solid | Column.Covered | Shape.Flat;
  return (summary & (pillar | Column.Detailed)) === pillar;
}
