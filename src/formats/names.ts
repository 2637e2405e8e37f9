import { Direction } from '../grid/direction.js';
import { Shape } from '../world/shape.js';

/** A shape as files and mappings name it. */
export type ShapeName = keyof typeof Shape;

/** Accepts any case and separators. */
export function shapeNamed(name: string): Shape | undefined {
  return valueNamed(Shape, name);
}

export function directionNamed(name: string): Direction | undefined {
  return valueNamed(Direction, name);
}

/** The name of a shape or direction in a text map, such as `south-west`. */
export function nameIn(table: Readonly<Record<string, number>>, value: number): string {
  const name = Object.keys(table).find((key) => table[key] === value) ?? '';
  return name.replace(/\B[A-Z]/g, '-$&').toLowerCase();
}

function valueNamed<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  const wanted = plainName(name);
  return Object.entries(table).find(([key]) => key.toLowerCase() === wanted)?.[1];
}

/** A name without its case or separators, so that `North-East`, `north_east` and `NorthEast` are the same. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The words of `HighWalls2` or `high_walls`, in lower case and without numbers. */
export function wordsIn(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}
