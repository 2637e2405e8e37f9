export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Later parts override earlier ones in whatever they state. */
export function overlaid<T extends object>(...parts: readonly (T | undefined)[]): T {
  const entries = parts.flatMap((part) => Object.entries(part ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}
