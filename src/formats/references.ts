import { checkNesting } from './limits.js';
import { fail } from './map-error.js';

const ABSOLUTE = /^(?:[\\/]|[a-z][a-z\d+.-]*:)/i;

/** The path or address that `reference` means when the file `from` holds it. */
export function resolvePath(from: string, reference: string): string {
  if (ABSOLUTE.test(reference)) return reference;
  const parts = from.split(/[\\/]/).slice(0, -1);
  for (const part of reference.split(/[\\/]/)) {
    const last = parts.at(-1) ?? '..';
    if (part === '..' && !['..', '.', ''].includes(last)) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** The chain of files that leads to `path`, or an error if it is already among them. */
export function extendChain(chain: readonly string[], path: string): string[] {
  const longer = [...chain, path];
  if (chain.includes(path)) fail(`These files refer to each other in a loop: ${longer.join(' → ')}. Break the loop.`);
  checkNesting(chain.length, 'Files');
  return longer;
}

/** A file's name without its folder or extension. */
export function stemOf(path: string): string {
  return path.replace(/^.*\/|\.\w+$/g, '');
}
