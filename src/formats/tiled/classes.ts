import type { Properties } from '../drawing/drawing.js';
import { parseJson } from '../json.js';
import { Budget, checkNesting } from '../limits.js';
import { MapError, within } from '../map-error.js';
import { hasRole } from '../meaning/properties.js';
import type { MapOptions } from '../options.js';
import type { Reading } from '../reading.js';
import { isRecord } from '../records.js';
import { conform } from '../schema.js';
import { projectSchema, type TiledProject } from './schema.js';

type Member = TiledProject['propertyTypes'][number]['members'][number];

/** With the members of members. */
const MOST_MEMBERS = 2 ** 16;

/** A project's custom classes. A map holds only the members that differ from their defaults. */
export class Classes {
  private readonly members: Map<string, Member[]>;
  private readonly defaults: Map<string, Properties>;
  private readonly options: MapOptions;
  private readonly budget = new Budget(MOST_MEMBERS, 'members of classes');

  private constructor({ propertyTypes }: TiledProject, options: MapOptions) {
    this.options = options;
    this.members = new Map(propertyTypes.map(({ name, members }) => [name, members]));
    this.defaults = new Map(propertyTypes.map(({ name }) => [name, this.expand(name, 0)]));
  }

  /** A project that nobody asked for must not stop a map from loading. */
  static async load(reading: Reading): Promise<Classes> {
    const { options, notes } = reading;
    const none = new Classes({ propertyTypes: [] }, options);
    const file = options.tiledProject ?? (await reading.files.findNearest?.('.tiled-project'));
    if (file === undefined) return none;
    try {
      const text = await reading.need('project', file);
      if (text === undefined) return none;
      const classes = within({ file }, () => new Classes(conform(projectSchema, parseJson(text)), options));
      notes.infer('The defaults of classes come from %s.', file);
      return classes;
    } catch (error) {
      if (options.tiledProject !== undefined || !(error instanceof MapError)) throw error;
      notes.warn(`The defaults of classes are not read. ${error.message}`);
      return none;
    }
  }

  defaultsOf(name: unknown): Properties {
    return this.defaults.get(name as string) ?? {};
  }

  /** The properties that a tile, object, tileset or layer states, over the defaults of its class if that is given. */
  propertiesOf(stored: unknown, name?: string): Properties {
    // Before version 1.2, JSON keyed them by name.
    const own = isRecord(stored) ? stored : Object.fromEntries(this.entriesOf(Array.isArray(stored) ? stored : []));
    return filledIn(own, this.defaultsOf(name));
  }

  private entriesOf(list: unknown[]): [string, unknown][] {
    return list.filter(isRecord).flatMap(({ name, type, propertytype, value }): [string, unknown][] => {
      if (typeof name !== 'string') return [];
      if (isRecord(value)) return [[name, filledIn(value, this.defaultsOf(propertytype))]];
      // The items of a list carry their types, which nobody needs.
      const items =
        type === 'list' && Array.isArray(value) && value.map((item) => (isRecord(item) ? item.value : item));
      return [[name, items || value]];
    });
  }

  private expand(name: string, depth: number): Properties {
    checkNesting(depth, 'Classes');
    const members = this.members.get(name) ?? [];
    this.budget.spend(members.length);
    return Object.fromEntries(
      members
        .filter((member) => !this.isBlank(member))
        .map(({ name, propertyType, value }) => [
          name,
          isRecord(value) ? filledIn(value, this.expand(propertyType, depth + 1)) : value,
        ]),
    );
  }

  /** A new member starts like this. Were it taken as stated, it would outrank collision shapes and blocking layers. */
  private isBlank({ name, value }: Member): boolean {
    return value === '' || value === 0 || (value === false && hasRole(name, 'blocked', this.options));
  }
}

function filledIn(own: Properties, defaults: Properties): Properties {
  const filled = Object.entries(defaults).map(([name, usual]) => {
    const value = Object.hasOwn(own, name) ? own[name] : usual;
    return [name, isRecord(value) && isRecord(usual) ? filledIn(value, usual) : value];
  });
  return filled.length === 0 ? own : { ...own, ...Object.fromEntries(filled) };
}
