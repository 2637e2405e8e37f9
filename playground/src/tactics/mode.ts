import type { Sight } from 'tilewise';
import type { Scene } from '../stage/scene.js';

/** One of the scene's tools. */
export interface Mode extends Pick<Scene, 'board' | 'home' | 'hover' | 'press' | 'advance' | 'draw'> {
  /** Called when it is chosen, and when any control changes. */
  update(sight: Sight): void;
}
