import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { Point } from 'tilewise';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { type Colour, CURSOR } from '../src/board/colour.js';
import { launchChromium } from './chromium.js';

/** Starts Chromium for one file of tests, and returns a way to open a page. Any error on a page fails its test. */
export function useChromium(): (url: string, options?: BrowserContextOptions) => Promise<Visitor> {
  let browser: Browser | undefined;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return async (url, options) => {
    const page = await (browser as Browser).newPage({ viewport: { width: 1100, height: 720 }, ...options });
    const errors: string[] = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(String(error.stack)));
    onTestFinished(async () => {
      await page.close();
      expect(errors, 'errors in the console').toEqual([]);
    });
    await page.goto(url);
    return new Visitor(page);
  };
}

/** Uses a page as a person would: by its labels, and by the colours on its canvas. */
export class Visitor {
  constructor(readonly page: Page) {}

  control(label: string) {
    return this.page.getByLabel(label, { exact: true }).or(this.page.getByRole('combobox', { name: label }));
  }

  /** The text of a readout. */
  read(label: string): Promise<string> {
    return this.page.getByRole('status', { name: new RegExp(`^${label}`), includeHidden: true }).innerText();
  }

  sees(label: string) {
    return expect.poll(() => this.read(label));
  }

  click(name: string): Promise<void> {
    return this.page.getByRole('button', { name }).click();
  }

  /** How many pixels of the canvas have a colour once it is next drawn, and their middle on the page. */
  patchOf(colour: Colour): Promise<Point & { pixels: number }> {
    return this.onCanvas(colour);
  }

  /** A number that changes when the picture does. */
  async picture(): Promise<number> {
    return (await this.onCanvas(0)).hash;
  }

  /** Steers the cursor to a column with the arrow keys. */
  async steerTo({ x, y }: Point): Promise<void> {
    await this.page.locator('#map').press('Home');
    const [fromX, fromY] = ((await this.read('Cursor')).match(/-?\d+/g) ?? []).map(Number);
    for (let i = 0; i < Math.abs(x - fromX); i++)
      await this.page.keyboard.press(x > fromX ? 'ArrowRight' : 'ArrowLeft');
    for (let i = 0; i < Math.abs(y - fromY); i++) await this.page.keyboard.press(y > fromY ? 'ArrowDown' : 'ArrowUp');
    expect(await this.read('Cursor')).toContain(`(${x}, ${y},`);
  }

  /** Where a column is on the page, as the cursor's outline shows. */
  async locate(tile: Point): Promise<Point> {
    await this.steerTo(tile);
    const { x, y, pixels } = await this.patchOf(CURSOR);
    expect(pixels).toBeGreaterThan(0);
    return { x, y };
  }

  async clickTile(tile: Point): Promise<void> {
    const { x, y } = await this.locate(tile);
    await this.page.mouse.click(x, y);
  }

  async drag(...points: Point[]): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(points[0].x, points[0].y);
    await mouse.down();
    for (const { x, y } of points.slice(1)) await mouse.move(x, y, { steps: 2 });
    await mouse.up();
  }

  private onCanvas(colour: Colour): Promise<Point & { pixels: number; hash: number }> {
    const canvases = this.page.locator('canvas');
    return canvases.first().evaluate(async (canvas: HTMLCanvasElement, wanted) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const { width, height } = canvas;
      // Reading a copy leaves the way that the page's own canvas is drawn alone.
      const copy = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
      copy.drawImage(canvas, 0, 0);
      const bytes = new DataView(copy.getImageData(0, 0, width, height).data.buffer);
      let [pixels, x, y, hash] = [0, 0, 0, 0];
      for (let i = 0; i < width * height; i++) {
        const rgb = bytes.getUint32(4 * i) >>> 8;
        hash = (Math.imul(hash, 31) + rgb) | 0;
        if (rgb === wanted) [pixels, x, y] = [pixels + 1, x + (i % width) + 0.5, y + Math.floor(i / width) + 0.5];
      }
      const box = canvas.getBoundingClientRect();
      const scale = box.width / width / pixels;
      return { pixels, hash, x: box.left + x * scale, y: box.top + y * scale };
    }, colour);
  }
}
