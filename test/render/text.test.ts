import { stripVTControlCharacters } from 'node:util';
import { expect, it } from 'vitest';
import { line, Pathfinder, Sight, World } from '../../src/index.js';
import { renderText } from '../../src/render/index.js';
import { at } from '../support/drawing.js';
import { worldOf } from './support.js';

const lines = (world, options) => renderText(world, options).split('\n').slice(0, -1);

it('a path is drawn between rulers, with a legend', () => {
  const world = worldOf('origin -1,-1/..#../.....');
  expect(lines(world, { path: [at(0, -1), at(0, 0), at(1, 0), at(2, 0), at(2, -1)] })).toEqual([
    '     0',
    '-1 . A # B .',
    ' 0 . ● ● ● .',
    '# wall   A start   B end   ● path',
  ]);
});

it('layers are numbered where they change, and slopes point downhill', () => {
  expect(lines(worldOf('..<..../heights/9 9 10 10 10 -1 -1'))[1]).toBe('0 9 . < 10. -1.');
});

it('a path leaves no half of a number behind', () => {
  expect(lines(worldOf('../heights/0 12'), { path: [at(1, 0)] })[1]).toBe('0 0 A');
});

it('maxLayer lifts the roof off', () => {
  const house = worldOf('layer 0/.#./layer 3/###');
  expect([lines(house)[1], lines(house, { maxLayer: 2 })[1]]).toEqual(['0 # # #', '0 . # .']);
});

it('shifted rows are indented and shifted columns drop', () => {
  expect(lines(worldOf('grid hex-even-r/.#/#.')).slice(1, 3)).toEqual(['0  . #', '1 # .']);
  expect(lines(worldOf('grid hex-odd-q/.#/#.')).slice(1, 5)).toEqual(['0 .', '    #', '1 #', '    .']);
});

it('walls, links, areas, regions and sight each have a symbol', () => {
  const world = worldOf('..#../.....');
  const row = (options, y = 0) => lines(world, options)[y + 1].slice(2);
  const sightLine = { from: at(0, 0), to: at(1, 1), tiles: line('square', at(0, 0), at(1, 1)) };
  expect(row({ area: new Pathfinder(world).area(at(0, 0), 1) })).toBe('o o # . .');
  expect(row({ fieldOfView: new Sight(world).fieldOfView(at(0, 0), 9) })).toBe('. . # ░ ░');
  expect([row({ sightLine }), row({ sightLine }, 1)]).toEqual(['A + # . .', '+ B . . .']);
  world.setWall(at(2, 1), 6);
  expect(row({ regions: new Pathfinder(world) }, 1)).toBe('a a|b b b');
  world.link(at(0, 0), at(4, 0));
  expect(row({})).toBe('& . # . &');
});

it('a large map is cropped to a short path, and shrunk round a long one', () => {
  const world = new World({ width: 1000, height: 1000, terrains: { floor: {} } });
  world.fill({ terrain: 'floor' });
  const room = { columns: 60, rows: 20 };
  expect(lines(world, { ...room, path: [at(500, 500), at(501, 500)] })).toContain('500 . . . . A B . . . .');
  const shrunk = lines(world, { ...room, path: [at(0, 0), at(999, 999)] });
  expect(shrunk.at(-1)).toContain('one symbol is 50×50 tiles');
  expect([shrunk.length, shrunk[1].includes('A'), shrunk[20].endsWith('B')]).toEqual([22, true, true]);
  expect(Math.max(...shrunk.map((text) => text.length))).toBeLessThanOrEqual(60);
});

it('colour comes only when asked, and changes no symbol', () => {
  const world = worldOf('.#_./..<.');
  const coloured = renderText(world, { colour: true });
  expect(coloured).toContain('\x1b[');
  expect(stripVTControlCharacters(coloured).replace(/ +$/gm, '')).toBe(renderText(world));
});

it('names cannot give orders to a terminal', () => {
  const name = '\x1b[2J\x9b\u202e\nx';
  const world = new World({ width: 2, height: 1, terrains: { [name]: { blocked: true } } });
  world.fill({ terrain: name });
  const picture = renderText(world, { markers: [{ name: `${name}!`, x: 0, y: 0 }] });
  expect(picture.match(/\ufffd\[2J\ufffd{3}x/g)).toHaveLength(2);
});
