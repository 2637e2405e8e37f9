import type { Point } from '../../grid/point.js';
import { cellAt, encloses, type Screen } from '../drawing/outlines.js';
import { between, intersection, middleOf, type Rectangle, union } from '../geometry.js';
import { cellBudget } from '../limits.js';

const SAMPLES_PER_CELL = 4;

/** Finds the cells of a map that outlines cover. */
export class Tracer {
  private readonly screen: Screen;
  private readonly bounds: Rectangle;
  private readonly budget = cellBudget();

  constructor(screen: Screen, bounds: Rectangle) {
    this.screen = screen;
    this.bounds = bounds;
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

/** Draws an outline in a little, so that an edge on a grid line does not take the cells beyond it. */
function towards(middle: Point): (point: Point) => Point {
  return (point) => between(point, middle, 0.01);
}
