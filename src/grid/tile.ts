/** A place on the map: x grows east, y south, z up. A missing `z` means the highest surface there. */
export interface Tile {
  readonly x: number;
  readonly y: number;
  readonly z?: number | undefined;
}

/** A tile whose layer is known, as every result gives it. */
export interface PlacedTile {
  x: number;
  y: number;
  z: number;
}

/** A value as an error message shows it: text in quotes, so that `"3"` differs from `3`. */
export function show(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

/** A tile as an error message shows it. */
export function showTile({ x, y, z }: Tile): string {
  return `(${(z === undefined ? [x, y] : [x, y, z]).map(show).join(', ')})`;
}
