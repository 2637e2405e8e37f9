import type { Tile } from '../../grid/tile.js';
import { numberFrom } from '../lines.js';
import { fail } from '../map-error.js';
import { plainName } from '../names.js';
import { quote } from '../wording.js';

/** Quoted text, a comment, or a run of anything but separators. */
const WORD = /"(?:[^"\\]|\\.)*"?|\/\/.*|[^\s,;:=()"]+/g;

/** What follows a setting's name: nothing, a number or a word. */
export type Setting = 'flag' | 'number' | 'word';

/** The words of a header line, taken from left to right. Spaces, commas, colons, `=` and brackets all separate. */
export class Words {
  private readonly words: string[];
  private at = 0;

  constructor(text: string) {
    this.words = (text.match(WORD) ?? []).filter((word) => !word.startsWith('//'));
  }

  get done(): boolean {
    return this.at === this.words.length;
  }

  get atNumber(): boolean {
    return !Number.isNaN(Number(this.words[this.at]));
  }

  word(what: string): string {
    if (this.done) fail(`The line ends before ${what}.`);
    const word = this.words[this.at++];
    if (!word.startsWith('"')) return word;
    try {
      return JSON.parse(word);
    } catch {
      return fail(`${quote(word)} is not valid quoted text. Close the quotes, and write \\\\ for a backslash.`);
    }
  }

  number(what: string): number {
    return numberFrom(this.word(what), what);
  }

  /** Takes the next word if it is `keyword`. */
  take(keyword: string): boolean {
    if (this.words[this.at]?.toLowerCase() !== keyword) return false;
    this.at++;
    return true;
  }

  tile(): Tile {
    return { x: this.number('x'), y: this.number('y'), z: this.atNumber ? this.number('z') : undefined };
  }

  /** Reads the rest of the line as settings, such as `blocked cost 3`. The world checks their values. */
  settings<T>(kinds: Readonly<Record<keyof T & string, Setting>>): T {
    const names = Object.keys(kinds) as (keyof T & string)[];
    const settings: Record<string, unknown> = {};
    while (!this.done) {
      const word = this.word('a setting');
      const name = names.find((known) => known.toLowerCase() === plainName(word));
      if (name === undefined) fail(`Unknown setting ${quote(word)}. Use ${names.join(', ')}.`);
      if (kinds[name] === 'flag') settings[name] = this.take('true') || !this.take('false');
      else settings[name] = kinds[name] === 'number' ? this.number(name) : this.word(name);
    }
    return settings as T;
  }

  end(): void {
    if (!this.done) fail(`Unexpected ${quote(this.words[this.at])}. Put a name that holds spaces in double quotes.`);
  }
}

/** A name as `Words` reads it back. */
export function asWord(text: string): string {
  return /^[a-z][\w-]*$/i.test(text) ? text : JSON.stringify(text);
}
