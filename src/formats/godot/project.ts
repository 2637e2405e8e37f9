import { fail, within } from '../map-error.js';
import type { Reading } from '../reading.js';
import { resolvePath } from '../references.js';
import { argumentsIn, parseSections, type Section, textIn } from './resource.js';

/** How many folders above a scene to look for its project. */
const MOST_ANCESTORS = 12;

/** A parsed `.tscn` or `.tres` file. */
export class GodotFile {
  readonly path: string;
  readonly sections: Section[];
  private readonly resources = new Map<string, Section>();

  constructor(path: string, text: string) {
    this.path = path;
    this.sections = within({ file: path }, () => {
      if (!/^\s*(;|\[gd_)/.test(text)) fail('This is not a Godot text file. Save it as .tscn or .tres.');
      const sections = parseSections(text);
      if (Number(sections[0]?.attributes.get('format')) < 3) fail('This is from Godot 3. Open and save it in Godot 4.');
      return sections;
    });
    for (const section of this.sections) {
      const id = textIn(section.attributes.get('id'));
      if (id !== undefined) this.resources.set(`${section.tag[0].toUpperCase()} ${id}`, section);
    }
  }

  /** The section that `SubResource("id")` or `ExtResource("id")` refers to. */
  resource(reference = ''): Section | undefined {
    return this.resources.get(`${reference[0]} ${textIn(argumentsIn(reference))}`);
  }
}

/** A section with the file that its own references are relative to. */
export interface Resource {
  readonly file: GodotFile;
  readonly section: Section;
}

/** Finds and parses a project's files, each once. */
export class Project {
  private readonly reading: Reading;
  private readonly files = new Map<string, GodotFile>();
  /** The folders that `res://` may stand for, as files inside them. */
  private roots: string[] | undefined;

  constructor(reading: Reading) {
    this.reading = reading;
  }

  /** The path of an `ext_resource`, which may not exist. */
  async pathOf({ file, section }: Resource): Promise<string> {
    const written = textIn(section.attributes.get('path')) ?? '';
    if (!written.startsWith('res://')) return resolvePath(file.path, written);
    this.roots ??= await this.findRoots();
    const candidates = this.roots.map((root) => resolvePath(root, written.slice('res://'.length)));
    for (const path of candidates) {
      if (path === this.reading.file || (await this.reading.find(path)) !== undefined) return path;
    }
    return candidates[0];
  }

  parse(path: string, text: string): GodotFile {
    const file = this.files.get(path) ?? new GodotFile(path, text);
    this.files.set(path, file);
    return file;
  }

  /** The resource that a value refers to, in this file or another. */
  async follow(from: GodotFile, reference: string | undefined, what: string): Promise<Resource | undefined> {
    const section = from.resource(reference);
    if (section?.tag !== 'ext_resource') return section && { file: from, section };
    const path = await this.pathOf({ file: from, section });
    const text = await this.reading.need(what, path);
    if (text === undefined) return undefined;
    const file = this.parse(path, text);
    const main = file.sections.find(({ tag }) => tag === 'resource');
    return {
      file,
      section: main ?? within({ file: path }, () => fail(`This holds no ${what}. Correct the reference.`)),
    };
  }

  /** Without a `project.godot`, each folder above the scene is tried in turn. */
  private async findRoots(): Promise<string[]> {
    const { file, options } = this.reading;
    if (options.projectRoot !== undefined) return [`${options.projectRoot.replace(/[\\/]$/, '') || '.'}/project.godot`];
    const ancestors = Array.from({ length: MOST_ANCESTORS }, (_, up) =>
      resolvePath(file, `${'../'.repeat(up)}project.godot`),
    );
    const distinct = [...new Set(ancestors)];
    for (const path of distinct) if ((await this.reading.find(path)) !== undefined) return [path];
    return distinct;
  }
}
