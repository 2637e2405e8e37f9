import { UNPRINTABLE } from '../formats/wording.js';

const LONGEST_NAME = 40;

/** Text from a map as one harmless line. */
export function plain(text: string): string {
  return String(text).replace(UNPRINTABLE, '\ufffd');
}

/** As `plain`, and short enough for a label. */
export function shortened(name: string): string {
  const text = String(name);
  return plain(text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 1)}…` : text);
}

/** For the content of an element, or an attribute. */
export function escapeXml(text: string): string {
  return plain(text).replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
