import type { Rectangle } from '../geometry.js';
import type { Reading } from '../reading.js';
import type { LdtkLevel } from './schema.js';

/** A level and the cells that it takes in the world. */
export interface Room extends Rectangle {
  readonly level: LdtkLevel;
  readonly z: number;
  readonly deck: boolean | undefined;
}

/** A level on its own starts at (0, 0). Those of a linear world have no places, so they are set in a line, apart. */
export function arrange(
  levels: LdtkLevel[],
  layout: string | null | undefined,
  gridSize: number,
  { notes }: Reading,
): Room[] {
  const inLine = levels.length === 1 || layout?.startsWith('Linear');
  const lowest = levels.reduce((least, { worldDepth }) => Math.min(least, worldDepth), Infinity);
  let next = 0;
  const rooms = levels.map((level) => {
    const size = { width: Math.ceil(level.pxWid / gridSize), height: Math.ceil(level.pxHei / gridSize) };
    const room = { level, ...size, z: level.worldDepth, deck: level.worldDepth > lowest || undefined };
    if (inLine) {
      const vertical = layout === 'LinearVertical';
      const start = next;
      next += (vertical ? size.height : size.width) + 1;
      return { ...room, x: vertical ? 0 : start, y: vertical ? start : 0 };
    }
    if (level.worldX % gridSize !== 0 || level.worldY % gridSize !== 0) {
      notes.warn(
        'Levels %s lie between cells, and are moved to the nearest. Load one alone with level.',
        level.identifier,
      );
    }
    return { ...room, x: Math.round(level.worldX / gridSize), y: Math.round(level.worldY / gridSize) };
  });
  for (const { level, x, y } of levels.length > 1 ? rooms : []) {
    notes.infer(
      'The levels start at these cells: %s. The level option loads one in its own coordinates.',
      `${level.identifier} ${x},${y}`,
    );
  }
  return rooms.filter(({ level }) => level.layerInstances);
}
