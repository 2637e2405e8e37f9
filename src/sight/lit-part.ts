import type { Light } from './light.js';
import { CORNER_SCALE } from './outline.js';
import type { SightLine } from './sight-line.js';

/**
 * Whether light reaches the outline of surface `id`, at (u, v) from the viewer, at some height. It tries the line
 * through the tile's centre and then sweeps from its leftmost corner to its rightmost. Shadows begin and end at corners,
 * so from each blocked line it turns to the next corner of the tile or of the column that was in the way.
 */
export function hasLitPart(line: SightLine, light: Light, id: number, u: number, v: number, height: number): boolean {
  const reaches = (du: number, dv: number): boolean => {
    // Long enough to get there, though it may aim at a nearer corner.
    const times = Math.ceil((Math.abs(u) + Math.abs(v) + 1) / Math.max(Math.abs(du), Math.abs(dv)));
    line.aim(light.id, id, times * du, times * dv, light.eye, height);
    line.stopAt(u, v, height);
    return line.isClear();
  };
  if (reaches(u, v)) return true;
  let corner = nextCorner(line, u, v, undefined, undefined);
  while (corner !== undefined) {
    if (reaches(corner.u, corner.v)) return true;
    const own = nextCorner(line, u, v, corner, undefined);
    corner = own && nextCorner(line, line.rightStopU, line.rightStopV, corner, own);
  }
  return false;
}

interface Corner {
  readonly u: number;
  readonly v: number;
}

/** The leftmost of `best` and those corners of tile (u, v) that lie to the right of `after`. */
function nextCorner(line: SightLine, u: number, v: number, after?: Corner, best?: Corner): Corner | undefined {
  let leftmost = best;
  for (const edge of line.edges) {
    const corner = { u: CORNER_SCALE * u + edge.fromU, v: CORNER_SCALE * v + edge.fromV };
    if ((!after || isRightOf(corner, after)) && (!leftmost || isRightOf(leftmost, corner))) leftmost = corner;
  }
  return leftmost;
}

function isRightOf(corner: Corner, other: Corner): boolean {
  return other.u * corner.v > other.v * corner.u;
}
