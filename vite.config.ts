import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [svelte()],
  worker: { format: 'es' },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  // Stored runs belong to the origin, so the port must not drift.
  preview: { host: '127.0.0.1', port: 4747, strictPort: true },
});
