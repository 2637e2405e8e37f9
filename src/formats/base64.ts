import { decoding } from './map-error.js';

/** White space is allowed. */
export function fromBase64(text: string): Uint8Array {
  const binary = decoding('base64 data', () => atob(text.trim()));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
