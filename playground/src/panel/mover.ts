import type { Diagonals, MoverOptions } from 'tilewise';
import type { Panel } from './panel.js';

export { default as moverControls } from './mover.html?raw';

export const MOVER_NAMES = ['diagonals', 'climb', 'drop'] as const;

export function moverOf(panel: Panel): MoverOptions {
  return { diagonals: panel.value('diagonals') as Diagonals, climb: panel.number('climb'), drop: panel.number('drop') };
}
