import { decoding } from './map-error.js';

/** White space is allowed. */
export function fromBase64(text: string): Uint8Array {
  return decoding('base64 data', () => Uint8Array.fromBase64(text.trim()));
}
