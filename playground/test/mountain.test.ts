import { expect, inject, test } from 'vitest';
import { CURSOR, FRIEND, PATH } from '../src/board/colour.js';
import { useChromium } from './browser.js';

const open = useChromium();
const url = inject('playground');

test('hovering shows a path with its cost and time, and clicking walks it', async () => {
  const visitor = await open(url);
  await visitor.sees('Route').toBe('From (12, 30, 1) to (8, 7, 16).');
  const toSummit = await visitor.patchOf(PATH);
  const goal = await visitor.locate({ x: 18, y: 30 });
  await visitor.page.keyboard.press('Home');

  await visitor.page.mouse.move(goal.x, goal.y);
  await visitor.sees('Route').toBe('From (12, 30, 1) to (18, 30, 1).');
  expect([await visitor.read('Cost'), await visitor.read('Steps')]).toEqual(['6', '6']);
  expect(await visitor.read('Time')).toMatch(/^[\d.]+ (µs|ms)$/);
  const { pixels } = await visitor.patchOf(PATH);
  expect(pixels).toBeGreaterThan(0);
  expect(pixels).toBeLessThan(toSummit.pixels / 5);

  await visitor.page.mouse.click(goal.x, goal.y);
  await visitor.sees('Route').toBe('From (18, 30, 1) to (18, 30, 1).');
  await expect.poll(async () => (await visitor.patchOf(FRIEND)).x).toBeCloseTo(goal.x, -1);
});

test("clicking a tree's crown checks its range, and the walker can walk into it", async () => {
  const visitor = await open(url);
  const foot = await visitor.locate({ x: 13, y: 25 });
  await visitor.page.mouse.click(foot.x, foot.y - 11);
  await visitor.sees('Range').toMatch(/^The tree at \(13, 25, 4\) is out of range/);

  const near = await visitor.locate({ x: 17, y: 28 });
  await visitor.page.mouse.click(near.x, near.y);
  await visitor.sees('Range').toMatch(/^The tree at \(17, 28, 1\) is out of range/);
  await visitor.click('Walk into range');
  await visitor.sees('Range').toMatch(/is in range: within 3 steps/);
});

test('the inspector shows the bits of a ramp and of a ledge', async () => {
  const visitor = await open(url);
  const working = () => visitor.page.getByRole('table', { name: 'Step rule' }).getByRole('cell').allInnerTexts();
  await visitor.control('Inspect').check();
  expect(await working()).toEqual(['1111', '1100', '0000', '1100', '1100', '0000', 'meet']);
  await visitor.sees('Verdict').toMatch(/^'ok'/);

  await visitor.steerTo({ x: 30, y: 18 });
  await visitor.control('Direction').selectOption('West');
  expect(await working()).toEqual(['1100', '1111', '1110', '1010', '1000', '1010', 'apart']);
  await visitor.sees('Verdict').toMatch(/^'edge'/);
});

test('raising, sloping, lowering and painting change the way at once', async () => {
  const visitor = await open(url);
  const { keyboard } = visitor.page;
  const use = async (tool: string) => {
    await visitor.control(tool).check();
    await visitor.steerTo({ x: 14, y: 30 });
    await keyboard.press('Enter');
    await visitor.control('Walk').check();
  };
  await use('Raise');
  await visitor.sees('Cursor').toBe('(14, 30, 2) road');
  await visitor.sees('Route').toBe('No path: no ramp or bridge leads there.');

  await visitor.control('Slope').check();
  await visitor.control('Descends').selectOption('West');
  await use('Slope');
  await visitor.sees('Steps').toBe('2');

  await use('Lower');
  await visitor.sees('Cursor').toBe('(14, 30, 1) road');

  await visitor.control('Paint').check();
  await visitor.control('Terrain').selectOption('water');
  const ends = [await visitor.locate({ x: 15, y: 30 }), await visitor.locate({ x: 19, y: 30 })];
  await visitor.drag(...ends);
  await visitor.steerTo({ x: 16, y: 30 });
  await visitor.sees('Cursor').toBe('(16, 30, 1) water');

  await visitor.click('Start again');
  await visitor.steerTo({ x: 16, y: 30 });
  await visitor.sees('Cursor').toBe('(16, 30, 1) road');
});

test('a climber takes a shorter way to the summit', async () => {
  const visitor = await open(url);
  const steps = Number(await visitor.read('Steps'));
  await visitor.page.getByRole('slider', { name: 'Climbs' }).fill('4');
  expect(Number(await visitor.read('Steps'))).toBeLessThan(steps / 2);
});

test('the map pans by dragging and by keys, and zooms about the pointer', async () => {
  const visitor = await open(url);
  const { mouse, keyboard } = visitor.page;
  const walker = () => visitor.patchOf(FRIEND);
  const start = await walker();
  await visitor.drag({ x: 300, y: 200 }, { x: 380, y: 230 });
  expect((await walker()).x).toBeCloseTo(start.x + 80, -1);
  await keyboard.press('Shift+ArrowRight');
  const panned = await walker();
  expect(panned.x).toBeCloseTo(start.x + 20, -1);

  await mouse.move(panned.x, panned.y);
  await mouse.wheel(0, -400);
  await expect.poll(async () => (await walker()).pixels).toBeGreaterThan(3 * start.pixels);
  expect((await walker()).x).toBeCloseTo(panned.x, -1);

  await visitor.click('Fit');
  expect((await walker()).x).toBeCloseTo(start.x, 0);
});

test('on a phone, a tap walks, a pinch zooms without painting, and no scene overflows', async () => {
  const phone = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const visitor = await open(url, phone);
  const { page } = visitor;
  const goal = await visitor.locate({ x: 15, y: 30 });
  await page.touchscreen.tap(goal.x, goal.y);
  await visitor.sees('Route').toMatch(/^From \(15, 30, 1\)/);

  await visitor.control('Paint').check();
  await visitor.control('Terrain').selectOption('water');
  const centre = await visitor.locate({ x: 20, y: 30 });
  const [before, cost] = [await visitor.patchOf(CURSOR), await visitor.read('Cost')];
  const touch = await page.context().newCDPSession(page);
  const fingers = (gap: number) => [-gap, gap].map((aside, id) => ({ x: centre.x + aside, y: centre.y, id }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(12) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(48) });
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(async () => (await visitor.patchOf(CURSOR)).pixels).toBeGreaterThan(3 * before.pixels);
  expect(await visitor.read('Cost')).toBe(cost);

  for (const name of ['Hex tactics', 'Crowd', 'Your map', 'Mountain']) {
    await page.getByRole('link', { name }).tap();
    await page.getByRole('heading', { name }).waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
