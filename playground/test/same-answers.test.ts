import { join } from 'node:path';
import { build, type Rolldown } from 'vite';
import { expect, test } from 'vitest';
import { answers } from './batch.js';
import { useChromium } from './browser.js';

const open = useChromium();
const SEED = 2718;

test('a seeded batch of paths and fields is identical in Chromium and Node', async () => {
  const [bundle] = (await build({
    root: join(import.meta.dirname, '..'),
    logLevel: 'warn',
    build: { write: false, lib: { entry: 'test/batch.ts', formats: ['iife'], name: 'batch' } },
  })) as Rolldown.RolldownOutput[];
  const { page } = await open('about:blank');
  await page.addScriptTag({ content: bundle.output[0].code });

  const inNode = answers(SEED);
  expect(inNode.filter((answer) => answer.startsWith('path {')).length).toBeGreaterThan(50);
  expect(await page.evaluate(`batch.answers(${SEED})`)).toEqual(inNode);
});
