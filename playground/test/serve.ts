import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, type InlineConfig, type PreviewServer, preview } from 'vite';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    playground: string;
    phaser: string;
  }
}

const SITES = { playground: '..', phaser: '../../examples/phaser' } as const;

/** Builds both sites as they would be published, and serves each on a free port of localhost. */
export default async function serve(project: TestProject): Promise<() => Promise<void>> {
  const folder = await mkdtemp(join(tmpdir(), 'tilewise-sites-'));
  const servers: PreviewServer[] = [];
  for (const name of ['playground', 'phaser'] as const) {
    const config: InlineConfig = {
      root: join(import.meta.dirname, SITES[name]),
      logLevel: 'warn',
      build: { outDir: join(folder, name), emptyOutDir: true, reportCompressedSize: false },
      preview: { host: 'localhost', port: 0 },
    };
    await build(config);
    const server = await preview(config);
    servers.push(server);
    project.provide(name, server.resolvedUrls?.local[0] ?? '');
  }
  return async () => {
    await Promise.all(servers.map((server) => server.close()));
    await rm(folder, { recursive: true });
  };
}
