import type { Point } from '../../grid/point.js';
import type { World } from '../../world/world.js';
import type { DrawnObject } from '../drawing/drawing.js';
import { cellBox, contains, moved, type Rectangle } from '../geometry.js';
import type { Marker } from '../loaded-map.js';
import { ownHeight } from '../meaning/heights.js';
import type { Interpreter } from '../meaning/interpreter.js';
import type { PlacedLayer } from '../meaning/placement.js';
import { CustomProperties } from '../meaning/properties.js';
import type { Reading } from '../reading.js';
import type { Canvas } from './canvas.js';
import type { Tracer } from './tracer.js';

/** Paints those of a layer's objects that block or have a terrain, and returns them. */
export function paintAreas(
  placed: PlacedLayer,
  canvas: Canvas,
  interpreter: Interpreter,
  tracer: Tracer,
): DrawnObject[] {
  const { meanings } = canvas;
  return (placed.layer.objects ?? []).filter((object) => {
    const meaning = object.outline && interpreter.meaningOf(object, placed);
    if (!object.outline || !meaning) return false;
    const ground = !object.thing && (meaning.cost || meaning.bridges);
    if (!(ground || meaning.blocked || meaning.replaces || meaning.opaque)) return false;
    const above = meanings.indexOf({ ...meaning, z: undefined, shape: undefined });
    const plane = canvas.planeAt(meaning.z === undefined ? placed.z : (placed.z ?? 0) + meaning.z);
    tracer.trace(object.outline, object.open ?? false, (cell) => {
      plane.change(cellBox(moved(cell, placed.move)), (below) => meanings.pile(below, above));
    });
    return true;
  });
}

/** A layer's objects, but for those without a name that are among `areas`, which became terrain. */
export function markersOf(
  placed: PlacedLayer,
  areas: ReadonlySet<DrawnObject>,
  world: World,
  reading: Reading,
): Marker[] {
  return (placed.layer.objects ?? [])
    .filter((object) => object.name !== '' || (object.fallbackName && !areas.has(object)))
    .map((object) => markerOf(object, placed, world, reading));
}

/** A marker lies at its own or its layer's height where it has one, and else on the highest surface. */
function markerOf(object: DrawnObject, placed: PlacedLayer, world: World, reading: Reading): Marker {
  const { name, type, properties, fallbackName = '' } = object;
  const { x, y } = moved(object.cell, placed.move);
  const own =
    reading.options.height === 'flat' ? undefined : ownHeight(new CustomProperties(properties, name, reading));
  const column = world.column({ x, y }).filter((surface) => !world.isBuried(surface));
  const standing = column.find(({ z }) => z >= (placed.z ?? Infinity)) ?? column.at(-1);
  const z = own === undefined ? (standing?.z ?? placed.z ?? 0) : (placed.z ?? 0) + own;
  const marker: Marker = { name: name || type || fallbackName, x: x + 0, y: y + 0, z };
  if (type) marker.type = type;
  if (Object.keys(properties).length > 0) marker.properties = { ...properties };
  return marker;
}

/** The cells of the objects that lie no further from the bounds than those are wide and high. */
export function markerCells(layers: PlacedLayer[], { x, y, width, height }: Rectangle): Point[] {
  const nearby = { x: x - width, y: y - height, width: 3 * width, height: 3 * height };
  return layers.flatMap(({ layer }) => layer.objects ?? []).flatMap(({ cell }) => (contains(nearby, cell) ? cell : []));
}
