import { expect, inject, test } from 'vitest';
import { FOE } from '../src/board/colour.js';
import { useChromium } from './browser.js';

const open = useChromium();
const url = `${inject('playground')}#tactics`;

test('a zone of control ends a move, and moving clears the fog', async () => {
  const visitor = await open(url);
  await visitor.page.getByRole('slider', { name: 'Move points' }).fill('4');
  await visitor.steerTo({ x: 11, y: 5 });
  await visitor.sees('Order').toMatch(/out of reach/);
  await visitor.control('Zones of control').uncheck();
  await visitor.sees('Order').toMatch(/That move costs 3\.$/);

  const explored = Number.parseInt(await visitor.read('Explored'), 10);
  await visitor.clickTile({ x: 11, y: 5 });
  await visitor.sees('Order').toBe('Scout stands at (11, 5, 0).');
  expect(Number.parseInt(await visitor.read('Explored'), 10)).toBeGreaterThan(explored);

  await visitor.clickTile({ x: 4, y: 9 });
  await visitor.sees('Order').toBe('Knight stands at (4, 9, 0).');
});

test('fog hides an enemy', async () => {
  const visitor = await open(url);
  const { pixels } = await visitor.patchOf(FOE);
  await visitor.control('Fog of war').uncheck();
  expect((await visitor.patchOf(FOE)).pixels).toBeGreaterThan(1.2 * pixels);
});

test('a hilltop sees more than the ground behind it', async () => {
  const visitor = await open(url);
  await visitor.control('Field of view').check();
  const [fromTop, picture] = [Number(await visitor.read('In view')), await visitor.picture()];
  await visitor.steerTo({ x: 1, y: 0 });
  expect(Number(await visitor.read('In view'))).toBeLessThan(fromTop / 2);
  expect(await visitor.picture()).not.toBe(picture);
});

test('a dragged sight line shows crossed and grazed hexes, its blocker and the three methods', async () => {
  const visitor = await open(url);
  await visitor.control('Sight line').check();
  await visitor.drag(await visitor.locate({ x: 2, y: 6 }), await visitor.locate({ x: 6, y: 6 }));
  await visitor.sees('Sight').toBe('From (2, 6, 0) to (6, 6, 0): clear.');
  expect([await visitor.read('Crossed'), await visitor.read('Grazed')]).toEqual(['3', '4']);
  await visitor.sees('The exact method').toBe('7 hexes');
  await visitor.sees('The triangles method').toBe('7 hexes, the same');
  await visitor.sees('The thin method').toBe('5 hexes, 2 missed');
  expect((await visitor.patchOf(FOE)).pixels).toBe(0);

  for (const y of [6, 10]) {
    await visitor.steerTo({ x: 3, y });
    await visitor.page.keyboard.press('Enter');
  }
  await visitor.sees('Sight').toBe('From (3, 6, 0) to (3, 10, 0): blocked by the boulder at (3, 8, 0).');
  expect((await visitor.patchOf(FOE)).pixels).toBeGreaterThan(0);
});
