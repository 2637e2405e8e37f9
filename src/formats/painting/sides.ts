import { type Direction, opposite } from '../../grid/direction.js';
import type { PlacedTile } from '../../grid/tile.js';
import { edgesMeet } from '../../world/shape.js';
import type { World } from '../../world/world.js';
import type { Meaning } from '../meaning/meaning.js';
import type { Notes } from '../notes.js';
import type { Canvas } from './canvas.js';
import { highestCost, usualCost } from './terrains.js';

/** A surface with rules for some of its sides. */
interface SidedTile {
  readonly tile: PlacedTile;
  readonly meaning: Meaning;
}

/** Turns closed sides into one-way walls, and costs by side into links. */
export function fitSides(world: World, canvas: Canvas, notes: Notes): void {
  const tiles = sidedTiles(canvas);
  const { lattice } = world.layout;
  if (lattice.hex && tiles.length > 0) {
    notes.warn('Rules for the four sides of a tile are not read on hexes. Set blocked or cost in tiles.');
    return;
  }
  for (const { tile, meaning } of tiles) {
    for (const side of lattice.sides) if ((meaning.closedSides ?? 0) & (1 << side)) close(world, tile, side);
  }
  for (const { tile, meaning } of tiles) {
    if (!meaning.sideCosts) continue;
    notes.infer('A tile whose cost depends on the side takes its highest cost, with a link for each cheaper way in.');
    const costs = meaning.sideCosts.map((cost) => cost || usualCost(meaning));
    const highest = highestCost(meaning);
    for (const side of lattice.sides) if (costs[side >> 1] < highest) linkIn(world, tile, side, costs[side >> 1]);
  }
}

/** An edge has one wall, so two tiles that are closed to each other share it. */
function close(world: World, tile: PlacedTile, side: Direction): void {
  world.setWall(tile, side, { blocks: 'movement', way: world.getWall(tile, side) ? 'both' : 'in' });
}

function linkIn(world: World, tile: PlacedTile, side: Direction, cost: number): void {
  const { layout } = world;
  const cell = layout.cellAt(tile.x, tile.y) + layout.offsets[side];
  const from = { x: layout.xOf(cell), y: layout.yOf(cell), z: tile.z };
  const [start, end] = [world.get(from), world.get(tile)];
  const open = (world.getWall(tile, side)?.way ?? 'out') === 'out';
  if (start && end && open && edgesMeet(start.shape, end.shape, opposite(side))) {
    world.link(from, tile, { cost, oneWay: true });
  }
}

function sidedTiles({ planes, meanings }: Canvas): SidedTile[] {
  const tiles: SidedTile[] = [];
  for (const plane of planes) {
    plane.eachRow((start, end, x, y) => {
      for (let at = start; at < end; at++) {
        const meaning = meanings.list[plane.cells[at]];
        if (meaning.blocked || !(meaning.closedSides || meaning.sideCosts)) continue;
        tiles.push({ tile: { x: x + at - start, y, z: plane.z + (meaning.z ?? 0) }, meaning });
      }
    });
  }
  return tiles;
}
