import { describe, expect, it } from 'vitest';
import { Direction, Shape, World } from '../../src/index.js';
import { TERRAINS, workshop } from './edits.js';

const grass = { terrain: 'grass', shape: Shape.Flat };

function meadow(options = {}) {
  const world = new World({ width: 3, height: 2, terrains: TERRAINS, ...options });
  world.fill(grass);
  return world;
}

describe('surfaces', () => {
  it('agree with a plain Map under random edits, and keep their ids', () => {
    for (let seed = 0; seed < 27; seed++) {
      const { random, world, tile, surface } = workshop(seed, 2);
      const model = new Map();
      const key = ({ x, y, z }) => `${x},${y},${z}`;
      for (let edit = 0; edit < 240; edit++) {
        const place = tile();
        // Columns fill up, then drain.
        if (random.chance(edit % 120 < 50 ? 0.9 : 0.1)) {
          const what = surface();
          world.set(place, what);
          model.set(key(place), { place, what, id: model.get(key(place))?.id ?? world.idAt(place) });
        } else expect(world.remove(place)).toBe(model.delete(key(place)));
        const entries = [...model.values()].sort(({ place: a }, { place: b }) => a.y - b.y || a.x - b.x || a.z - b.z);
        const buries = (above) => !!above && !(above.what.terrain === 'bridge' && above.what.shape === Shape.Flat);
        const column = entries.filter((entry) => entry.place.x === place.x && entry.place.y === place.y);
        expect([...world.surfaces()]).toEqual(entries.map((entry) => ({ ...entry.place, ...entry.what })));
        expect(world.size).toBe(model.size);
        expect(world.idAt({ x: place.x, y: place.y })).toBe(column.at(-1)?.id ?? -1);
        expect(entries.map(({ id }) => world.tileAt(id))).toEqual(entries.map((entry) => entry.place));
        expect(entries.map((entry) => world.isBuried(entry.place))).toEqual(
          entries.map((entry) => buries(model.get(key({ ...entry.place, z: entry.place.z + 1 })))),
        );
      }
    }
  });

  it('without z are the highest, or layer 0 of an empty column', () => {
    const world = meadow();
    world.set({ x: 0, y: 0, z: 4 }, grass);
    world.set({ x: 0, y: 0 }, { terrain: 'swamp' });
    expect(world.column({ x: 0, y: 0 }).map(({ z, terrain }) => `${z} ${terrain}`)).toEqual(['0 grass', '4 swamp']);
    expect(world.remove({ x: 0, y: 0 })).toBe(true);
    expect(world.get({ x: 0, y: 0 })).toEqual(grass);
  });

  it('are dug out when the terrain above becomes a deck', () => {
    const world = meadow();
    world.set({ x: 0, y: 0, z: 1 }, { terrain: 'swamp' });
    expect(world.isBuried({ x: 0, y: 0, z: 0 })).toBe(true);
    world.defineTerrain('swamp', { deck: true });
    expect(world.isBuried({ x: 0, y: 0, z: 0 })).toBe(false);
  });

  it('fill a rectangle whose corners come in any order', () => {
    const world = new World({ width: 3, height: 3, terrains: TERRAINS });
    world.fill(grass, { x: 2, y: 1, z: 5 }, { x: 1, y: 0 });
    expect([...world.surfaces()].map(({ x, y, z }) => `${x}${y}${z}`)).toEqual(['105', '205', '115', '215']);
  });

  it('are not found off the map, and nothing wraps to the next row', () => {
    const world = meadow();
    const places = [
      [3, 0],
      [0, 2],
      [-1, 0],
      [0.5, 0],
      [Number.NaN, 0],
      ['0', 0],
      [2 ** 32, 0],
      [0, 0, 0.5],
      [0, 0, '0'],
    ];
    for (const tile of [null, undefined, ...places.map(([x, y, z]) => ({ x, y, z }))]) {
      expect([world.get(tile), world.idAt(tile), world.isBuried(tile)]).toEqual([undefined, -1, false]);
    }
    for (const id of [-1, 0, 0.5, 1e9, Number.NaN, '12', null]) expect(world.tileAt(id)).toBeUndefined();
  });
});

