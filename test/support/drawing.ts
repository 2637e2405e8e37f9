import { type MoverOptions, type Path, Pathfinder, Shape, World, type WorldOptions } from '../../src/index.js';

export const TERRAINS = {
  ground: {},
  rock: { blocked: true },
  swamp: { cost: 3 },
  road: { cost: 0.5 },
  deck: { deck: true },
};

const FLAT: Record<string, string> = { '.': 'ground', '#': 'rock', '~': 'swamp', '-': 'road', '=': 'deck' };
/** An arrow points downhill. */
const RAMPS: Record<string, Shape> = { '<': Shape.West, '>': Shape.East, '^': Shape.North, v: Shape.South };

/**
 * A world from one drawing for each layer, from 0 up, with rows separated by `/`.
 * `.` ground, `#` rock, `~` swamp, `-` road, `=` deck, `<>^v` ramps, a digit for ground at that layer, a space for nothing.
 */
export function draw(layers: string | string[], options: Partial<WorldOptions> = {}, legend = FLAT): World {
  const drawings = [layers].flat().map((layer) => layer.split('/'));
  const world = new World({ width: drawings[0][0].length, height: drawings[0].length, terrains: TERRAINS, ...options });
  for (const [z, rows] of drawings.entries()) {
    for (const [row, marks] of rows.entries()) {
      for (const [column, mark] of [...marks].entries()) {
        const tile = { x: world.origin.x + column, y: world.origin.y + row, z: /\d/.test(mark) ? Number(mark) : z };
        if (mark !== ' ') world.set(tile, { terrain: legend[mark] ?? 'ground', shape: RAMPS[mark] });
      }
    }
  }
  return world;
}

export const mover = (layers: string | string[], rules?: MoverOptions) => new Pathfinder(draw(layers), rules);

export function openWorld(size: number, options: Partial<WorldOptions> = {}): World {
  const world = new World({ width: size, height: size, terrains: TERRAINS, ...options });
  world.fill({ terrain: 'ground' });
  return world;
}

export const at = (x: number, y: number, z?: number) => (z === undefined ? { x, y } : { x, y, z });

/** Tiles as `x,y x,y`. */
export const trail = (tiles: Iterable<{ x: number; y: number }>) => [...tiles].map(({ x, y }) => `${x},${y}`).join(' ');

/** A path's tiles as `x,y x,y`, or the reason why there is none. */
export const route = (path: Path) => (path.found ? trail(path.tiles()) : path.reason);

export function found(path: Path | undefined) {
  if (!path?.found) throw new Error(`Expected a path, but got ${path?.reason}.`);
  return path;
}
