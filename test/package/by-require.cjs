const assert = require('node:assert/strict');
const { Pathfinder } = require('tilewise');
const { parseTextMap } = require('tilewise/formats');
const { loadMap } = require('tilewise/node');
const { renderText } = require('tilewise/render');

const { world } = parseTextMap('.#.\n...');
assert.equal(new Pathfinder(world).distance({ x: 0, y: 0 }, { x: 2, y: 0 }), 4);
assert.match(renderText(world), /#/);
loadMap('node_modules/tilewise/assets/hexes.txt').then((map) => assert.equal(map.world.grid, 'hex-odd-r'));
