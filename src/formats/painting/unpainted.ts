import { type Drawing, layerName } from '../drawing/drawing.js';
import { cellBox, intersection, type Rectangle, union } from '../geometry.js';
import type { Meaning } from '../meaning/meaning.js';
import type { PlacedLayer } from '../meaning/placement.js';
import { namesScenery, namesWalkable } from '../meaning/vocabulary.js';
import type { TileRule } from '../options.js';
import type { Reading } from '../reading.js';
import type { Canvas } from './canvas.js';
import type { Tally } from './tally.js';

/** What unpainted cells are: false for no surface. */
export function decideEmpty(drawing: Drawing, canvas: Canvas, tally: Tally, reading: Reading): TileRule | false {
  const { options, notes } = reading;
  const area = canvas.bounds.width * canvas.bounds.height;
  const painted = tally.cellsWhere(() => true);
  const marked = tally.cellsWhere(({ blocked, cost, shape }) => blocked !== undefined || cost || shape);
  if (painted > 0 && marked === 0) doubtOpenMap(drawing, reading);
  const filled = drawing.bounds && (options.empty ?? drawing.emptyIsFloor);
  if (painted === 0 && !filled) {
    notes.warn('No tiles are painted, so the world is empty. Check the file and onlyLayers.');
  }
  if (options.empty !== undefined) return options.empty;
  if (drawing.emptyIsFloor !== undefined) return drawing.emptyIsFloor && {};
  if (painted === 0 || painted >= area) return false;
  if (tally.cellsWhere(({ blocked }) => blocked) === painted) {
    notes.warn('Only obstacles are painted, so the cells between them are floor. Set empty to {} or false.');
    return {};
  }
  if (marked === 0 && 2 * painted < area && canvas.planes.length === 1) {
    notes.warn(
      'Most cells are unpainted and no tile is marked as blocked, so only the painted cells can be walked on. ' +
        'If the tiles are obstacles, set blocked in layers; if not, set empty to false.',
    );
  }
  return false;
}

/** Where no tile is marked, the name of a layer may be all that tells of collision. */
function doubtOpenMap({ layers }: Drawing, { options, notes }: Reading): void {
  notes.infer('Nothing is marked as blocked, so every painted cell can be walked on.');
  if (options.layers || options.onlyLayers || options.tiles || options.terrains) return;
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
  const { x, y, width, height } = bounds;
  const nearby = { x: x - width, y: y - height, width: 3 * width, height: 3 * height };
  let wider = bounds;
  for (const { cell } of layers.flatMap(({ layer }) => layer.objects ?? [])) {
    const part = intersection(cellBox(cell), nearby);
    if (part.width * part.height > 0) wider = union(wider, part) ?? wider;
  }
  return wider.width > width || wider.height > height ? wider : undefined;
}
