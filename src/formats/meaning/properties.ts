import type { Properties } from '../drawing/drawing.js';
import { plainName } from '../names.js';
import type { MapOptions, PropertyRole } from '../options.js';
import type { Reading } from '../reading.js';
import { isRecord } from '../records.js';
import { PROPERTY_NAMES } from './vocabulary.js';

/** How deep to look into class properties for their members. */
const MEMBER_DEPTH = 4;
const TRUE_WORDS = ['true', 'yes', '1', ''];
export const FALSE_WORDS = ['false', 'no', '0', 'none'];

export interface Property {
  /** As the file spells it. */
  readonly name: string;
  readonly value: unknown;
}

/** The custom properties of one tile, object or layer, found by any spelling and read as flags and amounts. */
export class CustomProperties {
  /** Names the tile or layer in warnings. */
  readonly owner: string;
  /** By names as `vocabulary.ts` spells them. */
  readonly byKey = new Map<string, Property>();
  readonly reading: Reading;

  constructor(properties: Properties, owner: string, reading: Reading) {
    this.owner = owner;
    this.reading = reading;
    this.collect(properties, 0);
  }

  role(role: PropertyRole): Property | undefined {
    return this.named(namesFor(role, this.reading.options));
  }

  /** Of several that are there, one that is set outranks one that is false. `fits` admits only certain numbers. */
  named(keys: readonly string[], fits?: (value: number) => boolean): Property | undefined {
    const all = keys.flatMap((key) => this.byKey.get(key) ?? []);
    const fitting = all.filter(({ value }) => !fits || (value !== '' && fits(Number(value))));
    const property = fitting.find(({ value }) => value !== false) ?? fitting[0];
    if (property) this.reading.notes.infer('These properties are read: %s.', property.name);
    return property;
  }

  flag(property: Property | undefined): boolean | undefined {
    if (!property) return undefined;
    const word = String(property.value).trim().toLowerCase();
    if (FALSE_WORDS.includes(word)) return false;
    return TRUE_WORDS.includes(word) || Number(word) > 0 || this.refuse(property, 'true or false');
  }

  amount(property: Property | undefined): number | undefined {
    if (!property) return undefined;
    const value = Number(property.value);
    return value >= 0 && value < Infinity ? value : this.refuse(property, 'a number of 0 or more');
  }

  /** Warns of a value that cannot be read. */
  refuse({ name }: Property, wanted: string): undefined {
    const fix = 'Correct them, or name other properties in the properties option';
    const sentence = `These properties are not read, as each must be ${wanted}: %s. ${fix}.`;
    this.reading.notes.warn(sentence, `${this.owner} ${name}`);
    return undefined;
  }

  private collect(properties: Properties, depth: number): void {
    for (const [name, value] of Object.entries(properties)) {
      if (isRecord(value)) {
        if (depth < MEMBER_DEPTH) this.collect(value, depth + 1);
      } else if (value !== null && !Array.isArray(value) && (depth === 0 || !this.byKey.has(keyOf(name)))) {
        this.byKey.set(keyOf(name), { name, value });
      }
    }
  }
}

/** Whether a property of this name holds the fact. */
export function hasRole(name: string, role: PropertyRole, options: MapOptions): boolean {
  return namesFor(role, options).includes(keyOf(name));
}

function namesFor(role: PropertyRole, options: MapOptions): readonly string[] {
  const own = options.properties?.[role];
  return own === undefined ? PROPERTY_NAMES[role] : [keyOf(own)];
}

function keyOf(name: string): string {
  return plainName(name).replace(/^(is|tilewise[:.]?)/, '');
}
