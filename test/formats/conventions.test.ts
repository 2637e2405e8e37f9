import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkMapOptions, readMap } from '../../src/formats/index.js';
import { Pathfinder, Shape, TILESET_SHAPES, World } from '../../src/index.js';
import { facts, ISOMETRIC, layer, picture, places, refusal, tile, tmx } from './support.js';

const SHAPED = '<tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile>';
/** A map of one row. */
const row = (width, tiles, layers, options = {}, attributes = undefined) =>
  readMap(tmx(width, 1, tiles, layers, attributes), options);
const terrainAt = ({ world }, x) => world.terrains[world.get({ x, y: 0 }).terrain];
const warning = (pattern) => [expect.stringMatching(pattern)];

describe('with no options', () => {
  it.each([
    [tile(1, { collides: true }), '.#'],
    [tile(1, { collides: false }), '..'],
    [tile(1, { isSolid: 'true' }), '.#'],
    [tile(1, { ge_collide: true }), '.#'],
    [tile(1, { Walkable: false }), '.#'],
    [tile(1, { blocked: false, solid: true }), '.#'],
    [tile(1, {}, 'class="Wall"'), '.#'],
    [tile(1, { terrain: 'wall' }), '.#'],
    [tile(1, { tile_type: 'Obstacle' }), '.#'],
    [tile(1, { type: 'wall', walkable: true }), '..'],
    [tile(1, { terrain: 'solid ground' }), '..'],
    [SHAPED, '.#'],
    ['<tile id="1"><objectgroup/></tile>', '..'],
    [tile(1, { cost: -1 }), '.#'],
    [tile(1, { cost: 0 }), '..'],
    [tile(1, { movementCost: 3 }), '.3'],
    [
      `<tile id="1"><properties><property name="Biome" type="class">${tile(0, { move_cost: 4 }).replace(/<\/?tile.*?>/g, '')}</property></properties></tile>`,
      '.4',
    ],
  ])('the tile %s gives %s', async (tiles, expected) => {
    const map = await row(2, tiles, layer('Ground', '1,2'));
    expect([picture(map), map.warnings]).toEqual([expected, []]);
  });

  it.each([
    ['Collision', {}, '.#'],
    ['HighWalls2', {}, '.#'],
    ['Trees', { solid: true }, '.#'],
    ['No collision', {}, '..'],
    ['Wall tops', {}, '..'],
    ['Walls', { collides: false }, '..'],
    ['Collision', { ignore: true }, '..'],
    ['Mud', { cost: 2 }, '.2'],
  ])('a hidden layer named %s with %j gives %s', async (name, values, expected) => {
    expect(picture(await row(2, '', layer('Ground', '1,1') + layer(name, '0,1', values, 'visible="0"')))).toBe(
      expected,
    );
  });

  it.each([
    ['Trees', /"Trees".*blocked in layers/, { layers: { Trees: { blocked: true } } }, '.#'],
    ['Water', /"Water".*blocked in layers/, { layers: { Water: { blocked: false } } }, '..'],
    ['Walkable', /"Walkable".*onlyLayers/, { onlyLayers: ['Walkable'] }, '_.'],
  ])('a layer named %s is doubted where nothing is marked', async (name, doubt, options, expected) => {
    const layers = layer('Ground', '1,1') + layer(name, '0,2');
    const settled = await row(2, '', layers, options);
    expect((await row(2, '', layers)).warnings).toEqual(warning(doubt));
    expect([picture(settled), settled.warnings]).toEqual([expected, []]);
    expect((await row(2, tile(0, { cost: 2 }), layers)).warnings).toEqual([]);
  });

  it('a tile that is in no tileset is doubted until it has a rule', async () => {
    const text = tmx(3, 1, tile(7), layer('Ground', '1,8,9')).replace('name="set"', 'name="set" tilecount="2"');
    expect((await readMap(text)).warnings).toEqual(warning(/^Tiles "set:8" are in no tileset/));
    expect((await readMap(text, { tiles: { 'set:8': {} } })).warnings).toEqual([]);
    expect((await readMap(text.replace('firstgid="1"', 'firstgid="8"'))).warnings).toEqual(warning(/^Tiles "1" are/));
  });

  it('a map with a size but no tiles says that it is empty', async () => {
    expect((await row(2, '', layer('Ground', '0,0'))).warnings).toEqual(warning(/No tiles are painted/));
  });

  it('a group blocks only if its whole name says so', async () => {
    const grouped = (name) => row(2, '', `${layer('G', '1,1')}<group name="${name}">${layer('A', '0,1')}</group>`);
    expect([picture(await grouped('Obstacles')), picture(await grouped('Obstacle course'))]).toEqual(['.#', '..']);
  });

  it('a layer that would block everything leaves it to its tiles, and says so', async () => {
    const map = await row(2, SHAPED, layer('Ground', '1,2', { solid: true }));
    expect([picture(map), map.warnings]).toEqual(['.#', warning(/"Ground" .*whole map.*layers/)]);
  });

  it('the top cost wins, decoration changes nothing, and a walkable tile bridges all but a collision layer', async () => {
    const tiles =
      tile(0, { cost: 5 }) + tile(1, { cost: 2 }) + tile(2, { collides: true }) + tile(3, { walkable: true });
    const layers = layer('Collision', '0,0,0,0,9') + layer('A', '1,1,3,3,1') + layer('B', '2,9,2,4,4');
    expect(picture(await row(5, tiles, layers))).toBe('25#.#');
  });

  it('what blocks is opaque, unless it is water or others are marked', async () => {
    const opacity = async (tiles) => {
      const map = await row(3, tiles, layer('G', '1,2,3'));
      return [0, 1, 2].map((x) => terrainAt(map, x).opaque);
    };
    expect(await opacity(tile(0, { solid: true }) + tile(1, { solid: true }, 'type="DeepWater"'))).toEqual([
      true,
      false,
      false,
    ]);
    expect(await opacity(tile(0, { solid: true }) + tile(1, { solid: true, opaque: true }))).toEqual([
      false,
      true,
      false,
    ]);
  });

  it('a map of obstacles alone gets floor between them', async () => {
    const layers = layer('Walls', '1,0,1');
    expect(await row(3, '', layers)).toMatchObject({ warnings: warning(/Set empty/) });
    expect(picture(await row(3, '', layers))).toBe('#.#');
    expect(picture(await row(3, '', layers, { empty: false }))).toBe('#_#');
  });

  it.each([
    [tile(0, { cost: 'high' }), /"set:0 cost"/, { properties: { cost: 'other' } }],
    [tile(0, {}, 'type="Lava"'), /"Lava".*terrains/, { terrains: { Lava: { blocked: true } } }],
    [tile(0, { height: 16 }), /properties\.z/, { properties: { z: 'height' }, height: { unit: 8 } }],
    [tile(0, { slopeDir: 3 }), /no known direction/, { tiles: { 'set:0': { shape: 'Flat' } } }],
    [tile(0, { ramp: 'left', z: 1 }), /Set ramps/, { ramps: 'uphill' }],
  ])('the doubt about %s is reported, and its option settles it', async (tiles, pattern, options) => {
    expect((await row(1, tiles, layer('G', 1))).warnings).toEqual(warning(pattern));
    expect((await row(1, tiles, layer('G', 1), options)).warnings).toEqual([]);
  });
});

