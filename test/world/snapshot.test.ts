import { readFileSync } from 'node:fs';
import { crc32 as zlibCrc32 } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { isBaked, readBaked, writeBaked } from '../../src/formats/baked.js';
import { MapError } from '../../src/formats/map-error.js';
import { Direction, Shape, World } from '../../src/index.js';
import { ByteReader, ByteWriter } from '../../src/world/bytes.js';
import { crc32 } from '../../src/world/checksum.js';
import { seal } from '../../src/world/envelope.js';
import { SNAPSHOT } from '../../src/world/snapshot.js';
import { editAll, TERRAINS, workshop } from './edits.js';

const version1 = readFileSync(new URL('../fixtures/snapshots/version-1.tilewise', import.meta.url));

function facts(world) {
  const { grid, width, height, origin, version, size, terrainList } = world;
  const surfaces = [...world.surfaces()].map((tile) => ({
    ...tile,
    id: world.idAt(tile),
    buried: world.isBuried(tile),
  }));
  const [walls, links] = [[...world.walls()], [...world.links()]];
  return { grid, width, height, origin, version, size, terrainList, surfaces, walls, links };
}

describe('a snapshot', () => {
  it('keeps every fact, id and version, and the copy takes later edits in the same way', () => {
    for (let seed = 0; seed < 90; seed++) {
      const shop = workshop(seed);
      for (let i = 0; i < 4 * seed; i++) editAll([shop.world], shop);
      const copy = World.deserialize(shop.world.serialize());
      expect(facts(copy)).toEqual(facts(shop.world));
      for (let i = 0; i < 40; i++) editAll([shop.world, copy], shop);
      expect(facts(copy)).toEqual(facts(shop.world));
      expect(copy.serialize()).toEqual(shop.world.serialize());
    }
  });

  it('keeps odd terrain names, their order, and the farthest layers', () => {
    const world = new World({ width: 2, height: 1, origin: { x: -(2 ** 28), y: 2 ** 28 } });
    for (const name of ['b', '7', '__proto__', '', '🌲\ud800']) world.defineTerrain(name, { height: Infinity });
    for (const z of [32_000, -32_000]) world.set({ ...world.origin, z }, { terrain: '7' });
    expect(facts(World.deserialize(world.serialize()))).toEqual(facts(world));
  });

  it('of a vast plain is tiny', () => {
    const world = new World({ width: 1024, height: 1024, terrains: { grass: {} } });
    world.fill({ terrain: 'grass' });
    expect(world.serialize().length).toBeLessThan(128);
    expect(World.deserialize(world.serialize()).size).toBe(1024 * 1024);
  });

  it('opens from an ArrayBuffer or the middle of a buffer, and keeps no hold on it', () => {
    const padded = Uint8Array.of(1, 2, 3, ...version1);
    const worlds = [World.deserialize(padded.subarray(3)), World.deserialize(padded.slice(3).buffer)];
    padded.fill(0);
    for (const world of worlds) expect(facts(world)).toEqual(facts(World.deserialize(version1)));
  });

  it('of version 1 still opens', () => {
    const { world, markers, mover, view } = readBaked(version1);
    expect([world.grid, world.width, world.height, world.origin, world.version]).toEqual([
      'square',
      3,
      2,
      { x: -1, y: 4 },
      15,
    ]);
    expect(world.terrains).toMatchObject(TERRAINS);
    expect([...world.surfaces()].map((surface) => Object.values(surface).join(' '))).toEqual([
      '-1 4 0 grass 15',
      '0 4 0 grass 15',
      '0 4 1 swamp 5',
      '1 4 0 grass 15',
      '1 4 2 bridge 15',
      '-1 5 0 tree 15',
      '0 5 0 grass 15',
    ]);
    expect(world.getWall({ x: 0, y: 5 }, Direction.West)).toEqual({ blocks: 'sight', way: 'in', height: 0.5 });
    expect([...world.links()]).toEqual([
      { from: { x: -1, y: 4, z: 0 }, to: { x: 1, y: 4, z: 2 }, cost: 3, name: 'lift' },
    ]);
    expect({ markers, mover, view }).toEqual({
      markers: [{ name: 'start', x: -1, y: 4, z: 0 }],
      mover: { drop: Infinity },
      view: 'isometric',
    });
  });
});

