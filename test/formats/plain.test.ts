import { crc32, deflateSync } from 'node:zlib';
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { fromMatrix, parseMovingAiMap, parseScenarios, readMap } from '../../src/formats/index.js';
import { Pathfinder, Shape } from '../../src/index.js';
import { picture, places, refusal } from './support.js';

describe('Moving AI files', () => {
  const text = 'type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GWW\r\n@OTS\r\n';

  it('have water that can be crossed but not entered from land', async () => {
    const map = await readMap(text);
    const paths = new Pathfinder(map.world);
    expect(picture(map)).toBe('..../###.');
    expect(paths.canStep({ x: 2, y: 0 }, { x: 3, y: 0 })).toBe(true);
    expect(paths.canStep({ x: 1, y: 0 }, { x: 2, y: 0 })).toBe(false);
    expect(paths.canStep({ x: 3, y: 1 }, { x: 3, y: 0 })).toBe(false);
  });

  it('are refused where the rows do not match the header', () => {
    expect(() => parseMovingAiMap(text.replace('height 2', 'height 30000'))).toThrow(/height 30000, but 2 rows/);
    expect(() => parseMovingAiMap(text.replace('S', ''))).toThrow(/line 6: .*width 4/);
    expect(() => parseMovingAiMap(text.replace('S', '?'))).toThrow(/line 6, column 4: Unknown tile "\?"/);
  });

  it('list scenarios, whose map path may hold spaces', async () => {
    const scenarios = 'version 1.0\n3\tmy maps/a.map\t4 2\t0\t1\t2\t0\t2.41\n\n';
    expect(parseScenarios(scenarios)).toEqual([
      { from: { x: 0, y: 1 }, to: { x: 2, y: 0 }, length: 2.41, bucket: 3, map: 'my maps/a.map', width: 4, height: 2 },
    ]);
    expect(() => parseScenarios('version 1\n0 a 1 1 0 0 0 x 1', 's')).toThrow(/^s: line 2: .*goal y/);
    expect(await refusal(readMap(scenarios))).toMatch(/list of scenarios/);
  });
});

describe('a damaged file', () => {
  it('of scenarios is refused if it is empty', () => {
    expect(() => parseScenarios(' \n', 'a.scen')).toThrow(/^a.scen: The file is empty/);
  });

  const rows = '[0, 0, 0, 0, 0, 0],\n'.repeat(5);
  it.each([
    [`[\n${rows}]`, 7],
    [`[\n${rows}[0, NaN],\n${rows}[0]]`, 7],
    [`[\n${rows}[0, 0],\n\n`, 7],
    [`[\n// floor\n${rows}[0]]`, 2],
    ['\uFEFF[\r[0],\r]', 3],
  ])('of JSON has its line named: %j', async (text, line) => {
    expect(await refusal(readMap(text))).toMatch(new RegExp(`^line ${line}: The JSON is damaged`));
  });
});

describe('a matrix', () => {
  it('that Tiled exported as CSV is open where it has no tile', async () => {
    const read = (text, options = {}) => readMap(text, { file: 'walls.csv', ...options });
    expect(picture(await read('-1,7\n3,-1'))).toBe('.#/#.');
    expect((await read('-1,7\n3,-1', { walkable: [-1] })).warnings).toEqual([]);
    const doubtful = await read('-1,0\n0,0');
    expect([picture(doubtful), doubtful.warnings[0]]).toEqual(['#./..', expect.stringMatching(/Tiled.*\[-1\]/)]);
  });

  const rows = [
    [0, 1, 2],
    [0, 0, 3],
  ];

  it('is open at 0 and blocked elsewhere, with a warning for numbers above 1', () => {
    const map = fromMatrix(rows);
    expect(picture(map)).toBe('.##/..#');
    expect(map.warnings).toEqual([expect.stringMatching(/"2", "3" .*walkable/)]);
  });

  it('takes a list of walkable numbers and costs, as EasyStar does', () => {
    const map = fromMatrix(rows, { walkable: [1, 2], tiles: { 2: { cost: 5 } }, grid: 'hex-odd-q' });
    expect([picture(map), map.world.grid, map.warnings]).toEqual(['#.5/###', 'hex-odd-q', []]);
  });

  it.each([
    [{ tiles: { 2: 5 } }, 'the rule for tile 2 must be an object, not 5'],
    [{ tiles: { 2: { costs: 5 } } }, /rule for tile 2 must be one of .*"cost".*not "costs"/],
    [{ walkable: 2 }, 'walkable must be a list of numbers'],
    [{ walkable: ['0'] }, 'walkable must be a list of numbers'],
  ])('is refused with the options %j', (options, message) => {
    expect(() => fromMatrix([[0, 2]], options as never)).toThrow(message);
  });

  it('keeps a wall blocked under a rule that only says how it looks', () => {
    expect(picture(fromMatrix([[0, 1, 2]], { tiles: { 1: { opaque: false }, 2: {} } }))).toBe('.#.');
  });

  it('may hold typed rows, booleans, fractions and gaps', () => {
    const map = fromMatrix([new Uint8Array([1, 0]), [true, null], [0.5, -1]], { tiles: { 0.5: { cost: 2 } } });
    expect(picture(map)).toBe('#./#_/2#');
  });

  it.each([
    '0,1,0\n1,0,0',
    '\uFEFFsep=;\r\n0;1;0;\r\n;;;\r\n1;0;0;\r\n',
    '"0", "1", "0"\n\n1.0, 0, 0 ',
    '0\t1\t0\n1\t0\t0',
    '0  1 0\n1 0  0',
    '010\n100',
    'FALSE,TRUE,FALSE\nTRUE,FALSE,FALSE',
    '[[0,1,0],[1,0,0]]',
    '{ "name": "a", "grid": [[0,1,0],[1,0,0]] }',
  ])('reads from the file %j', async (text) => {
    expect(picture(await readMap(text))).toBe('.#./#..');
  });

  it('keeps the empty rows of a sheet on which only walls were typed', async () => {
    const map = await readMap('1,,1\n,,\n,1,\n,,\n', { empty: {} });
    expect([picture(map), map.warnings]).toEqual(['#.#/.../.#.', []]);
    expect((await readMap('0,,1')).warnings).toEqual([expect.stringContaining('Set empty')]);
  });

  it('names the row or cell at fault', async () => {
    expect(await refusal(readMap('0,1\n\n0'))).toMatch(/^line 3: This row has 1 cells/);
    expect(await refusal(readMap('0;1,5'))).toMatch(/^line 1, column 2: "1,5" is not a number/);
    expect(await refusal(readMap('a,b\n0,1', { file: 'm.CSV' }))).toMatch(/^m.CSV: line 1, column 1: .*no headings/);
    expect(() => fromMatrix([[0, {}]])).toThrow(/row 1, column 2/);
  });
});

