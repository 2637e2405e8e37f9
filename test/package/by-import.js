import assert from 'node:assert/strict';
import { Pathfinder } from 'tilewise';
import { checkMap } from 'tilewise/formats';
import { loadMap } from 'tilewise/node';
import { renderSvg } from 'tilewise/render';

const { world, markers } = await loadMap('node_modules/tilewise/assets/tiled/mountain.tmx');
assert.equal(new Pathfinder(world).findPath(markers[0], markers[1]).found, true);
assert.ok(Array.isArray(checkMap(world, { markers })));
assert.match(renderSvg(world), /^<svg/);
