import { describe, expect, it } from 'vitest';
import { readMap } from '../../src/formats/index.js';
import { layer, picture, readFiles, refusal, tile } from './support.js';

const PAGE = '<!DOCTYPE html>\n<html><head><meta charset="utf-8"></head></html>';
const POINTER = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n';
const TILESET = `<tileset name="set" tilewidth="16" tileheight="16">${tile(1, { solid: true })}</tileset>`;
const MAP = `<map width="2" height="1" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="set.tsx"/>${layer('Ground', '1,2')}
  <objectgroup name="Things"><object id="1" name="door" template="door.tx" x="0" y="0"/></objectgroup>
</map>`;

describe('in place of a map', () => {
  it.each([
    [PAGE, /^a\.png: This is a web page/],
    [POINTER, /^a\.png: This is a Git LFS pointer/],
    ['maps/my town.tmx', /content, not its name\. Fetch "maps\/my town\.tmx"/],
    ['1.json', /content, not its name/],
  ])('%j is named for what it is', async (text, pattern) => {
    expect(await refusal(readFiles({ 'a.png': text }))).toMatch(pattern);
  });

  it('a file name in a comment is no mistake', async () => {
    expect(picture(await readMap('.#\n// from town.tmx'))).toBe('.#');
  });
});

describe('in place of a file that a map refers to', () => {
  it.each([
    ['a web page', PAGE, /^a\.tmx: The tileset "set\.tsx" cannot be read \(a web page came/],
    ['a pointer', POINTER, /^set\.tsx: This is a Git LFS pointer/],
    ['UTF-16', Buffer.from(`\ufeff${TILESET}`, 'utf16le'), /^set\.tsx: This is not UTF-8 text/],
    ['a response', new Response(TILESET), /^set\.tsx: readFile must give text or bytes/],
  ])('%s is named for what it is', async (_, content, pattern) => {
    expect(await refusal(readFiles({ 'a.tmx': MAP, 'set.tsx': content }))).toMatch(pattern);
  });

  it('a web page counts as a missing file', async () => {
    const map = await readFiles({ 'a.tmx': MAP, 'set.tsx': TILESET, 'door.tx': PAGE });
    expect([picture(map), map.warnings]).toEqual(['.#', [expect.stringMatching(/^Missing templates.*door\.tx/)]]);
  });
});
