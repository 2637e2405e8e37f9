import { type BakedMap, type MapOptions, readMap } from 'tilewise/formats';

/** Files by their paths within what was dropped. */
export type Files = ReadonlyMap<string, Blob>;

/** Kinds of file that may be a map, the likeliest first. The loader itself goes by content. */
const MAP_KINDS: readonly RegExp[] = [
  /\.(tmx|tmj|ldtk|tscn|map|tilewise)$/i,
  /\.json$/i,
  /\.(txt|[ct]sv)$/i,
  /\.png$/i,
];

export function chosenFiles(list: Iterable<File>): Files {
  return new Map([...list].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** Lets files and folders be dropped anywhere on the page. */
export function onDroppedFiles(listener: (files: Promise<Files>) => void): void {
  for (const type of ['dragover', 'dragleave', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dropping', type === 'dragover');
      if (type === 'drop') listener(droppedFiles(event.dataTransfer));
    });
  }
}

async function droppedFiles({ items, files }: DataTransfer): Promise<Files> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return chosenFiles(files);
  return new Map((await Promise.all(entries.map(filesUnder))).flat());
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(filesUnder))).flat();
    children.push(...batch.filter(({ name }) => !name.startsWith('.')));
  }
}

/** The paths of the likeliest kind of map that is among the files, or else all of them. */
export function mapsAmong(files: Files): string[] {
  const paths = [...files.keys()].sort();
  const kind = MAP_KINDS.find((pattern) => paths.some((path) => pattern.test(path)));
  return paths.filter((path) => kind?.test(path) ?? true);
}

/**
 * Reads one map, and adds to `missing` the name of each file that it refers to in vain. A map with nothing to show is refused.
 * Files that are picked one by one lose their folders, so a reference also finds one by its bare name.
 */
export async function readFrom(
  files: Files,
  path: string,
  options: MapOptions,
  missing: Set<string>,
): Promise<BakedMap> {
  const readFile = (wanted: string): Promise<ArrayBuffer> | undefined => {
    const file = files.get(wanted) ?? files.get(baseName(wanted));
    if (!file) missing.add(baseName(wanted));
    return file?.arrayBuffer();
  };
  const map = await readMap((await readFile(path)) ?? '', { ...options, file: path, readFile });
  if (map.world.size === 0) throw new Error(`${path}: ${map.warnings.join(' ') || 'This map has no tiles.'}`);
  return map;
}

export function baseName(path: string): string {
  return path.replace(/.*[\\/]/, '');
}

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
