type NumberArray = Uint8Array | Int16Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** A copy of `array` with a new length, filled up with zeros. */
export function resized<T extends NumberArray>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length);
  copy.set(array.length > length ? array.subarray(0, length) : array);
  return copy;
}

/** `array` itself if it holds `length` items, else a copy with room to grow. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  return length <= array.length ? array : resized(array, length + (length >> 2) + 16);
}

/** Reverses the first `count` items in place. */
export function reverseFirst(items: number[], count: number): void {
  for (let low = 0, high = count - 1; low < high; low++, high--) {
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
  }
}

/** Adds an item to the list under a key, which it starts if there is none. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
