import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  resolve: { tsconfigPaths: true },
  server: { host: 'localhost', fs: { allow: ['.', '../dist', '../assets', '../node_modules'] } },
});
