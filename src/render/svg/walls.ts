import { between } from '../../formats/geometry.js';
import { Form } from '../../world/store.js';
import type { Wall } from '../../world/walls.js';
import { lit, PATH, WHITE } from '../colour.js';
import type { Figure } from './figure.js';
import { Depth, type Stage } from './stage.js';
import { solid, stroke } from './style.js';

/** A wall, a fence and a curtain. */
const COLOURS = { both: 0x707b90, movement: 0x8a5a2e, sight: 0xb06ac9 };
const FENCE_HEIGHT = 0.6;
const TALLEST = 8;

/** Draws the walls that a surface owns. */
export function drawWalls(stage: Stage, figure: Figure, base: number): void {
  const { store, layout, wallTable } = stage.scene.world;
  if (!(store.form[figure.id] & Form.Walled)) return;
  for (const [edge, side] of layout.lattice.sides.entries()) {
    const wall = wallTable.get(figure.id, side);
    if (wall) drawWall(stage, figure, base + (figure.facesViewer(edge) ? Depth.FrontWall : Depth.BackWall), edge, wall);
  }
}

function drawWall({ scene, canvas, projection }: Stage, figure: Figure, depth: number, edge: number, wall: Wall): void {
  const colour = scene.dimmed(figure.id, COLOURS[wall.blocks]);
  const ends = [edge, figure.next(edge)];
  const usual = wall.blocks === 'movement' ? FENCE_HEIGHT : 1;
  const height = wall.height !== undefined && wall.height <= TALLEST ? wall.height : usual;
  const foot = ends.map((corner) => figure.corners[corner]);
  const top = ends.map((corner) => figure.at(corner, figure.heights[corner] + height));
  if (projection.layerHeight === 0) canvas.line(depth, stroke(lit(colour, -0.3), 5), foot);
  else if (wall.blocks === 'movement') {
    const posts = [0, 0.5, 1].map((share) => [between(foot[0], foot[1], share), between(top[0], top[1], share)]);
    const rails = [0.4, 0.85].map((share) => [between(foot[0], top[0], share), between(foot[1], top[1], share)]);
    for (const bar of [...posts, ...rails]) canvas.line(depth, stroke(colour, 2), bar);
  } else {
    const style = solid(lit(colour, figure.lightOn(edge) + 0.2), lit(colour, -0.4));
    const seeThrough = wall.blocks === 'sight' ? ' fill-opacity="0.6"' : '';
    canvas.polygon(depth, style + seeThrough, [...foot, top[1], top[0]]);
  }
  if (wall.way === 'both' || wall.blocks === 'sight') return;
  // A one-way wall has an arrow the way that is open.
  const tip = between(between(foot[0], foot[1], 0.5), figure.centre, wall.way === 'out' ? 0.6 : -0.6);
  const arrow = [between(foot[0], foot[1], 0.3), tip, between(foot[0], foot[1], 0.7)];
  canvas.polygon(depth, solid(PATH, WHITE), arrow);
}
