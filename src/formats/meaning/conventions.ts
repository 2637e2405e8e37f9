import { Direction } from '../../grid/direction.js';
import type { DrawnTile } from '../drawing/drawing.js';
import type { MapView } from '../loaded-map.js';
import type { Meaning } from './meaning.js';
import type { CustomProperties } from './properties.js';
import { screenDirection } from './slopes.js';
import { blockingIn, blockingInWhole } from './vocabulary.js';

/** What properties say by their usual names, apart from shape and height. */
export function statedMeaning(properties: CustomProperties, view: MapView): Meaning {
  const walkable = properties.flag(properties.role('walkable'));
  const marked = properties.flag(properties.role('blocked'));
  const cost = statedCost(properties);
  const sides = statedSides(properties, view);
  const name = String(properties.role('terrain')?.value ?? '') || undefined;
  const opaque = statedOpacity(properties);
  const hindrance = properties.amount(properties.named(['hindrance']));
  const blocked = marked || walkable === false || cost === Infinity;
  const open = marked === false || walkable || sides.closedSides || sides.sideCosts;
  return {
    ...sides,
    name,
    replaces: name === undefined ? undefined : true,
    blocked: blocked || (open ? false : undefined),
    bridges: (walkable && !blocked) || undefined,
    cost: cost === Infinity ? undefined : cost,
    leastCost: properties.amount(properties.named(['gecost'])) || undefined,
    opaque,
    hindrance,
    height: opaque || hindrance ? properties.amount(properties.named(['height'])) : undefined,
    deck: properties.flag(properties.named(['deck'])),
  };
}

/** What a tile's class, kind and collision shape suggest. Its other properties outrank this. */
export function hintedMeaning({ type, collider, occluder }: DrawnTile, properties: CustomProperties): Meaning {
  const { notes, options } = properties.reading;
  const collides = collider && options.collisionShapes !== false;
  const value = (properties.role('terrain') ?? properties.named(['type', 'tiletype'], Number.isNaN))?.value;
  const kind = typeof value === 'string' && value !== '' ? value : undefined;
  const named = (blockingIn(type ?? '') && type) || (blockingInWhole(kind ?? '') && kind);
  if (collides) notes.infer('Tiles with a collision shape are blocked.');
  else if (named) notes.infer('These are blocked, going by their names: %s.', named);
  return { name: type ?? kind, blocked: collides || Boolean(named) || undefined, opaque: occluder || undefined };
}

export function isIgnored(properties: CustomProperties): boolean {
  return properties.flag(properties.named(['ignore'])) ?? false;
}

/** Editors give a new number the value 0, so that is no cost at all. A negative cost is a common way to block. */
function statedCost(properties: CustomProperties): number | undefined {
  const property = properties.role('cost');
  const value = Number(property?.value);
  if (value < 0) properties.reading.notes.infer('A negative cost means blocked.');
  return value < 0 || value === Infinity ? Infinity : properties.amount(property) || undefined;
}

function statedOpacity(properties: CustomProperties): boolean | undefined {
  const opaque = properties.flag(properties.role('opaque'));
  if (opaque !== undefined) return opaque;
  const transparent = properties.flag(properties.named(['transparent']));
  return transparent === undefined ? undefined : !transparent;
}

/** grid-engine's `ge_collide_up` and `ge_cost_up`, whose directions are the screen's. */
function statedSides(properties: CustomProperties, view: MapView): Meaning {
  let closedSides = 0;
  const sideCosts = [0, 0, 0, 0];
  for (const key of properties.byKey.keys()) {
    const [, kind, word] = /^ge(collide|cost)(.+)/.exec(key) ?? [];
    const onScreen = kind ? screenDirection(word) : undefined;
    if (onScreen === undefined) continue;
    const property = properties.named([key]);
    const side = (onScreen + (view === 'isometric' ? Direction.NorthWest : Direction.North)) & 7;
    const value = Number(kind === 'cost' ? properties.amount(property) : properties.flag(property));
    if (!value) continue;
    if (side & 1) {
      const sentence = 'Rules for diagonal steps are not read: %s. Set blocked or cost in tiles.';
      properties.reading.notes.warn(sentence, property?.name);
    } else if (kind === 'cost') sideCosts[side >> 1] = value;
    else closedSides |= 1 << side;
  }
  return { closedSides: closedSides || undefined, sideCosts: sideCosts.some(Boolean) ? sideCosts : undefined };
}
