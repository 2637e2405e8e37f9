import { Direction, line, type PlacedTile, Shape, type Surface, type World } from 'tilewise';
import type { Board } from '../board/board.js';
import brushes from './brushes.html?raw';
import tools from './editor.html?raw';
import type { Panel } from './panel.js';

export const EDITOR_PARTS = { tools, brushes } as const;

/** The tools that raise, lower, slope and paint, in a panel that holds `EDITOR_PARTS`. */
export class Editor {
  constructor(
    private readonly panel: Panel,
    private readonly board: Board,
  ) {
    panel.offer('shape', board.isHex ? ['Flat'] : Object.keys(Shape), 'South');
    panel.offer('terrain', Object.keys(board.world.terrains));
    panel.say('refusal', '');
  }

  get isPainting(): boolean {
    return this.panel.value('tool') === 'paint';
  }

  /** Uses the chosen tool, if it is one of the editor's. An edit that the world refuses is shown in the panel. */
  apply(tile: PlacedTile): void {
    const { panel } = this;
    const { world } = this.board;
    const surface = world.get(tile);
    const tool = panel.value('tool');
    if (!surface) return;
    try {
      if (tool === 'raise' || tool === 'lower') shift(world, tile, surface, tool === 'raise' ? 1 : -1);
      if (tool === 'slope') world.set(tile, { ...surface, shape: Shape[panel.value('shape') as keyof typeof Shape] });
      if (tool === 'paint') world.set(tile, { ...surface, terrain: panel.value('terrain') });
      panel.say('refusal', '');
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      panel.say('refusal', error.message, 'bad');
    }
  }

  /** Applies the tool all along a stroke, however fast the pointer moved. */
  stroke(from: PlacedTile, to: PlacedTile): void {
    for (const { x, y } of line(this.board.world.grid, from, to, { method: 'thin' })) {
      const tile = this.board.nearestTo({ x, y, z: to.z });
      if (tile && !this.board.isHidden(tile)) this.apply(tile);
    }
    this.apply(to);
  }
}

/** Moves a surface one layer, with its walls and links. The top of a stack stays on its stack. */
function shift(world: World, tile: PlacedTile, surface: Surface, rise: 1 | -1): void {
  const moved = { x: tile.x, y: tile.y, z: tile.z + rise };
  const isStacked = world.isBuried({ ...tile, z: tile.z - 1 });
  if (world.get(moved) && !(isStacked && rise < 0)) throw new RangeError('Another surface is in the way.');
  const id = world.idAt(tile);
  const carry = (end: PlacedTile): PlacedTile => (world.idAt(end) === id ? moved : end);
  const walls = Object.values(Direction).map((side) => ({ side, wall: world.getWall(tile, side) }));
  const links = [...world.links()]
    .map((link) => ({ ...link, from: carry(link.from), to: carry(link.to) }))
    .filter(({ from, to }) => from === moved || to === moved);
  world.set(moved, surface);
  world.remove(tile);
  if (isStacked && rise > 0) world.set(tile, { terrain: surface.terrain });
  for (const { side, wall } of walls) if (wall) world.setWall(moved, side, wall);
  for (const { from, to, cost, name } of links) world.link(from, to, { cost, name, oneWay: true });
}
