import { InvalidArgumentError } from 'commander';

// Each reads the text of an option, given what earlier uses of that option gave.

export function number(text: string): number {
  const value = /^inf(inity)?$/i.test(text) ? Infinity : Number(text);
  if (text.trim() === '' || Number.isNaN(value)) throw new InvalidArgumentError('Give a number.');
  return value;
}

export function amount(text: string): number {
  if (number(text) < 0) throw new InvalidArgumentError('Give a number of 0 or more.');
  return number(text);
}

export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function terrainCost(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const at = text.lastIndexOf('=');
  if (at < 0) throw new InvalidArgumentError('Give a terrain and its cost, as in swamp=3.');
  return { ...earlier, [text.slice(0, at)]: amount(text.slice(at + 1)) };
}
