import type { LoadedMap } from './loaded-map.js';
import { listed } from './wording.js';

/** Collects warnings and inferences. Those that differ only in `name` become one, with the names in place of `%s`. */
export class Notes {
  /** How many times `warn` was called. */
  doubts = 0;
  private readonly warnings = new Map<string, Set<string>>();
  private readonly inferences = new Map<string, Set<string>>();

  warn(sentence: string, name?: string): void {
    this.doubts++;
    add(this.warnings, sentence, name);
  }

  infer(sentence: string, name?: string): void {
    add(this.inferences, sentence, name);
  }

  result(): Pick<LoadedMap, 'warnings' | 'inferred'> {
    return { warnings: sentences(this.warnings), inferred: sentences(this.inferences) };
  }
}

function add(notes: Map<string, Set<string>>, sentence: string, name: string | undefined): void {
  const names = notes.get(sentence) ?? new Set();
  notes.set(sentence, name === undefined ? names : names.add(name));
}

function sentences(notes: Map<string, Set<string>>): string[] {
  return [...notes].map(([sentence, names]) => (names.size ? sentence.replace('%s', () => listed(names)) : sentence));
}