describe('height', () => {
  const offset = layer('A', '1,1') + layer('B', '0,2', {}, 'offsety="-8"') + layer('C', '0,1', {}, 'offsety="-16"');

  it('is not guessed from offsets alone', async () => {
    const map = await row(2, '', offset);
    expect([places(map), map.warnings]).toEqual([['0,0,0', '1,0,0'], warning(/"B", "C" .*pixelsPerLayer/)]);
    expect((await row(2, '', offset, { height: 'flat' })).warnings).toEqual([]);
  });

  it('follows offsets where there are slopes, or where the options say so', async () => {
    const stacked = ['0,0,0', '1,0,0', '1,0,1', '1,0,2'];
    expect(places(await row(2, tile(1, { shape: 3 }), offset))).toEqual(stacked);
    const map = await row(2, '', offset, { height: { pixelsPerLayer: 8 } });
    expect([places(map), map.warnings]).toEqual([stacked, []]);
  });

  it('can be painted away from the true cell', async () => {
    const layers = layer('A', '1,1') + layer('B', '1,0', { level: 1 });
    expect((await row(2, '', layers, {}, ISOMETRIC)).warnings).toEqual(warning(/height\.shift/));
    const map = await row(2, '', layers, { height: { shift: { x: -1, y: -1 } } }, ISOMETRIC);
    expect([places(map), map.warnings]).toEqual([['0,0,0', '1,0,0', '1,1,1'], []]);
  });

  it('lets a layer without one rest on the highest surface', async () => {
    const map = await row(3, '', layer('A', '1,1,1') + layer('B', '0,1,0', { layer: 2 }) + layer('Collision', '1,1,0'));
    expect([places(map), picture(map)]).toEqual([['0,0,0', '1,0,0', '1,0,2', '2,0,0'], '##.']);
  });

  it('gives the same world as setting each surface in turn', async () => {
    const kinds = [
      { z: 0 },
      { z: 1 },
      { z: 2, shape: 'East' },
      { z: -1, deck: true },
      { z: 0, shape: 'North', deck: true },
    ];
    const tiles = kinds.map((kind, id) => tile(id, { ...kind, terrain: `t${id}` })).join('');
    const gids = fc.array(fc.integer({ min: 0, max: kinds.length }), { minLength: 9, maxLength: 9 });
    const grids = fc.constantFrom('', 'orientation="staggered" staggeraxis="x"', 'orientation="staggered"');
    const property = fc.property(fc.array(gids, { minLength: 1, maxLength: 6 }), grids, async (sheets, grid) => {
      const layers = sheets.map((sheet, z) => layer(`L${z}`, sheet, { z })).join('');
      const { world } = await readMap(tmx(3, 3, tiles, layers, `${grid} tilewidth="16" tileheight="16"`));
      const expected = new World({ grid: world.grid, width: 3, height: 3, terrains: world.terrains });
      for (const [z, sheet] of sheets.entries()) {
        for (const [at, gid] of sheet.entries()) {
          const kind = kinds[gid - 1];
          if (kind)
            expected.set(
              { x: at % 3, y: Math.floor(at / 3), z: z + kind.z },
              { terrain: `t${gid - 1}`, shape: Shape[kind.shape] },
            );
        }
      }
      expect(facts(world)).toEqual(facts(expected));
      expect(world.size).toBe(expected.size);
      const all = [...world.surfaces()];
      expect(world.store.lowest).toBe(
        Math.min(32000, ...all.map(({ z, shape }) => (shape === Shape.Flat ? z : z - 1))),
      );
      expect(world.store.highest).toBe(expected.store.highest);
      expect(facts(World.deserialize(world.serialize()))).toEqual(facts(expected));
      for (const surface of [...world.surfaces()].filter((_, index) => index % 2)) {
        world.remove(surface);
        expected.remove(surface);
      }
      expect(facts(world)).toEqual(facts(expected));
    });
    await fc.assert(property, { seed: 2, numRuns: 100 });
  });
});

