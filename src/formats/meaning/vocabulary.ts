import { wordsIn } from '../names.js';
import type { PropertyRole } from '../options.js';

/** The usual names of each property, as `plainName` gives them, with no leading `is`. */
export const PROPERTY_NAMES: Readonly<Record<PropertyRole, readonly string[]>> = {
  blocked: words(`blocked collides collide collision collisions collidable collider solid gecollide obstacle wall
    impassable unwalkable blocking block blocks blocksmovement hascollision`),
  walkable: words('walkable passable traversable navigable canwalk'),
  opaque: words('opaque blockssight blocksight blocksvision blocksview blockslight blockslos'),
  cost: words('cost movecost movementcost walkcost travelcost pathcost terraincost tilecost weight weightscale'),
  terrain: words('terrain terraintype'),
  shape: words('shape'),
  z: words('z elevation'),
};

/** On an editor layer these mean height too, but do not promise that its tiles lie in their true cells. */
export const LOOSE_HEIGHT_NAMES = words('level height elevation');

const COLLISION = words(`collision collisions collide collides collider colliders collidable collidables solid solids
  blocked blocking blocker blockers obstacle obstacles impassable unwalkable`);
const NEGATION = words('no non not without');
const WALL = words('wall walls');
const FILLER = words('layer tile tiles map tilemap high low outer inner');
const FLOOR = words('floor floors walkable');
const PASSAGE = [...FLOOR, ...words('road roads path paths bridge bridges ladder ladders stairs open empty')];
const GROUND = words('ground grass sand dirt snow mud door doors');
const HAZARD = words('water lava pit pits hole holes chasm river lake sea ocean void');
const OBSTRUCTIONS = words('tree trees rock rocks building buildings house houses fence fences cliff cliffs');
const SEE_THROUGH = [...HAZARD, ...words('fence fences window windows glass railing')];

/** What the name of a layer or class says. `'collision'` is sure; a layer of `'walls'` may hold doorways too. */
export function blockingIn(name: string): 'collision' | 'walls' | undefined {
  const parts = tellingWords(name);
  if (parts.some((word) => NEGATION.includes(word))) return undefined;
  if (parts.some((word) => COLLISION.includes(word))) return 'collision';
  return parts.length === 1 && WALL.includes(parts[0]) ? 'walls' : undefined;
}

/** As `blockingIn`, for a name that may be about anything, such as a level called `Obstacle course`. */
export function blockingInWhole(name: string): ReturnType<typeof blockingIn> {
  return tellingWords(name).length === 1 ? blockingIn(name) : undefined;
}

/** What a layer's own name says, or else that of its nearest group. */
export function blockingInPath(path: readonly string[]): ReturnType<typeof blockingIn> {
  return blockingIn(path.at(-1) ?? '') ?? path.map(blockingInWhole).findLast(Boolean);
}

export const namesFloor = naming(FLOOR);
/** Open even among the values of a collision layer. */
export const namesPassage = naming(PASSAGE);
export const namesGround = naming(GROUND);
/** Blocked in most games, but not in all. */
export const namesHazard = naming(HAZARD);
export const namesOverhead = naming(words('above overhead foreground fringe roof roofs canopy'));
/** What usually stands in the way, though its name does not say so. */
export const namesScenery = naming([...HAZARD, ...OBSTRUCTIONS]);
/** A layer that may show where one can walk. */
export const namesWalkable = naming(words('walkable passable navigable navigation navmesh'));
export const namesSeeThrough = naming(SEE_THROUGH);

function tellingWords(name: string): string[] {
  return wordsIn(name).filter((word) => !FILLER.includes(word));
}

function naming(list: readonly string[]): (name: string | undefined) => boolean {
  return (name = '') => wordsIn(name).some((word) => list.includes(word));
}

function words(text: string): string[] {
  return text.split(/\s+/);
}
