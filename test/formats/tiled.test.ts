import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readMap } from '../../src/formats/index.js';
import { Pathfinder, Shape, TILESET_SHAPES } from '../../src/index.js';
import { loadMap } from '../../src/node/load-map.js';
import { ISOMETRIC, layer, marked, picture, properties, readFiles, refusal, tile, tmx } from './support.js';

const WALL = tile(1, { collides: true });
const [H, V, D, HEX] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28];
const objects = (list, name = 'Things') => `<objectgroup name="${name}">${list}</objectgroup>`;
const filled = (size) => layer('Ground', new Array(size).fill(1));

describe("Tiled's tile data", () => {
  const gids = [1, 2 + H + HEX, 0, 1];
  const bytes = Buffer.from(new Uint32Array(gids).buffer);
  /** A Zstandard frame of one raw block. */
  const zstd = (raw) => Buffer.concat([Buffer.from([40, 181, 47, 253, 32, raw.length, 8 * raw.length + 1, 0, 0]), raw]);
  const packed = (compression, data) =>
    `<data encoding="base64" compression="${compression}">\n  ${data.toString('base64')}\n </data>`;
  const read = (data) => readMap(tmx(2, 2, WALL, `<layer name="G">${data}</layer>`), { file: 'a.tmx' });

  it.each([
    ['csv', `<data encoding="csv">\n${gids.join(',\r\n')}\n</data>`],
    ['elements', `<data>${gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`],
    ['base64', packed('', bytes)],
    ['zlib', packed('zlib', deflateSync(bytes))],
    ['gzip', packed('gzip', gzipSync(bytes))],
    ['zstd', packed('zstd', zstd(bytes))],
  ])('reads from %s', async (_, data) => {
    expect(picture(await read(data))).toBe('.#/_.');
  });

  it.each([
    ['<data encoding="csv">1,1,1</data>', /holds 3 cells/],
    ['<data encoding="csv">1,1,x,1</data>', /Cell 3 holds "x"/],
    ['<data encoding="csv">1,1,-1,1</data>', /Cell 3 holds "-1"/],
    ['<data encoding="base64">%%</data>', /base64 data is damaged/],
    [packed('zlib', deflateSync(Buffer.alloc(1e7))), /more than 16 bytes/],
    [packed('zlib', deflateSync(bytes).subarray(0, -2)), /damaged/],
    [packed('zlib', deflateSync(bytes).fill(7, 18)), /damaged|more than|holds/],
    [packed('zstd', zstd(bytes.subarray(4))), /less than 16 bytes/],
    [packed('zstd', zstd(Buffer.concat([bytes, bytes.subarray(12)]))), /more than 16 bytes/],
    [packed('lzma', bytes), /"compression" must be/],
  ])('is refused with its file and layer when wrong (%#)', async (data, reason) => {
    const message = await refusal(read(data));
    expect(message).toMatch(/^a\.tmx: layer "G": /);
    expect(message).toMatch(reason);
  });

  it('is refused before decoding when it is too large or too deep', async () => {
    const huge = layer('G', 1);
    expect(await refusal(readMap(tmx(30000, 30000, '', huge)))).toMatch(/too large/);
    expect(await refusal(readMap(tmx(8192, 8192, '', huge.repeat(5))))).toMatch(/cells in all layers/);
    for (const depth of [100, 50000]) {
      expect(await refusal(readMap(tmx(1, 1, '', '<group>'.repeat(depth) + '</group>'.repeat(depth))))).toMatch(
        /nested/,
      );
    }
  });

  it("keeps the editor's coordinates on an infinite map", async () => {
    const map = await loadMap('test/fixtures/formats/keep.tmj');
    expect([picture(map), map.world.origin, marked(map)]).toEqual(['__4/.#.', { x: -2, y: -2 }, ['start -2,-1,0']]);
    expect(map.world.get({ x: 0, y: -2 }).terrain).toBe('Mud');
  });

  it('reads JSON from before version 1.2', async () => {
    const tilesets = [
      { firstgid: 1, tiles: { 2: { type: 'wall' } }, tileproperties: { 1: { solid: '' }, 3: { cost: '2' } } },
    ];
    const layers = [{ type: 'tilelayer', data: [1, 2, 3, 4] }];
    const json = { version: 1, width: 4, height: 1, tilewidth: 8, tileheight: 8, tilesets, layers };
    expect(picture(await readMap(JSON.stringify(json)))).toBe('.##2');
  });

  it('names the line of damaged XML or JSON', async () => {
    expect(await refusal(readMap('\n\n<map>\n<layer></map>'))).toMatch(/^line 4: The XML is damaged/);
    expect(await refusal(readMap('{\n"layers": []\n"a": 1}'))).toMatch(/^line 3: The JSON is damaged/);
  });
});

