// Writes assets/tiled: a tileset of the nine shapes with its picture, and a mountain painted with it.
// Run, after a build: node scripts/make-tiled-assets.ts

import { mkdirSync, writeFileSync } from 'node:fs';
import { encode } from 'fast-png';
import { encloses } from '../dist/formats/drawing/outlines.js';
import type { Point } from '../dist/grid/point.js';
import { Shape, TILESET_SHAPES } from '../dist/world/shape.js';

type Colour = readonly [number, number, number];

interface Art {
  readonly shape: number;
  readonly colour: Colour;
  /** How many pixels of its sides show. */
  readonly depth: number;
  readonly properties: Record<string, string | boolean | number>;
}

const FOLDER = new URL('../assets/tiled/', import.meta.url);
const WIDTH = 64;
const HEIGHT = 32;
const RISE = 16;
const COLUMNS = TILESET_SHAPES.length;
const SIZE = 20;
const LAYERS = 5;
const EARTH: Colour = [150, 116, 82];

const TILES: Art[] = [
  ...TILESET_SHAPES.map((shape): Art => {
    const name = Object.entries(Shape).find(([, value]) => value === shape)?.[0] ?? '';
    return { shape, colour: [116, 172, 88], depth: RISE, properties: { terrain: 'grass', shape: name } };
  }),
  flat([84, 150, 208], RISE, { terrain: 'water', blocked: true, opaque: false }),
  flat([104, 116, 72], RISE, { terrain: 'swamp', cost: 3 }),
  flat([140, 140, 148], RISE, { terrain: 'rock', blocked: true, opaque: true, height: 0 }),
  flat([204, 164, 104], 3, { terrain: 'bridge', deck: true }),
  flat([200, 196, 184], RISE, { terrain: 'paving' }),
];
const [WATER, SWAMP, ROCK, BRIDGE, PAVING] = [9, 10, 11, 12, 13];

const MARKERS = [
  { name: 'start', x: 1, y: 18 },
  { name: 'summit', x: 6, y: 6 },
  { name: 'tower', x: 18, y: 11 },
];

function flat(colour: Colour, depth: number, properties: Art['properties']): Art {
  return { shape: Shape.Flat, colour, depth, properties };
}

/** The faces of a block, back to front, each with how brightly it is lit. */
function facesOf({ shape, colour, depth }: Art): { corners: Point[]; colour: Colour; light: number }[] {
  const drop = (bit: number): number => (shape & bit ? 0 : RISE);
  const northWest = { x: WIDTH / 2, y: drop(8) };
  const northEast = { x: WIDTH, y: HEIGHT / 2 + drop(4) };
  const southEast = { x: WIDTH / 2, y: HEIGHT + drop(1) };
  const southWest = { x: 0, y: HEIGHT / 2 + drop(2) };
  const foot = ({ x }: Point): Point => ({ x, y: (x === WIDTH / 2 ? HEIGHT : HEIGHT / 2) + depth });
  const tilt = (drop(2) + drop(1) - drop(8) - drop(4)) * 0.004 - (drop(4) + drop(1) - drop(8) - drop(2)) * 0.006;
  return [
    { corners: [southWest, southEast, foot(southEast), foot(southWest)], colour: EARTH, light: 1 },
    { corners: [southEast, northEast, foot(northEast), foot(southEast)], colour: EARTH, light: 0.75 },
    { corners: [northWest, northEast, southEast, southWest], colour, light: 1 + tilt },
  ];
}

function picture(): Uint8Array {
  const width = COLUMNS * WIDTH;
  const height = Math.ceil(TILES.length / COLUMNS) * (HEIGHT + RISE);
  const data = new Uint8Array(4 * width * height);
  for (const [id, tile] of TILES.entries()) {
    const start = Math.floor(id / COLUMNS) * (HEIGHT + RISE) * width + (id % COLUMNS) * WIDTH;
    for (const { corners, colour, light } of facesOf(tile)) {
      const inside = (x: number, y: number): boolean => encloses(corners, { x: x + 0.5, y: y + 0.5 });
      for (let pixel = 0; pixel < WIDTH * (HEIGHT + RISE); pixel++) {
        const [x, y] = [pixel % WIDTH, Math.floor(pixel / WIDTH)];
        if (!inside(x, y)) continue;
        const shade = inside(x, y - 1) && inside(x, y + 1) ? light : 0.85 * light;
        data.set([...colour.map((value) => Math.min(255, value * shade)), 255], 4 * (start + y * width + x));
      }
    }
  }
  return encode({ width, height, data });
}

function propertyLines(properties: Art['properties'], indent: string): string[] {
  const lines = Object.entries(properties).map(([name, value]) => {
    const type = { string: '', boolean: ' type="bool"', number: ' type="int"' }[typeof value as 'string'];
    return ` <property name="${name}"${type} value="${value}"/>`;
  });
  return ['<properties>', ...lines, '</properties>'].map((line) => indent + line);
}