describe('bad bytes get a clear error', () => {
  it('when cut anywhere, or too long', () => {
    for (let length = 0; length < version1.length; length++) {
      expect(() => World.deserialize(version1.subarray(0, length))).toThrow('The snapshot is cut short');
    }
    expect(() => World.deserialize(Uint8Array.of(...version1, 10))).toThrow('is too long');
  });

  it('when any bit is flipped', () => {
    for (let bit = 0; bit < 8 * version1.length; bit++) {
      const bytes = new Uint8Array(version1);
      bytes[bit >> 3] ^= 1 << (bit & 7);
      expect(() => World.deserialize(bytes)).toThrow(/checksum|cut short|too long|not a tilewise snapshot/);
    }
  });

  it('when foreign, too new, or not bytes', () => {
    expect(() => World.deserialize(Buffer.from('{"width": 3}'))).toThrow('This is not a tilewise snapshot.');
    expect(() => World.deserialize(seal({ ...SNAPSHOT, version: 2 }, new Uint8Array()))).toThrow(/version 2.*Update/);
    for (const value of ['TWLD', null, [1]]) expect(() => World.deserialize(value)).toThrow('must be a Uint8Array');
  });

  it('when they claim a world past the limit', () => {
    const writer = new ByteWriter();
    writer.text('square');
    for (const value of [30_000, 30_000, 0, 0]) writer.int(value);
    expect(() => World.deserialize(seal(SNAPSHOT, writer.bytes))).toThrow('too large');
  });

  it('or give a sound world, when nonsense has a right checksum', () => {
    const shop = workshop(9, 2);
    for (let i = 0; i < 80; i++) editAll([shop.world], shop);
    const body = shop.world.serialize().subarray(16);
    let opened = 0;
    for (let i = 0; i < 3000; i++) {
      let world: World;
      try {
        world = World.deserialize(seal(SNAPSHOT, body.with(shop.random.below(body.length), shop.random.below(256))));
      } catch (error) {
        expect(error.message).toMatch(/is damaged|must be|A link needs/);
        continue;
      }
      opened++;
      expect([...world.surfaces()]).toHaveLength(world.size);
      expect(World.deserialize(world.serialize()).size).toBe(world.size);
    }
    expect(opened).toBeGreaterThan(100);
  });
});

describe('a baked file', () => {
  const world = new World({ width: 1, height: 1, terrains: TERRAINS });
  world.set({ x: 0, y: 0 }, { terrain: 'grass', shape: Shape.East });

  it('holds markers, rules and an index, and opens as a snapshot', () => {
    const extras = {
      markers: [{ name: '<é>', x: 0, y: 0, z: 0, properties: { key: null } }],
      mover: { climb: 1, costs: { swamp: Infinity } },
      index: Uint8Array.of(1, 2, 3),
    };
    const bytes = writeBaked(world, extras);
    expect(readBaked(bytes)).toMatchObject({ ...extras, format: 'baked' });
    expect(facts(World.deserialize(bytes))).toEqual(facts(world));
  });

  it('is not written with markers or rules that could not be used again', () => {
    expect(() => writeBaked(world, { markers: [{ x: 0, y: 0 }] as never })).toThrow("A marker's name must be text");
    expect(() => writeBaked(world, { mover: { diagonal: 'clear' } as never })).toThrow('not "diagonal"');
  });

  it('is told from an ArrayBuffer too', () => {
    expect([isBaked(writeBaked(world).slice().buffer), isBaked(new ArrayBuffer(8))]).toEqual([true, false]);
  });

  it('may be a plain snapshot', () => {
    expect([isBaked(world.serialize()), isBaked(Buffer.from('..#'))]).toEqual([true, false]);
    expect(readBaked(world.serialize()).markers).toEqual([]);
  });

  it('that is damaged is named in a MapError', () => {
    const read = () => readBaked(version1.subarray(0, 40), 'level.bin');
    expect(read).toThrow(MapError);
    expect(read).toThrow('level.bin: The snapshot is cut short');
  });
});

it('the checksum is the CRC-32 of zlib', () => {
  for (let length = 0; length < 40; length++) {
    const bytes = version1.subarray(3, 3 + length);
    expect(crc32(bytes)).toBe(zlibCrc32(bytes));
  }
});

it('numbers and arrays come back as they were written', () => {
  const whole = [0, -1, 63, -64, 64, 2 ** 31, -(2 ** 31) - 1, 2 ** 51];
  const array = Float64Array.from({ length: 99 }, (_, i) => i / 7);
  const writer = new ByteWriter();
  for (const value of whole) writer.int(value);
  writer.array(array.subarray(1));
  writer.uint(Number.MAX_SAFE_INTEGER);
  const reader = new ByteReader(writer.bytes, 'test');
  expect(whole.map(() => reader.int())).toEqual(whole);
  expect(reader.array(Float64Array)).toEqual(array.subarray(1));
  expect(reader.uint()).toBe(Number.MAX_SAFE_INTEGER);
  expect(() => reader.uint()).toThrow('The test is damaged');
});