describe("Tiled's flipped slopes", () => {
  const shapes = async (shape, flips, attributes) => {
    const map = await readMap(
      tmx(
        flips.length,
        1,
        tile(0, { shape }),
        layer(
          'G',
          flips.map((flip) => flip + 1),
        ),
        attributes,
      ),
    );
    return [[...map.world.surfaces()].map((surface) => surface.shape), map.warnings.join()];
  };

  it('turn as the picture does on an orthogonal map', async () => {
    const [ramps] = await shapes('East', [H, V, D, D + H, D + V]);
    expect(ramps).toEqual([Shape.West, Shape.East, Shape.South, Shape.South, Shape.North]);
    expect((await shapes('NorthEast', [H, V, D + H]))[0]).toEqual([Shape.NorthWest, Shape.SouthEast, Shape.SouthEast]);
  });

  it('swap east with south on an isometric map, with a warning if upside down', async () => {
    expect(await shapes('East', [H], ISOMETRIC)).toEqual([[Shape.South], expect.not.stringContaining('flipped')]);
    expect(await shapes('East', [V], ISOMETRIC)).toEqual([
      [Shape.North],
      expect.stringContaining('flipped vertically'),
    ]);
  });
});

describe("Tiled's objects", () => {
  it('become markers in the cell where they stand', async () => {
    const list = `<object name="point" x="16" y="31"><point/></object>
      <object class="Zone" x="0" y="0" width="48" height="16">${properties({ hp: 3 })}</object>
      <object id="7" gid="1" x="32" y="48" width="16" height="32"/>
      <object name="turned" x="16" y="0" width="48" height="16" rotation="90"/>`;
    const map = await readMap(tmx(3, 3, '', filled(9) + objects(list)));
    expect(marked(map)).toEqual(['point 1,1,0', 'Zone 1,0,0', 'object 7 2,2,0', 'turned 0,1,0']);
    expect(map.markers[1]).toMatchObject({ type: 'Zone', properties: { hp: 3 } });
  });

  it.each([
    [ISOMETRIC, 'square', 'x="40" y="24"', '2,1'],
    [ISOMETRIC, 'square', 'gid="1" x="48" y="32" width="32" height="64"', '2,1'],
    ['orientation="hexagonal" tilewidth="16" tileheight="16" hexsidelength="8"', 'hex-odd-r', 'x="20" y="20"', '0,1'],
    [
      'orientation="hexagonal" tilewidth="16" tileheight="16" hexsidelength="8" staggeraxis="x" staggerindex="even"',
      'hex-even-q',
      'x="8" y="20"',
      '0,0',
    ],
    ['orientation="staggered" tilewidth="32" tileheight="16"', 'staggered-odd-r', 'x="30" y="15"', '0,1'],
  ])('are placed on the grid %s', async (attributes, grid, object, cell) => {
    const map = await readMap(tmx(3, 3, '', filled(9) + objects(`<object name="a" ${object}/>`), attributes));
    expect([map.world.grid, ...marked(map)]).toEqual([grid, `a ${cell},0`]);
  });

  it('block the cells inside them on a collision layer, however thin', async () => {
    const list = `<object x="0" y="0" width="32" height="16"/><object x="48" y="16" width="3" height="32"/>
      <object x="0" y="48"><polygon points="0,0 0,-40 20,0"/></object>`;
    const map = await readMap(tmx(4, 3, '', filled(12) + objects(list, 'Collisions')));
    expect([picture(map), map.markers]).toEqual(['##../...#/#..#', []]);
  });

  it("give a region's cost to its cells, but not a picture's", async () => {
    const cost = properties({ cost: 5 });
    const list = `<object width="16" height="16">${cost}</object><object gid="1" x="16" y="16">${cost}</object>`;
    expect(picture(await readMap(tmx(2, 1, '', filled(2) + objects(list))))).toBe('5.');
  });
});

