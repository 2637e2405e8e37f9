import type { Point } from '../../grid/point.js';
import type { DrawnObject, Properties } from '../drawing/drawing.js';
import { boxOutline, cellAt, ellipseOutline, type Screen } from '../drawing/outlines.js';
import { middleOf, moved, ORIGIN, type Rectangle, rotated } from '../geometry.js';
import { withinAsync } from '../map-error.js';
import { blockingInWhole } from '../meaning/vocabulary.js';
import type { Reading } from '../reading.js';
import { overlaid } from '../records.js';
import { extendChain, resolvePath } from '../references.js';
import { conform } from '../schema.js';
import { onScreen, projectionOf } from './geometry.js';
import { type TiledMap, type TiledObject, templateSchema } from './schema.js';
import { parseReferenced, Tilesets } from './tilesets.js';

/** An object with the tilesets that its gid refers to. */
interface Resolved {
  readonly object: TiledObject;
  readonly tilesets: Tilesets;
  /** Its own, over those of its template. */
  readonly properties: Properties;
}

/** Places a map's objects, with what they inherit from their templates and tiles. */
export class ObjectReader {
  private readonly map: TiledMap;
  private readonly tilesets: Tilesets;
  private readonly reading: Reading;
  private readonly screen: Screen;
  private readonly templates = new Map<string, Resolved | undefined>();

  constructor(map: TiledMap, tilesets: Tilesets, reading: Reading) {
    this.map = map;
    this.tilesets = tilesets;
    this.reading = reading;
    this.screen = projectionOf(map);
  }

  /** `offset` is in the screen's pixels. */
  async read(objects: readonly TiledObject[], offset: Point): Promise<DrawnObject[]> {
    const drawn = [];
    for (const object of objects) {
      drawn.push(this.place(await this.resolve(object, this.tilesets, [this.reading.file]), offset));
    }
    return drawn;
  }

  private async resolve(object: TiledObject, tilesets: Tilesets, chain: readonly string[]): Promise<Resolved> {
    const own = { object, tilesets, properties: tilesets.classes.propertiesOf(object.properties) };
    if (!object.template) return own;
    const file = resolvePath(chain[chain.length - 1], object.template);
    if (!this.templates.has(file)) this.templates.set(file, await this.loadTemplate(file, extendChain(chain, file)));
    const template = this.templates.get(file);
    if (!template) return own;
    return {
      object: overlaid(template.object, object),
      tilesets: object.gid === undefined ? template.tilesets : tilesets,
      properties: overlaid(template.properties, own.properties),
    };
  }

  private async loadTemplate(file: string, chain: readonly string[]): Promise<Resolved | undefined> {
    const text = await this.reading.want('template', file);
    if (text === undefined) return undefined;
    return withinAsync({ file }, async () => {
      const { object, tileset } = conform(templateSchema, parseReferenced(text, 'template'));
      const tilesets = await Tilesets.load(tileset ? [tileset] : [], chain, this.tilesets.classes, this.reading);
      return this.resolve(object, tilesets, chain);
    });
  }

  private place(resolved: Resolved, offset: Point): DrawnObject {
    const { object, tilesets } = resolved;
    const { name = '', id, gid, rotation = 0 } = object;
    const tile = gid ? tilesets.tileOf(gid) : undefined;
    const type = object.type || object.class || tile?.type;
    const anchor = moved(onScreen(this.map, object), offset);
    const turn = (point: Point): Point => moved(rotated(point, (rotation * Math.PI) / 180), anchor);
    const { foot, outline } = gid ? this.pictureShape(resolved, gid) : this.drawnShape(object);
    const fallbackName = id === undefined ? 'object' : `object ${id}`;
    return {
      name,
      fallbackName,
      type,
      keys: [name, type, name || type ? '' : fallbackName].filter((key): key is string => Boolean(key)),
      properties: tilesets.classes.propertiesOf(overlaid(tile?.properties, resolved.properties), type),
      cell: cellAt(this.screen, turn(foot)),
      outline: outline?.map(turn),
      thing: Boolean(gid),
      collider: blockingInWhole(name) !== undefined,
      open: object.polyline !== undefined,
    };
  }

  private drawnShape(object: TiledObject): { foot: Point; outline?: Point[] } {
    const { width = 0, height = 0, ellipse, text } = object;
    const box = { ...ORIGIN, width, height };
    const corners = object.polygon ?? object.polyline ?? (ellipse ? ellipseOutline(box) : boxOutline(box));
    const outline = corners.map((point) => onScreen(this.map, point));
    if (!outline.some(({ x, y }) => x !== 0 || y !== 0)) return { foot: ORIGIN };
    return text ? { foot: middleOf(outline) } : { foot: middleOf(outline), outline };
  }

  /** A picture stands on the cell at the middle of its bottom edge. */
  private pictureShape({ object, tilesets }: Resolved, gid: number): { foot: Point; outline: Point[] } {
    const { orientation, tileheight } = this.map;
    const tileset = tilesets.tilesetOf(gid);
    const width = object.width || tileset?.tilewidth || 0;
    const height = object.height || tileset?.tileheight || 0;
    const usual = orientation === 'isometric' ? 'bottom' : 'bottomleft';
    const box = aligned(tileset?.objectalignment.replace('unspecified', '') || usual, width, height);
    const foot = { x: box.x + width / 2, y: box.y + height - Math.min(height, tileheight) / 2 };
    return { foot, outline: orientation === 'orthogonal' ? boxOutline(box) : [foot] };
  }
}

/** A box whose named point, such as `topright`, lies at the origin. */
function aligned(alignment: string, width: number, height: number): Rectangle {
  const share = (start: string, end: string): number => {
    if (alignment.includes(start)) return 0;
    return alignment.includes(end) ? 1 : 0.5;
  };
  return { x: -width * share('left', 'right'), y: -height * share('top', 'bottom'), width, height };
}
