import type { Properties } from '../drawing/drawing.js';
import { isRecord } from '../records.js';

/** Tiled's JSON lists properties, or before version 1.2 keys them by name. */
export function propertiesFrom(stored: unknown): Properties {
  if (isRecord(stored)) return stored;
  const list = Array.isArray(stored) ? stored.filter(isRecord) : [];
  return Object.fromEntries(
    list.flatMap(({ name, type, value }) => (typeof name === 'string' ? [[name, plain(type, value)]] : [])),
  );
}

/** The items of a list carry their types, which nobody needs. */
function plain(type: unknown, value: unknown): unknown {
  return type === 'list' && Array.isArray(value) ? value.map((item) => (isRecord(item) ? item.value : item)) : value;
}