describe('The classes of a Tiled project', () => {
  const member = (name, value, propertyType?) => ({ name, value, propertyType });
  const project = (types) =>
    JSON.stringify({
      propertyTypes: Object.entries(types).map(([name, members]) => ({ name, type: 'class', members })),
    });
  const types = {
    Oak: [member('collides', true)],
    Ground: [member('collides', false), member('cost', 0), member('terrain', ''), member('z', 0)],
    Going: [member('cost', 3)],
    Bog: [member('going', {}, 'Going')],
    Guard: [member('speed', 2), member('team', 'red')],
  };
  const read = (map, classes = types) =>
    readFiles({ 'a.tmx': map, 'a.tiled-project': project(classes) }, { tiledProject: 'a.tiled-project' });

  it('give their defaults to tiles, through members and class properties too', async () => {
    const going = '<properties><property name="going" type="class" propertytype="Going"/></properties>';
    const tiles = [
      tile(0, {}, 'type="Oak"'),
      tile(1, { collides: false }, 'type="Oak"'),
      tile(2, {}, 'class="Bog"'),
      `<tile id="3">${going}</tile>`,
    ];
    expect(picture(await read(tmx(4, 1, tiles.join(''), layer('G', '1,2,3,4'))))).toBe('#.33');
  });

  it('give their defaults to layers and objects', async () => {
    const guard = objects(`<object name="g" type="Guard" x="1" y="1">${properties({ team: 'blue' })}</object>`);
    const map = await read(tmx(2, 1, '', filled(2) + layer('G', '0,1', {}, 'class="Going"') + guard));
    expect([picture(map), map.markers[0].properties]).toEqual(['.3', { speed: 2, team: 'blue' }]);
  });

  it('do not open a collision layer by a member that was left blank', async () => {
    const map = await read(tmx(2, 1, tile(1, {}, 'type="Ground"'), filled(2) + layer('Collision', '0,2')));
    expect(picture(map)).toBe('.#');
  });

  it('end in an error if they hold each other', async () => {
    const loop = read(tmx(1, 1, '', filled(1)), { Oak: [member('again', {}, 'Oak')] });
    expect(await refusal(loop)).toMatch(/^a.tiled-project: Classes are nested/);
  });
});

describe("Tiled's references", () => {
  const map = (body) =>
    `<map width="2" height="1" tilewidth="16" tileheight="16"><tileset firstgid="5" source="../sets/a.xml"/>${layer('G', '5,6')}${body}</map>`;
  const tileset = `<tileset name="a" tilewidth="16" tileheight="16">${WALL}${tile(3, { hp: 1, mp: 1 }, 'type="Orc"')}</tileset>`;

  it('are relative to the file that holds them, and templates have their own gids', async () => {
    const read = await readFiles({
      'game/maps/m.tmx': map(objects(`<object template="t/orc.tx" x="0" y="16">${properties({ mp: 3 })}</object>`)),
      'game/sets/a.xml': tileset,
      'game/maps/t/orc.tx': '{"tileset": {"firstgid": 1, "source": "..\\\\..\\\\sets/a.xml"}, "object": {"gid": 4}}',
    });
    expect(picture(read)).toBe('.#');
    expect(read.markers).toEqual([{ name: 'Orc', type: 'Orc', x: 0, y: 0, z: 0, properties: { hp: 1, mp: 3 } }]);
  });

  it('must be there unless ignoreMissing is set', async () => {
    const files = { 'https://example.com/maps/m.tmx': map('') };
    expect(await refusal(readFiles(files))).toMatch(/"https:\/\/example.com\/sets\/a.xml" is missing.*ignoreMissing/);
    expect(picture(await readFiles(files, { ignoreMissing: true }))).toBe('..');
  });

  it('give our own error, with the cause, when the callback throws', async () => {
    const readFile = () => Promise.reject(new Error('offline'));
    expect(await refusal(readMap(map(''), { readFile }))).toMatch(/a.xml" cannot be read \(Error: offline\)/);
  });

  it('end in an error when they loop', async () => {
    expect(await refusal(readFiles({ 'm/m.tmx': map(''), 'sets/a.xml': '<tileset source="a.xml"/>' }))).toMatch(/loop/);
    const template = '<template><object template="t.tx"/></template>';
    const files = { 'm/m.tmx': map(objects('<object template="t.tx"/>')), 'sets/a.xml': tileset, 'm/t.tx': template };
    expect(await refusal(readFiles(files))).toMatch(/loop/);
  });

  it('do not show the content of a file that is no tileset', async () => {
    const message = await refusal(readFiles({ 'm/m.tmx': map(''), 'sets/a.xml': 'private words' }));
    expect(message).toBe('sets/a.xml: This is not a Tiled tileset. Correct the reference to it.');
  });
});

it('the bundled mountain uses the nine shapes, and its markers can be reached', async () => {
  const { world, markers, warnings, view } = await loadMap('assets/tiled/mountain.tmx');
  expect([warnings, view]).toEqual([[], 'isometric']);
  expect(new Set([...world.surfaces()].map(({ shape }) => shape))).toEqual(new Set(TILESET_SHAPES));
  expect(marked({ markers })).toEqual(['start 1,18,0', 'summit 6,6,4', 'tower 18,11,2']);
  const paths = new Pathfinder(world);
  expect(markers.map((marker) => paths.canReach(markers[0], marker))).toEqual([true, true, true]);
});
