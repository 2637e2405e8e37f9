import type { LinkOptions } from '../../world/links.js';
import { Shape } from '../../world/shape.js';
import type { Terrain } from '../../world/terrain.js';
import type { WallOptions } from '../../world/walls.js';
import type { Surface } from '../../world/world.js';
import type { Setting } from './words.js';

export const VERSION = 1;

/** The symbol for no surface. */
export const EMPTY = '_';

/** The terrains and symbols that need no header. Arrows point downhill. */
export const DEFAULT_TERRAINS: Readonly<Record<string, Terrain>> = { floor: {}, wall: { blocked: true, opaque: true } };
export const DEFAULT_LEGEND: Readonly<Record<string, Surface>> = {
  '.': { terrain: 'floor', shape: Shape.Flat },
  '#': { terrain: 'wall', shape: Shape.Flat },
  '>': { terrain: 'floor', shape: Shape.East },
  v: { terrain: 'floor', shape: Shape.South },
  '<': { terrain: 'floor', shape: Shape.West },
  '^': { terrain: 'floor', shape: Shape.North },
};

export const TERRAIN_SETTINGS: Readonly<Record<keyof Terrain, Setting>> = {
  cost: 'number',
  blocked: 'flag',
  opaque: 'flag',
  height: 'number',
  deck: 'flag',
  hindrance: 'number',
};
export const WALL_SETTINGS: Readonly<Record<keyof WallOptions, Setting>> = {
  blocks: 'word',
  way: 'word',
  height: 'number',
};
export const LINK_SETTINGS: Readonly<Record<keyof LinkOptions, Setting>> = {
  cost: 'number',
  oneWay: 'flag',
  name: 'word',
};

/** A line that starts with one of these words is never a row. */
export const STATEMENT = /^(tilewise|grid|view|origin|size|terrain|legend|layer|heights|marker|wall|link)(?:[\s:=]|$)/i;
