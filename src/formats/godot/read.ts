import type { Point } from '../../grid/point.js';
import { type Drawing, type DrawnLayer, layerName, otherGridWarning, whereIs } from '../drawing/drawing.js';
import { PatchSet } from '../drawing/patches.js';
import { minus, moved, ORIGIN } from '../geometry.js';
import { type Budget, cellBudget } from '../limits.js';
import type { LoadedMap } from '../loaded-map.js';
import { fail, within } from '../map-error.js';
import { isWanted } from '../meaning/rules.js';
import { buildMap } from '../painting/build.js';
import type { Reading } from '../reading.js';
import { overlaid } from '../records.js';
import { CellGrid } from './cell-grid.js';
import { CELL_WORDS, cellWords, layersIn, type StoredLayer, TileNumbers } from './cells.js';
import { metadataOf, ObjectReader } from './objects.js';
import { Project } from './project.js';
import type { Section } from './resource.js';
import { type SceneNode, SceneReader } from './scene.js';
import { TileSet } from './tile-set.js';
import { inverseOf, isAligned, TOLERANCE } from './transform.js';

/** A layer that has cells. */
interface Layer extends StoredLayer {
  readonly words: Int16Array;
  readonly tileSet: TileSet;
}

/** Reads a Godot 4 scene from its text. */
export async function readGodot(text: string, reading: Reading): Promise<LoadedMap> {
  const project = new Project(reading);
  const root = await new SceneReader(project, reading).read(project.parse(reading.file, text), [reading.file]);
  if (!root) fail('This is a resource, not a scene. Choose the .tscn file that uses it.');
  const stored = root.all().flatMap(layersIn);
  const layers = await loadLayers(stored, project, reading);
  const main = mainLayer(layers);
  const cells = main?.tileSet.cells ?? new CellGrid();
  const toMap = inverseOf(main?.node ?? root);
  const budget = cellBudget();
  const drawn = layers.flatMap((layer) => {
    if (layer.tileSet.cells.signature === cells.signature && isAligned(layer.node, toMap)) {
      return draw(layer, toMap(layer.node.toScene(ORIGIN)), budget, reading);
    }
    reading.notes.warn(otherGridWarning('the rest'), layerName(layer));
    return [];
  });
  const objects = await new ObjectReader(project, cells.screen, toMap).read(root);
  const { grid, view, turned, screen } = cells;
  const drawing: Drawing = {
    format: 'godot',
    grid,
    view,
    turned,
    screen,
    layers: [...drawn, ...objects],
    leftOut: stored,
  };
  return buildMap(drawing, reading);
}

async function loadLayers(stored: StoredLayer[], project: Project, reading: Reading): Promise<Layer[]> {
  const { options, notes } = reading;
  const tileSets = new Map<Section | undefined, TileSet>();
  const budget = cellBudget();
  const layers = [];
  for (const layer of stored.filter((each) => isWanted(each, options))) {
    if (!layer.enabled && !options.onlyLayers) {
      notes.infer('Disabled layers are left out, unless onlyLayers names them: %s.', layerName(layer));
      continue;
    }
    const words = within(whereIs(layer), () => cellWords(layer));
    budget.spend(words.length);
    if (words.length === 0) continue;
    const field = layer.node.fields.get('tile_set');
    const resource = field && (await project.follow(field.file, field.value, 'tile set'));
    if (!resource && !options.ignoreMissing) {
      notes.warn(
        'Layers %s have no tile set, so their tiles are plain squares. Add it, or set ignoreMissing.',
        layerName(layer),
      );
    }
    const tileSet = tileSets.get(resource?.section) ?? (await TileSet.load(resource, project, reading));
    tileSets.set(resource?.section, tileSet);
    layers.push({ ...layer, words, tileSet });
  }
  return layers;
}

/** The bottom layer of the grid that has the most cells. The map takes its coordinates. */
function mainLayer(layers: Layer[]): Layer | undefined {
  const sizes = new Map<string, number>();
  const sizeOf = ({ tileSet }: Layer): number => sizes.get(tileSet.cells.signature) ?? 0;
  for (const layer of layers) sizes.set(layer.tileSet.cells.signature, sizeOf(layer) + layer.words.length);
  return layers.reduce((best, layer) => (sizeOf(layer) > sizeOf(best) ? layer : best), layers[0]);
}

/** A layer moves by the whole cells in its position. Straight up an isometric screen may mean height instead. */
function draw(layer: Layer, position: Point, budget: Budget, { notes }: Reading): DrawnLayer {
  const { node, path, words, tileSet } = layer;
  const { cells } = tileSet;
  const { screen } = cells;
  const lifted = cells.view === 'isometric' && Math.abs(position.x) < TOLERANCE;
  const zero = screen.toPixel(ORIGIN);
  const shift = lifted ? ORIGIN : minus(screen.toPixel(screen.toTile(moved(zero, position))), zero);
  const shifted = shift.x !== 0 || shift.y !== 0;
  if (shifted) notes.infer("Layers %s are moved by their positions into the bottom layer's cells.", layerName(layer));
  if (cells.renumbered) {
    notes.warn(
      `Cells are numbered as in Godot's Stacked layout, so its cell (x, y) is ${cells.formula} here. ` +
        'Convert coordinates, or paint the map in that layout.',
    );
  }
  const set = new PatchSet(budget);
  const numbers = new TileNumbers();
  for (let at = 0; at < words.length; at += CELL_WORDS) {
    if (words[at + 2] === -1) continue;
    const own = cells.cellOf(words[at], words[at + 1]);
    const { x, y } = shifted ? screen.toTile(moved(screen.toPixel(own), shift)) : own;
    set.add(x, y, numbers.codeOf(words, at + 2));
  }
  const rest = minus(position, shift);
  const collides = node.field('collision_enabled') !== 'false';
  return {
    path,
    properties: inheritedMetadata(node),
    offset: { x: Math.round(rest.x), y: Math.round(rest.y) },
    patches: set.patches,
    tileOf: (code) => tileSet.tileOf(numbers.tiles[code - 1], collides),
  };
}

function inheritedMetadata(node: SceneNode): DrawnLayer['properties'] {
  return overlaid(node.parent?.parent && inheritedMetadata(node.parent), metadataOf(node));
}
