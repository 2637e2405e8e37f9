/** How many bits of a 32-bit word are set. */
export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The position of the lowest set bit of a word, which must not be 0. In a mask of directions, it is the first. */
export function lowestBit(bits: number): number {
  // A plain minus would leave the 32-bit integers at bit 31, and the engine its fast code.
  return 31 - Math.clz32(bits & ((0 - bits) | 0));
}
