import { fail } from './map-error.js';

/** `JSON.parse`, with an error that gives the line. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    const { message } = error as Error;
    const position = /position (\d+)/.exec(message)?.[1];
    const place = position && `line ${text.slice(0, Number(position)).split('\n').length}`;
    return fail(`The JSON is damaged: ${message.replace(/\s+/g, ' ')}. Correct it, or save it again.`, place);
  }
}
