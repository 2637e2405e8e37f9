import { plainName } from '../names.js';
import type { HeightOptions, MapOptions } from '../options.js';
import type { CustomProperties, Property } from './properties.js';
import { LOOSE_HEIGHT_NAMES } from './vocabulary.js';

/** How many layers a tile or object lies above its editor layer. */
export function ownHeight(properties: CustomProperties): number | undefined {
  return inLayers(properties, properties.role('z') ?? properties.named(['layer'], Number.isInteger));
}

/** As `ownHeight`, with a warning for a property that may be meant as one. */
export function tileHeight(properties: CustomProperties): number | undefined {
  const { byKey, reading } = properties;
  const own = ownHeight(properties);
  if (own !== undefined || reading.options.height === 'flat') return own;
  const doubtful = byKey.get('height') ?? byKey.get('stepheight');
  if (Number(doubtful?.value) && !byKey.has('opaque') && !byKey.has('hindrance')) {
    reading.notes.warn(
      'The tile property %s may be the height of the ground or of a thing on it, and is not read. ' +
        'To raise the ground, name it in properties.z, with height.unit if it is in pixels; or set height to "flat".',
      doubtful?.name,
    );
  }
  return undefined;
}

/** The height of an editor layer. It is `loose` if its name does not promise that tiles lie in their true cells. */
export function layerHeight(properties: CustomProperties): { z: number | undefined; loose: boolean } {
  const others = properties.reading.options.properties?.z ? [] : ['layer', ...LOOSE_HEIGHT_NAMES];
  const property = properties.role('z') ?? properties.named(others, Number.isFinite);
  return { z: inLayers(properties, property), loose: LOOSE_HEIGHT_NAMES.includes(plainName(property?.name ?? '')) };
}

/** The `height` option, unless it is `'flat'`. */
export function heightOptions({ height = {} }: MapOptions): HeightOptions {
  return height === 'flat' ? {} : height;
}

function inLayers(properties: CustomProperties, property: Property | undefined): number | undefined {
  if (!property) return undefined;
  const { unit } = heightOptions(properties.reading.options);
  const z = Number(property.value) / (unit ?? 1);
  if (Number.isInteger(z) || (unit && Number.isFinite(z))) return Math.round(z);
  return properties.refuse(property, 'a whole number of layers (height.unit scales it)');
}
