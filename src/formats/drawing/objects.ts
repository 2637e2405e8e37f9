import type { World } from '../../world/world.js';
import type { Marker } from '../loaded-map.js';
import type { Reading } from '../reading.js';
import type { Canvas } from './canvas.js';
import { Conventions } from './conventions.js';
import type { DrawnObject } from './drawing.js';
import type { PlacedLayer } from './heights.js';
import type { Interpreter } from './interpreter.js';
import type { Tracer } from './outlines.js';
import { moved } from './patches.js';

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
      plane.changeCell(moved(cell, placed.move), (below) => meanings.pile(below, above));
    });
    return true;
  });
}

/** A marker lies at its own or its layer's height where it has one, and else on the highest surface. */
export function markerOf(object: DrawnObject, placed: PlacedLayer, world: World, reading: Reading): Marker {
  const { name, type, properties, fallbackName = '' } = object;
  const { x, y } = moved(object.cell, placed.move);
  const own = reading.options.height === 'flat' ? undefined : new Conventions(properties, name, reading).ownHeight();
  const column = world.column({ x, y }).filter((surface) => !world.isBuried(surface));
  const standing = column.find(({ z }) => z >= (placed.z ?? Infinity)) ?? column.at(-1);
  const z = own === undefined ? (standing?.z ?? placed.z ?? 0) : (placed.z ?? 0) + own;
  const marker: Marker = { name: name || type || fallbackName, x: x + 0, y: y + 0, z };
  if (type) marker.type = type;
  if (Object.keys(properties).length > 0) marker.properties = { ...properties };
  return marker;
}
