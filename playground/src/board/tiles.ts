import { Direction, groundHeight, neighbour, type PlacedTile, type Point, Shape, type Surface } from 'tilewise';
import type { Box } from '../stage/camera.js';
import { type Board, SQUARE_CORNERS } from './board.js';
import { type Colour, grain, INK, shade } from './colour.js';
import { between, dot, fill, outline, polyline } from './marks.js';
import { type Plot, PROPS } from './props.js';

type Placed = PlacedTile & Surface;

const DECK_THICKNESS = 0.25;
const FENCE = 0x7a4d26;
const WALL = 0x39445a;
const LINK = 0xb36bff;

/** Paints the surfaces in a range of columns, from the back of the picture to the front. */
export function paintTiles(context: CanvasRenderingContext2D, board: Board, range: Box): void {
  const columns: { surfaces: Placed[]; depth: number }[] = [];
  for (let y = range.top; y <= range.bottom; y++) {
    for (let x = range.left; x <= range.right; x++) {
      columns.push({ surfaces: board.columnAt({ x, y }), depth: board.projection.toPixel({ x, y }).y });
    }
  }
  const painter = new TilePainter(context, board);
  for (const { surfaces } of columns.sort((a, b) => a.depth - b.depth)) painter.column(surfaces);
  for (const { from, to } of board.world.links()) {
    const ends = [board.centreOf(from), board.centreOf(to)];
    polyline(context, ends, LINK, 3);
    dot(context, ends[1], 5, LINK);
  }
}

class TilePainter {
  private readonly terrains;
  private readonly hasWalls: boolean;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly board: Board,
  ) {
    this.terrains = board.world.terrains;
    this.hasWalls = !board.world.walls().next().done;
  }

  column(surfaces: readonly Placed[]): void {
    const { board } = this;
    const isDeck = ({ terrain, shape }: Placed): boolean => this.terrains[terrain].deck && shape === Shape.Flat;
    const ground = surfaces.find((surface) => !isDeck(surface));
    for (const surface of surfaces) {
      const plot: Plot = {
        centre: board.centreOf(surface),
        corners: board.cornersOf(surface),
        grain: grain(surface.x, surface.y),
        lift: board.projection.layerHeight,
        tint: (colour) => board.tint(surface, colour, false),
      };
      const underside = surface.z - (isDeck(surface) ? DECK_THICKNESS : 1);
      if (plot.lift > 0)
        this.cliffs(surface, plot, surface === ground ? Math.min(underside, board.lowest - 1) : underside);
      this.top(surface, plot);
      if (this.hasWalls) this.walls(surface, plot);
      const { prop } = board.lookOf(surface);
      if (prop && !board.world.isBuried(surface)) PROPS[prop](this.context, plot);
    }
  }

  /** Corners run clockwise, so the edges that run leftward face the viewer. */
  private cliffs(surface: Placed, { corners, grain, tint }: Plot, underside: number): void {
    const { context, board } = this;
    const feet = board.projection.corners({ x: surface.x, y: surface.y, z: underside });
    for (const [i, from] of corners.entries()) {
      const next = (i + 1) % corners.length;
      const to = corners[next];
      if (to.x >= from.x) continue;
      const light = -0.2 - 0.17 * Math.sign(feet[next].y - feet[i].y) + 0.05 * grain;
      this.face([from, to, feet[next], feet[i]], tint(shade(board.lookOf(surface).cliff, light)), 0);
      const lip = [to, from].map(({ x, y }) => ({ x, y: y + 3.5 }));
      fill(context, [from, to, ...lip], tint(shade(board.colourOf(surface), light - 0.08)));
    }
  }

  /** A slope is four triangles, lit from the north-west. */
  private top(surface: Placed, { centre, corners, grain }: Plot): void {
    const colour = this.board.tint(surface, shade(this.board.colourOf(surface), 0.05 * (grain - 0.5)), true);
    if (surface.shape === Shape.Flat) {
      this.face(corners, colour, -0.12);
      return;
    }
    const heightAt = (within?: Point): number => groundHeight(this.board.world, surface, within) ?? 0;
    for (const [i, a] of SQUARE_CORNERS.entries()) {
      const b = SQUARE_CORNERS[(i + 1) % 4];
      const [riseA, riseB] = [heightAt(a) - heightAt(), heightAt(b) - heightAt()];
      const [eastward, southward] = [2 * (riseA * a.x + riseB * b.x), 2 * (riseA * a.y + riseB * b.y)];
      const light = 0.22 * eastward + 0.12 * southward;
      this.face([centre, corners[i], corners[(i + 1) % 4]], shade(colour, light), 0);
    }
    outline(this.context, corners, INK, 1, 0.12);
  }

  private walls(surface: Placed, { centre, corners, lift, tint }: Plot): void {
    const { world, projection } = this.board;
    for (const side of Object.values(Direction)) {
      const wall = world.getWall(surface, side);
      const beyond = wall && neighbour(world.grid, surface, side);
      if (!beyond) continue;
      const middle = between(projection.toPixel(surface), projection.toPixel({ ...beyond, z: surface.z }), 0.5);
      const gaps = projection
        .corners(surface)
        .map(({ x, y }, i) => ({ i, gap: Math.hypot(x - middle.x, y - middle.y) }));
      const [from, to] = gaps.sort((a, b) => a.gap - b.gap).map(({ i }) => between(corners[i], centre, 0.04));
      const [fromTop, toTop] = [from, to].map(({ x, y }) => ({ x, y: y - 0.7 * lift }));
      if (wall.blocks !== 'movement') fill(this.context, [from, to, toTop, fromTop], tint(shade(WALL, 0.2)));
      polyline(this.context, [from, fromTop, toTop, to], tint(wall.blocks === 'movement' ? FENCE : WALL), 3);
    }
  }

  /** Its rim closes the seams between neighbours. */
  private face(points: readonly Point[], colour: Colour, rim: number): void {
    fill(this.context, points, colour);
    outline(this.context, points, shade(colour, rim), 1);
  }
}
