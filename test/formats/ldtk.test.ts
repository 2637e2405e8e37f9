import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readMap } from '../../src/formats/index.js';
import { Shape } from '../../src/index.js';
import { marked, picture, readFiles, refusal } from './support.js';

const project = () => JSON.parse(readFileSync('test/fixtures/formats/cellar.ldtk', 'utf8'));

function read(change = (_) => {}, options = {}) {
  const json = project();
  change(json);
  return readMap(JSON.stringify(json), options);
}

describe('an LDtk project', () => {
  it('places its levels in the world, with values, tags, custom data and entities', async () => {
    const map = await read();
    expect([picture(map), map.world.origin, map.warnings]).toEqual(['#..__/.#3.#', { x: -3, y: 0 }, []]);
    expect(map.markers).toEqual([{ name: 'Hero', x: -3, y: 1, z: 0, properties: { cost: 7 } }]);
    expect(map.world.get({ x: -2, y: 0 }).terrain).toBe('mud');
  });

  it('gives one level in its own coordinates', async () => {
    const map = await read(undefined, { level: 'West', tiles: { mud: { cost: 2 } } });
    expect([picture(map), marked(map)]).toEqual(['#2./.#3', ['Hero 0,1,0']]);
    expect(await refusal(read(undefined, { level: 'South' }))).toMatch(/one of "West", "East"/);
  });

  it('keeps the levels of a linear world apart', async () => {
    expect(picture(await read((json) => Object.assign(json, { worldLayout: 'LinearHorizontal' })))).toBe(
      '#.._.#/.#3___',
    );
    expect(picture(await read((json) => Object.assign(json, { worldLayout: 'LinearVertical' })))).toBe(
      '#../.#3/___/.#_',
    );
  });

  it('stacks levels by depth without burying any', async () => {
    const { world } = await read((json) => Object.assign(json.levels[1], { worldX: -24, worldDepth: 1 }));
    expect(world.column({ x: -3, y: 1 }).map((surface) => [surface.z, world.isBuried(surface)])).toEqual([
      [0, false],
      [1, false],
    ]);
  });

  it('loads the first of several worlds, or the one named', async () => {
    const split = (json) => {
      json.worlds = json.levels.splice(0).map((level) => ({ identifier: `${level.identifier}s`, levels: [level] }));
    };
    expect((await read(split)).warnings).toEqual([expect.stringMatching(/Set world to one of "Wests", "Easts"/)]);
    expect(picture(await read(split, { world: 'Easts' }))).toBe('.#');
  });

  it('reads external levels, alone too, and refuses a loop', async () => {
    const json = project();
    const level = JSON.stringify(json.levels[1]);
    Object.assign(json.levels[1], { layerInstances: null, externalRelPath: 'p/East.ldtkl' });
    const main = { 'p.ldtk': JSON.stringify(json) };
    expect(picture(await readFiles({ ...main, 'p/East.ldtkl': level }))).toBe('#..__/.#3.#');
    expect((await readFiles({ 'p/East.ldtkl': level, ...main })).world.get({ x: 1, y: 0 }).terrain).toBe('wall');
    expect(await refusal(readFiles(main))).toMatch(/"p\/East.ldtkl" is missing/);
    expect(await refusal(readFiles({ ...main, 'p/East.ldtkl': JSON.stringify(json.levels[1]) }))).toMatch(/loop/);
  });

  it('leaves out a layer on another grid, and says so', async () => {
    const map = await read((json) => Object.assign(json.levels[0].layerInstances[1], { __gridSize: 4 }));
    expect([picture(map), map.warnings]).toEqual(['#..__/....#', [expect.stringMatching(/"Props" .*onlyLayers/)]]);
  });

  it('has no floor at 0 where floor has a value', async () => {
    const map = await read((json) => Object.assign(json.defs.layers[0].intGridValues[0], { identifier: 'floor' }));
    expect(picture(map)).toBe('#.___/_#3_#');
  });

  it('takes a value without a name to block, with a warning', async () => {
    const map = await read((json) => Object.assign(json.defs.layers[0].intGridValues[0], { identifier: null }));
    expect([picture(map), map.warnings]).toEqual(['##.__/.#3.#', [expect.stringMatching(/"Terrain:2" .*tiles/)]]);
  });

  it('flips slopes, and reads the old list of values', async () => {
    const { world } = await read(({ levels }) => {
      levels[0].layerInstances[1].gridTiles = [{ px: [0, 8], t: 6, f: 1 }];
      Object.assign(levels[1].layerInstances[0], { intGridCsv: undefined, intGrid: [{ coordId: 0, v: 0 }] });
    });
    expect([world.get({ x: -3, y: 1 }).shape, world.get({ x: 0, y: 1 }).terrain]).toEqual([Shape.West, 'wall']);
  });
});
