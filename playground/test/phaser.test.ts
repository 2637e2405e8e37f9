import { expect, inject, test } from 'vitest';
import { useChromium } from './browser.js';

const open = useChromium();
const [HERO, GUARD, WATER] = [0x2f7bff, 0xe5384f, 0x3f9bd8];
const TILE = 40;

test('the hero walks to a click, and the guard gives chase only once it sees the hero', async () => {
  const visitor = await open(inject('phaser'));
  const { page } = visitor;
  const status = () => page.getByRole('status').innerText();
  await expect.poll(status).toBe('You are hidden.');
  expect((await visitor.patchOf(WATER)).pixels).toBeGreaterThan(TILE * TILE);
  const [hero, guard] = [await visitor.patchOf(HERO), await visitor.patchOf(GUARD)];

  await page.mouse.click(hero.x + 3 * TILE, hero.y);
  await expect.poll(async () => (await visitor.patchOf(HERO)).x).toBeCloseTo(hero.x + 3 * TILE, 0);
  expect(await visitor.patchOf(GUARD)).toMatchObject({ x: guard.x, y: guard.y });
  expect(await status()).toBe('You are hidden.');

  await page.mouse.click(guard.x - 6 * TILE, guard.y);
  await expect.poll(status).toBe('Caught!');
  await expect.poll(async () => (await visitor.patchOf(GUARD)).x).toBeCloseTo(guard.x - 5 * TILE, 0);
});
