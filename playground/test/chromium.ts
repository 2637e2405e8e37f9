import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function launchChromium(): Promise<Browser> {
  // WebGL without a graphics card is slow, so Phaser is left to choose its canvas renderer.
  const args = ['--disable-gpu', '--disable-3d-apis', '--disable-quic'];
  return chromium.launch({ executablePath: findChromium(), args });
}

function findChromium(): string {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = BROWSER_NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = CHROMIUM || onPath.find((path) => existsSync(path));
  if (!found) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to the path of its program.');
  return found;
}
