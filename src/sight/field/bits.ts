/** Sets bit `first`, and `more` after it. */
export function setBits(words: Int32Array, first: number, more: number): void {
  const last = (first + more) | 0;
  let word = first >> 5;
  let bits = -1 << first;
  for (; word < last >> 5; bits = -1) words[word++] |= bits;
  words[word] |= bits & ~(-2 << last);
}

export function hasBit(words: ArrayLike<number>, bit: number): boolean {
  return (words[bit >> 5] & (1 << bit)) !== 0;
}

export function clearBit(words: Int32Array, bit: number): void {
  words[bit >> 5] &= ~(1 << bit);
}
