import { knownKeys, nonNegative, oneOf } from '../../grid/checks.js';
import type { MoverOptions } from '../../move/rules.js';
import { Pathfinder } from '../../path/pathfinder.js';
import type { World } from '../../world/world.js';
import type { Marker } from '../loaded-map.js';
import { FINDING_KINDS, type Finding, type FindingKind } from './finding.js';
import { ReachCheck } from './reach.js';
import { slopeFindings } from './slopes.js';

export interface CheckOptions {
  /** Places that should all reach each other. */
  readonly markers?: readonly Marker[] | undefined;
  /** Who has to get about, as for a `Pathfinder`. */
  readonly mover?: MoverOptions | undefined;
  /** Cut-off ground of fewer tiles than this is taken for scenery. Default 1: none is. */
  readonly minSize?: number | undefined;
  readonly ignore?: readonly FindingKind[] | undefined;
}

/** Looks for a level designer's mistakes. Findings come by kind, then in reading order; a sound map has none. */
export function checkMap(world: World, options: CheckOptions = {}): Finding[] {
  knownKeys("a check's options", options, ['markers', 'mover', 'minSize', 'ignore']);
  const { markers = [], mover = {}, minSize = 1, ignore = [] } = options;
  nonNegative('minSize', minSize);
  for (const kind of ignore) oneOf('A kind to ignore', kind, FINDING_KINDS);
  const paths = new Pathfinder(world, mover);
  const reach = new ReachCheck(paths, markers);
  const small = (mover.footprint ?? 1) === 1 ? paths : new Pathfinder(world, { ...mover, footprint: 1 });
  return [...reach.markerFindings(), ...reach.groundFindings(), ...slopeFindings(small)]
    .filter(({ kind, size = 0 }) => !ignore.includes(kind) && (kind !== 'cut-off' || size >= minSize))
    .sort(
      (a, b) => FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind) || a.y - b.y || a.x - b.x || a.z - b.z,
    );
}
