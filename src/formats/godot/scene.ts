import type { Point } from '../../grid/point.js';
import { moved, ORIGIN, rotated } from '../geometry.js';
import { Budget, checkNesting, MAX_NODES } from '../limits.js';
import type { Reading } from '../reading.js';
import { extendChain } from '../references.js';
import type { GodotFile, Project } from './project.js';
import { numbersIn, type Section, textIn } from './resource.js';

/** A node, after instanced scenes are put in and overridden. */
export class SceneNode {
  name: string;
  type: string | undefined;
  /** The scene that it is an instance of. */
  scene: string | undefined;
  parent: SceneNode | undefined;
  readonly children = new Map<string, SceneNode>();
  /** Each with the file that its references are relative to. */
  readonly fields = new Map<string, { readonly value: string; readonly file: GodotFile }>();

  constructor(name: string) {
    this.name = name;
  }

  /** The names from below the root down to this node. */
  get path(): string[] {
    return this.parent?.parent ? [...this.parent.path, this.name] : [this.name];
  }

  field(key: string): string | undefined {
    return this.fields.get(key)?.value;
  }

  /** A `Vector2` field. */
  point(key: string, fallback: Point): Point {
    const [x = fallback.x, y = fallback.y] = numbersIn(this.field(key));
    return { x, y };
  }

  /** Where a point of this node lies in the scene. */
  toScene(point: Point): Point {
    const scale = this.point('scale', { x: 1, y: 1 });
    const turned = rotated({ x: point.x * scale.x, y: point.y * scale.y }, Number(this.field('rotation')) || 0);
    const placed = moved(turned, this.point('position', ORIGIN));
    return this.parent && this.field('top_level') !== 'true' ? this.parent.toScene(placed) : placed;
  }

  /** This node and all below it, in drawing order. */
  all(into: SceneNode[] = [], depth = 0): SceneNode[] {
    checkNesting(depth, 'Nodes');
    into.push(this);
    for (const child of this.children.values()) child.all(into, depth + 1);
    return into;
  }
}

/** Builds the trees of scenes. */
export class SceneReader {
  private readonly project: Project;
  private readonly reading: Reading;
  private readonly budget = new Budget(MAX_NODES, 'nodes');

  constructor(project: Project, reading: Reading) {
    this.project = project;
    this.reading = reading;
  }

  /** `chain` ends with this file. */
  async read(file: GodotFile, chain: readonly string[]): Promise<SceneNode | undefined> {
    let root: SceneNode | undefined;
    for (const section of file.sections.filter(({ tag }) => tag === 'node')) {
      this.budget.spend(1);
      const name = textIn(section.attributes.get('name')) ?? '';
      const parent = root && descend(root, textIn(section.attributes.get('parent')) ?? '.');
      // A node that is already there came from an instanced scene, and is being overridden.
      const node = parent?.children.get(name) ?? (await this.create(name, section, file, chain));
      node.parent = parent;
      parent?.children.set(name, node);
      root ??= node;
      for (const [key, value] of section.fields) node.fields.set(key, { value, file });
    }
    return root;
  }

  private async create(
    name: string,
    { attributes }: Section,
    file: GodotFile,
    chain: readonly string[],
  ): Promise<SceneNode> {
    const section = file.resource(attributes.get('instance'));
    const scene = section && (await this.project.pathOf({ file, section }));
    const node = (scene !== undefined && (await this.instance(scene, chain))) || new SceneNode(name);
    node.name = name;
    node.scene = scene;
    node.type ??= textIn(attributes.get('type'));
    return node;
  }

  private async instance(path: string, chain: readonly string[]): Promise<SceneNode | undefined> {
    const longer = extendChain(chain, path);
    const text = await this.reading.want('instanced scene', path);
    if (text === undefined) return undefined;
    if (/\.tscn$/i.test(path)) return this.read(this.project.parse(path, text), longer);
    this.reading.notes.warn('Instanced scenes %s are not text, and are left out. Save them as .tscn.', path);
    return undefined;
  }
}

/** The node at a path. Those of a missing scene are made up, so that their overrides are kept. */
function descend(root: SceneNode, path: string): SceneNode {
  let node = root;
  const names = path.split('/').filter((name) => name !== '.');
  checkNesting(names.length, 'Nodes');
  for (const name of names) {
    const child = node.children.get(name) ?? new SceneNode(name);
    child.parent = node;
    node.children.set(name, child);
    node = child;
  }
  return node;
}
