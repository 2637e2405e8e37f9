/** The parts that the benchmarks use of peers that ship no types. */

declare module 'pathfinding' {
  namespace PF {
    interface Node {
      opened?: boolean;
      closed?: boolean;
      parent?: Node | undefined;
      h?: number;
    }
    class Grid {
      /** Rows of 0 (open) and 1 (blocked). */
      constructor(matrix: number[][]);
      nodes: Node[][];
    }
    interface FinderOptions {
      diagonalMovement: number;
      heuristic: (dx: number, dy: number) => number;
    }
    class AStarFinder {
      constructor(options: FinderOptions);
      findPath(startX: number, startY: number, endX: number, endY: number, grid: Grid): number[][];
    }
    class JumpPointFinder extends AStarFinder {}
    const DiagonalMovement: Record<'Never' | 'OnlyWhenNoObstacles', number>;
    const Heuristic: Record<'manhattan' | 'octile', FinderOptions['heuristic']>;
    const Util: { pathLength(path: number[][]): number };
  }
  export default PF;
}

declare module 'ndarray' {
  export interface NdArray {
    set(x: number, y: number, value: number): void;
  }
  export default function ndarray(data: Uint8Array, shape: number[]): NdArray;
}

declare module 'l1-path-finder' {
  import type { NdArray } from 'ndarray';
  export interface Planner {
    /** Returns the distance, and appends the x and y of each waypoint to `out`. */
    search(startX: number, startY: number, endX: number, endY: number, out?: number[]): number;
  }
  export default function createPlanner(blocked: NdArray): Planner;
}
