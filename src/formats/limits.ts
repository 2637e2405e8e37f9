import { Layout } from '../grid/layout.js';
import { fail } from './map-error.js';

const MAX_FILE_BYTES = 2 ** 28;
/** Cells in all the editor layers of a map: sixteen layers of 4096 × 4096. */
export const MAX_CELLS = 2 ** 28;
/** Groups in groups, scenes in scenes, and properties in properties. */
export const MAX_NESTING = 64;
/** Nodes in a Godot scene, with those of its instances. */
export const MAX_NODES = 2 ** 19;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) fail(`The file is over the limit of ${MAX_FILE_BYTES >> 20} MiB. Compress or split it.`);
}

export function checkNesting(depth: number, what: string): void {
  if (depth > MAX_NESTING) fail(`${what} are nested more than ${MAX_NESTING} deep. Flatten them.`);
}

/** Counts what a file asks for, so that too much is refused before it is allocated. */
export class Budget {
  private readonly limit: number;
  private readonly what: string;
  private spent = 0;

  constructor(limit: number, what: string) {
    this.limit = limit;
    this.what = what;
  }

  spend(amount: number): void {
    this.spent += amount;
    if (!(this.spent <= this.limit)) fail(`The map is too large: the limit is ${this.limit} ${this.what}. Split it.`);
  }
}

export function cellBudget(): Budget {
  return new Budget(MAX_CELLS, 'cells in all layers');
}

/** Refuses a size that no world can have, before anything of that size is allocated. */
export function checkMapSize(width: number, height: number): void {
  new Layout('square', width, height, 0, 0);
}
