import type { Point } from '../../grid/point.js';
import { type Drawing, layerName } from '../drawing/drawing.js';
import { census, paintedBounds } from '../drawing/patches.js';
import { minus, moved, ORIGIN } from '../geometry.js';
import type { Reading } from '../reading.js';
import { heightOptions, layerHeight } from './heights.js';
import type { Interpreter } from './interpreter.js';
import type { ReadLayer } from './layers.js';

/** An editor layer with its place in the world. */
export interface PlacedLayer extends ReadLayer {
  /** Undefined where it rests on whatever is highest in each column. */
  readonly z: number | undefined;
  /** What to add to its cells. */
  readonly move: Point;
}

interface LayerFacts {
  readonly read: ReadLayer;
  /** In pixels, from the bottom layer. */
  readonly offset: Point;
  readonly z: number | undefined;
  readonly loose: boolean;
}

/** Works out each layer's height from its options, its properties, or how far up it is drawn. */
export function placeLayers(
  layers: ReadLayer[],
  drawing: Drawing,
  interpreter: Interpreter,
  reading: Reading,
): PlacedLayer[] {
  const { height } = reading.options;
  if (height === 'flat') return layers.map((read) => ({ ...read, z: 0, move: read.rule.move ?? ORIGIN }));
  const { shift = ORIGIN, pixelsPerLayer } = height ?? {};
  const base = layers.find(hasTiles)?.layer.offset ?? ORIGIN;
  const facts = layers.map((read): LayerFacts => {
    const level = layerHeight(read.properties);
    const offset = minus(read.layer.offset ?? ORIGIN, base);
    return { read, offset, z: read.rule.z ?? level.z ?? read.layer.z, loose: level.loose && read.rule.z === undefined };
  });
  const step = pixelsPerLayer ?? guessStep(facts, interpreter, reading);
  let raised = false;
  return facts.map((fact) => {
    const { read, offset } = fact;
    reportDoubts(fact, step, drawing, reading);
    const drawn = step && Math.round(-offset.y / step);
    const rests = step ? !drawn && (read.meaning.blocked || read.rule.blocked || read.layer.objects) : true;
    const z = fact.z ?? (rests && (raised || read.layer.objects) ? undefined : drawn || 0);
    if (z === undefined && hasTiles(read)) {
      reading.notes.infer('Layers %s have no height, so they rest on top.', layerName(read.layer));
    }
    raised ||= (z ?? 0) > 0;
    return { ...read, z, move: moved(read.rule.move ?? ORIGIN, { x: -(z ?? 0) * shift.x, y: -(z ?? 0) * shift.y }) };
  });
}

function hasTiles({ layer }: ReadLayer): boolean {
  return layer.patches.some(paintedBounds);
}

/** Offsets also serve as decoration, so they are taken for height only on a map with slopes. */
function guessStep(facts: LayerFacts[], interpreter: Interpreter, { notes }: Reading): number | undefined {
  const tiled = facts.filter(({ read }) => read.layer.patches.length > 0);
  const lifts = tiled.filter(({ offset }) => offset.x === 0 && offset.y < 0).map(({ offset }) => -offset.y);
  if (lifts.length === 0 || tiled.some(({ z }) => z !== undefined)) return undefined;
  const hasSlopes = ({ read }: LayerFacts): boolean =>
    census(read.layer.patches).codes.some((code) => interpreter.meaningOf(read.layer.tileOf(code), read)?.shape);
  const step = lifts.reduce((least, lift) => Math.min(least, lift));
  if (lifts.some((lift) => lift % step !== 0) || !tiled.some(hasSlopes)) return undefined;
  notes.warn(
    `The map has slopes, so layers drawn ${step} pixels higher are taken to lie one layer higher. ` +
      'Confirm it with height.pixelsPerLayer, or give each layer a z property.',
  );
  return step;
}

function reportDoubts(
  { read, offset, z, loose }: LayerFacts,
  step: number | undefined,
  { view }: Drawing,
  reading: Reading,
): void {
  const { notes, options } = reading;
  const drawnAway = offset.x !== 0 || (offset.y !== 0 && !step);
  if (drawnAway && z === undefined && !read.rule.move && hasTiles(read)) {
    notes.warn(
      'Layers %s have a pixel offset, which may be height or decoration; their tiles stay in their own cells, level ' +
        'with the rest. Set height to { pixelsPerLayer } or "flat", or give them z or move in layers.',
      layerName(read.layer),
    );
  }
  if (z && loose && view === 'isometric' && offset.y === 0 && !heightOptions(options).shift) {
    notes.warn(
      'Layers %s have a height but no offset, so their tiles may be painted away from their true cells. ' +
        'Set height.shift to { x: -1, y: -1 } if so, or to { x: 0, y: 0 } if not.',
      layerName(read.layer),
    );
  }
}
