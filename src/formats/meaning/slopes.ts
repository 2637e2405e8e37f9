import { Direction, opposite } from '../../grid/direction.js';
import { latticeOf } from '../../grid/lattice.js';
import { Shape, TILESET_SHAPES } from '../../world/shape.js';
import { type Drawing, type DrawnTile, Flip, tileName } from '../drawing/drawing.js';
import { directionNamed, nameIn, plainName, shapeNamed, wordsIn } from '../names.js';
import type { Notes } from '../notes.js';
import { type CustomProperties, FALSE_WORDS } from './properties.js';

const NW = 8;
const NE = 4;
const SW = 2;
const SE = 1;

const SCREEN_WORDS = ['up', 'upright', 'right', 'downright', 'down', 'downleft', 'left', 'upleft'];
const RAMP_NAMES = ['ramp', 'slope', 'slopedir', 'rampdir', 'slopedirection', 'rampdirection'];

/** The shape that properties give, or a class such as `slope_east`. */
export function statedShape(properties: CustomProperties, type = ''): number | undefined {
  const property = properties.role('shape');
  if (!property || property.value === '') return statedRamp(properties, type);
  const wanted = 'a shape such as "East", or a tileset index from 0 to 8';
  return shapeFrom(property.value) ?? properties.refuse(property, wanted) ?? statedRamp(properties, type);
}

/** The shape that a cell takes from a tile as it is painted there; undefined where that is flat. */
export function paintedShape(
  shape: number | undefined,
  tile: DrawnTile,
  drawing: Drawing,
  notes: Notes,
): number | undefined {
  const { flips = 0 } = tile;
  if (shape === undefined || shape === Shape.Flat) return undefined;
  if (latticeOf(drawing.grid).hex) {
    notes.warn('Hexes have no slopes, so tiles %s are flat. Set their shape to "Flat" in tiles.', tileName(tile));
    return undefined;
  }
  if (drawing.view === 'isometric' && flips & ~Flip.Horizontal) {
    notes.warn(
      'Slopes %s are flipped vertically or rotated, which has no clear meaning in an isometric picture. ' +
        'Paint another tile there, or give the tile a shape in tiles.',
      tileName(tile),
    );
  }
  return flipped(shape, flips, drawing);
}

function statedRamp(properties: CustomProperties, type: string): number | undefined {
  const { owner, reading } = properties;
  const { ramps } = reading.options;
  const property = properties.named(RAMP_NAMES);
  const words = wordsIn(type);
  const way = words.filter((word) => word !== 'ramp' && word !== 'slope');
  const isRamp = property ? !FALSE_WORDS.includes(String(property.value || 'no')) : way.length < words.length;
  if (!isRamp) return undefined;
  const shape = rampFrom(property ? String(property.value) : way.join(''), ramps === 'uphill');
  if (shape === undefined) {
    reading.notes.warn(
      'Tiles %s are slopes of no known direction, and are flat. Give shapes in tiles or slopes.',
      owner,
    );
  } else if (!ramps) {
    reading.notes.warn('Tiles %s are taken to descend the way they name. Set ramps to "downhill" or "uphill".', owner);
  }
  return shape;
}

/** A shape from a property: its name, its four bits as text, or its tileset index. */
function shapeFrom(value: unknown): number | undefined {
  const text = String(value).trim();
  if (/^[01]{4}$/.test(text)) return Number.parseInt(text, 2) || undefined;
  return /^\d$/.test(text) ? TILESET_SHAPES[Number(text)] : shapeNamed(text);
}

/** A direction such as `up` or `down-left`, with up as north. */
export function screenDirection(word: string): Direction | undefined {
  const index = SCREEN_WORDS.indexOf(plainName(word));
  return index < 0 ? undefined : (index as Direction);
}

/** The slope that a word such as `east`, `NE` or `left` points along. */
function rampFrom(word: string, uphill: boolean): number | undefined {
  const initials = Object.entries(Direction).find(([name]) => name.replace(/[a-z]/g, '') === word.toUpperCase());
  const direction = directionNamed(word) ?? screenDirection(word) ?? initials?.[1];
  return direction === undefined ? undefined : shapeNamed(nameIn(Direction, uphill ? opposite(direction) : direction));
}

/** The shape that a flipped picture shows. On a diamond, a mirror swaps two opposite corners. */
export function flipped(shape: number, flips: number, { view, turned }: Drawing): number {
  if (shape === Shape.Flat) return shape;
  let result = shape;
  if (view === 'isometric') {
    if (flips & (turned ? Flip.Vertical : Flip.Horizontal)) result = swapped(result, NE, SW);
    if (flips & (turned ? Flip.Horizontal : Flip.Vertical)) result = swapped(result, NW, SE);
    return result;
  }
  if (flips & Flip.Diagonal) result = swapped(result, NE, SW);
  if (flips & Flip.Horizontal) result = swapped(swapped(result, NW, NE), SW, SE);
  if (flips & Flip.Vertical) result = swapped(swapped(result, NW, SW), NE, SE);
  return result;
}

function swapped(shape: number, a: number, b: number): number {
  return !(shape & a) === !(shape & b) ? shape : shape ^ a ^ b;
}
