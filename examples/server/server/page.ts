import { readFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build, stop } from 'esbuild';

/** Bundles the browser client, and returns what serves it. */
export async function servePage(): Promise<RequestListener> {
  const client = new URL('../client/', import.meta.url);
  const entryPoints = [fileURLToPath(new URL('main.ts', client))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', minify: true, write: false });
  await stop();
  const files = new Map([
    ['/', { type: 'text/html', body: await readFile(new URL('index.html', client), 'utf8') }],
    ['/main.js', { type: 'text/javascript', body: outputFiles[0].text }],
  ]);
  return (request, response) => {
    const file = files.get(request.url?.split('?')[0] ?? '');
    response.writeHead(file ? 200 : 404, { 'content-type': `${file?.type ?? 'text/plain'}; charset=utf-8` });
    response.end(file?.body ?? 'Not found');
  };
}
