import { type DrawnTile, Flip } from '../drawing/drawing.js';
import { within } from '../map-error.js';
import { hasRole } from '../meaning/properties.js';
import type { Reading } from '../reading.js';
import { CellGrid } from './cell-grid.js';
import type { Project, Resource } from './project.js';
import { numbersIn, plainValue, textIn } from './resource.js';

/** The fields of one tile, without the `X:Y/ALT/` that they start with. */
type TileFields = Map<string, string>;

/** A cell's tile, as Godot stores it. */
export interface TileId {
  readonly source: number;
  readonly x: number;
  readonly y: number;
  /** With its three flags. */
  readonly alternative: number;
}

const ALTERNATIVE_BITS = 0xfff;
const FLIPS = [
  { field: 'flip_h', bit: 0x1000, flip: Flip.Horizontal },
  { field: 'flip_v', bit: 0x2000, flip: Flip.Vertical },
  { field: 'transpose', bit: 0x4000, flip: Flip.Diagonal },
];
const BOOLEAN_TYPE = '1';

export class TileSet {
  readonly cells: CellGrid;
  private readonly fields: ReadonlyMap<string, string>;
  private readonly reading: Reading;
  /** By `source:X:Y/ALT`. */
  private readonly tiles = new Map<string, TileFields>();
  /** The first part of every field that some tile has, such as `custom_data_0`. */
  private readonly inUse = new Set<string>();
  private readonly physicsMet = new Set<number>();

  private constructor(resource: Resource | undefined, reading: Reading) {
    this.fields = resource?.section.fields ?? new Map();
    this.cells = within({ file: resource?.file.path }, () => new CellGrid(this.fields));
    this.reading = reading;
  }

  /** Without a resource, every tile is plain and square. */
  static async load(resource: Resource | undefined, project: Project, reading: Reading): Promise<TileSet> {
    const tileSet = new TileSet(resource, reading);
    for (const [key, reference] of tileSet.fields) {
      const id = /^sources\/(\d+)$/.exec(key)?.[1];
      const source = resource && id && (await project.follow(resource.file, reference, 'tile source'));
      if (source) tileSet.addSource(id, source.section.fields);
    }
    return tileSet;
  }

  /** `collides` is false on a layer whose collision is switched off. */
  tileOf({ source, x, y, alternative }: TileId, collides: boolean): DrawnTile {
    const variant = alternative & ALTERNATIVE_BITS;
    const place = `${source}:${x}:${y}`;
    const fields: TileFields = this.tiles.get(`${place}/${variant}`) ?? new Map();
    const has = (start: string): boolean => fields.keys().some((key) => key.startsWith(start));
    const terrain = `terrain_set_${fields.get('terrain_set')}/terrain_${fields.get('terrain')}/name`;
    const type = textIn(this.fields.get(terrain)) || undefined;
    const navigated = this.inUse.values().some((key) => key.startsWith('navigation_layer_'));
    if (navigated) this.reading.notes.infer('A cell with no navigation polygon on any layer is blocked.');
    return {
      tileset: String(source),
      id: variant === 0 ? `${x}:${y}` : `${x}:${y}/${variant}`,
      keys: type ? [place, type] : [place],
      type,
      properties: this.customData(fields),
      collider: collides && this.hasCollision(fields),
      occluder: has('occlusion_layer_'),
      footless: navigated && !has('navigation_layer_'),
      flips: FLIPS.reduce((flips, { bit, flip }) => (alternative & bit ? flips | flip : flips), 0),
      ownFlips: FLIPS.reduce((flips, { field, flip }) => (fields.get(field) === 'true' ? flips | flip : flips), 0),
    };
  }

  private addSource(id: string, fields: ReadonlyMap<string, string>): void {
    for (const [key, value] of fields) {
      const [, tile, field] = /^(\d+:\d+\/\d+)\/(.+)/.exec(key) ?? [];
      if (field === undefined || value === 'null') continue;
      const known = this.tiles.get(`${id}:${tile}`) ?? new Map();
      this.tiles.set(`${id}:${tile}`, known.set(field, value));
      this.inUse.add(field.split('/')[0]);
    }
  }

  /** Godot leaves out a value that is false, which matters for one that means walkable. */
  private customData(fields: TileFields): Record<string, unknown> {
    const entries: [string, unknown][] = [];
    for (const key of this.inUse) {
      const layer = key.replace('custom_data_', 'custom_data_layer_');
      const name = key === layer ? undefined : textIn(this.fields.get(`${layer}/name`));
      if (name === undefined) continue;
      const value = fields.get(key);
      const meansWalkable = hasRole(name, 'walkable', this.reading.options);
      if (value !== undefined && (meansWalkable || !['false', '""'].includes(value))) {
        entries.push([name, plainValue(value)]);
      } else if (meansWalkable && this.fields.get(`${layer}/type`) === BOOLEAN_TYPE) entries.push([name, false]);
    }
    return Object.fromEntries(entries);
  }

  private hasCollision(fields: TileFields): boolean {
    const { options, notes } = this.reading;
    const layers = [...fields].flatMap(([key, value]) => {
      const layer = /^physics_layer_(\d+)\/polygon_\d+\/points$/.exec(key)?.[1];
      const solid = layer && this.fields.get(`physics_layer_${layer}/collision_layer`) !== '0';
      return solid && numbersIn(value).length >= 6 ? Number(layer) : [];
    });
    for (const layer of layers) this.physicsMet.add(layer);
    if (this.physicsMet.size > 1 && !options.physicsLayers && options.collisionShapes !== false) {
      notes.warn(
        'Tiles collide on several physics layers, and all of them block. List those that do in physicsLayers.',
      );
    }
    return layers.some((layer) => options.physicsLayers?.includes(layer) ?? true);
  }
}
