import type { Point } from '../../grid/point.js';
import { type Drawing, type DrawnLayer, layerName, whereIs } from '../drawing/drawing.js';
import { overlaid } from '../drawing/meaning.js';
import { moved, ORIGIN, PatchSet } from '../drawing/patches.js';
import { isWanted } from '../drawing/rules.js';
import { type Budget, cellBudget } from '../limits.js';
import { fail, within } from '../map-error.js';
import type { Reading } from '../reading.js';
import { CellGrid } from './cell-grid.js';
import { CELL_WORDS, cellWords, layersIn, type StoredLayer } from './cells.js';
import { metadataOf, ObjectReader } from './objects.js';
import { Project } from './project.js';
import type { Section } from './resource.js';
import { type SceneNode, SceneReader } from './scene.js';
import { type TileId, TileSet } from './tile-set.js';

/** A layer that has cells. */
interface Layer extends StoredLayer {
  readonly words: Int16Array;
  readonly tileSet: TileSet;
}

/** Pixels, or shares of one, within which two positions are the same. */
const TOLERANCE = 1e-3;

/** Reads a Godot 4 scene from its text. */
export async function readGodot(text: string, reading: Reading): Promise<Drawing> {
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
    const fix = 'Name the layers of one grid in onlyLayers';
    reading.notes.warn(`Layers %s are on another grid than the rest, and are left out. ${fix}.`, layerName(layer));
    return [];
  });
  const objects = await new ObjectReader(project, cells.screen, toMap).read(root);
  const { grid, view, turned, screen } = cells;
  return { format: 'godot', grid, view, turned, screen, layers: [...drawn, ...objects], leftOut: stored };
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

/** Turns a point of the scene into one of this node. */
function inverseOf(node: SceneNode): (inScene: Point) => Point {
  const [origin, across, down] = axesOf((point) => node.toScene(point));
  const area = across.x * down.y - across.y * down.x;
  if (!area) fail('A tile layer is scaled to nothing. Give it a scale.', whereIs(node).place);
  return (inScene) => {
    const { x, y } = minus(inScene, origin);
    return { x: (x * down.y - y * down.x) / area, y: (y * across.x - x * across.y) / area };
  };
}

/** Whether a node is neither scaled nor turned against the map. */
function isAligned(node: SceneNode, toMap: (inScene: Point) => Point): boolean {
  const [, across, down] = axesOf((point) => toMap(node.toScene(point)));
  return [across.x - 1, across.y, down.x, down.y - 1].every((error) => Math.abs(error) < TOLERANCE);
}

function axesOf(transform: (point: Point) => Point): Point[] {
  const origin = transform(ORIGIN);
  return [origin, minus(transform({ x: 1, y: 0 }), origin), minus(transform({ x: 0, y: 1 }), origin)];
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
      "Cells are numbered as in Godot's Stacked layout. Set the tile set's layout to that to keep its coordinates.",
    );
  }
  const set = new PatchSet(budget);
  const palette = new Palette();
  for (let at = 0; at < words.length; at += CELL_WORDS) {
    if (words[at + 2] === -1) continue;
    const own = cells.cellOf(words[at], words[at + 1]);
    const { x, y } = shifted ? screen.toTile(moved(screen.toPixel(own), shift)) : own;
    set.add(x, y, palette.codeOf(words, at + 2));
  }
  const rest = minus(position, shift);
  const collides = node.field('collision_enabled') !== 'false';
  return {
    path,
    properties: inheritedMetadata(node),
    offset: { x: Math.round(rest.x), y: Math.round(rest.y) },
    patches: set.patches,
    tileOf: (code) => tileSet.tileOf(palette.tiles[code - 1], collides),
  };
}

/** Numbers a layer's distinct tiles from 1. */
class Palette {
  readonly tiles: TileId[] = [];
  /** By source and alternative, then by atlas coordinates. */
  private readonly codes = new Map<number, Map<number, number>>();

  codeOf(words: Int16Array, at: number): number {
    const source = words[at] & 0xffff;
    const x = words[at + 1] & 0xffff;
    const y = words[at + 2] & 0xffff;
    const alternative = words[at + 3] & 0xffff;
    let byAtlas = this.codes.get((alternative << 16) | source);
    if (!byAtlas) {
      byAtlas = new Map();
      this.codes.set((alternative << 16) | source, byAtlas);
    }
    let code = byAtlas.get((y << 16) | x);
    if (code === undefined) {
      code = this.tiles.push({ source, x, y, alternative });
      byAtlas.set((y << 16) | x, code);
    }
    return code;
  }
}

function inheritedMetadata(node: SceneNode): DrawnLayer['properties'] {
  return overlaid(node.parent?.parent && inheritedMetadata(node.parent), metadataOf(node));
}

function minus(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}
