import type { PlacedTile } from '../../grid/tile.js';

export const FINDING_KINDS = [
  'unreachable-marker',
  'cut-off',
  'one-way-trap',
  'slope-wrong-way',
  'slope-dead-end',
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

/** Something that is probably wrong with a map, and where. */
export interface Finding extends PlacedTile {
  kind: FindingKind;
  /** One printable line, with coordinates. Escape it for HTML: it may quote a marker's name. */
  message: string;
  /** For cut-off ground and traps: how many tiles. */
  size?: number;
  /** For a marker: its name. */
  marker?: string;
}
