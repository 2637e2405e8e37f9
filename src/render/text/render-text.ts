import { knownKeys, wholeNumber } from '../../grid/checks.js';
import type { Tile } from '../../grid/tile.js';
import type { World } from '../../world/world.js';
import { holds } from '../box.js';
import { INK, PATH, WHITE } from '../colour.js';
import { shortened } from '../escape.js';
import { PICTURE_KEYS, type PictureOptions } from '../options.js';
import { Overlay, Scene } from '../scene.js';
import { Frame } from './frame.js';
import { glyphsOf } from './glyphs.js';
import { type Glyph, Sheet } from './sheet.js';

export interface TextOptions extends PictureOptions {
  /** Whether to use a terminal's colour codes. Default false. */
  readonly colour?: boolean | undefined;
  /** The room for the picture, in characters and lines. Default 120 and 80. */
  readonly columns?: number | undefined;
  readonly rows?: number | undefined;
}

const LARGEST = 10_000;
/** The most tiles across that are looked at to choose one that stands for a square of them. */
const SAMPLES = 5;
const MARKER_LETTERS = 'CDEFGHIJKLMNPQRSTUVWYZ';

/** A picture of a world from above, for a terminal, with rulers and a legend. A large map is cropped or shrunk to fit. */
export function renderText(world: World, options: TextOptions = {}): string {
  knownKeys("a picture's options", options, [...PICTURE_KEYS, 'colour', 'columns', 'rows']);
  const { colour = false, columns = 120, rows = 80 } = options;
  const scene = new Scene(world, options);
  const frame = new Frame(scene, wholeNumber('columns', columns, 1, LARGEST), wholeNumber('rows', rows, 1, LARGEST));
  const sheet = new Sheet();
  drawGround(scene, frame, sheet);
  drawOverlays(scene, (tile, glyph) => {
    if (scene.shows(tile) && holds(frame.box, tile)) sheet.put(frame.placeOf(tile), glyph);
  });
  const notes = frame.scale > 1 ? [`one symbol is ${frame.scale}×${frame.scale} tiles`] : [];
  if (scene.hasRegions) notes.push('a-z regions');
  return [...frame.withRulers(sheet.toLines(colour)), ...wrapped([...sheet.legend(), ...notes], columns), ''].join(
    '\n',
  );
}

function drawGround(scene: Scene, frame: Frame, sheet: Sheet): void {
  const { box, scale } = frame;
  for (let y = box.top; y <= box.bottom; y += scale) {
    let before = -1;
    for (let x = box.left; x <= box.right; x += scale) {
      const id = typicalSurface(scene, frame, x, y);
      if (id < 0) continue;
      const place = frame.placeOf({ x, y });
      const glyphs = glyphsOf(scene, id, before);
      if (frame.linesPerTile === 1 && /[-\d.]/.test(glyphs[0].text)) before = id;
      for (let line = 0; line < frame.linesPerTile; line++) {
        for (const [i, glyph] of glyphs.entries()) {
          sheet.put(
            { x: place.x + i, y: place.y + line },
            line === 0 ? glyph : { ...glyph, text: ' ', meaning: undefined },
          );
        }
      }
    }
  }
}

/** A surface of the commonest terrain in the square of tiles from (left, top); -1 if most are empty. */
function typicalSurface(scene: Scene, { box, scale }: Frame, left: number, top: number): number {
  const stride = Math.ceil(scale / SAMPLES);
  const counts = new Map<number, number>();
  let typical = -1;
  let most = 0;
  for (let y = top; y < top + scale && y <= box.bottom; y += stride) {
    for (let x = left; x < left + scale && x <= box.right; x += stride) {
      const id = scene.topAt(x, y);
      if (id >= 0 && scene.marks[id] & Overlay.Crossed) return id;
      const terrain = id < 0 ? -1 : scene.world.store.terrain[id];
      const count = (counts.get(terrain) ?? 0) + 1;
      counts.set(terrain, count);
      if (count > most) [typical, most] = [id, count];
    }
  }
  return typical;
}

function drawOverlays({ path, markers, sightLine }: Scene, put: (tile: Tile, glyph: Glyph) => void): void {
  for (const tile of path) put(tile, { text: '●', meaning: 'path', ink: PATH });
  if (sightLine?.blocker) put(sightLine.blocker, { text: 'X', meaning: 'blocks sight', ink: WHITE, paper: PATH });
  for (const [i, marker] of markers.entries()) {
    const [text, meaning] = i < MARKER_LETTERS.length ? [MARKER_LETTERS[i], shortened(marker.name)] : ['!', 'marker'];
    put(marker, { text, meaning, ink: WHITE, paper: INK });
  }
  for (const [from, to] of [
    [path[0], path.at(-1)],
    [sightLine?.from, sightLine?.to],
  ]) {
    if (to) put(to, { text: 'B', meaning: 'end', ink: WHITE, paper: PATH });
    if (from) put(from, { text: 'A', meaning: 'start', ink: WHITE, paper: PATH });
  }
}

function wrapped(entries: string[], columns: number): string[] {
  const lines: string[] = [];
  for (const entry of entries) {
    const joined = `${lines.at(-1)}   ${entry}`;
    if (lines.length > 0 && joined.length <= columns) lines[lines.length - 1] = joined;
    else lines.push(entry);
  }
  return lines;
}
