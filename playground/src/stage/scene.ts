import type { PlacedTile, Point } from 'tilewise';
import type { Board } from '../board/board.js';
import type { Panel } from '../panel/panel.js';
import type { Box } from './camera.js';

/** A surface under the pointer or the keyboard's cursor. Only a pointer has a place `within` it. */
export type Target = PlacedTile & { readonly within?: Point };

/** One tab of the playground. It deals in tiles, so the mouse, a finger and the keyboard all look alike to it. */
export interface Scene {
  readonly board: Board;
  readonly panel: Panel;
  /** The part of the picture to fit in the canvas. Default: all of the board. */
  readonly frame?: Box;
  /** Shown under the map. */
  readonly tray?: HTMLElement;
  /** Where the keyboard's cursor starts. */
  readonly home: PlacedTile | undefined;
  hover?(target: Target | undefined): void;
  /** A click, a tap, Enter, or the start of a stroke. */
  press(target: Target): void;
  /** Whether a drag is a stroke. Otherwise it pans. */
  readonly takesStrokes: boolean;
  /** A stroke has moved on. */
  stroke(from: Target, to: Target): void;
  /** A press or a stroke has ended. */
  release?(): void;
  /** Moves time on. Returns whether it wants another frame. */
  advance?(seconds: number): boolean;
  /** Draws over the board, in the pixels of its projection. */
  draw(context: CanvasRenderingContext2D): void;
}
