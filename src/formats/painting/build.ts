import { World } from '../../world/world.js';
import { type Drawing, type DrawnObject, whereIs } from '../drawing/drawing.js';
import { paintedBounds } from '../drawing/patches.js';
import { cellBox, moved, ORIGIN, type Rectangle, union } from '../geometry.js';
import type { LoadedMap } from '../loaded-map.js';
import { within } from '../map-error.js';
import { Interpreter } from '../meaning/interpreter.js';
import { readLayers } from '../meaning/layers.js';
import { type PlacedLayer, placeLayers } from '../meaning/placement.js';
import { isChosen } from '../meaning/rules.js';
import type { Reading } from '../reading.js';
import { Brush } from './brush.js';
import { Canvas } from './canvas.js';
import { markersOf, paintAreas } from './objects.js';
import { blockBareObstacles } from './obstacles.js';
import { putSurfaces } from './surfaces.js';
import { Tally } from './tally.js';
import { Tracer } from './tracer.js';
import { decideEmpty, fillEmpty, withMarkers } from './unpainted.js';

/** Turns what an editor drew into a world: it finds what the layers mean, paints that on a canvas, and copies it out. */
export function buildMap(drawing: Drawing, reading: Reading): LoadedMap {
  const { options, notes } = reading;
  const interpreter = new Interpreter(drawing, reading);
  const layers = placeLayers(readLayers(drawing, reading), drawing, interpreter, reading);
  const bounds = boundsOf(drawing, layers);
  const { width, height } = bounds;
  const world = new World({ grid: drawing.grid, width, height, origin: bounds, terrains: options.terrains });
  const canvas = new Canvas(bounds);
  const areas = paint(canvas, layers, drawing, interpreter, reading);
  let tally = new Tally(canvas);
  doubtFlatSlopes(canvas, tally, reading);
  const empty = blockBareObstacles(drawing, canvas, tally, layers, reading)
    ? {}
    : decideEmpty(drawing, canvas, tally, reading);
  if (empty) {
    const wider = drawing.bounds ? undefined : withMarkers(bounds, layers);
    if (wider) return buildMap({ ...drawing, bounds: wider }, reading);
    fillEmpty(drawing, canvas, interpreter.meaningOfEmpty(empty), reading);
    tally = new Tally(canvas);
  }
  putSurfaces(world, canvas, tally, interpreter.marksOpaque, notes);
  const markers = layers.flatMap((placed) => markersOf(placed, areas, world, reading));
  interpreter.rules.reportUnused(drawing, notes);
  return { world, markers, ...notes.result(), format: drawing.format, view: drawing.view };
}

function boundsOf(drawing: Drawing, layers: PlacedLayer[]): Rectangle {
  let { bounds } = drawing;
  for (const { layer, move } of layers) {
    if (drawing.bounds && move.x === 0 && move.y === 0) continue;
    for (const patch of layer.patches) bounds = union(bounds, paintedBounds(moved(patch, move)));
  }
  return bounds ?? cellBox(ORIGIN);
}

/** Returns the objects that became terrain. */
function paint(
  canvas: Canvas,
  layers: PlacedLayer[],
  { screen }: Drawing,
  interpreter: Interpreter,
  reading: Reading,
): Set<DrawnObject> {
  const brush = new Brush(canvas.meanings);
  const tracer = screen && new Tracer(screen, canvas.bounds);
  const areas = layers.flatMap((placed) => {
    const { layer } = placed;
    brush.dip((code) => {
      const meaning = interpreter.meaningOf(layer.tileOf(code), placed);
      return meaning ? canvas.meanings.indexOf(meaning) : 0;
    });
    return within(whereIs(layer), () => {
      for (const patch of layer.patches) canvas.planeAt(placed.z).paint(moved(patch, placed.move), brush);
      return tracer && isChosen(layer, reading.options) ? paintAreas(placed, canvas, interpreter, tracer) : [];
    });
  });
  canvas.settle();
  if (areas.length > 0) reading.notes.infer('Objects that block or have a terrain cover the cells inside them.');
  return new Set(areas);
}

/** Slopes on a map of one height mean that its heights were not understood. */
function doubtFlatSlopes(canvas: Canvas, tally: Tally, { options, notes }: Reading): void {
  if (options.height || canvas.planes.length > 1 || tally.cellsWhere(({ z }) => z) > 0) return;
  if (tally.cellsWhere(({ shape }) => shape) === 0) return;
  notes.warn('The map has slopes but only one height. Give its layers a z property, or z in layers, or set height.');
}
