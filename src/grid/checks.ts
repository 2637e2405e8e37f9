import { show } from './tile.js';

/** Throws the error that every edit and constructor gives for a bad value. */
export function refuse(name: string, value: unknown, wanted: string): never {
  throw new RangeError(`${name} must be ${wanted}, not ${show(value)}.`);
}

export function wholeNumber(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value | 0;
  return refuse(name, value, `a whole number from ${least} to ${most}`);
}

export function positiveNumber(name: string, value: number): number {
  return Number.isFinite(value) && value > 0 ? value : refuse(name, value, 'a finite number above 0');
}

/** Accepts 0 and Infinity. */
export function nonNegative(name: string, value: number): number {
  return typeof value === 'number' && value >= 0 ? value : refuse(name, value, 'a number of 0 or more');
}

export function oneOf<T>(name: string, value: T, choices: readonly T[]): T {
  return choices.includes(value) ? value : refuse(name, value, `one of ${choices.map(show).join(', ')}`);
}

export function flag(name: string, value: boolean): boolean {
  return typeof value === 'boolean' ? value : refuse(name, value, 'true or false');
}

/** Catches a misspelt option, which would otherwise be ignored in silence. */
export function knownKeys(name: string, options: object, keys: readonly string[]): void {
  if (typeof options !== 'object' || options === null) refuse(`The value given for ${name}`, options, 'an object');
  for (const key of Object.keys(options)) if (!keys.includes(key)) oneOf(`A key of ${name}`, key, keys);
}
