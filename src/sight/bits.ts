/** The position of the lowest set bit. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

export function highestBit(bits: number): number {
  return 31 - Math.clz32(bits);
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Within the word that holds `spot`: its bit and those after it. */
export function bitsFrom(spot: number): number {
  return -1 << spot;
}

/** Within the word that holds `spot`: its bit and those before it. */
export function bitsUpTo(spot: number): number {
  return ~(-2 << spot);
}

/** Sets the bits of a row from `first` to `last`, if there are any. */
export function setBits(row: Int32Array, first: number, last: number): void {
  if (first > last) return;
  let word = first >> 5;
  let bits = bitsFrom(first);
  for (; word < last >> 5; word++, bits = -1) row[word] |= bits;
  row[word] |= bits & bitsUpTo(last);
}

/** The first spot from `first` on whose bit differs from `flip`'s (0 or -1). Some spot after `last` if there is none. */
export function findBit(row: Int32Array, first: number, last: number, flip: number): number {
  let word = first >> 5;
  let bits = (row[word] ^ flip) & bitsFrom(first);
  while (bits === 0) {
    if (word >= last >> 5) return last + 1;
    bits = row[++word] ^ flip;
  }
  return (word << 5) + lowestBit(bits);
}

/** The last set spot up to `last`. Some spot before `first` if there is none. */
export function findBitBackward(row: Int32Array, first: number, last: number): number {
  let word = last >> 5;
  let bits = row[word] & bitsUpTo(last);
  while (bits === 0) {
    if (word <= first >> 5) return first - 1;
    bits = row[--word];
  }
  return (word << 5) + highestBit(bits);
}

export function hasBit(row: Int32Array, spot: number): boolean {
  return (row[spot >> 5] & (1 << spot)) !== 0;
}
