import { expect, inject, test } from 'vitest';
import { PATH } from '../src/board/colour.js';
import { NEAR } from '../src/crowd/walkers.js';
import { useChromium } from './browser.js';

const open = useChromium();

test('ten thousand walkers chase the pointer, until a wall is drawn round it', async () => {
  const visitor = await open(`${inject('playground')}#crowd`, { deviceScaleFactor: 1.5 });
  const { mouse } = visitor.page;
  await visitor.sees('Walkers').toBe('10,000');
  await visitor.sees('In all').toMatch(/^[\d.]+ (µs|ms)$/);
  await visitor.sees('Cut off').toBe('0');

  await mouse.move(200, 250);
  await expect.poll(async () => (await visitor.patchOf(PATH)).x).toBeCloseTo(200, -1.5);
  const gathered = async () => {
    const { x, y } = await visitor.patchOf(NEAR);
    return Math.hypot(x - 200, y - 250);
  };
  await expect.poll(gathered).toBeLessThan(60);

  const corner = { x: 150, y: 200 };
  await visitor.drag(corner, { x: 250, y: 200 }, { x: 250, y: 300 }, { x: 150, y: 300 }, corner);
  await mouse.move(200, 250);
  await visitor.sees('Cut off').toMatch(/^\d+,\d{3}$/);

  await visitor.click('Clear the walls');
  await visitor.sees('Cut off').toBe('0');
});
