import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { writeOutput } from '../../src/cli/write-output.js';
import { parseTextMap, readBaked } from '../../src/formats/index.js';
import { Pathfinder } from '../../src/index.js';

const MAIN = resolve('dist/cli/main.js');
const FILES = {
  'room.txt': 'origin -2,-1\nmarker start -2,-1\nmarker Exit 2,-1\nmarker twin 0,0\nmarker twin 1,0\n..#..\n.....\n',
  'named.txt': 'marker a 0,0\nmarker "\\u009b2J\\u202e" 3,0\n..#.\n',
  'split.txt': '..#.\n',
  'hill.txt': 'link 0,1 to 3,0 cost 9 oneWay\n.<..\n..#.\nheights\n0112\n0000\n',
  'ragged.txt': '...\n..\n',
  'plain.txt': `${'.'.repeat(20_000)}\n`,
  'vast.map': 'type octile\nheight 99999\nwidth 99999\nmap\n.\n',
  'page.png': 'Not found',
  'matrix.json': '[[0, 5, 0]]',
  'walk.json': '\ufeff{ "walkable": [0, 5] }\r\n',
  'wide.json': Buffer.from('\ufeff{}', 'utf16le'),
  'typo.json': '{ "walkabel": [0] }',
};
const folder = mkdtempSync(join(tmpdir(), 'tilewise-'));
const inFolder = (name) => join(folder, name);
for (const [name, text] of Object.entries(FILES)) writeFileSync(inFolder(name), text);
afterAll(() => rmSync(folder, { recursive: true }));

function tilewise(words) {
  return spawnSync(process.execPath, [MAIN, ...words.split(' ')], { cwd: folder, encoding: 'utf8' });
}

function json(words) {
  const { status, stdout } = tilewise(`${words} --json`);
  return { status, ...JSON.parse(stdout) };
}

