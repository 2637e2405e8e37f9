import { deflateSync } from 'node:zlib';
import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { inflate } from 'pako';
import { readMap } from 'tilewise/formats';
import { type BenchOptions, check, chosen, duration, median, printTargets, table, times } from './harness.ts';
import { Random } from './random.ts';

const SIZE = 1024;
/** A tenth of the tiles. */
const SMALL_SIZE = 324;
const ROUNDS = 5;
const TILES = 200;
/** Every tile whose id is a multiple of this collides. */
const COLLIDING = 8;

/** Four layers, with the height of each. */
interface Painting {
  readonly size: number;
  readonly layers: { readonly z: number; readonly gids: Uint32Array }[];
}

interface Encoding {
  readonly name: string;
  write(painting: Painting): string;
  /** Parses and unpacks, and nothing more. */
  unpack(text: string): unknown;
}

const ENCODINGS: Encoding[] = [
  {
    name: 'TMX, zlib',
    write: (painting) =>
      tmx(painting, 'encoding="base64" compression="zlib"', (gids) => deflateSync(gids).toString('base64')),
    unpack: (text) => dataOf(text).map((data) => inflate(Buffer.from(data, 'base64'))),
  },
  {
    name: 'TMX, CSV',
    write: (painting) => tmx(painting, 'encoding="csv"', (gids) => gids.join()),
    unpack: (text) => dataOf(text).map((data) => JSON.parse(`[${data}]`)),
  },
  { name: 'JSON', write: json, unpack: (text) => JSON.parse(text) },
];

const PAINTINGS = [
  { name: 'flat', paint: (size: number) => paint(size, false) },
  { name: 'four heights', paint: (size: number) => paint(size, true) },
];

export async function run(options: BenchOptions): Promise<void> {
  const columns = ['map', 'parse and unpack', 'load', 'ratio', 'a tenth of the tiles', 'growth'];
  const row = table(`Loading ${SIZE}×${SIZE} Tiled maps of four layers`, columns);
  const jobs = PAINTINGS.flatMap((painting) =>
    ENCODINGS.map((encoding) => ({ name: `${painting.name}, ${encoding.name}`, painting, encoding })),
  );
  const ratios = [];
  const growths = [];
  for (const { name, painting, encoding } of chosen(jobs, options)) {
    const large = painting.paint(SIZE);
    const text = encoding.write(large);
    const smallText = encoding.write(painting.paint(SMALL_SIZE));
    await checkLoaded(text, large);
    const [unpack, load, small] = await inTurns([
      () => encoding.unpack(text),
      () => readMap(text),
      () => readMap(smallText),
    ]);
    row(name, duration(unpack), duration(load), times(load / unpack), duration(small), times(load / small));
    ratios.push(load / unpack);
    growths.push(load / small);
  }
  printTargets([
    { job: 'loading against parsing and unpacking, worst', measured: Math.max(...ratios), atMost: 3 },
    { job: 'ten times the tiles, worst', measured: Math.max(...growths), atMost: 13 },
  ]);
}

/** The median milliseconds of each job. The harness's `race` cannot wait for promises. */
async function inTurns(jobs: (() => unknown)[]): Promise<number[]> {
  const samples = jobs.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      samples[index].push(performance.now() - start);
    }
  }
  return samples.map(median);
}

/** Full ground, then three layers of scattered tiles, or three of hills with the ground still painted under them. */
function paint(size: number, hilly: boolean): Painting {
  const random = new Random(size);
  const relief = random.field(size, 24);
  const layers = [0, 1, 2, 3].map((layer) => ({
    z: hilly ? layer : 0,
    gids: new Uint32Array(size * size).map((_, at) => {
      const painted = hilly
        ? relief(at % size, Math.floor(at / size)) >= layer / 4
        : random.chance(1 / (layer * 2 + 1));
      return painted ? 1 + random.below(TILES) : 0;
    }),
  }));
  return { size, layers };
}

async function checkLoaded(text: string, { size, layers }: Painting): Promise<void> {
  const { world } = await readMap(text);
  const { terrains } = world;
  for (let at = 0; at < size * size; at += 97) {
    for (const { z } of layers) {
      const pile = layers.filter((layer) => layer.z === z && layer.gids[at] > 0);
      const expected = pile.length > 0 ? pile.some(({ gids }) => (gids[at] - 1) % COLLIDING === 0) : undefined;
      const surface = world.get({ x: at % size, y: Math.floor(at / size), z });
      check((surface && terrains[surface.terrain].blocked) === expected, `cell ${at} of layer ${z}`);
    }
  }
}

function collidingIds(): number[] {
  return Array.from({ length: TILES / COLLIDING }, (_, index) => index * COLLIDING);
}

function tmx({ size, layers }: Painting, encoding: string, encode: (gids: Uint32Array) => string): string {
  const property = (name: string, type: string, value: unknown): string =>
    `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;
  const sized = `width="${size}" height="${size}"`;
  return [
    `<map orientation="orthogonal" ${sized} tilewidth="16" tileheight="16"><tileset firstgid="1" name="tiles">`,
    ...collidingIds().map((id) => `<tile id="${id}">${property('collides', 'bool', true)}</tile>`),
    '</tileset>',
    ...layers.map(
      ({ z, gids }) => `<layer ${sized}>${property('z', 'int', z)}<data ${encoding}>${encode(gids)}</data></layer>`,
    ),
    '</map>',
  ].join('\n');
}

function json({ size, layers }: Painting): string {
  const tiles = collidingIds().map((id) => ({ id, properties: [{ name: 'collides', type: 'bool', value: true }] }));
  return JSON.stringify({
    ...{ width: size, height: size, tilewidth: 16, tileheight: 16, tilesets: [{ firstgid: 1, name: 'tiles', tiles }] },
    layers: layers.map(({ z, gids }) => ({
      type: 'tilelayer',
      properties: [{ name: 'z', value: z }],
      data: [...gids],
    })),
  });
}

function dataOf(text: string): string[] {
  const children = (parseXml(text).root?.children ?? []) as XmlElement[];
  return children.filter(({ name }) => name === 'layer').map((layer) => layer.text);
}
