import { between } from '../../formats/geometry.js';
import { directionTo } from '../../grid/neighbours.js';
import type { Point } from '../../grid/point.js';
import type { Tile } from '../../grid/tile.js';
import { groundHeight } from '../../world/ground.js';
import { pickSurface } from '../../world/picking.js';
import { type Colour, css, INK, LINK, PATH, WHITE } from '../colour.js';
import { escapeXml, shortened } from '../escape.js';
import type { Label, SightLine } from '../options.js';
import type { Stage } from './stage.js';
import { dashed, solid, stroke, tenths } from './style.js';

/** A point in the picture, and the height in layers of what is drawn there. */
interface Spot extends Point {
  readonly height: number;
}

const EYE = 0.75;
const CURVE_POINTS = 16;

/** Draws what lies over the map, at sizes that are multiples of `unit`. */
export function drawOverlays(stage: Stage, unit: number): void {
  const { scene, canvas } = stage;
  for (const draw of [drawLinks, drawPath]) {
    canvas.flush();
    draw(stage, unit);
  }
  canvas.flush();
  if (scene.sightLine) drawSightLine(stage, scene.sightLine, unit);
  for (const marker of scene.markers) drawMarker(stage, marker, unit);
}

function drawLinks(stage: Stage, unit: number): void {
  const { world } = stage.scene;
  for (const arc of world.arcs) {
    const [from, to] = [world.tileOf(arc.from), world.tileOf(arc.to)];
    if (!stage.scene.shows(from) || !stage.scene.shows(to)) continue;
    const back = world.arcs.between(arc.to, arc.from);
    // A dot marks each end where one can arrive.
    stage.canvas.ellipse(2, solid(LINK, WHITE), spotOn(stage, to), 1.2 * unit);
    if (back && arc.from > arc.to) continue;
    const points = curve(spotOn(stage, from), spotOn(stage, to));
    stage.canvas.line(0, stroke(WHITE, 1.2 * unit, 0.7), points);
    stage.canvas.line(1, dashed(LINK, 0.8 * unit), points);
  }
}

/** Solid where it can be seen, and dotted where it runs behind a hill or under a bridge. */
function drawPath(stage: Stage, unit: number): void {
  const { scene, canvas } = stage;
  const { path } = scene;
  let run: Point[] = [];
  let runHidden = false;
  const endRun = (): void => {
    if (!runHidden) canvas.line(1, stroke(WHITE, 2.2 * unit), run);
    canvas.line(runHidden ? 0 : 2, runHidden ? dashed(PATH, 0.9 * unit) : stroke(PATH, 1.2 * unit), run);
    run = [];
  };
  for (let i = 1; i < path.length; i++) {
    if (!scene.shows(path[i - 1]) || !scene.shows(path[i])) endRun();
    else {
      for (const spot of stepSpots(stage, path[i - 1], path[i])) {
        const hidden = isHidden(stage, spot);
        extend(run, spot);
        if (hidden === runHidden) continue;
        endRun();
        run.push(spot);
        runHidden = hidden;
      }
    }
  }
  endRun();
  for (const end of [path[0], path[path.length - 1]]) {
    if (scene.shows(end)) drawDot(stage, spotOn(stage, end), PATH, unit);
  }
}

/** Adds a point, in place of the last if that would lie on a straight line. */
function extend(run: Point[], next: Point): void {
  const [before, last] = run.slice(-2);
  if (last) {
    const turn = (last.x - before.x) * (next.y - last.y) - (last.y - before.y) * (next.x - last.x);
    const onward = (last.x - before.x) * (next.x - last.x) + (last.y - before.y) * (next.y - last.y);
    if (Math.abs(turn) < 1e-6 && onward >= 0) run.pop();
  }
  run.push(next);
}

/** A step hugs the ground, a link curves, and a smoothed run goes straight. */
function stepSpots(stage: Stage, from: Tile, to: Tile): Spot[] {
  const { world } = stage.scene;
  const direction = directionTo(world.grid, from, to);
  if (direction === undefined) {
    const ends = [spotOn(stage, from), spotOn(stage, to)];
    const linked = world.arcs.between(world.idAt(from), world.idAt(to));
    return (linked ? curve(ends[0], ends[1]) : ends).map(({ x, y }) => ({ x, y, height: Infinity }));
  }
  const { du, dv } = world.layout.lattice;
  const along = (tile: Tile, share: number): Spot =>
    spotOn(stage, tile, { x: du[direction] * share, y: dv[direction] * share });
  return [...[0, 0.25, 0.5].map((share) => along(from, share)), ...[-0.5, -0.25, 0].map((share) => along(to, share))];
}

