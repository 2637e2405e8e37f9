import { fail } from './map-error.js';
import { quote } from './wording.js';

/** A line that is not blank, without the white space or byte-order mark around it. */
export interface Line {
  readonly text: string;
  /** Such as `line 3`. */
  readonly place: string;
}

export function splitLines(text: string): string[] {
  return text.includes('\r') ? text.split(/\r\n?|\n/) : text.split('\n');
}

export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  for (const [index, line] of splitLines(text).entries()) {
    const trimmed = line.trim();
    if (trimmed !== '') lines.push({ text: trimmed, place: `line ${index + 1}` });
  }
  return lines;
}

/** Unlike `Number`, this refuses a blank. */
export function numberFrom(word: string | undefined, what: string): number {
  const value = word?.trim() ? Number(word) : Number.NaN;
  return Number.isNaN(value) ? fail(`Expected a number for ${what}, but found ${quote(word ?? '')}.`) : value;
}

/** The line that holds a character, as a place such as `line 3`. */
export function lineAt(text: string, offset: number): string {
  return `line ${splitLines(text.slice(0, offset)).length}`;
}
