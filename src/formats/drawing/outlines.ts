import type { Point } from '../../grid/point.js';
import type { Projection } from '../../grid/projection.js';
import type { Budget } from '../limits.js';
import { intersection, type Rectangle, union } from './patches.js';

/** Where an editor draws its cells. */
export type Screen = Pick<Projection, 'toPixel' | 'toTile'>;

const NUDGE = 1e-4;
const ELLIPSE_CORNERS = 24;
const SAMPLES_PER_CELL = 4;

/** A point exactly on a grid line is in the cell after it, despite rounding. */
export function cellAt(screen: Screen, { x, y }: Point): Point {
  return screen.toTile({ x: x + NUDGE / 16, y: y + NUDGE });
}

/** Clockwise on the screen. */
export function rotated({ x, y }: Point, radians: number): Point {
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function boxOutline({ x, y, width, height }: Rectangle): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

export function ellipseOutline({ x, y, width, height }: Rectangle): Point[] {
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / ELLIPSE_CORNERS;
    return { x: x + (width * (1 + Math.cos(angle))) / 2, y: y + (height * (1 + Math.sin(angle))) / 2 };
  });
}

export function middleOf(points: readonly Point[]): Point {
  const sum = (axis: keyof Point): number => points.reduce((total, point) => total + point[axis], 0);
  return { x: sum('x') / points.length, y: sum('y') / points.length };
}

/** Finds the cells of a map that outlines cover. */
export class Tracer {
  private readonly screen: Screen;
  private readonly bounds: Rectangle;
  private readonly budget: Budget;

  constructor(screen: Screen, bounds: Rectangle, budget: Budget) {
    this.screen = screen;
    this.bounds = bounds;
    this.budget = budget;
  }

  /** Visits the cells whose centres are inside. A line, or a shape too thin to hold a centre, takes those it crosses. */
  trace(outline: readonly Point[], open: boolean, visit: (cell: Point) => void): void {
    if (open) this.follow(outline, visit);
    else if (!this.fill(outline, visit)) this.follow([...outline, outline[0]].map(towards(middleOf(outline))), visit);
  }

  private fill(outline: readonly Point[], visit: (cell: Point) => void): boolean {
    let around: Rectangle | undefined;
    for (const point of outline) {
      const { x, y } = cellAt(this.screen, point);
      around = union(around, { x: x - 1, y: y - 1, width: 3, height: 3 });
    }
    const { x: left, y: top, width, height } = intersection(around ?? this.bounds, this.bounds);
    this.budget.spend((width * height * outline.length) / 4);
    let found = false;
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        if (!encloses(outline, this.screen.toPixel({ x, y }))) continue;
        visit({ x, y });
        found = true;
      }
    }
    return found;
  }

  private follow(line: readonly Point[], visit: (cell: Point) => void): void {
    for (let i = 1; i < line.length; i++) {
      const [from, to] = [line[i - 1], line[i]];
      const [first, last] = [cellAt(this.screen, from), cellAt(this.screen, to)];
      const samples = SAMPLES_PER_CELL * (Math.abs(last.x - first.x) + Math.abs(last.y - first.y) + 1);
      this.budget.spend(samples);
      for (let sample = 0; sample < samples; sample++) {
        visit(cellAt(this.screen, between(from, to, (sample + 0.5) / samples)));
      }
    }
  }
}

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Draws an outline in a little, so that an edge on a grid line does not take the cells beyond it. */
function towards(middle: Point): (point: Point) => Point {
  return (point) => between(point, middle, 0.01);
}

export function encloses(outline: readonly Point[], { x, y }: Point): boolean {
  let inside = false;
  let from = outline[outline.length - 1];
  for (const to of outline) {
    if (from.y > y !== to.y > y && x < from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y)) inside = !inside;
    from = to;
  }
  return inside;
}