function tileset(): string[] {
  const rows = Math.ceil(TILES.length / COLUMNS);
  const size = `tilewidth="${WIDTH}" tileheight="${HEIGHT + RISE}" tilecount="${rows * COLUMNS}" columns="${COLUMNS}"`;
  return [
    `<tileset version="1.8" name="slopes" ${size}>`,
    ` <tileoffset x="0" y="${RISE}"/>`,
    ` <grid orientation="isometric" width="${WIDTH}" height="${HEIGHT}"/>`,
    ` <image source="slopes.png" width="${COLUMNS * WIDTH}" height="${rows * (HEIGHT + RISE)}"/>`,
    ...TILES.flatMap(({ properties }, id) => [` <tile id="${id}">`, ...propertyLines(properties, '  '), ' </tile>']),
    '</tileset>',
  ];
}

/** The gids of each layer. */
function mountain(): number[][] {
  const layers = Array.from({ length: LAYERS }, () => new Array<number>(SIZE * SIZE).fill(0));
  const paint = (id: number, z: number, left: number, top: number, right = left, bottom = top): void => {
    for (let y = top; y <= bottom; y++) layers[z].fill(id + 1, y * SIZE + left, y * SIZE + right + 1);
  };
  const slope = (shape: Shape): number => TILESET_SHAPES.indexOf(shape);
  paint(0, 0, 0, 0, SIZE - 1, SIZE - 1);
  paint(SWAMP, 0, 5, 16, 13, 19);
  paint(WATER, 0, 7, 17, 11, 18);
  // A skirt of all eight slopes, then terraces with one ramp each.
  paint(0, 1, 3, 3, 14, 14);
  paint(slope(Shape.North), 1, 3, 2, 14, 2);
  paint(slope(Shape.South), 1, 3, 15, 14, 15);
  paint(slope(Shape.West), 1, 2, 3, 2, 14);
  paint(slope(Shape.East), 1, 15, 3, 15, 14);
  paint(slope(Shape.NorthWest), 1, 2, 2);
  paint(slope(Shape.NorthEast), 1, 15, 2);
  paint(slope(Shape.SouthWest), 1, 2, 15);
  paint(slope(Shape.SouthEast), 1, 15, 15);
  paint(0, 2, 5, 5, 12, 12);
  paint(slope(Shape.South), 2, 6, 13);
  paint(0, 3, 5, 5, 9, 10);
  paint(slope(Shape.East), 3, 10, 6);
  paint(PAVING, 4, 5, 5, 7, 7);
  paint(slope(Shape.South), 4, 6, 8);
  for (const z of [1, 2]) paint(PAVING, z, 18, 10, 19, 11);
  paint(BRIDGE, 2, 13, 10, 17, 10);
  paint(ROCK, 1, 17, 16);
  paint(ROCK, 3, 11, 11);
  return layers;
}

function map(): string[] {
  const size = `width="${SIZE}" height="${SIZE}"`;
  const layers = mountain().flatMap((gids, z) => [
    ` <layer id="${z + 1}" name="Height ${z}" ${size} offsetx="0" offsety="${0 - z * RISE}">`,
    ...propertyLines({ z }, '  '),
    '  <data encoding="csv">',
    Array.from({ length: SIZE }, (_, y) => gids.slice(y * SIZE, (y + 1) * SIZE).join()).join(',\n'),
    '</data>',
    ' </layer>',
  ]);
  const objects = MARKERS.map(
    ({ name, x, y }, index) =>
      `  <object id="${index + 1}" name="${name}" x="${(x + 0.5) * HEIGHT}" y="${(y + 0.5) * HEIGHT}"><point/></object>`,
  );
  const next = `nextlayerid="${LAYERS + 2}" nextobjectid="${MARKERS.length + 1}"`;
  return [
    `<map version="1.8" orientation="isometric" ${size} tilewidth="${WIDTH}" tileheight="${HEIGHT}" infinite="0" ${next}>`,
    ' <tileset firstgid="1" source="slopes.tsx"/>',
    ...layers,
    ` <objectgroup id="${LAYERS + 1}" name="Markers">`,
    ...objects,
    ' </objectgroup>',
    '</map>',
  ];
}

function writeXml(name: string, lines: string[]): void {
  writeFileSync(new URL(name, FOLDER), ['<?xml version="1.0" encoding="UTF-8"?>', ...lines, ''].join('\n'));
}

mkdirSync(FOLDER, { recursive: true });
writeFileSync(new URL('slopes.png', FOLDER), picture());
writeXml('slopes.tsx', tileset());
writeXml('mountain.tmx', map());
