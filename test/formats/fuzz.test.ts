import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { encode } from 'fast-png';
import { expect, it } from 'vitest';
import { MapError, readMap } from '../../src/formats/index.js';
import { layer, properties, tile, tmx } from './support.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 300);
const fixture = (name) => readFileSync(`test/fixtures/formats/${name}`, 'utf8');
const packed = deflateSync(new Uint32Array([1, 2, 3, 0])).toString('base64');

const SAMPLES = {
  text: fixture('version-1.txt'),
  'Moving AI': 'type octile\nheight 2\nwidth 3\nmap\n.W@\nT.S\n',
  CSV: '0,1,2\n0,,1\n',
  matrix: '[[0, 1], [true, null]]',
  'Tiled JSON': fixture('keep.tmj'),
  TMX: tmx(
    2,
    2,
    tile(0, { shape: 'East', z: 1, ge_cost_up: 2 }) + tile(1, { ge_collide_left: true, cost: 2 }, 'type="Mud"'),
    `${layer('Walls', '1,2,0,3', { z: 1 }, 'offsety="-8"')}
    <group name="G"><layer name="Z"><data encoding="base64" compression="zlib">${packed}</data></layer></group>
    <objectgroup name="Collision"><object name="a" x="1" y="2" rotation="9"><polygon points="0,0 9,9 0,20"/></object>
    <object gid="1" x="8" y="8" width="9" height="9">${properties({ z: 2 })}</object></objectgroup>`,
    'orientation="staggered" staggeraxis="x" tilewidth="16" tileheight="8"',
  ),
  LDtk: fixture('cellar.ldtk'),
  Godot: fixture('yard.tscn'),
};
const ODD = [
  '',
  '0',
  '-1',
  '0.5',
  '300',
  '99999',
  '4294967296',
  '1e99',
  '-1e999',
  'NaN',
  'null',
  'true',
  '[]',
  '{}',
  '[null]',
];
const TOKENS = [...ODD, '""', '"', '\n', '(', ']', '__proto__', 'constructor', '\u001b', '\ud800'];

/** Any input gives a world or our own one-line error. */
async function survives(source) {
  const outcome = await readMap(source, { file: 'f', readFile: () => undefined }).catch((error) => error);
  if (!(outcome instanceof Error)) return expect(outcome.world.size).toBeGreaterThanOrEqual(0);
  if (!(outcome instanceof MapError)) throw outcome;
  expect(outcome.message).toMatch(/^f: \P{Cc}+$/u);
}

it.each(Object.keys(SAMPLES))(
  'a %s file with words changed, moved or cut gives a world or a MapError',
  async (name) => {
    await readMap(SAMPLES[name]);
    const words = SAMPLES[name].match(/-?[\w.]+|./gs);
    const edit = fc.tuple(fc.nat(words.length - 1), fc.oneof(fc.constantFrom(...TOKENS), fc.constantFrom(...words)));
    const numbers = [...words.keys()].filter((at) => /^-?\d/.test(words[at]));
    const numberEdit = fc.tuple(fc.constantFrom(...numbers), fc.constantFrom(...ODD));
    const edits = fc.array(fc.oneof(edit, numberEdit), { minLength: 1, maxLength: 3 });
    const property = fc.property(edits, async (changes) => {
      await survives(Object.assign([...words], Object.fromEntries(changes)).join(''));
    });
    await fc.assert(property, { seed: 6, numRuns: RUNS });
  },
);

it.each(['Tiled JSON', 'LDtk'])('a %s file with any one value replaced gives a world or a MapError', async (name) => {
  const json = JSON.parse(SAMPLES[name]);
  const visit = async (holder) => {
    for (const [key, value] of Object.entries(holder)) {
      for (holder[key] of [undefined, null, -1, 1e12, 'x', [], [null], { toString: 1 }])
        await survives(JSON.stringify(json));
      holder[key] = value;
      if (typeof value === 'object') await visit(value);
    }
  };
  await visit(json);
});

it('a PNG with a byte changed gives a world or a MapError', async () => {
  const bytes = encode({ width: 3, height: 2, data: new Uint8Array([0, 1, 2, 3, 4, 5]), channels: 1 });
  for (let at = 0; at < bytes.length; at++) for (const byte of [0, 1, 200]) await survives(bytes.with(at, byte));
});
