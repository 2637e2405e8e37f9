import { lowestBit } from '../../grid/bits.js';
import { centreQuarters, Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import type { Light } from '../field/light.js';
import type { Scenery } from '../scenery/scenery.js';
import { Column } from '../scenery/summary.js';
import { Parts } from '../scenery/units.js';
import { Contour, cornerHeight, cornerOf, layerOf, shapeOf } from './contours.js';
import type { Horizon } from './horizon.js';
import type { Site } from './sector.js';

/** The point at the centre of a square. */
const CENTRE = 5;

/**
 * Adds the tile in hand to the horizon. Ground hides things only where it turns away from the viewer, so most of it adds
 * nothing: just the near edge of a top that the eye is below, and the far edge of one that it is above.
 *
 * ```text
 *                                      *--------
 *   a - - - - - - - - - - - - - - - - -|            * crests
 *   --------*        ----*             |
 *           |______/      \____________|
 * ```
 *
 * The **front** of a tile is what may hide its own centre, and its **back** is the rest.
 */
export class Skyline {
  /** No line rises this far above the eye. */
  sky = 0;
  private readonly scenery: Scenery;
  private readonly light: Light;
  private readonly site: Site;
  private readonly horizon: Horizon;

  constructor(scenery: Scenery, light: Light, site: Site, horizon: Horizon) {
    this.scenery = scenery;
    this.light = light;
    this.site = site;
    this.horizon = horizon;
  }

  /** A bit for each triangle of the ground whose upper side faces the eye. Edge i belongs to triangle i. */
  facing(contour: number): number {
    const height = this.heightOf(contour);
    if (!(contour & Contour.Sloped)) return height > 0 ? 0 : Contour.Ledges;
    const shape = shapeOf(contour);
    const centre = centreQuarters(shape, 1);
    const eye = Parts.Whole - height - centre * Parts.Quarter;
    let facing = 0;
    // The eye's place from the centre, out through the edge and along it. Both turn with the edges.
    for (let edge = 0, out = this.site.v, along = 0 - this.site.u; edge < 4; edge++) {
      const first = cornerOf(shape, edge);
      const second = cornerOf(shape, edge + 1);
      const halves = Math.imul(2 * (first + second) - centre, out) + Math.imul(2 * (second - first), along);
      if (eye >= halves * (Parts.Whole / 2)) facing |= 1 << edge;
      const turned = along;
      along = 0 - out;
      out = turned;
    }
    return facing;
  }

  addFront(contour: number, facing: number): void {
    const { nearEdges, hex } = this.site.sector;
    const edges = (hex === true ? contour : contour | (contour >> Contour.RidgeShift)) & nearEdges & ~facing;
    if (edges !== 0) this.addEdges(edges, this.heightOf(contour), shapeOf(contour), Infinity);
  }

  addBack(contour: number, facing: number): void {
    const edges = contour & this.site.sector.farEdges & facing;
    if (edges !== 0) this.addEdges(edges, this.heightOf(contour), shapeOf(contour), Infinity);
    if (contour & Contour.Sloped && facing !== 0 && facing !== 15) this.addCreases(contour, facing);
  }

  /** Adds the walls that the ground has on some edges. */
  addWalls(ground: number, edges: number): void {
    const { scenery } = this;
    if (ground < 0 || !(scenery.store.form[ground] & Form.Walled)) return;
    const { sides } = scenery.store.layout.lattice;
    for (let rest = edges; rest !== 0; rest &= rest - 1) {
      const top = scenery.wallTop(ground, sides[lowestBit(rest)]) - this.light.eye;
      if (top > -Infinity) this.addEdges(rest & -rest, Math.min(top, 2 * this.sky), Shape.Flat, Infinity);
    }
  }

  /** Adds the cover and the haze on the ground. */
  addTerrain(ground: number): void {
    const { scenery } = this;
    const cover = scenery.coverTop(ground);
    const haze = scenery.maxHaze < Infinity ? scenery.hazeTop(ground) : -Infinity;
    if (cover > -Infinity) this.addBlock(Math.min(cover - this.light.eye, this.sky), Infinity);
    if (haze > -Infinity) this.addBlock(Math.min(haze - this.light.eye, this.sky), scenery.hindrance(ground));
  }

  /** Adds what a column that is not solid holds besides its ground: one band above the eye, and one for the rest. */
  addLevels(summary: number, ground: number): void {
    const { scenery, light } = this;
    const { store } = scenery;
    const { cell } = this.site;
    const depth = store.depth(cell);
    const groundEnd = ground < 0 ? 0 : store.levelOf(cell, store.layer[ground]) + 1;
    let over = Math.max(groundEnd, store.levelOf(cell, Math.floor(light.eye / Parts.Whole) | 0));
    while (over < depth && scenery.underside(cell, over) <= light.eye) over++;
    const lowest = (summary & (Column.Bare | Column.Sunken)) === Column.Bare ? groundEnd : 0;
    if (over < depth) this.addBand(over, depth - 1, summary);
    if (over > lowest) this.addBand(lowest, over - 1, summary);
  }

  /** How far the ground's layer lies above the eye. */
  private heightOf(contour: number): number {
    return layerOf(contour) * Parts.Whole - this.light.eye;
  }

  /** Adds something that stands on the whole of the ground, with the hindrance of passing through it. */
  private addBlock(height: number, haze: number): void {
    const { nearEdges, farEdges, leftmost, rightmost } = this.site.sector;
    if (height < this.sky) this.addEdges(height > 0 ? nearEdges : farEdges, height, Shape.Flat, haze);
    // Where nothing passes over, one crest across the middle does as well.
    else this.horizon.addCrest(leftmost, 2 * this.sky, rightmost, 2 * this.sky, haze);
  }

  private addBand(lowest: number, highest: number, summary: number): void {
    const { scenery, light } = this;
    const { cell } = this.site;
    let top = -Infinity;
    for (let level = summary & Column.Tangled ? lowest : highest; level <= highest; level++) {
      const id = scenery.store.atLevel(cell, level);
      top = Math.max(top, scenery.store.layer[id] * Parts.Whole);
      if (!(summary & Column.Bare))
        top = Math.max(top, id === light.id ? top : scenery.coverTop(id), scenery.detailTop(id));
    }
    const bottom = lowest === 0 && summary & Column.Sunken ? -Infinity : scenery.underside(cell, lowest);
    this.horizon.addBand(bottom - light.eye, top - light.eye);
  }

  /** Adds some edges of a top whose high corners are at `height`. */
  private addEdges(edges: number, height: number, shape: number, haze: number): void {
    for (let rest = edges; rest !== 0; rest &= (rest - 1) | 0) {
      const edge = lowestBit(rest);
      // Clockwise, a far edge runs from left to right, and a near one back.
      const near = (this.site.sector.nearEdges >> edge) & 1;
      const left = edge + near;
      const right = edge + 1 - near;
      this.horizon.addCrest(left, cornerHeight(height, shape, left), right, cornerHeight(height, shape, right), haze);
    }
  }

  /** Adds the creases from a slope's centre to its corners, where one triangle faces the eye and the next does not. */
  private addCreases(contour: number, facing: number): void {
    const height = this.heightOf(contour);
    const centre = (contour >> Contour.CentreShift) * Parts.Quarter - this.light.eye;
    for (let rest = (facing ^ ((facing << 1) | (facing >> 3))) & 15; rest !== 0; rest &= rest - 1) {
      const corner = lowestBit(rest);
      const end = cornerHeight(height, shapeOf(contour), corner);
      // It is a crest only if the nearer triangle is the one that faces the eye. Else its ends come in the wrong order.
      if ((facing >> corner) & 1) this.horizon.addCrest(CENTRE, centre, corner, end, Infinity);
      else this.horizon.addCrest(corner, end, CENTRE, centre, Infinity);
    }
  }
}
