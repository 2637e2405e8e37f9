import { isRecord } from '../json.js';
import { plainName } from '../lines.js';
import type { Notes } from '../notes.js';
import type { HeightOptions, MapOptions, PropertyRole } from '../options.js';
import type { Reading } from '../reading.js';
import type { Drawing, Properties } from './drawing.js';
import type { Meaning } from './meaning.js';
import { rampFrom, screenDirection, shapeFrom } from './slopes.js';
import { LOOSE_HEIGHT_NAMES, PROPERTY_NAMES, wordsIn } from './vocabulary.js';

/** How deep to look into class properties for their members. */
const MEMBER_DEPTH = 4;
const TRUE_WORDS = ['true', 'yes', '1', ''];
const FALSE_WORDS = ['false', 'no', '0', 'none'];

interface Property {
  /** As the file spells it. */
  readonly name: string;
  readonly value: unknown;
}

/** Reads the custom properties of one tile, object or layer by their usual names. */
export class Conventions {
  private readonly properties = new Map<string, Property>();
  private readonly owner: string;
  private readonly options: MapOptions;
  private readonly notes: Notes;

  /** `owner` names the tile or layer in warnings. */
  constructor(properties: Properties, owner: string, { options, notes }: Reading) {
    this.owner = owner;
    this.options = options;
    this.notes = notes;
    this.collect(properties, 0);
  }

  /** What the properties say, apart from height. `type` is the tile's class; `shaped` means that options give its shape. */
  meaning(view: Drawing['view'], type?: string, shaped = false): Meaning {
    const walkable = this.flag(this.role('walkable'));
    const marked = this.flag(this.role('blocked'));
    const cost = this.cost(this.role('cost'));
    const sides = this.sides(view);
    const name = String(this.role('terrain')?.value ?? '') || undefined;
    const opaque = this.flag(this.role('opaque')) ?? negated(this.flag(this.named(['transparent'])));
    const hindrance = this.amount(this.named(['hindrance']));
    const blocked = marked || walkable === false || cost === Infinity;
    const open = marked === false || walkable || sides.closedSides || sides.sideCosts;
    return {
      ...sides,
      name,
      replaces: name === undefined ? undefined : true,
      blocked: blocked || (open ? false : undefined),
      bridges: (walkable && !blocked) || undefined,
      cost: cost === Infinity ? undefined : cost,
      leastCost: this.amount(this.named(['gecost'])) || undefined,
      opaque,
      hindrance,
      height: opaque || hindrance ? this.amount(this.named(['height'])) : undefined,
      deck: this.flag(this.named(['deck'])),
      shape: shaped ? undefined : (this.shape() ?? this.ramp(type)),
    };
  }

  /** What the properties say that a tile is, which serves where it has no class. */
  kind(): string | undefined {
    const value = (this.role('terrain') ?? this.named(['type', 'tiletype'], Number.isNaN))?.value;
    return typeof value === 'string' && value !== '' ? value : undefined;
  }

  /** How many layers a tile or object lies above its editor layer. */
  ownHeight(): number | undefined {
    return this.layers(this.role('z') ?? this.named(['layer'], Number.isInteger));
  }

  /** As `ownHeight`, with a warning for a property that may be meant as one. */
  rise(): number | undefined {
    const own = this.ownHeight();
    if (own !== undefined || this.options.height === 'flat') return own;
    const doubtful = this.properties.get('height') ?? this.properties.get('stepheight');
    if (Number(doubtful?.value) && !this.properties.has('opaque') && !this.properties.has('hindrance')) {
      this.notes.warn(
        'The tile property %s may be the height of the ground or of a thing on it, and is not read. ' +
          'To raise the ground, name it in properties.z, with height.unit if it is in pixels; or set height to "flat".',
        doubtful?.name,
      );
    }
    return undefined;
  }

  /** The height of an editor layer. It is `loose` if its name does not promise that tiles lie in their true cells. */
  level(): { z: number | undefined; loose: boolean } {
    const others = this.options.properties?.z ? [] : ['layer', ...LOOSE_HEIGHT_NAMES];
    const property = this.role('z') ?? this.named(others, Number.isFinite);
    return { z: this.layers(property), loose: LOOSE_HEIGHT_NAMES.includes(plainName(property?.name ?? '')) };
  }

  ignored(): boolean {
    return this.flag(this.named(['ignore'])) ?? false;
  }

  private collect(properties: Properties, depth: number): void {
    for (const [name, value] of Object.entries(properties)) {
      if (isRecord(value)) {
        if (depth < MEMBER_DEPTH) this.collect(value, depth + 1);
      } else if (value !== null && !Array.isArray(value) && (depth === 0 || !this.properties.has(keyOf(name)))) {
        this.properties.set(keyOf(name), { name, value });
      }
    }
  }