describe('a bad edit names the value and changes nothing', () => {
  const here = { x: 0, y: 0 };
  it.each([
    [/\(3, 0\) is off the map.*x from 0 to 2/, (world) => world.set({ x: 3, y: 0 }, grass)],
    [/Unknown terrain "lava"/, (world) => world.set(here, { terrain: 'lava' })],
    [/shape must be .* not 0/, (world) => world.set(here, { terrain: 'grass', shape: 0 })],
    [/z must be .* not 0.5/, (world) => world.set({ ...here, z: 0.5 }, grass)],
    [/\(9, 9\) is off the map/, (world) => world.fill({ terrain: 'swamp' }, here, { x: 9, y: 9 })],
    [/cost of terrain "grass" must be .* not 0/, (world) => world.defineTerrain('grass', { cost: 0 })],
    [/side of a wall .* not 1/, (world) => world.setWall(here, Direction.NorthEast)],
    [/not "block"/, (world) => world.setWall(here, Direction.East, { block: 'sight' })],
    [/no surface at \(0, 0, 3\)/, (world) => world.link(here, { ...here, z: 3 })],
    [/two different surfaces/, (world) => world.link(here, here)],
    [/cost must be .* not -1/, (world) => world.link(here, { x: 1, y: 1 }, { cost: -1 })],
  ])('%s', (message, edit) => {
    const world = meadow();
    const before = world.serialize();
    expect(() => edit(world)).toThrow(message);
    expect(world.serialize()).toEqual(before);
  });
});

it('a world that cannot be is refused', () => {
  expect(() => new World({ width: 20_000, height: 20_000 })).toThrow('too large');
  expect(() => new World({ width: 0, height: 1 })).toThrow('width must be a whole number from 1');
  expect(() => new World({ width: 1, height: 1, origin: null })).toThrow('origin.x must be');
  expect(() => new World({ width: 1, height: 1, terrains: ['grass'] })).toThrow('must be an object');
  expect(() => meadow({ grid: 'hex-odd-q' }).set({ x: 0, y: 0 }, { ...grass, shape: Shape.East })).toThrow(
    'Shape.Flat',
  );
});

describe('a wall', () => {
  const [west, east] = [0, 1].map((x) => ({ x, y: 0, z: 0 }));

  it('is seen from both sides, with its way turned round', () => {
    const world = meadow();
    world.setWall(west, Direction.East, { way: 'out', blocks: 'movement' });
    expect(world.getWall(west, Direction.East)).toEqual({ way: 'out', blocks: 'movement' });
    expect(world.getWall(east, Direction.West)).toEqual({ way: 'in', blocks: 'movement' });
    expect(world.getWall(east, Direction.East)).toBeUndefined();
  });

  it('is replaced or removed from either side', () => {
    const world = meadow();
    world.setWall(west, Direction.East);
    world.setWall(east, Direction.West, { height: 1 });
    expect([...world.walls()]).toEqual([{ tile: east, side: Direction.West, blocks: 'both', way: 'both', height: 1 }]);
    expect([world.removeWall(west, Direction.East), world.removeWall(west, Direction.East)]).toEqual([true, false]);
  });

  it('at the foot of a ramp belongs to the ramp too, but not to a bridge overhead', () => {
    const world = meadow();
    world.set({ ...east, z: 1 }, { terrain: 'grass', shape: Shape.West });
    world.set({ ...east, z: 3 }, { terrain: 'bridge' });
    world.setWall(west, Direction.East);
    expect(world.getWall({ ...east, z: 1 }, Direction.West)).toBeDefined();
    expect(world.getWall({ ...east, z: 3 }, Direction.West)).toBeUndefined();
  });
});

describe('a link', () => {
  const [from, to] = [0, 2].map((x) => ({ x, y: 0, z: 0 }));

  it('goes both ways unless it is one-way, and replaces the one before', () => {
    const world = meadow();
    world.link(from, to, { name: 'ladder' });
    world.link(from, to, { cost: 4, oneWay: true });
    expect([...world.links()]).toEqual([
      { from: to, to: from, cost: 1, name: 'ladder' },
      { from, to, cost: 4 },
    ]);
    expect([world.unlink(to, from), world.unlink(to, from)]).toEqual([true, false]);
  });

  it('goes with its surface, as walls do', () => {
    const world = meadow();
    world.link(from, to);
    world.setWall(to, Direction.South);
    world.remove(to);
    world.set(to, grass);
    expect([...world.links(), ...world.walls()]).toEqual([]);
  });
});

describe('the journal', () => {
  it('replays the edits since a version', () => {
    const world = meadow();
    const { version } = world;
    const edited = [];
    world.set({ x: 1, y: 1, z: 2 }, grass);
    expect(world.journal.replay(version, (_, id) => edited.push(world.tileAt(id)))).toBe(true);
    expect(edited).toEqual([{ x: 1, y: 1, z: 2 }]);
  });

  it('tells a reader to start again after too many edits, or a change of terrain', () => {
    const world = meadow();
    for (let i = 0; i < 100; i++) world.fill(grass);
    expect(world.journal.replay(0, expect.unreachable)).toBe(false);
    world.defineTerrain('grass', { cost: 2 });
    expect(world.journal.replay(world.version - 1, expect.unreachable)).toBe(false);
  });
});
