import { Direction } from '../../grid/direction.js';
import { Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import { INK, lit } from '../colour.js';
import { shortened } from '../escape.js';
import { Overlay, type Scene } from '../scene.js';
import type { Glyph } from './sheet.js';

type Sign = readonly [text: string, meaning?: string];

/** By shape. Arrows point downhill. */
const SLOPES: Readonly<Record<number, string>> = {
  [Shape.North]: '^',
  [Shape.East]: '>',
  [Shape.South]: 'v',
  [Shape.West]: '<',
  [Shape.NorthEast]: '◥',
  [Shape.SouthEast]: '◢',
  [Shape.SouthWest]: '◣',
  [Shape.NorthWest]: '◤',
  [Shape.InnerNorthEast]: '◹',
  [Shape.InnerSouthEast]: '◿',
  [Shape.InnerSouthWest]: '◺',
  [Shape.InnerNorthWest]: '◸',
};
const REGION_LETTERS = 'abcdefghijklmnpqrstuwyz';

/** The two characters of the surface seen from above: what it is, then its walls. `before` is the last plain ground to its left. */
export function glyphsOf(scene: Scene, id: number, before: number): [Glyph, Glyph] {
  const paper = scene.topColour(id);
  const [text, meaning] = overlaySign(scene, id) ?? groundSign(scene, id, before);
  const [wall, wallMeaning] = wallSign(scene, id);
  const ink = /[\d.]/.test(text) ? lit(paper, -0.45) : INK;
  if (text.length === 2 && !wallMeaning) {
    return [
      { text: text[0], ink, paper },
      { text: text[1], meaning, trailing: true, ink, paper },
    ];
  }
  return [
    { text: text.slice(-1), meaning, ink, paper },
    { text: wall, meaning: wallMeaning, ink: INK, paper },
  ];
}

function overlaySign(scene: Scene, id: number): Sign | undefined {
  const { store, terrainList } = scene.world;
  const marks = marksOfColumn(scene, id);
  const { blocked, opaque } = terrainList[store.terrain[id]];
  if (marks & Overlay.Blocker) return ['X', 'blocks sight'];
  if (scene.hasFieldOfView && !(marks & Overlay.Lit)) return ['░', 'out of view'];
  if (blocked || opaque) return undefined;
  if (marks & Overlay.Crossed) return ['*', 'crossed'];
  if (marks & Overlay.Grazed) return ['+', 'grazed'];
  if (marks & Overlay.Area) return ['o', 'area'];
  const region = scene.regionOf(id);
  return region < 0 ? undefined : [REGION_LETTERS[region % REGION_LETTERS.length]];
}

/** One character stands for a whole column, so it shows what lies under a bridge too. */
function marksOfColumn(scene: Scene, id: number): number {
  const { store } = scene.world;
  const cell = store.cellOf(id);
  let marks = 0;
  for (let level = scene.depth(cell) - 1; level >= 0; level--) marks |= scene.marks[store.atLevel(cell, level)];
  return marks;
}

function groundSign(scene: Scene, id: number, before: number): Sign {
  const { store, terrainList, arcs } = scene.world;
  const { name, blocked } = terrainList[store.terrain[id]];
  const { glyph } = scene.lookOf(id);
  const shape = store.form[id] & Form.Shape;
  if (arcs.byStart.has(id) || arcs.byEnd.has(id)) return ['&', 'link'];
  if (shape !== Shape.Flat && !blocked) return SLOPES[shape] ? [SLOPES[shape], 'downhill'] : ['x', 'saddle'];
  if (glyph) return [glyph, shortened(name)];
  // A layer is written only where it changes, which leaves the overlays easy to see.
  const same = before >= 0 && store.layer[before] === store.layer[id];
  return scene.hasRelief && !same ? [String(store.layer[id]).slice(-2), 'layer, where it changes'] : ['.'];
}

/** Squares show the walls on their east and south. Other grids only show that a tile has one. */
function wallSign({ world }: Scene, id: number): Sign {
  if (world.wallTable.byEdge.size === 0) return [' '];
  if (world.grid !== 'square') return world.store.form[id] & Form.Walled ? ["'", 'edge wall'] : [' '];
  const [east, south] = [Direction.East, Direction.South].map((side) => world.getWall(world.tileOf(id), side));
  return east || south ? [east && south ? '⌋' : east ? '|' : '_', 'edge wall'] : [' '];
}
