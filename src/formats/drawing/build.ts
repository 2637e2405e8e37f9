import { World } from '../../world/world.js';
import { cellBudget } from '../limits.js';
import type { LoadedMap } from '../loaded-map.js';
import { within } from '../map-error.js';

import type { Reading } from '../reading.js';
import { Brush } from './brush.js';
import { Canvas } from './canvas.js';
import { type Drawing, type DrawnObject, whereIs } from './drawing.js';
import { doubtFlatSlopes, type PlacedLayer, placeLayers } from './heights.js';
import { Interpreter } from './interpreter.js';
import { markerOf, paintAreas } from './objects.js';
import { Tracer } from './outlines.js';
import { moved, paintedBounds, type Rectangle, union } from './patches.js';
import { isChosen } from './rules.js';
import { putSurfaces } from './surfaces.js';
import { decideEmpty, fillEmpty, withMarkers } from './unpainted.js';

/** Turns what an editor drew into a world. */
export function buildMap(drawing: Drawing, reading: Reading): LoadedMap {
  return new Builder(drawing, reading).build();
}

class Builder {
  private readonly drawing: Drawing;
  private readonly reading: Reading;
  private readonly interpreter: Interpreter;
  /** Objects that became terrain. */
  private readonly areas = new Set<DrawnObject>();

  constructor(drawing: Drawing, reading: Reading) {
    this.drawing = drawing;
    this.reading = reading;
    this.interpreter = new Interpreter(drawing, reading);
  }

  build(): LoadedMap {
    const { drawing, reading, interpreter } = this;
    const { options, notes } = reading;
    const read = drawing.layers
      .filter((layer) => layer.objects || isChosen(layer, options))
      .map((layer) => interpreter.readLayer(layer))
      .filter((layer) => layer !== undefined);
    const layers = placeLayers(read, drawing, interpreter, reading);
    const bounds = this.boundsOf(layers);
    const { x, y, width, height } = bounds;
    const world = new World({ grid: drawing.grid, width, height, origin: { x, y }, terrains: options.terrains });
    const canvas = new Canvas(bounds);
    this.paint(canvas, layers);
    let counts = canvas.tally();
    doubtFlatSlopes(canvas, counts, reading);
    const empty = decideEmpty(drawing, canvas, counts, reading);
    if (empty) {
      const wider = drawing.bounds ? undefined : withMarkers(bounds, layers);
      if (wider) return buildMap({ ...drawing, bounds: wider }, reading);
      fillEmpty(drawing, canvas, interpreter.meaningOfEmpty(empty), reading);
      counts = canvas.tally();
    }
    putSurfaces(world, canvas, counts, interpreter.marksOpaque, notes);
    const markers = layers.flatMap((placed) =>
      (placed.layer.objects ?? [])
        .filter((object) => object.name !== '' || (object.fallbackName && !this.areas.has(object)))
        .map((object) => markerOf(object, placed, world, reading)),
    );
    interpreter.rules.reportUnused(drawing, notes);
    return { world, markers, ...notes.result(), format: drawing.format, view: drawing.view };
  }

  private boundsOf(layers: PlacedLayer[]): Rectangle {
    let { bounds } = this.drawing;
    for (const { layer, move } of layers) {
      if (this.drawing.bounds && move.x === 0 && move.y === 0) continue;
      for (const patch of layer.patches) bounds = union(bounds, paintedBounds(moved(patch, move)));
    }
    return bounds ?? { x: 0, y: 0, width: 1, height: 1 };
  }

  private paint(canvas: Canvas, layers: PlacedLayer[]): void {
    const { interpreter, drawing, reading } = this;
    const brush = new Brush(canvas.meanings);
    const tracer = drawing.screen && new Tracer(drawing.screen, canvas.bounds, cellBudget());
    for (const placed of layers) {
      const { layer } = placed;
      brush.dip((code) => {
        const meaning = interpreter.meaningOf(layer.tileOf(code), placed);
        return meaning ? canvas.meanings.indexOf(meaning) : 0;
      });
      within(whereIs(layer), () => {
        for (const patch of layer.patches) canvas.planeAt(placed.z).paint(moved(patch, placed.move), brush);
        if (!tracer || !isChosen(layer, reading.options)) return;
        for (const area of paintAreas(placed, canvas, interpreter, tracer)) this.areas.add(area);
      });
    }
    canvas.settle();
    if (this.areas.size > 0) reading.notes.infer('Objects that block or have a terrain cover the cells inside them.');
  }
}
