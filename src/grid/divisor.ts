/** Of two whole numbers from 0. */
export function greatestCommonDivisor(first: number, second: number): number {
  let a = first;
  for (let b = second; b !== 0;) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}
