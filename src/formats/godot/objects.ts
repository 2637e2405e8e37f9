import type { Point } from '../../grid/point.js';
import { type DrawnLayer, type DrawnObject, objectLayer, type Properties } from '../drawing/drawing.js';
import { boxOutline, cellAt, ellipseOutline, type Screen } from '../drawing/outlines.js';
import { ORIGIN, type Rectangle } from '../geometry.js';
import { stemOf } from '../references.js';
import { layersIn } from './cells.js';
import type { Project } from './project.js';
import { numbersIn, plainValue, textIn } from './resource.js';
import type { SceneNode } from './scene.js';

const MARKER_TYPES = ['Marker2D', 'CharacterBody2D', 'RigidBody2D', 'Area2D'];
const METADATA = 'metadata/';

/** A node's metadata, without the editor's own. */
export function metadataOf(node: SceneNode): Properties {
  const own = [...node.fields].filter(([key]) => key.startsWith(METADATA) && key[METADATA.length] !== '_');
  const entries = own.map(([key, { value }]) => [key.slice(METADATA.length), plainValue(value)]);
  return Object.fromEntries(entries);
}

/** Finds a scene's markers, and the shapes of its static bodies. */
export class ObjectReader {
  private readonly project: Project;
  private readonly screen: Screen;
  private readonly toMap: (inScene: Point) => Point;

  constructor(project: Project, screen: Screen, toMap: (inScene: Point) => Point) {
    this.project = project;
    this.screen = screen;
    this.toMap = toMap;
  }

  /** A layer for each, so that options can name it or its ancestors. */
  async read(root: SceneNode): Promise<DrawnLayer[]> {
    const markers = findMarkers(root, new Set());
    const layers = [];
    for (const node of root.all()) {
      const object = markers.has(node) ? this.marker(node) : await this.obstacle(node);
      if (object) layers.push({ ...objectLayer(node.path, {}, [object]), anonymous: true });
    }
    return layers;
  }

  private marker(node: SceneNode): DrawnObject {
    const type = node.scene === undefined ? node.type : stemOf(node.scene);
    return { name: node.name, type, properties: metadataOf(node), cell: this.cellOf(node) };
  }

  private async obstacle(node: SceneNode): Promise<DrawnObject | undefined> {
    const body = node.parent;
    if (body?.type !== 'StaticBody2D' || body.field('collision_layer') === '0') return undefined;
    const points = node.field('disabled') === 'true' ? [] : await this.outlineOf(node);
    if (points.length === 0) return undefined;
    const outline = points.map((point) => this.toMap(node.toScene(point)));
    const open = node.field('build_mode') === '1';
    if (open) outline.push(outline[0]);
    return { name: '', keys: [body.name], properties: {}, collider: true, cell: this.cellOf(node), outline, open };
  }

  private async outlineOf(node: SceneNode): Promise<Point[]> {
    if (node.type === 'CollisionPolygon2D') return pointsIn(node.field('polygon'));
    const field = node.type === 'CollisionShape2D' ? node.fields.get('shape') : undefined;
    const shape = field && (await this.project.follow(field.file, field.value, 'shape'));
    if (!shape) return [];
    const { attributes, fields } = shape.section;
    const type = textIn(attributes.get('type') ?? shape.file.sections[0].attributes.get('type'));
    const across = 2 * (Number(fields.get('radius')) || 10);
    if (type === 'CircleShape2D') return ellipseOutline(centred(across, across));
    if (type === 'CapsuleShape2D') return ellipseOutline(centred(across, Number(fields.get('height')) || 30));
    if (type === 'SegmentShape2D') {
      return [pointsIn(fields.get('a'))[0] ?? ORIGIN, pointsIn(fields.get('b'))[0] ?? { x: 0, y: 10 }];
    }
    const [width = 20, height = 20] = numbersIn(fields.get('size'));
    return type === 'RectangleShape2D' ? boxOutline(centred(width, height)) : pointsIn(fields.get('points'));
  }

  private cellOf(node: SceneNode): Point {
    return cellAt(this.screen, this.toMap(node.toScene(ORIGIN)));
  }
}

/** Things that were placed in the map, and not their parts, the interface, or scenes with tiles of their own. */
function findMarkers(node: SceneNode, found: Set<SceneNode>): Set<SceneNode> {
  for (const child of node.children.values()) {
    if (child.type === 'CanvasLayer' || child.type === 'Control') continue;
    const placed = child.scene !== undefined || MARKER_TYPES.includes(child.type ?? '');
    if (placed && !child.all().some((part) => layersIn(part).length > 0)) found.add(child);
    if (!found.has(child) || child.type === 'Marker2D') findMarkers(child, found);
  }
  return found;
}

function centred(width: number, height: number): Rectangle {
  return { x: -width / 2, y: -height / 2, width, height };
}

function pointsIn(value: string | undefined): Point[] {
  const numbers = numbersIn(value);
  return Array.from({ length: numbers.length >> 1 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
}
