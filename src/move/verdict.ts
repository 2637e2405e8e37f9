import { Form } from '../world/store.js';
import type { Movement } from './movement.js';

/**
 * Why a step is refused, or `'ok'`. The first that applies:
 *
 * - `'off-map'`: either end has no surface.
 * - `'not-adjacent'`: no single step of this mover covers it, and no link does.
 * - `'buried'`: either end has a solid surface directly above.
 * - `'too-steep'`: the ends are too many layers apart.
 * - `'edge'`: their edges do not meet, or the step lands on another surface.
 * - `'blocked'`: the mover cannot enter either end's terrain.
 * - `'wall'`: a wall stands on the edge.
 * - `'no-room'`: the mover's footprint or headroom does not fit.
 * - `'corner'`: the diagonal rule forbids it.
 */
export type StepVerdict =
  'ok' | 'off-map' | 'not-adjacent' | 'buried' | 'too-steep' | 'edge' | 'blocked' | 'wall' | 'no-room' | 'corner';

/** Explains a step between two surfaces that the graph does not hold. `direction` is -1 if they are not adjacent. */
export function explainRefusal(movement: Movement, from: number, to: number, direction: number): StepVerdict {
  const { world, rules, mover } = movement;
  const { form, layer, terrain } = world.store;
  const { edges } = mover;
  const linked = world.arcs.between(from, to) !== undefined;
  if (direction < 0 && !linked) return 'not-adjacent';
  if ((form[from] | form[to]) & Form.Buried) return 'buried';
  if (!linked && edges.gap(from, to, direction) < 0) {
    const rise = layer[to] - layer[from];
    return rise > Math.max(1, rules.climb) || -rise > Math.max(1, rules.drop) ? 'too-steep' : 'edge';
  }
  const fits = !linked && edges.hasRoom(from, to, direction);
  if (fits && edges.landing(from, direction) !== to) return 'edge';
  if (mover.costs[terrain[from]] === Infinity || mover.costs[terrain[to]] === Infinity) return 'blocked';
  if (linked) return 'no-room';
  const diagonal = movement.graph.compass.lengths[direction] > 1;
  if (diagonal ? edges.walledRound(from, to, direction) : edges.walled(from, to, direction)) return 'wall';
  return diagonal && fits && mover.stands(from) && mover.stands(to) ? 'corner' : 'no-room';
}
