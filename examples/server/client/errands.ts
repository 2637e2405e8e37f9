import { Occupancy, type PlacedTile } from 'tilewise';
import { type Action, DEEDS, type Deed, judge, REACH } from '../shared/rules.ts';
import type { Visit } from './visit.ts';

/** The next action toward walking to a tile, or toward using what is on it; undefined when there is nothing to do. */
export function nextAction(visit: Visit, goal: PlacedTile): [Action, PlacedTile] | undefined {
  const { paths, world, predicted } = visit;
  const deed = (Object.keys(DEEDS) as Deed[]).find((name) => DEEDS[name] === world.get(goal)?.terrain);
  if (deed && judge(paths, predicted, deed, goal) === 'ok') return [deed, goal];
  const path = paths.findPath(predicted, goal, { within: deed ? REACH : 0, closest: true, occupancy: others(visit) });
  return path.found && path.steps > 0 ? ['move', path.tiles()[1]] : undefined;
}

function others({ world, creatures, room }: Visit): Occupancy {
  const occupancy = new Occupancy(world);
  for (const { surface } of creatures) occupancy.setId(surface);
  for (const [id, player] of room.state.players) if (id !== room.sessionId) occupancy.set(player);
  return occupancy;
}
