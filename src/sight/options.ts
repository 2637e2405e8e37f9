import { nonNegative, refuse } from '../grid/checks.js';
import type { Tile } from '../grid/tile.js';
import type { Facing } from './field/cone.js';
import type { FieldOfView } from './field/field.js';
import type { Metric } from './field/range.js';
import { MAX_EYE, toParts } from './scenery/units.js';

/** Whether it takes something on both sides of a line to block it by grazing, or on either. */
export type Grazing = 'both-block' | 'either-blocks';

export interface SightOptions {
  /** How many layers above a surface's centre an eye is, at both ends of a line. Default 0.75. */
  readonly eye?: number | undefined;
  /** Default `'both-block'`. */
  readonly grazing?: Grazing | undefined;
  /** A line whose hindrance sums to more than this is blocked. Default: no limit. */
  readonly maxHindrance?: number | undefined;
}

/** What every question about sight accepts. */
export interface LookOptions {
  /** The viewer's eye. Default: the `Sight`'s `eye`. */
  readonly fromEye?: number | undefined;
  /** The height looked at, above the centre of the far surface. Default: the `Sight`'s `eye`. */
  readonly toEye?: number | undefined;
  /** Surfaces that block sight for this call alone, such as those that units stand on. */
  readonly blockers?: Iterable<Tile> | undefined;
  /** How many layers a blocker rises. Default: to the next surface, or without end. */
  readonly blockerHeight?: number | undefined;
}

export interface ConeOptions {
  /** Narrows the view to a cone that points this way. */
  readonly facing?: Facing | undefined;
  /** The cone's whole width in degrees, from 0 to 360. Default 90. */
  readonly angle?: number | undefined;
}

export interface FieldOptions extends LookOptions, ConeOptions {
  /** Default `'euclidean'`. */
  readonly metric?: Metric | undefined;
  /** An earlier field to refill and return, in place of a new one. */
  readonly into?: FieldOfView | undefined;
}

/** How one unit looks about. */
export interface Senses extends ConeOptions {
  /** Default: no limit. */
  readonly radius?: number | undefined;
  readonly fromEye?: number | undefined;
}

export interface WhoSeesOptions<Unit> extends LookOptions, Senses {
  /** Default `'euclidean'`. */
  readonly metric?: Metric | undefined;
  /** What sets a unit apart from the others. */
  readonly each?: ((unit: Unit) => Senses) | undefined;
}

export const LOOK_KEYS = ['fromEye', 'toEye', 'blockers', 'blockerHeight'];
export const SENSE_KEYS = ['radius', 'fromEye', 'facing', 'angle'];
export const FIELD_KEYS = /* @__PURE__ */ ['metric', 'into', 'facing', 'angle'].concat(LOOK_KEYS);
export const WHO_SEES_KEYS = /* @__PURE__ */ ['metric', 'each', 'radius', 'facing', 'angle'].concat(LOOK_KEYS);

/** An eye's height in parts. */
export function eyeParts(name: string, eye: number | undefined, otherwise: number): number {
  if (eye === undefined) return otherwise;
  return nonNegative(name, eye) <= MAX_EYE ? toParts(eye) : refuse(name, eye, `at most ${MAX_EYE}`);
}

/** Checks the blockers of a call and reads them all, before anything is changed for it. */
export function blockersOf({ blockers, blockerHeight }: LookOptions): readonly Tile[] | undefined {
  if (blockerHeight !== undefined) nonNegative('blockerHeight', blockerHeight);
  if (blockers === undefined || Array.isArray(blockers)) return blockers;
  return typeof blockers?.[Symbol.iterator] === 'function'
    ? [...blockers]
    : refuse('blockers', blockers, 'a list of tiles');
}

/** A radius may come from the network, so one that is no number of 0 or more reaches nothing. */
export function isRadius(radius: number): boolean {
  return typeof radius === 'number' && radius >= 0;
}