describe("grid-engine's properties", () => {
  const [left, middle, right] = [0, 1, 2].map((x) => ({ x, y: 0 }));

  it('close a side to those who enter by it', async () => {
    const paths = new Pathfinder((await row(3, tile(1, { ge_collide_left: true }), layer('G', '1,2,1'))).world);
    expect([paths.canStep(left, middle), paths.canStep(middle, left), paths.canStep(right, middle)]).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('charge each side its own cost', async () => {
    const paths = new Pathfinder((await row(3, tile(1, { ge_cost_left: 4 }), layer('G', '1,2,1'))).world);
    expect([paths.findPath(left, right).cost, paths.findPath(right, left).cost]).toEqual([5, 2]);
  });

  it('keep to the lowest character layer unless asked to stack them', async () => {
    const layers = layer('G', '1,1', { ge_charLayer: 'low' }) + layer('S', '1,0', { ge_charLayer: 'high' });
    const lowest = await row(2, '', layers);
    expect([places(lowest), lowest.warnings]).toEqual([['0,0,0', '1,0,0'], warning(/characterLayers/)]);
    const stacked = await row(2, '', layers, { characterLayers: 'stacked' });
    expect([places(stacked), stacked.world.isBuried({ ...left, z: 0 })]).toEqual([['0,0,0', '0,0,1', '1,0,0'], false]);
  });
});

describe('options', () => {
  it('keep one layer of a group that they ignore', async () => {
    const group = `<group name="Up">${layer('A', '1,0')}${layer('B', '0,1')}</group>`;
    expect(picture(await row(2, '', group, { layers: { Up: { ignore: true }, 'Up/B': { ignore: false } } }))).toBe(
      '_.',
    );
  });

  it('name tiles by place, range, gid or class, the most particular winning', async () => {
    const tiles = {
      '*': { cost: 9 },
      'set:1-2': { cost: 2 },
      'set:2': { cost: 3 },
      4: { blocked: true },
      Pit: { ignore: true },
    };
    expect(picture(await row(5, tile(4, {}, 'type="Pit"'), layer('G', '1,2,3,4,5'), { tiles }))).toBe('923#_');
  });

  it('name layers by name, group or path', async () => {
    const layers = `${layer('G', '1,1')}<group name="Up">${layer('A', '1,0')}${layer('B', '0,1')}</group>`;
    expect(
      picture(await row(2, '', layers, { layers: { Up: { blocked: true }, 'Up/B': { cost: 2, blocked: false } } })),
    ).toBe('#2');
    expect(picture(await row(2, '', layers, { onlyLayers: ['A'] }))).toBe('._');
  });

  it('define terrains, whatever the file says of them', async () => {
    const options = { terrains: { Water: { cost: 4 } }, collisionShapes: false };
    const map = await row(2, tile(0, { collides: true }, 'type="Water"') + SHAPED, layer('G', '1,2'), options);
    expect([picture(map), terrainAt(map, 0).name]).toEqual(['4.', 'Water']);
  });

  it('give the nine shapes by their place in a tileset', async () => {
    const { world } = await row(11, '', layer('G', '2,3,4,5,6,7,8,9,10,11,12'), { slopes: { set: 2 } });
    expect([...world.surfaces()].map(({ shape }) => shape)).toEqual([Shape.Flat, ...TILESET_SHAPES, Shape.Flat]);
  });

  it('are reported when they match nothing', async () => {
    const { warnings } = await row(1, '', layer('Ground', 1), { layers: { Grund: { z: 1 } }, tiles: { 'sett:0': {} } });
    expect(warnings).toEqual([expect.stringMatching(/"Grund".*"Ground"/), expect.stringMatching(/"sett:0".*"set:0"/)]);
    expect((await readMap('..', { level: 'a' })).warnings).toEqual(warning(/mean nothing.*level/));
    const bare = await row(1, '', layer('Ground', 1), { onlyLayers: [], tiles: { 'set:0': {} } });
    expect(bare.warnings).toContain('No painted tile matches "set:0" in tiles. No tile was read.');
  });

  it("of matrices are reported on an editor's map", async () => {
    const options = { walkable: [1], grid: 'hex-odd-r' } as const;
    const { warnings } = await row(1, '', layer('Ground', 1), options);
    expect(warnings).toEqual(warning(/mean nothing.*: walkable, grid\./));
    expect((await readMap('[[1]]', options)).warnings).toEqual([]);
  });

  it.each([
    [{ layer: {} }, /^c\.json: options: "layer" is not known\. Use one of terrains, /],
    [{ tiles: { 3: { cost: 0 } } }, /"tiles\.3\.cost" must be a finite number above 0, not 0/],
    [{ tiles: { 3: { shape: 'Up' } } }, /must be one of Flat, /],
    [{ height: { pixels: 8 } }, /"height\.pixels" is not known/],
    [{ height: 'tall' }, /"height" must be .*"flat"/],
    [{ onlyLayers: 'A' }, /"onlyLayers" must be/],
    [[], /must be an object/],
    [null, /must be/],
  ])('are checked: %j', async (options, pattern) => {
    expect(await refusal(checkMapOptions(options, 'c.json'))).toMatch(pattern);
  });
});