  private role(role: PropertyRole): Property | undefined {
    return this.named(namesFor(role, this.options));
  }

  /** Of several that are there, one that is set outranks one that is false. */
  private named(keys: readonly string[], fits?: (value: number) => boolean): Property | undefined {
    const all = keys.flatMap((key) => this.properties.get(key) ?? []);
    const fitting = all.filter(({ value }) => !fits || (value !== '' && fits(Number(value))));
    const property = fitting.find(({ value }) => value !== false) ?? fitting[0];
    if (property) this.notes.infer('These properties are read: %s.', property.name);
    return property;
  }

  private flag(property: Property | undefined): boolean | undefined {
    if (!property) return undefined;
    const word = String(property.value).trim().toLowerCase();
    if (FALSE_WORDS.includes(word)) return false;
    return TRUE_WORDS.includes(word) || Number(word) > 0 || this.refuse(property, 'true or false');
  }

  private amount(property: Property | undefined): number | undefined {
    if (!property) return undefined;
    const value = Number(property.value);
    return value >= 0 && value < Infinity ? value : this.refuse(property, 'a number of 0 or more');
  }

  /** Editors give a new number the value 0, so that is no cost at all. A negative cost is a common way to block. */
  private cost(property: Property | undefined): number | undefined {
    const value = Number(property?.value);
    if (value < 0) this.notes.infer('A negative cost means blocked.');
    return value < 0 || value === Infinity ? Infinity : this.amount(property) || undefined;
  }

  private layers(property: Property | undefined): number | undefined {
    if (!property) return undefined;
    const { unit } = (this.options.height ?? {}) as HeightOptions;
    const z = Number(property.value) / (unit ?? 1);
    if (Number.isInteger(z) || (unit && Number.isFinite(z))) return Math.round(z);
    return this.refuse(property, 'a whole number of layers (height.unit scales it)');
  }

  private shape(): number | undefined {
    const property = this.role('shape');
    if (!property || property.value === '') return undefined;
    return shapeFrom(property.value) ?? this.refuse(property, 'a shape such as "East", or a tileset index from 0 to 8');
  }

  private ramp(type = ''): number | undefined {
    const { ramps } = this.options;
    const property = this.named(['ramp', 'slope', 'slopedir', 'rampdir', 'slopedirection', 'rampdirection']);
    const parts = wordsIn(type);
    const way = parts.filter((word) => word !== 'ramp' && word !== 'slope');
    if (property ? FALSE_WORDS.includes(String(property.value || 'no')) : way.length === parts.length) return undefined;
    const shape = rampFrom(property ? String(property.value) : way.join(''), ramps === 'uphill');
    if (shape === undefined) {
      this.notes.warn(
        'Tiles %s are slopes of no known direction, and are flat. Give shapes in tiles or slopes.',
        this.owner,
      );
    } else if (!ramps) {
      this.notes.warn(
        'Tiles %s are taken to descend the way they name. Set ramps to "downhill" or "uphill".',
        this.owner,
      );
    }
    return shape;
  }

  /** grid-engine's `ge_collide_up` and `ge_cost_up`, whose directions are the screen's. */
  private sides(view: Drawing['view']): Meaning {
    let closedSides = 0;
    const sideCosts = [0, 0, 0, 0];
    for (const key of this.properties.keys()) {
      const [, kind, word] = /^ge(collide|cost)(.+)/.exec(key) ?? [];
      const onScreen = kind ? screenDirection(word) : undefined;
      if (onScreen === undefined) continue;
      const property = this.named([key]);
      const side = (onScreen + (view === 'isometric' ? 7 : 0)) & 7;
      const value = Number(kind === 'cost' ? this.amount(property) : this.flag(property));
      if (!value) continue;
      if (side & 1) {
        this.notes.warn('Rules for diagonal steps are not read: %s. Set blocked or cost in tiles.', property?.name);
      } else if (kind === 'cost') sideCosts[side >> 1] = value;
      else closedSides |= 1 << side;
    }
    return { closedSides: closedSides || undefined, sideCosts: sideCosts.some(Boolean) ? sideCosts : undefined };
  }

  private refuse({ name }: Property, wanted: string): undefined {
    const fix = 'Correct them, or name other properties in the properties option';
    this.notes.warn(`These properties are not read, as each must be ${wanted}: %s. ${fix}.`, `${this.owner} ${name}`);
    return undefined;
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

function negated(value: boolean | undefined): boolean | undefined {
  return value === undefined ? undefined : !value;
}
