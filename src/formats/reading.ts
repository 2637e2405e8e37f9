import { checkFileSize } from './limits.js';
import { fail, MapError, within } from './map-error.js';
import { Notes } from './notes.js';
import type { MapOptions } from './options.js';
import { quote } from './wording.js';

/** A file's content. */
export type MapSource = string | Uint8Array | ArrayBuffer;

/** Fetches a file that a map refers to. It returns undefined, or throws, for one that does not exist. */
export type ReadFile = (path: string) => MapSource | undefined | Promise<MapSource | undefined>;

/** How to reach the files that a map refers to. */
export interface MapFiles {
  /** The map's path or address. Errors name it, and references are relative to it. */
  readonly file?: string | undefined;
  /** Fetches the tilesets, templates, levels and scenes that the map refers to. */
  readonly readFile?: ReadFile | undefined;
  /** @internal The path of a file with this extension, in the map's folder or the nearest above it. */
  readonly findNearest?: ((extension: string) => Promise<string | undefined>) | undefined;
}

/** How much of a text is enough to tell its format. */
const OPENING = 4096;
/** What many servers send, as a success, for a file that they lack. */
const WEB_PAGE = /^\s*<(!doctype\s+html|html)\b/i;

/** One reading of a map: its options, its notes, and the files that it refers to. */
export class Reading {
  readonly file: string;
  readonly options: MapOptions;
  readonly notes = new Notes();
  readonly files: MapFiles;
  private readonly failures = new Map<string, string>();
  private readonly texts = new Map<string, string | undefined>();

  constructor(options: MapOptions, files: MapFiles = {}) {
    this.file = files.file ?? '';
    this.options = options;
    this.files = files;
  }

  /** A file's text, fetched once; undefined if it is missing. */
  async find(path: string): Promise<string | undefined> {
    if (!this.texts.has(path)) {
      const source = await this.fetch(path);
      const text = source == null ? undefined : within({ file: path }, () => textOf(source));
      const isPage = WEB_PAGE.test(text ?? '');
      if (isPage) this.failures.set(path, 'a web page came in its place');
      this.texts.set(path, isPage ? undefined : text);
    }
    return this.texts.get(path);
  }

  /** A callback may throw for a file that is missing, and some files are only looked for. */
  private async fetch(path: string): Promise<MapSource | undefined> {
    try {
      return await this.files.readFile?.(path);
    } catch (error) {
      this.failures.set(path, error instanceof MapError ? error.reason : String(error));
      return undefined;
    }
  }

  /** A file without which the map would be wrong. It is undefined only under `ignoreMissing`. */
  async need(what: string, path: string): Promise<string | undefined> {
    const text = await this.find(path);
    if (text !== undefined) return within({ file: path }, () => checkedText(text));
    const fix = this.files.readFile ? 'Put it there' : 'Pass a readFile callback';
    const fault = this.failures.has(path) ? `cannot be read (${this.failures.get(path)})` : 'is missing';
    if (!this.options.ignoreMissing) fail(`The ${what} ${quote(path)} ${fault}. ${fix}, or set ignoreMissing.`);
    this.notes.infer('Missing files are left out: %s.', path);
    return undefined;
  }

  /** A file that seldom matters to movement, so its absence is only a warning. */
  async want(what: string, path: string): Promise<string | undefined> {
    const text = await this.find(path);
    if (text === undefined && !this.options.ignoreMissing) {
      this.notes.warn(`Missing ${what}s are left out: %s. Put them in place, or set ignoreMissing.`, path);
    }
    return text;
  }
}

export function openingOf(text: string): string {
  return text.trimStart().slice(0, OPENING).replaceAll('\r', '\n');
}

/** Refuses what often stands in for a file, which a parser would only call damaged. */
export function checkedText(text: string): string {
  const start = openingOf(text);
  if (start.includes('\0')) fail('This is not UTF-8 text. Save it as UTF-8, or choose another file.');
  if (WEB_PAGE.test(start)) fail('This is a web page. Check the address that it came from.');
  if (start.startsWith('version https://git-lfs')) fail('This is a Git LFS pointer. Fetch the file with git lfs pull.');
  return text;
}

export function textOf(source: MapSource): string {
  const size = typeof source === 'string' ? source.length : source.byteLength;
  if (typeof size !== 'number') fail(`readFile must give text or bytes, not ${quote(source)}.`);
  checkFileSize(size);
  return typeof source === 'string' ? source : new TextDecoder().decode(source);
}
