import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    globalSetup: 'test/serve.ts',
    fileParallelism: false,
    // Tests wait for what they expect to see, so these limits matter only when one fails.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    // Node runs the built library as it is.
    server: { deps: { external: [/\/dist\//] } },
  },
});