function isHidden({ scene, projection }: Stage, spot: Spot): boolean {
  if (!scene.hasRelief) return false;
  const picked = pickSurface(scene.world, projection, spot, { maxLayer: scene.maxLayer, base: scene.lowest - 1 });
  if (!picked || !scene.shows(picked) || picked.height < spot.height + 0.3) return false;
  // A spot on the very edge of a ledge belongs to the tiles on both sides.
  return projection.layerHeight > 0 || Math.max(Math.abs(picked.within.x), Math.abs(picked.within.y)) < 0.49;
}

function drawSightLine(stage: Stage, { from, to, blocker }: SightLine, unit: number): void {
  const { canvas, projection } = stage;
  const feet = [spotOn(stage, from), spotOn(stage, to)];
  const [start, end] = feet.map(({ x, y }) => ({ x, y: y - EYE * projection.layerHeight }));
  const stop = between(start, end, blocker ? shareOfLine(stage, from, to, blocker) : 1);
  canvas.line(0, stroke(WHITE, 1.4 * unit), [start, stop]);
  canvas.line(1, stroke(INK, 0.6 * unit), [feet[0], start, stop]);
  if (blocker) canvas.line(1, dashed(INK, 0.6 * unit), [stop, end]);
  canvas.line(1, stroke(INK, 0.6 * unit), [end, feet[1]]);
  for (const eye of [start, end]) drawDot(stage, eye, INK, 0.8 * unit);
  if (blocker) drawDot(stage, stop, PATH, 0.8 * unit);
}

/** How far along a line a tile lies, from 0 to 1. */
function shareOfLine({ projection }: Stage, ...tiles: Tile[]): number {
  const [start, end, place] = tiles.map(({ x, y }) => projection.toPixel({ x, y }));
  const [x, y] = [end.x - start.x, end.y - start.y];
  return Math.max(0, Math.min(1, ((place.x - start.x) * x + (place.y - start.y) * y) / (x * x + y * y))) || 0;
}

function drawMarker(stage: Stage, marker: Label, unit: number): void {
  const { canvas } = stage;
  const foot = spotOn(stage, marker);
  const name = shortened(marker.name);
  const size = 4.4 * unit;
  const [width, height] = [size * (widthOf(name) + 1.2), 1.55 * size];
  const [left, top] = [foot.x - width / 2, foot.y - 1.5 * size - height];
  canvas.line(0, stroke(INK, 0.5 * unit), [foot, { x: foot.x, y: top + height }]);
  canvas.ellipse(1, solid(INK, WHITE), foot, 0.8 * unit);
  canvas.cover({ x: left, y: top }, { x: left + width, y: top });
  const box = `x="${tenths(left)}" y="${tenths(top)}" width="${tenths(width)}" height="${tenths(height)}"`;
  const place = `x="${tenths(foot.x)}" y="${tenths(top + 1.1 * size)}" font-size="${tenths(size)}"`;
  canvas.element(`<rect ${box} rx="${tenths(height / 2)}" ${solid(INK, WHITE)}/>`);
  canvas.element(`<text ${place} fill="${css(WHITE)}">${escapeXml(name)}</text>`);
}

/** A guess in ems, since the font is the viewer's. Capitals, m, w and other scripts are wide. */
function widthOf(text: string): number {
  return 0.6 * text.length + 0.35 * (text.match(/[^ -@a-ln-vx-z]/g)?.length ?? 0);
}

function drawDot({ canvas }: Stage, centre: Point, colour: Colour, unit: number): void {
  canvas.ellipse(3, solid(WHITE), centre, 2.2 * unit);
  canvas.ellipse(4, solid(colour), centre, 1.5 * unit);
}

function spotOn({ scene, projection }: Stage, { x, y, z }: Tile, within?: Point): Spot {
  const layer = z ?? scene.world.store.layer[scene.topAt(x, y)];
  const height = groundHeight(scene.world, { x, y, z: layer }, within) ?? z ?? scene.lowest;
  return { ...projection.toPixel({ x, y, z: height }, within), height };
}

/** A bow between two points, the same from either end. */
function curve(from: Point, to: Point): Point[] {
  const bend = (to.x === from.x ? Math.sign(to.y - from.y) : Math.sign(to.x - from.x)) * 0.3;
  const middle = between(from, to, 0.5);
  const control = { x: middle.x + (to.y - from.y) * bend, y: middle.y - (to.x - from.x) * bend };
  return Array.from({ length: CURVE_POINTS + 1 }, (_, i) => {
    const share = i / CURVE_POINTS;
    return between(between(from, control, share), between(control, to, share), share);
  });
}
