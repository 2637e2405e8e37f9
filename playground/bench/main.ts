import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build, type Rolldown } from 'vite';
import { machine } from '../../bench/machine.ts';
import type * as Survey from '../../bench/survey.ts';
import { launchChromium } from '../test/chromium.ts';

/** What the bundle leaves on the page. */
declare const survey: typeof Survey;

const { map } = parseArgs({ options: { map: { type: 'string' } } }).values;
const entry = join(import.meta.dirname, '../../bench/survey.ts');
const [{ output }] = (await build({
  configFile: false,
  logLevel: 'warn',
  build: { write: false, lib: { entry, name: 'survey', formats: ['iife'] } },
})) as Rolldown.RolldownOutput[];

const browser = await launchChromium();
try {
  console.log(`${machine()}, Chromium ${browser.version()}`);
  const page = await browser.newPage();
  page.on('console', (message) => console.log(message.text()));
  await page.addScriptTag({ content: output[0].code });
  await page.evaluate((options) => survey.surveySizes(options), { folder: undefined, map });
} finally {
  await browser.close();
}