describe('path', () => {
  it('draws the way between negative coordinates, with no colour in a pipe', () => {
    const { status, stdout, stderr } = tilewise('path room.txt -2,-1 2,-1,0');
    expect([status, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/-1 A . # . B/);
    expect(stdout).toContain('6 steps, cost 6, from (-2, -1, 0) to (2, -1, 0).');
  });

  it('takes markers and mover options, and answers in JSON', () => {
    const path = json('path room.txt start exit --diagonals clear --cost floor=2');
    expect(path).toMatchObject({ status: 0, found: true, steps: 4, cost: expect.closeTo(4 + 4 * Math.SQRT2) });
    expect([path.tiles.length, path.tiles[0]]).toEqual([5, { x: -2, y: -1, z: 0 }]);
  });

  it('exits with 1 when there is none', () => {
    expect(json('path split.txt 0,0 3,0')).toEqual({ status: 1, found: false, reason: 'unreachable' });
    expect(json('path split.txt 0,0 3,0 --closest')).toMatchObject({ status: 1, partial: true, steps: 1 });
    expect(tilewise('path split.txt 0,0 2,0')).toMatchObject({ status: 1, stdout: expect.stringContaining('goal') });
  });

  it('reads options for the map from --config, and warns on standard error', () => {
    expect(json('path matrix.json 0,0 2,0 --config walk.json').steps).toBe(2);
    expect(tilewise('path split.txt 0,0 1,0 --config walk.json').stderr).toMatch(/^tilewise: warning: .*walkable/);
  });

  it('is quiet when its reader closes the pipe', async () => {
    const child = spawn(process.execPath, [MAIN, 'path', 'plain.txt', '0,0', '19999,0', '--json'], { cwd: folder });
    const errors = child.stderr.toArray();
    child.stdout.destroy();
    expect([(await once(child, 'exit'))[0], await errors]).toEqual([0, []]);
  });
});

it('sight says what is in the way', () => {
  expect(json('sight room.txt start exit')).toMatchObject({ status: 0, visible: false, blocker: { x: 0, y: -1 } });
  expect(tilewise('sight room.txt -2,0 2,0').stdout).toMatch(/A \* \* \* B.*\(-2, 0, 0\) sees \(2, 0, 0\)\./s);
});

it('render writes SVG with overlays, or draws in the terminal', () => {
  const report = json('render room.txt -o room.svg --path -2,-1 exit --area -1,0 --fov start --regions');
  const svg = readFileSync(inFolder('room.svg'), 'utf8');
  expect(report).toEqual({ status: 0, file: 'room.svg', bytes: svg.length });
  expect(svg).toMatch(/^<svg .*>Exit<\/text>/s);
  expect(tilewise('render split.txt --regions --path 0,0 3,0')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('a a # b'),
  });
});

it('check fails on findings and passes without', () => {
  expect(json('check split.txt')).toMatchObject({ status: 1, ok: false, findings: [{ kind: 'cut-off', x: 3, y: 0 }] });
  expect(tilewise('check split.txt').stdout).toContain('split.txt: cut-off: 1 tile at (3, 0, 0)');
  expect(tilewise('check split.txt --min-size 2').status).toBe(0);
});

describe('bake', () => {
  it('writes a file with markers, rules and an index, which other commands open', () => {
    expect(json('bake room.txt -o room.bin --index --diagonals clear')).toMatchObject({ status: 0, index: true });
    const { world, mover, index } = readBaked(readFileSync(inFolder('room.bin')));
    const paths = new Pathfinder(world, mover);
    paths.loadIndex(index);
    expect(paths.indexStatus.kind).not.toBe('none');
    expect(json('path room.bin start exit').steps).toBe(4);
  });

  it('writes exits that agree with the library on every pair of tiles', () => {
    tilewise('bake hill.txt -o exits.json --drop 1 --diagonals one-corner');
    const { tiles, ...header } = JSON.parse(readFileSync(inFolder('exits.json'), 'utf8'));
    const { world } = parseTextMap(FILES['hill.txt']);
    const paths = new Pathfinder(world, { drop: 1, diagonals: 'one-corner' });
    const key = ({ x, y, z }) => `${x},${y},${z}`;
    expect(header).toMatchObject({ format: 'tilewise-exits', version: 1, grid: 'square', mover: { drop: 1 } });
    for (const from of world.surfaces()) {
      expect(tiles[key(from)]?.exits).toBe(paths.canStand(from) ? paths.exitsOf(world.idAt(from)) : undefined);
      for (const to of world.surfaces())
        expect(tiles[key(from)]?.steps[key(to)] ?? Infinity).toBe(paths.stepCost(from, to));
    }
  });

  it('keeps the old file, and leaves nothing else, when writing fails halfway', async () => {
    const before = readdirSync(folder);
    function* failing() {
      yield 'half';
      throw new Error('The disk is full.');
    }
    await expect(writeOutput(inFolder('split.txt'), failing())).rejects.toThrow('The disk is full.');
    expect([readFileSync(inFolder('split.txt'), 'utf8'), readdirSync(folder)]).toEqual([FILES['split.txt'], before]);
  });

  it('writes through a symbolic link', async () => {
    writeFileSync(inFolder('target'), 'old');
    symlinkSync('target', inFolder('link'));
    await writeOutput(inFolder('link'), 'new');
    expect([readFileSync(inFolder('target'), 'utf8'), lstatSync(inFolder('link')).isSymbolicLink()]).toEqual([
      'new',
      true,
    ]);
  });
});

it.each([
  ['path missing.txt 0,0 1,0', 'missing.txt'],
  ['path ragged.txt 0,0 1,0', 'ragged.txt: line 2'],
  ['path room.txt 0,0', "missing required argument 'to'"],
  ['path room.txt 0,0 9,9', '(9, 9) is off the map'],
  ['path room.txt 0,0 -1.5,0', '"-1.5,0" is neither X,Y[,Z]'],
  ['path room.txt 0,0 \x1b[2J', 'Its markers are "start", "Exit", "twin"'],
  ['path room.txt 0,0 twin', 'Several markers are named "twin"'],
  ['path room.txt 0,0 1,0 --climb high', "'high' is invalid"],
  ['path room.txt 0,0 1,0 --diagonal clear', 'Did you mean --diagonals?'],
  ['path room.txt 0,0 1,0 --cost lava=1', 'Unknown terrain "lava"'],
  ['check matrix.json --config typo.json', 'typo.json'],
  ['render room.txt -o room.png', 'Pictures are SVG'],
  ['bake room.txt -o ./room.txt', 'would be lost'],
  ['check room.txt --config wide.json', 'wide.json: This is not UTF-8 text'],
  ['bake room.txt -o nowhere/room.bin', 'cannot be written: its folder does not exist'],
  ['check room.txt --marker 0,0', '"0,0" is not a marker of the map'],
  ['walk room.txt', "unknown command 'walk'"],
])('%j is refused in one line, with exit code 2', (words, cause) => {
  const { status, stdout, stderr } = tilewise(words);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^tilewise: \P{Cc}+\n$/u);
  expect(stderr).toContain(cause);
});

it.each(['path', 'sight', 'render', 'check', 'bake'])('%s has help', (name) => {
  expect(tilewise(`${name} --help`)).toMatchObject({ status: 0, stdout: expect.stringMatching(/--json.*Example/s) });
});

it('the demo climbs the mountain, checks a range and draws a hex sight line', () => {
  const { status, stdout } = spawnSync(process.execPath, ['scripts/demo.ts'], { encoding: 'utf8' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/113 steps.*foot of the cliff.*: no\n.*along the ledge.*: yes.*scout: clear.*wolf: blocked/s);
});

describe('what comes from outside', () => {
  it('is escaped in JSON, and reads back the same', () => {
    const { stdout } = tilewise('check named.txt --json');
    expect(stdout).toMatch(/^[ -~]+\n$/);
    expect(JSON.parse(stdout).findings[0].marker).toBe('\u009b2J\u202e');
  });

  it.each([
    ['check split.txt --config gone.json', /^tilewise: gone\.json: There is no such file/],
    ['check vast.map', /^tilewise: vast\.map: width .* to 32000, not 99999/],
    ['check page.png', /^tilewise: page\.png: This is not a whole PNG/],
  ])('is refused by its cause: %s', (words, message) => {
    expect(tilewise(words)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
