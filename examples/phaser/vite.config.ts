import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  resolve: { tsconfigPaths: true },
  // Phaser is one large module.
  build: { chunkSizeWarningLimit: 2000 },
});
