// What `npm start` runs: a path up a mountain, a range check, and sight on hexes.

import { Pathfinder, Sight } from 'tilewise';
import { type LoadedMap, loadMap } from 'tilewise/node';
import { terminalPicture } from '../dist/cli/terminal.js';
import { showTile } from '../dist/grid/tile.js';

function loadAsset(name: string): Promise<LoadedMap> {
  return loadMap(new URL(`../assets/${name}`, import.meta.url));
}

const { world, markers } = await loadAsset('mountain.txt');
const [camp, summit, pine] = markers;
const paths = new Pathfinder(world);

const path = paths.findPath(camp, summit);
if (!path.found) throw new Error(`There is no way up the mountain: ${path.reason}.`);
console.log(`The way up a ${world.width}×${world.height} mountain\n`);
console.log(await terminalPicture(world, { path: path.tiles(), markers: [pine] }));
console.log(`From the camp at ${showTile(camp)} to the summit at ${showTile(summit)}:`);
console.log(`${path.steps} steps, cost ${path.cost}, ${path.waypoints().length - 2} turns.\n`);

console.log(`A range check: is the pine on the ledge at ${showTile(pine)} within a walk of 3 steps?\n`);
for (const [place, x, y] of [
  ['the foot of the cliff', pine.x, pine.y + 1],
  ['along the ledge', pine.x + 1, pine.y - 2],
] as const) {
  console.log(`  From ${place}, ${showTile({ x, y })}: ${paths.inRange({ x, y }, pine, 3) ? 'yes' : 'no'}`);
}

const hexes = await loadAsset('hexes.txt');
const [archer, ...targets] = hexes.markers;
const sight = new Sight(hexes.world);
for (const target of targets) {
  const { visible, tiles, blocker } = sight.trace(archer, target);
  const verdict = visible ? 'clear' : `blocked at ${blocker && showTile(blocker)}`;
  console.log(`\nA hex sight line from the archer to the ${target.name}: ${verdict}\n`);
  console.log(await terminalPicture(hexes.world, { sightLine: { from: archer, to: target, tiles, blocker } }));
}
