/** What a terminal would obey, what reorders text, and what XML forbids. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Noncharacter_Code_Point}]/gu;
/** A long text is shown by this much of each end. */
const QUOTED_END = 60;
const MOST_LISTED = 8;

/** A value from a file as a message shows it: quoted, short and safe in a terminal. */
export function quote(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  if (typeof value !== 'string') return String(value);
  const short = value.length > 2 * QUOTED_END ? `${value.slice(0, QUOTED_END)}…${value.slice(-QUOTED_END)}` : value;
  return printable(JSON.stringify(short));
}

/** Writes unprintable characters as escapes, which mean the same inside a JSON string. */
export function printable(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(UNPRINTABLE, (character) => character.split('').map(escaped).join(''));
}

/** The first few distinct names, quoted unless `show` says otherwise. */
export function listed(names: Iterable<string>, show: (name: string) => string = quote): string {
  const all = [...new Set(names)];
  const shown = all.slice(0, MOST_LISTED).map(show).join(', ');
  return all.length > MOST_LISTED ? `${shown} and ${all.length - MOST_LISTED} more` : shown;
}

/** "1 step", "2 steps". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
