import { undersideOf } from '../../world/ground.js';
import { Shape } from '../../world/shape.js';
import { Form } from '../../world/store.js';
import { holds } from '../box.js';
import type { Stage } from './stage.js';

/** A floor further above than this many layers is not worth testing. */
const TALLEST_STOREY = 4;

/**
 * Whether the floor above hides a surface wholly in an isometric picture, so that a tower costs what is seen of it.
 * Tiles of that floor cover what lies under them and toward the viewer, one tile on for each `tileHeight` of drop.
 */
export function isUnderFloor({ scene, projection }: Stage, cell: number, level: number): boolean {
  const { store, layout, grid } = scene.world;
  if (grid !== 'square' || level + 1 >= scene.depth(cell)) return false;
  const id = store.atLevel(cell, level);
  const floor = store.layer[store.atLevel(cell, level + 1)];
  const underside = Math.min(undersideOf(store, cell, level, scene.lowest - 1), store.layer[id] - 1);
  const mayStandOut = store.form[id] & Form.Walled || ['tree', 'boulder'].includes(scene.lookOf(id).feature ?? '');
  if (floor - underside > TALLEST_STOREY + 1 || mayStandOut) return false;
  const { x, y } = scene.world.tileOf(id);
  const reach = Math.ceil(((floor - underside) * projection.layerHeight) / projection.tileHeight);
  const isFloor = (x: number, y: number): boolean => {
    const other = holds(scene.box, { x, y }) ? store.find(layout.cellAt(x, y), floor) : -1;
    return other >= 0 && (store.form[other] & (Form.Shape | Form.Buried)) === Shape.Flat;
  };
  for (let step = 0; step < reach; step++) {
    if (!isFloor(x + step, y + step) || !isFloor(x + step + 1, y + step) || !isFloor(x + step, y + step + 1)) {
      return false;
    }
  }
  return isFloor(x + reach, y + reach);
}
