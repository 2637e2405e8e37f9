import { lineAt } from './lines.js';
import { fail } from './map-error.js';

/** `JSON.parse`, with an error that gives the line. */
export function parseJson(text: string): unknown {
  const json = text.replace(/^\uFEFF/, '');
  try {
    return JSON.parse(json);
  } catch (error) {
    const { message } = error as Error;
    const offset = offsetOfFault(json, message);
    const place = offset === undefined ? undefined : lineAt(json, offset);
    return fail(`The JSON is damaged: ${message.replace(/\s+/g, ' ')}. Correct it, or save it again.`, place);
  }
}

/**
 * V8 gives a position, or says that the text ended, or names a stray character. It then quotes the ten characters
 * before that, or the text from its start if it is short.
 */
function offsetOfFault(json: string, message: string): number | undefined {
  if (message.startsWith('Unexpected end')) return json.trimEnd().length;
  const [, stray, cut, quoted] = /^Unexpected token '(.)', (\.{3})?"(.*)"/s.exec(message) ?? [];
  if (quoted) return cut ? json.indexOf(quoted) + 10 : quoted.lastIndexOf(stray);
  const position = /position (\d+)/.exec(message)?.[1];
  return position === undefined ? undefined : Number(position);
}
