import type { Point } from '../../grid/point.js';
import type { PlacedTile } from '../../grid/tile.js';
import { Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import type { Look } from '../look.js';
import type { Scene } from '../scene.js';
import type { Stage } from './stage.js';

/** A shape's bits, clockwise from the north-west as a projection lists corners. */
const CORNER_BITS = [0b1000, 0b0100, 0b0001, 0b0010];
const LOW_BLOCK = 0.4;

/** One surface as it lies in the picture. Edge i runs clockwise from corner i, and faces `lattice.sides[i]`. */
export class Figure {
  readonly id: number;
  readonly tile: PlacedTile;
  readonly look: Look;
  readonly shape: number;
  /** Of each corner, in layers. A block's include the block. */
  readonly heights: number[];
  readonly corners: Point[];
  readonly centre: Point;
  private readonly layerHeight: number;

  constructor({ scene, projection }: Stage, id: number) {
    const { world } = scene;
    const tile = world.tileOf(id);
    const { layerHeight } = projection;
    const flat = projection.corners(tile);
    this.id = id;
    this.tile = tile;
    this.look = scene.lookOf(id);
    this.layerHeight = layerHeight;
    const rise = this.look.feature === 'block' && layerHeight > 0 ? blockHeight(scene, id) : 0;
    const shape = world.store.form[id] & Form.Shape;
    this.shape = shape;
    this.heights = flat.map((_, i) => tile.z + rise - (shape === Shape.Flat || shape & CORNER_BITS[i] ? 0 : 1));
    this.corners = flat.map(({ x, y }, i) => ({ x, y: y - (this.heights[i] - tile.z) * layerHeight }));
    this.centre = projection.toPixel({ ...tile, z: this.heights.reduce((a, b) => a + b) / flat.length });
  }

  next(corner: number): number {
    return (corner + 1) % this.corners.length;
  }

  /** A corner moved straight up or down to a height. */
  at(corner: number, height: number): Point {
    const { x, y } = this.corners[corner];
    return { x, y: y + (this.heights[corner] - height) * this.layerHeight };
  }

  /** Whether the viewer sees the face under an edge. */
  facesViewer(edge: number): boolean {
    return this.corners[this.next(edge)].x < this.corners[edge].x;
  }

  /** The light on the face under an edge. It comes from the left. */
  lightOn(edge: number): number {
    const down = this.at(this.next(edge), 0).y - this.at(edge, 0).y;
    return -0.22 - 0.14 * Math.sign(this.facesViewer(edge) ? down : -down);
  }

  /** A number from 0 to 1 that depends only on the place, for variety. */
  get chance(): number {
    const bits = Math.imul(this.tile.x, 0x2c1b3c6d) ^ Math.imul(this.tile.y + 77, 0x297a2d39);
    return (Math.imul(bits ^ (bits >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
  }
}

/** Endless walls are cut to one layer, so that what is behind them shows. */
function blockHeight({ world }: Scene, id: number): number {
  const { store } = world;
  const { height, opaque } = world.terrainList[store.terrain[id]];
  const wanted = height !== undefined && height <= 8 ? height : opaque ? 1 : LOW_BLOCK;
  return Math.min(wanted, store.ceiling(id) - store.layer[id]);
}
