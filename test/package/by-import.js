import assert from 'node:assert/strict';
import { Pathfinder } from 'tilewise';
import { checkMap } from 'tilewise/formats';
import { loadMap, PathPool } from 'tilewise/node';
import { renderSvg } from 'tilewise/render';

const { world, markers } = await loadMap('node_modules/tilewise/assets/tiled/mountain.tmx');
const paths = new Pathfinder(world);
const [from, to] = markers;
assert.equal(paths.findPath(from, to).found, true);
assert.ok(Array.isArray(checkMap(world, { markers })));
assert.match(renderSvg(world), /^<svg/);

// The pool has to find its worker's file in the installed package.
const pool = new PathPool(paths, { threads: 1 });
const [answer] = await pool.findPaths([{ from, to }]);
assert.equal(answer.cost, paths.distance(from, to));
await pool.close();
