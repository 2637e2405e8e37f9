import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseTextMap, readMap, writeTextMap } from '../../src/formats/index.js';
import { GRIDS, Shape, World } from '../../src/index.js';
import { facts, marked, picture, places } from './support.js';

describe('a text map', () => {
  it('needs no header, and # is blocked and opaque', () => {
    const map = parseTextMap('..#\n_..');
    expect(picture(map)).toBe('..#/_..');
    expect(map.world.terrains.wall).toMatchObject({ blocked: true, opaque: true });
  });

  it('reads every kind of line in version 1', () => {
    const map = parseTextMap(readFileSync('test/fixtures/formats/version-1.txt', 'utf8'));
    const { world } = map;
    expect(picture(map)).toBe('..3.#/...._/.....');
    expect(map.view).toBe('isometric');
    expect(marked(map)).toEqual(['start -1,2,0', 'under bridge 1,3,0']);
    expect(world.column({ x: -1, y: 4 })).toEqual([{ x: -1, y: 4, z: 1, terrain: 'floor', shape: Shape.SouthWest }]);
    expect(world.get({ x: 0, y: 3, z: 1 }).shape).toBe(Shape.West);
    expect(world.column({ x: 1, y: 3 }).map(({ terrain }) => terrain)).toEqual(['floor', 'planks']);
    expect(world.terrains['tall grass']).toMatchObject({ hindrance: 0.5, height: 1 });
    expect([...world.walls()]).toMatchObject([{ tile: { x: 0, y: 2 }, side: 2, blocks: 'movement', way: 'out' }]);
    expect([...world.links()]).toMatchObject([{ to: { x: 3, y: 4 }, cost: 5, name: 'ladder' }]);
  });

  it('reads the same however it was typed or saved', () => {
    const clean = facts(parseTextMap('grid hex-odd-r\nterrain mud cost 2\nlegend ~ mud\n.~#\n#..').world);
    const typed = '\uFEFFGrid: HEX-ODD-R \r\n\r\nterrain mud: cost=2; // slow\rlegend: ~ = mud\n. ~ #\n # . .\t\n\n';
    expect(facts(parseTextMap(typed).world)).toEqual(clean);
  });

  it('is not taken for XML when it starts with a ramp', async () => {
    expect(places(await readMap('<vvv'))).toHaveLength(4);
  });

  it.each([
    ['...\n..', /^a\.txt: line 2: This row has 2 tiles, but line 1 has 3/],
    ['..\n.x', /line 2, column 2: Unknown tile "x"/],
    ['#  ##\n#  ##', /line 1: .*has gaps/],
    ['legend ~ bog\n~', /line 1: Unknown terrain "bog"/],
    ['terrain bog cost 0\n.', /line 1: The cost of terrain "bog" must be/],
    ['terrain bog cots 2\n.', /Unknown setting "cots"/],
    ['grid hex-odd-q\n.>', /line 2, column 2: Hexes are flat/],
    ['layer 0\n.\nlayer 0\n#', /line 4: Tile \(0, 0, 0\) is drawn twice/],
    ['size 1,1\n..', /line 2: .*off the map/],
    ['size 9000,9000', /too large/],
    ['..\nheights\n123', /line 3: This row has 3 heights for 2 tiles/],
    ['tilewise 2\n.', /reads version 1/],
    ['._\nwall 1,0 east', /line 2: There is no surface/],
    ['.\u001b', /Unknown tile "\\u001b"/],
    ['\n', /The map is empty/],
    [['..', '.#'], /must be text/],
    ['legend 🌲 wall\n🌲.🐉', /line 2, column 3: Unknown tile "🐉"/],
  ])('names the cause and place of the fault in %j', (text, message) => {
    expect(() => parseTextMap(text, 'a.txt')).toThrow(message);
  });
});

describe('writing a text map', () => {
  it('gives text that reads back as an equal world', async () => {
    const small = (most) => fc.integer({ min: 0, max: most });
    const terrain = fc.record(
      {
        cost: fc.double({ min: 1e-9, max: 1e30, noNaN: true }),
        opaque: fc.boolean(),
        deck: fc.boolean(),
        height: small(3),
      },
      { requiredKeys: [] },
    );
    const worlds = fc.record({
      grid: fc.constantFrom(...GRIDS),
      terrains: fc.dictionary(fc.string({ unit: 'binary', maxLength: 3 }), terrain, { minKeys: 1, maxKeys: 30 }),
      scale: fc.constantFrom(1, 40),
      edits: fc.array(fc.tuple(small(5), small(5), fc.integer({ min: -7, max: 7 }), small(99), small(14)), {
        size: 'large',
      }),
    });
    const property = fc.property(worlds, ({ grid, terrains, scale, edits }) => {
      const world = new World({ grid, width: 6 * scale, height: 6, origin: { x: -3, y: 1 }, terrains });
      const names = Object.keys(terrains);
      for (const [x, y, z, pick, shape] of edits) {
        const surface = { terrain: names[pick % names.length], shape: grid.startsWith('hex') ? 15 : shape + 1 };
        world.set({ x: x * scale - 3, y: y + 1, z }, surface);
      }
      const [first, second] = world.surfaces();
      if (second) {
        world.setWall(first, world.layout.lattice.sides[0], { way: 'in', height: 2 });
        world.link(first, second, { name: names[0], cost: 2 });
      }
      const markers = [{ name: names[0], x: -3, y: 1, z: 4 }];
      const map = parseTextMap(writeTextMap(world, { markers }));
      expect(facts(map.world)).toEqual(facts(world));
      expect(map.markers).toEqual(markers);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('has symbols for a thousand terrains, and adds none to a world without any', () => {
    const many = new World({ width: 1000, height: 1 });
    for (let x = 0; x < 1000; x++) {
      many.defineTerrain(`t${x}`, {});
      many.set({ x, y: 0 }, { terrain: `t${x}` });
    }
    for (const world of [many, new World({ width: 2, height: 2 })]) {
      expect(facts(parseTextMap(writeTextMap(world)).world)).toEqual(facts(world));
    }
  });
});
