import { World } from '../../world/world.js';
import { cellBudget } from '../limits.js';
import type { LoadedMap } from '../loaded-map.js';
import { within } from '../map-error.js';
import type { TileRule } from '../options.js';
import type { Reading } from '../reading.js';
import { Brush } from './brush.js';
import { Canvas } from './canvas.js';
import { type Drawing, type DrawnObject, whereIs } from './drawing.js';
import { type PlacedLayer, placeLayers } from './heights.js';
import { Interpreter } from './interpreter.js';
import type { Meaning } from './meaning.js';
import { markerOf, paintAreas } from './objects.js';
import { Tracer } from './outlines.js';
import { intersection, moved, paintedBounds, type Rectangle, union } from './patches.js';
import { isChosen } from './rules.js';
import { putSurfaces } from './surfaces.js';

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
    const empty = this.decideEmpty(canvas, counts);
    if (empty) {
      const wider = drawing.bounds ? undefined : withMarkers(bounds, layers);
      if (wider) return buildMap({ ...drawing, bounds: wider }, reading);
      this.fillEmpty(canvas, empty);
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
    if (!bounds) this.reading.notes.warn('No tiles are painted, so the world is empty. Check the file and onlyLayers.');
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

  /** What unpainted cells are. */
  private decideEmpty(canvas: Canvas, counts: Int32Array): TileRule | false {
    const cells = (holds: (meaning: Meaning) => unknown): number =>
      canvas.meanings.list.reduce((sum, meaning, index) => sum + (holds(meaning) ? counts[index] : 0), 0);
    this.reportDoubts(canvas, cells);
    return this.reading.options.empty ?? this.defaultEmpty(canvas, cells);
  }

  private fillEmpty(canvas: Canvas, empty: TileRule): void {
    const { meanings, bounds } = canvas;
    const rooms = this.drawing.rooms ?? [{ ...bounds, z: canvas.planes.at(-1)?.z ?? 0 }];
    for (const room of rooms) {
      const floor = meanings.indexOf({ deck: room.deck, ...this.interpreter.meaningOfEmpty(empty) });
      const plane = canvas.planeAt(this.reading.options.height === 'flat' ? 0 : room.z);
      plane.change(room, (above) => (meanings.list[above].footless ? meanings.pile(floor, above) : above));
    }
  }

  private defaultEmpty({ bounds }: Canvas, cells: CellCounter): TileRule | false {
    if (this.drawing.emptyIsFloor !== undefined) return this.drawing.emptyIsFloor && {};
    const blocked = cells((meaning) => meaning.blocked);
    if (blocked === 0 || blocked < cells(() => true) || blocked >= bounds.width * bounds.height) return false;
    this.reading.notes.warn(
      'Only obstacles are painted, so the cells between them are floor. Set empty to {} or false.',
    );
    return {};
  }

  private reportDoubts({ bounds, planes }: Canvas, cells: CellCounter): void {
    const { notes, options } = this.reading;
    if (planes.length === 1 && !options.height && cells(({ shape }) => shape) && !cells(({ z }) => z)) {
      notes.warn(
        'The map has slopes but only one height. Give its layers a z property, or z in layers, or set height.',
      );
    }
    const painted = cells(() => true);
    if (painted === 0 || cells(({ blocked, cost, shape }) => blocked !== undefined || cost || shape) > 0) return;
    const sentence = 'Nothing is marked as blocked, so every painted cell can be walked on.';
    const scattered = 2 * painted < bounds.width * bounds.height && planes.length === 1;
    if (!scattered || options.empty !== undefined || this.drawing.rooms) notes.infer(sentence);
    else
      notes.warn(
        `${sentence} Most are unpainted: if the tiles are obstacles, set blocked in layers; if not, set empty to false.`,
      );
  }
}

/** Floor that nobody painted has no edge, so it reaches out to the markers nearby. Undefined if it need not grow. */
function withMarkers(bounds: Rectangle, layers: PlacedLayer[]): Rectangle | undefined {
  const { x, y, width, height } = bounds;
  const nearby = { x: x - width, y: y - height, width: 3 * width, height: 3 * height };
  let wider = bounds;
  for (const { cell } of layers.flatMap(({ layer }) => layer.objects ?? [])) {
    const part = intersection({ ...cell, width: 1, height: 1 }, nearby);
    if (part.width * part.height > 0) wider = union(wider, part) ?? wider;
  }
  return wider.width > width || wider.height > height ? wider : undefined;
}

/** Counts the painted cells whose meaning passes a test. */
type CellCounter = (holds: (meaning: Meaning) => unknown) => number;
