import { Direction, opposite } from '../../grid/direction.js';
import { Shape, TILESET_SHAPES } from '../../world/shape.js';
import { plainName } from '../lines.js';
import { directionNamed, nameIn, shapeNamed } from '../names.js';
import { type Drawing, Flip } from './drawing.js';

const NW = 8;
const NE = 4;
const SW = 2;
const SE = 1;

const SCREEN_WORDS = ['up', 'upright', 'right', 'downright', 'down', 'downleft', 'left', 'upleft'];

/** A shape from a property: its name, its four bits as text, or its tileset index. */
export function shapeFrom(value: unknown): number | undefined {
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
export function rampFrom(word: string, uphill: boolean): number | undefined {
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
