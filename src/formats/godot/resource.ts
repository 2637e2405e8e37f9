import { lineAt } from '../lines.js';
import { fail } from '../map-error.js';
import { quote } from '../wording.js';

/** A `[tag key=value]` heading and the `key = value` lines under it. Values stay as text until they are needed. */
export interface Section {
  readonly tag: string;
  readonly attributes: Map<string, string>;
  readonly fields: Map<string, string>;
}

const OPENERS = '([{';
const CLOSERS = ')]}';

/** Splits a Godot `.tscn` or `.tres` file into its sections. */
export function parseSections(text: string): Section[] {
  return new Scanner(text).sections();
}

class Scanner {
  private readonly text: string;
  private at = 0;
  private readonly gap = /\s*(;.*)?/y;
  private readonly key = /("[^"\n]*"|[^\s=[\]"][^\n=[\]]*)=[ \t]*/y;
  private readonly tag = /\[\s*(\w+)/y;
  /** What can end a value or change its depth. */
  private readonly landmark = /["()[\]{}\s;]/g;
  private readonly nestedLandmark = /["()[\]{}]/g;

  constructor(text: string) {
    this.text = text;
  }

  sections(): Section[] {
    const sections: Section[] = [];
    while (this.skipGap()) {
      const last = sections.at(-1);
      if (last && this.text[this.at] !== '[') this.entry(last.fields);
      else sections.push(this.heading());
    }
    return sections;
  }

  private heading(): Section {
    const tag = this.match(this.tag, 'a heading such as [node]');
    const attributes = new Map<string, string>();
    while (this.skipGap() && this.text[this.at] !== ']') this.entry(attributes);
    if (this.at++ >= this.text.length) this.refuse('"]"');
    return { tag, attributes, fields: new Map() };
  }

  private entry(into: Map<string, string>): void {
    into.set(this.match(this.key, '"key = value"').trim(), this.value());
  }

  private value(): string {
    const { text } = this;
    const start = this.at;
    for (let depth = 0; ; this.at++) {
      const landmark = depth > 0 ? this.nestedLandmark : this.landmark;
      landmark.lastIndex = this.at;
      this.at = landmark.test(text) ? landmark.lastIndex - 1 : text.length;
      const mark = text[this.at] ?? ' ';
      if (mark === '"') this.skipString();
      else if (OPENERS.includes(mark)) depth++;
      else if (depth === 0) return text.slice(start, this.at);
      else if (CLOSERS.includes(mark)) depth--;
      else this.refuse('this value to close its brackets', start);
    }
  }

  /** Moves to the closing quote, which follows an even number of backslashes. */
  private skipString(): void {
    const { text } = this;
    const start = this.at;
    for (let escaped = true; escaped;) {
      this.at = text.indexOf('"', this.at + 1);
      if (this.at < 0) this.refuse('this text to close its quotes', start);
      escaped = false;
      for (let before = this.at - 1; text[before] === '\\'; before--) escaped = !escaped;
    }
  }

  /** Skips white space and comments. Returns whether anything is left. */
  private skipGap(): boolean {
    while (this.match(this.gap, '') !== undefined);
    return this.at < this.text.length;
  }

  private match(pattern: RegExp, wanted: string): string {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? this.refuse(wanted);
    this.at = pattern.lastIndex;
    return match[1];
  }

  private refuse(wanted: string, at = this.at): never {
    const found = quote(this.text.slice(at, at + 40).split(/[\r\n]/)[0]);
    const place = lineAt(this.text, at);
    return fail(`Expected ${wanted}, but found ${found}. Correct it, or save the file again from Godot.`, place);
  }
}

/** The text of `"a"` or `&"a"`; any other value as it is written. */
export function textIn(value: string | undefined): string | undefined {
  if (value === undefined || !/^[&^]?"/.test(value)) return value;
  const inner = value.slice(value.indexOf('"') + 1, -1);
  return inner.replace(/\\(.)/gs, (_, letter) => ({ n: '\n', t: '\t', r: '\r' })[letter as 'n'] ?? letter);
}

/** What stands between the brackets of `Vector2(1, 2)` or `ExtResource("1")`. */
export function argumentsIn(value = ''): string {
  return value.slice(value.indexOf('(') + 1, value.lastIndexOf(')')).trim();
}

export function numbersIn(value: string | undefined): number[] {
  const inner = argumentsIn(value);
  const numbers = inner === '' ? [] : inner.split(',').map(Number);
  return numbers.every(Number.isFinite)
    ? numbers
    : fail(`Expected numbers in ${quote(value)}. Save the file again from Godot.`);
}

/** A boolean, number or text as JavaScript holds it; other values stay as they are written. */
export function plainValue(value: string): unknown {
  if (value === 'true' || value === 'false') return value === 'true';
  if (value === 'inf') return Infinity;
  return Number.isFinite(Number(value)) ? Number(value) : textIn(value);
}
