import { between } from '../../formats/geometry.js';
import { Direction, opposite } from '../../grid/direction.js';
import { undersideOf } from '../../world/ground.js';
import { CORNERS_TOWARD, edgesMeet, Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import { holds } from '../box.js';
import { type Colour, INK, lit } from '../colour.js';
import type { Scene } from '../scene.js';
import { isUnderFloor } from './cover.js';
import { drawFeature } from './features.js';
import { Figure } from './figure.js';
import { Depth, type Stage } from './stage.js';
import { solid, stroke, translucent } from './style.js';
import { drawWalls } from './walls.js';

const DECK_THICKNESS = 0.25;
const LIP_THICKNESS = 0.2;
/** A taller cliff is drawn in one piece below this many layers. */
const MOST_STRATA = 24;

/** Draws every surface with its sides, feature and walls, from the back of the picture to the front. */
export function drawTiles(stage: Stage): void {
  const { scene, projection, canvas } = stage;
  const { store } = scene.world;
  const fromAbove = projection.layerHeight === 0;
  for (const row of screenRows(stage)) {
    for (const cell of row) {
      const depth = scene.depth(cell);
      for (let level = fromAbove ? Math.max(0, depth - 1) : 0; level < depth; level++) {
        if (isUnderFloor(stage, cell, level)) continue;
        const figure = new Figure(stage, store.atLevel(cell, level));
        const base = fromAbove ? 0 : level * Depth.Count;
        const buried = level < depth - 1 && (store.form[figure.id] & Form.Buried) !== 0;
        if (!fromAbove) drawSides(stage, figure, base, undersideOf(store, cell, level, scene.lowest - 1), buried);
        if (buried) continue;
        drawTop(stage, figure, base, level < depth - 1 ? -0.25 : 0);
        drawBrinks(stage, figure, base);
        drawFeature(stage, figure, base);
        drawWalls(stage, figure, base);
      }
    }
    if (!fromAbove) canvas.flush();
  }
}

/** Cells by the screen row of their centre. No two in a row hide each other. */
function screenRows({ scene, projection }: Stage): number[][] {
  const rows = new Map<number, number[]>();
  const { box, world } = scene;
  for (let y = box.top; y <= box.bottom; y++) {
    for (let x = box.left; x <= box.right; x++) {
      const key = projection.toPixel({ x, y }).y;
      if (!rows.has(key)) rows.set(key, []);
      rows.get(key)?.push(world.layout.cellAt(x, y));
    }
  }
  return [...rows].sort(([a], [b]) => a - b).map(([, cells]) => cells);
}

function drawTop({ scene, canvas, projection }: Stage, figure: Figure, base: number, light: number): void {
  const { corners, centre, heights } = figure;
  const colour = lit(scene.topColour(figure.id), light + (figure.chance < 0.35 ? -0.025 : 0));
  const seam = lit(colour, projection.layerHeight === 0 ? -0.14 : -0.07);
  if (figure.shape === Shape.Flat) {
    canvas.polygon(base + Depth.Top, solid(colour, seam), corners);
    return;
  }
  const middle = heights.reduce((a, b) => a + b) / 4;
  const { sides } = scene.world.layout.lattice;
  for (const [edge, side] of sides.entries()) {
    const next = figure.next(edge);
    const outward = heights[edge] + heights[next] - 2 * middle;
    const along = heights[next] - heights[edge];
    const facet = lit(colour, outward * shadeToward(side) + along * shadeToward(sides[next]));
    canvas.polygon(base + Depth.Top, solid(facet), [corners[edge], corners[next], centre]);
  }
  canvas.polygon(base + Depth.Shadow, stroke(seam, 1), corners);
  if (projection.layerHeight === 0) drawDownhill(canvas, figure, lit(colour, -0.5));
}

/** The light gained by ground that rises one layer a tile toward a side. The sun is in the south-west. */
function shadeToward(side: Direction): number {
  const east = side === Direction.East ? 1 : side === Direction.West ? -1 : 0;
  const south = side === Direction.South ? 1 : side === Direction.North ? -1 : 0;
  return 0.2 * east - 0.13 * south;
}

/** From above, a slope needs an arrow. */
function drawDownhill(canvas: Stage['canvas'], { corners, centre, heights, tile }: Figure, colour: Colour): void {
  const low = corners.filter((_, i) => heights[i] < tile.z);
  const x = low.reduce((sum, corner) => sum + Math.sign(corner.x - centre.x), 0);
  const y = low.reduce((sum, corner) => sum + Math.sign(corner.y - centre.y), 0);
  if (x === 0 && y === 0) return;
  const size = 3.5 / Math.sqrt(x * x + y * y);
  const arrow = [-1, 0, 1].map((wing) => {
    const ahead = wing === 0 ? size : -size;
    return { x: centre.x + x * ahead - 2 * y * wing * size, y: centre.y + y * ahead + 2 * x * wing * size };
  });
  canvas.line(Depth.Detail, stroke(colour, 2), arrow);
}

/** The faces under the front edges, in bands of one layer, down to where the ground in front hides them. */
function drawSides({ scene, canvas }: Stage, figure: Figure, base: number, underside: number, buried: boolean): void {
  const { id, heights, tile, look } = figure;
  const thin = (scene.world.store.form[id] & Form.Thin) !== 0;
  for (const edge of heights.keys()) {
    if (!figure.facesViewer(edge)) continue;
    const next = figure.next(edge);
    const top = Math.max(heights[edge], heights[next]);
    const bottom = Math.max(thin ? tile.z - DECK_THICKNESS : underside, groundBeyond(scene, id, edge));
    if (bottom >= top) continue;
    const band = (depth: Depth, colour: Colour, from: number, to: (corner: number) => number): void => {
      const upper = [edge, next].map((corner) => figure.at(corner, Math.min(from, heights[corner])));
      const lower = [next, edge].map((corner) =>
        figure.at(corner, Math.min(heights[corner], Math.max(bottom, to(corner)))),
      );
      canvas.polygon(base + depth, solid(scene.dimmed(id, lit(colour, figure.lightOn(edge)))), [...upper, ...lower]);
    };
    for (let z = Math.ceil(top), last = z - MOST_STRATA; z > bottom && z >= last; z--) {
      band(Depth.Side, lit(look.side, z & 1 ? 0.07 : 0), z, () => (z === last ? bottom : z - 1));
    }
    if (!thin && !buried) band(Depth.Lip, look.top, top, (corner) => heights[corner] - LIP_THICKNESS);
  }
}

/** The height up to which the next column is solid all along an edge. */
function groundBeyond(scene: Scene, id: number, edge: number): number {
  const { store, layout } = scene.world;
  const side = layout.lattice.sides[edge];
  const cell = shownCellBeyond(scene, id, side);
  if (cell < 0 || scene.depth(cell) === 0) return -Infinity;
  let ground = store.atLevel(cell, 0);
  if (store.form[ground] & Form.Thin) return -Infinity;
  for (let level = 1; level < scene.depth(cell) && store.form[ground] & Form.Buried; level++) {
    ground = store.atLevel(cell, level);
  }
  return store.layer[ground] - (~store.form[ground] & CORNERS_TOWARD[opposite(side)] ? 1 : 0);
}

/** A line along each edge where the ground falls away unseen, and a shadow at the foot of a cliff to the west. */
function drawBrinks({ scene, canvas, projection }: Stage, figure: Figure, base: number): void {
  if (!scene.hasRelief) return;
  const { store, layout } = scene.world;
  const { corners, id, tile } = figure;
  const fromAbove = projection.layerHeight === 0;
  for (const [edge, side] of layout.lattice.sides.entries()) {
    const cell = shownCellBeyond(scene, id, side);
    if (cell < 0 || meets(scene, figure, cell, side, fromAbove)) continue;
    const ends = [corners[edge], corners[figure.next(edge)]];
    if (fromAbove) canvas.line(base + Depth.Detail, stroke(INK, 2, 0.55), ends);
    else if (groundBeyond(scene, id, edge) < tile.z) {
      canvas.line(
        base + Depth.Detail,
        stroke(lit(scene.topColour(id), figure.facesViewer(edge) ? 0.3 : -0.3), 1.5),
        ends,
      );
    }
    const thin = store.form[id] & Form.Thin;
    if (side === Direction.West && !layout.lattice.hex && !thin && groundBeyond(scene, id, edge) > tile.z) {
      const inner = [between(corners[0], corners[1], 0.4), between(corners[3], corners[2], 0.4)];
      canvas.polygon(base + Depth.Shadow, translucent(INK, 0.18), [...ends, ...inner]);
    }
  }
}

/** Whether a surface that is drawn in the next column meets this one's edge. */
function meets(scene: Scene, { shape, tile }: Figure, cell: number, side: Direction, onlyTop: boolean): boolean {
  const { store } = scene.world;
  for (let z = tile.z - 1; z <= Math.min(tile.z + 1, scene.maxLayer); z++) {
    const other = store.find(cell, z);
    if (other < 0) continue;
    const isTop = other === store.atLevel(cell, scene.depth(cell) - 1);
    if (!isTop && (onlyTop || store.form[other] & Form.Buried)) continue;
    if (edgesMeet(shape as Shape, (store.form[other] & Form.Shape) as Shape, side, z - tile.z)) return true;
  }
  return false;
}

function shownCellBeyond({ world: { store, layout }, box }: Scene, id: number, side: Direction): number {
  const cell = store.cellOf(id) + layout.offsets[side];
  const place = { x: layout.xOf(cell), y: layout.yOf(cell) };
  return holds(box, place) && layout.cellAt(place.x, place.y) === cell ? cell : -1;
}
