import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { checkNesting, MAX_NESTING } from '../limits.js';
import { fail } from '../map-error.js';
import { quote } from '../wording.js';

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['group', 'group'],
]);

/** A TMX map, TSX tileset or TX template, in the form that Tiled gives it as JSON. */
export function jsonFromXml(text: string, kind: 'map' | 'tileset' | 'template'): Json {
  const root = rootOf(text);
  if (root.name !== kind) {
    fail(`This is a ${quote(root.name)} file, where a Tiled ${kind} is needed. Choose the ${kind}'s file.`);
  }
  if (kind === 'tileset') return tileset(root);
  const tilesets = children(root, 'tileset').map(tileset);
  if (kind === 'template') return { tileset: tilesets[0], object: children(root, 'object').map(object)[0] };
  return { ...root.attributes, tilesets, layers: layers(root, 0) };
}

function rootOf(text: string): XmlElement {
  // XML allows nothing before its declaration, but people leave blank lines there.
  const trimmed = text.trimStart();
  try {
    return parseXml(trimmed).root as XmlElement;
  } catch (error) {
    if (error instanceof RangeError) checkNesting(MAX_NESTING + 1, 'Elements');
    if (!(error instanceof XmlError)) throw error;
    const line = error.line + text.slice(0, text.length - trimmed.length).split('\n').length - 1;
    const cause = error.message.split('\n')[0].replace(/ \(line \d+.*/, '');
    return fail(`The XML is damaged: ${cause}. Correct it, or save it again.`, `line ${line}`);
  }
}

function children(parent: XmlElement | undefined, name?: string): XmlElement[] {
  const all = parent?.children ?? [];
  return all.filter((node): node is XmlElement => node instanceof XmlElement && (!name || node.name === name));
}

function child(parent: XmlElement, name: string): XmlElement | undefined {
  return children(parent, name)[0];
}

function withProperties(element: XmlElement): Json {
  return { ...element.attributes, properties: properties(element, 0) };
}

function properties(owner: XmlElement, depth: number): { name: string; propertytype: string; value: unknown }[] {
  return children(child(owner, 'properties'), 'property').map((property) => {
    const { name, propertytype } = property.attributes;
    return { name, propertytype, value: value(property, depth) };
  });
}

function value(property: XmlElement, depth: number): unknown {
  checkNesting(depth, 'Properties');
  const { type, value: written } = property.attributes;
  if (type === 'class') {
    return Object.fromEntries(properties(property, depth + 1).map((member) => [member.name, member.value]));
  }
  if (type === 'list') return children(property, 'item').map((item) => value(item, depth + 1));
  const text = written ?? property.text;
  if (type === 'bool') return !/^\s*(false|0|)\s*$/i.test(text);
  return ['int', 'float', 'object'].includes(type) ? Number(text) : text;
}

function tileset(element: XmlElement): Json {
  const tiles = children(element, 'tile').map((tile) => ({
    ...withProperties(tile),
    objectgroup: { objects: children(child(tile, 'objectgroup'), 'object') },
  }));
  return { ...withProperties(element), tiles };
}

function layers(parent: XmlElement, depth: number): Json[] {
  checkNesting(depth, 'Groups');
  return children(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map((layer) => ({
      ...withProperties(layer),
      ...tileData(child(layer, 'data')),
      type: LAYER_TYPES.get(layer.name),
      objects: children(layer, 'object').map(object),
      layers: layers(layer, depth + 1),
    }));
}

function tileData(data: XmlElement | undefined): Json {
  if (!data) return {};
  const { encoding, compression } = data.attributes;
  const cells = (holder: XmlElement): unknown =>
    encoding ? holder.text : children(holder, 'tile').map(({ attributes }) => Number(attributes.gid ?? 0));
  const chunks = children(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: cells(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cells(data) }) };
}

function object(element: XmlElement): Json {
  const shapes = children(element).flatMap(({ name, attributes }): [string, unknown][] => {
    if (name === 'polygon' || name === 'polyline') return [[name, points(attributes.points)]];
    return name === 'ellipse' || name === 'text' ? [[name, true]] : [];
  });
  return { ...withProperties(element), ...Object.fromEntries(shapes) };
}

function points(text = ''): Json[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',');
    return { x, y };
  });
}