describe('a height map', () => {
  const grey = (width, data, depth = 8) => {
    const samples = depth === 16 ? new Uint16Array(data) : new Uint8Array(data);
    return encode({ width, height: data.length / width, data: samples, channels: 1, depth });
  };
  const shapes = ({ world }) => [...world.surfaces()].map(({ shape }) => shape);

  function png(width, height, depth, colourType, raw, interlace = 0, extra = []) {
    const chunk = ([type, data]) => {
      const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
      bytes.writeUInt32BE(data.length);
      bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
      return bytes;
    };
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, interlace]);
    header.writeUInt32BE(width);
    header.writeUInt32BE(height, 4);
    const chunks = [['IHDR', header], ...extra, ['IDAT', deflateSync(Buffer.from(raw))], ['IEND', []]];
    return Buffer.concat([grey(1, [0]).subarray(0, 8), ...chunks.map(chunk)]);
  }

  it('makes slopes of single steps and cliffs of higher ones', async () => {
    const map = await readMap(grey(5, [0, 40, 40, 120, 120]));
    expect(places(map)).toEqual(['0,0,0', '1,0,1', '2,0,1', '3,0,3', '4,0,3']);
    expect(shapes(map)).toEqual([Shape.Flat, Shape.West, Shape.Flat, Shape.Flat, Shape.Flat]);
  });

  it('lets a mover take every step on gentle ground', async () => {
    const data = Array.from({ length: 400 }, (_, i) =>
      Math.round(4 + 2 * Math.sin((i % 20) / 5) + Math.cos(Math.floor(i / 20) / 3)),
    );
    const { world } = await readMap(grey(20, data));
    const paths = new Pathfinder(world);
    for (let y = 0; y < 19; y++) {
      for (let x = 0; x < 19; x++) {
        expect(paths.canStep({ x, y }, { x: x + 1, y }) && paths.canStep({ x, y }, { x, y: y + 1 })).toBe(true);
      }
    }
  });

  it('asks how high white is, and follows the answer', async () => {
    const bytes = grey(3, [1, 32768, 65535], 16);
    expect((await readMap(bytes)).warnings).toEqual([expect.stringContaining('heightMap.layers')]);
    const map = await readMap(bytes, { heightMap: { layers: 3, slopes: false, seaLevel: 1 } });
    expect([places(map), picture(map), map.warnings]).toEqual([['0,0,0', '1,0,1', '2,0,2'], '#..', []]);
  });

  it('reads packed, indexed, transparent and interlaced pictures', async () => {
    const read = async (bytes) => places(await readMap(bytes, { heightMap: { slopes: false } }));
    expect(await read(png(3, 1, 2, 0, [0, 0b00011100]))).toEqual(['0,0,0', '1,0,1', '2,0,3']);
    const palette = [
      ['PLTE', [9, 9, 9, 1, 1, 1, 2, 2, 2]],
      ['tRNS', [0]],
    ];
    expect(await read(png(3, 1, 8, 3, [0, 0, 1, 2], 0, palette))).toEqual(['1,0,1', '2,0,2']);
    expect(await read(png(2, 1, 8, 6, [0, 1, 1, 1, 255, 5, 5, 5, 0]))).toEqual(['0,0,1']);
    expect(await read(png(2, 2, 8, 0, [0, 0, 0, 1, 0, 2, 3], 1))).toEqual(['0,0,0', '1,0,1', '0,1,2', '1,1,3']);
  });

  it('is refused before it is unpacked if it is too large, or larger than it says', async () => {
    expect(await refusal(readMap(png(30000, 30000, 8, 0, [0])))).toMatch(/too large/);
    expect(await refusal(readMap(png(2, 2, 8, 0, new Uint8Array(1e6))))).toMatch(/more than 6 bytes/);
    expect(await refusal(readMap(grey(2, [0, 1]).subarray(0, 45)))).toMatch(/cut short/);
  });
});
