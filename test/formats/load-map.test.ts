import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, it } from 'vitest';
import { parseTextMap, writeBaked } from '../../src/formats/index.js';
import { loadMap } from '../../src/node/load-map.js';
import { facts, layer, picture, refusal, tile, tmx } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'tilewise-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe('loadMap', () => {
  it('opens baked files and snapshots, by path or URL', async () => {
    const map = parseTextMap('marker a 0,0\n.#');
    expect((await loadMap(saved('a.bin', writeBaked(map.world, map)))).markers).toEqual(map.markers);
    expect(picture(await loadMap(pathToFileURL(saved('b', map.world.serialize()))))).toBe('.#');
  });

  it('redefines the terrains of a text map', async () => {
    expect(picture(await loadMap(saved('a.txt', '.#'), { terrains: { wall: { cost: 9 } } }))).toBe('.9');
  });

  it.each(['keep.tmj', 'cellar.ldtk', 'yard.tscn', 'version-1.txt'])(
    'reads %s the same with a byte-order mark, CRLF and blank lines',
    async (name) => {
      const clean = `test/fixtures/formats/${name}`;
      const text = `\uFEFF\r\n${readFileSync(clean, 'utf8').replaceAll('\n', '  \r\n\r\n')}`;
      expect(facts((await loadMap(saved(name.toUpperCase(), text))).world)).toEqual(
        facts((await loadMap(clean)).world),
      );
    },
  );

  it('finds the Tiled project above a map, and loads the map even if that is damaged', async () => {
    mkdirSync(join(folder, 'game/maps'), { recursive: true });
    const file = saved('game/maps/a.tmx', tmx(2, 1, tile(1, {}, 'type="Oak"'), layer('G', '1,2')));
    const project = JSON.stringify({ propertyTypes: [{ name: 'Oak', members: [{ name: 'solid', value: true }] }] });
    saved('game/game.tiled-project', project);
    expect(picture(await loadMap(file))).toBe('.#');
    saved('game/game.tiled-project', project.slice(0, -1));
    const map = await loadMap(file);
    expect([picture(map), map.warnings]).toEqual(['..', [expect.stringMatching(/game.tiled-project: line 1/)]]);
  });

  it('takes a file URL as text, and says what to do with any other address', async () => {
    expect(picture(await loadMap(pathToFileURL(saved('c.txt', '.#')).href))).toBe('.#');
    expect(await refusal(loadMap(new URL('https://example.com/a.tmx')))).toMatch(/^https:.*a\.tmx: .*use readMap/);
    expect(await refusal(loadMap(undefined))).toMatch(/takes the path of a file/);
  });

  it('says when a path is missing, a folder or not text', async () => {
    expect(await refusal(loadMap(join(folder, 'none.tmx')))).toMatch(/none\.tmx: There is no such file/);
    expect(await refusal(loadMap(folder))).toMatch(/not a file/);
    expect(await refusal(loadMap(saved('wide.txt', Buffer.from('..#', 'utf16le'))))).toMatch(/UTF-8/);
  });

  it('warns of letters that were saved in another encoding', async () => {
    const text = '.#\nmarker café 0,0';
    expect((await loadMap(saved('utf-8.txt', text))).warnings).toEqual([]);
    const map = await loadMap(saved('latin.txt', Buffer.from(text, 'latin1')));
    expect([picture(map), map.warnings]).toEqual(['.#', [expect.stringMatching(/line 2 is not UTF-8/)]]);
  });

  it('imports no library for a text map', () => {
    const program = `(await import('node:module')).registerHooks({
        resolve(name, context, next) {
          if (/^(pako|valibot|fzstd|fast-png|@rgrove)/.test(name)) throw new Error(name);
          return next(name, context);
        },
      });
      await import('tilewise/formats');
      const { loadMap } = await import('tilewise/node');
      const outcome = (file) => loadMap(file).then((map) => map.format, () => 'needs a library');
      console.log(await outcome('test/fixtures/formats/version-1.txt'), await outcome('assets/tiled/mountain.tmx'));`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', program]);
    expect(String(output)).toBe('text needs a library\n');
  });
});
