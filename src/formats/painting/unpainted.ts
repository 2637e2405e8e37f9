import { type Drawing, layerName } from '../drawing/drawing.js';
import { cellBox, contains, type Rectangle, union } from '../geometry.js';
import type { Meaning } from '../meaning/meaning.js';
import type { PlacedLayer } from '../meaning/placement.js';
import { givesMeanings } from '../meaning/rules.js';
import { namesScenery, namesWalkable } from '../meaning/vocabulary.js';
import type { TileRule } from '../options.js';
import type { Reading } from '../reading.js';
import type { Canvas } from './canvas.js';
import { markerCells } from './objects.js';
import type { Tally } from './tally.js';

/** What unpainted cells are: false for no surface. */
export function decideEmpty(drawing: Drawing, { bounds }: Canvas, tally: Tally, reading: Reading): TileRule | false {
  const { options, notes } = reading;
  const { painted, marked } = tally;
  if (painted > 0 && marked === 0) doubtOpenMap(drawing, reading);
  if (painted === 0 && !(drawing.bounds && (options.empty ?? drawing.emptyIsFloor))) {
    notes.warn('No tiles are painted, so the world is empty. Check the file and onlyLayers.');
  }
  if (options.empty !== undefined) return options.empty;
  if (drawing.emptyIsFloor !== undefined) return drawing.emptyIsFloor && {};
  if (painted === 0 || painted >= bounds.width * bounds.height) return false;
  if (tally.cellsWhere(({ blocked }) => blocked) < painted) return false;
  notes.warn('Only obstacles are painted, so the cells between them are floor. Set empty to {} or false.');
  return {};
}

/** Where no tile is marked, the name of a layer may be all that tells of collision. */
function doubtOpenMap({ layers }: Drawing, { options, notes }: Reading): void {
  notes.infer('Nothing is marked as blocked, so every painted cell can be walked on.');
  if (givesMeanings(options)) return;
  const tiled = layers.filter(({ patches, anonymous }) => patches.length > 0 && !anonymous);
  for (const layer of tiled) {
    const name = layer.path.at(-1);
    if (namesScenery(name)) {
      notes.warn('Nothing is marked as blocked, not even on layers %s. Set blocked in layers.', layerName(layer));
    } else if (namesWalkable(name) && tiled.length > 1) {
      notes.warn('Tiles outside layers %s can be walked on too. If not, set onlyLayers.', layerName(layer));
    }
  }
}

/** Lays `ground` under every cell that has nothing to stand on. */
export function fillEmpty(drawing: Drawing, canvas: Canvas, ground: Meaning, { options }: Reading): void {
  const { meanings, bounds } = canvas;
  for (const room of drawing.rooms ?? [{ ...bounds, z: canvas.planes.at(-1)?.z ?? 0 }]) {
    const floor = meanings.indexOf({ deck: room.deck, ...ground });
    const plane = canvas.planeAt(options.height === 'flat' ? 0 : room.z);
    plane.change(room, (above) => (meanings.list[above].footless ? meanings.pile(floor, above) : above));
  }
}

/** Floor that nobody painted has no edge, so it reaches out to the markers nearby. Undefined if it need not grow. */
export function withMarkers(bounds: Rectangle, layers: PlacedLayer[]): Rectangle | undefined {
  const outside = markerCells(layers, bounds).filter((cell) => !contains(bounds, cell));
  return outside.length === 0 ? undefined : outside.map(cellBox).reduce<Rectangle | undefined>(union, bounds);
}
