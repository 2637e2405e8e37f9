import type { PlacedTile } from 'tilewise';

export function showTile({ x, y, z }: PlacedTile): string {
  return `(${x}, ${y}, ${z})`;
}

export function showNumber(value: number): string {
  return value.toLocaleString('en-GB', { maximumFractionDigits: 2 });
}

export function showCount(count: number, one: string, many = `${one}s`): string {
  return `${showNumber(count)} ${count === 1 ? one : many}`;
}

export function showTime(milliseconds: number): string {
  const [value, unit] = milliseconds < 1 ? [milliseconds * 1000, 'µs'] : [milliseconds, 'ms'];
  return `${showNumber(Number(value.toPrecision(2)))} ${unit}`;
}
