/** How to read a map where its own conventions are not enough. Plain data, so it can live in a JSON file. */
export type MapOptions = Record<string, unknown>;
