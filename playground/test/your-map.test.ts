import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Shape } from 'tilewise';
import { readMap } from 'tilewise/formats';
import { expect, inject, test } from 'vitest';
import { useChromium, type Visitor } from './browser.js';

const open = useChromium();
const url = `${inject('playground')}#your-map`;
const inRepository = (path: string) => join(import.meta.dirname, '../..', path);
const text = (name: string, content: string) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const findings = ({ page }: Visitor) => page.getByRole('list', { name: 'What the check found' }).getByRole('button');
const alert = ({ page }: Visitor) => expect.poll(() => page.getByRole('alert', { includeHidden: true }).innerText());

/** Drops real files or folders on the page, as a file manager does. */
async function drop({ page }: Visitor, ...paths: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map(inRepository), dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
}

async function download(visitor: Visitor, button: string) {
  const [file] = await Promise.all([visitor.page.waitForEvent('download'), visitor.click(button)]);
  return { name: file.suggestedFilename(), ...(await readMap(await readFile(await file.path()))) };
}

test('a finding leads to its tile, mending it joins the regions, and both downloads hold the edit', async () => {
  const visitor = await open(url);
  expect([await visitor.read('Regions'), await visitor.read('Findings')]).toEqual(['4', '5']);
  await visitor.control('Slope').check();
  await visitor.control('Descends').selectOption('East');
  await findings(visitor).getByText('faces the wrong way').click();
  await visitor.page.locator('#map').press('Enter');
  await visitor.sees('Findings').toBe('2');
  await visitor.sees('Regions').toBe('2');

  for (const [button, file] of Object.entries({ text: 'harbour-edited.txt', baked: 'harbour-edited.tilewise' })) {
    const { name, world, markers } = await download(visitor, `Download ${button}`);
    expect([name, world.get({ x: 8, y: 9 })?.shape, markers.length]).toEqual([file, Shape.East, 3]);
  }
});

test("a bad file gets the loader's message, and the edited map stays", async () => {
  const visitor = await open(url);
  await visitor.control('Raise').check();
  await visitor.clickTile({ x: 4, y: 10 });
  await visitor.sees('Regions').toBe('5');
  const picture = await visitor.picture();

  await visitor.control('Choose files').setInputFiles(text('broken.tmx', '<map width="3"><layer>'));
  await alert(visitor).toMatch(/^broken\.tmx: /);
  expect(await visitor.picture()).toBe(picture);
  expect(await visitor.read('Summary')).toMatch(/^harbour\.txt/);
  expect((await download(visitor, 'Download text')).world.column({ x: 4, y: 10 })[0].z).toBe(1);
});

test('a folder can be dropped on any scene, and a missing tileset can follow its map', async () => {
  const visitor = await open(inject('playground'));
  await drop(visitor, 'assets/tiled');
  await visitor.sees('Summary').toBe('mountain.tmx: tiled, 20 × 20, square');

  await drop(visitor, 'test/fixtures/formats/cellar.ldtk');
  await visitor.sees('Summary').toMatch(/^cellar\.ldtk: ldtk/);
  await drop(visitor, 'test/fixtures/formats/yard.tscn');
  await visitor.sees('Summary').toMatch(/^yard\.tscn: godot/);

  await drop(visitor, 'assets/tiled/mountain.tmx');
  await alert(visitor).toMatch(/slopes\.tsx.* is missing/);
  await drop(visitor, 'assets/tiled/slopes.tsx');
  await visitor.sees('Summary').toMatch(/^mountain\.tmx/);
  await alert(visitor).toBe('');
});

test('raising a tile keeps its walls and links', async () => {
  const visitor = await open(url);
  const map = 'tilewise 1\nlayer 0\n...\nwall 0,0 east blocks movement\nlink 0,0 to 2,0 name ladder\n';
  await visitor.control('Choose files').setInputFiles(text('loft.txt', map));
  await visitor.sees('Summary').toMatch(/^loft\.txt/);
  await visitor.control('Raise').check();
  await visitor.clickTile({ x: 0, y: 0 });
  const { world } = await download(visitor, 'Download text');
  expect([...world.walls()]).toMatchObject([{ tile: { x: 0, y: 0, z: 1 }, blocks: 'movement' }]);
  expect([...world.links()].map(({ from, to }) => from.z + to.z)).toEqual([1, 1]);
});

test("a map's words stay text", async () => {
  const visitor = await open(url);
  const name = '<img src=x>';
  await visitor
    .control('Choose files')
    .setInputFiles(text(`${name}.txt`, `tilewise 1\nmarker a 0,0\nmarker "${name}" 2,0\nlayer 0\n.#.\n`));
  await visitor.sees('Summary').toContain(name);
  expect((await findings(visitor).allInnerTexts()).join()).toContain(name);
  expect(await visitor.page.locator('aside img').count()).toBe(0);
});
