import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, defineConfig, type Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

/** `connect-src` is open because users name their own endpoints. The transport narrows it to those. */
const POLICY = [
  "default-src 'none'",
  // The embedding model runs as WebAssembly. This allows no `eval` of JavaScript.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "style-src 'self'",
  "img-src 'self' blob:",
  "font-src 'self'",
  "connect-src 'self' https: http:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** Only in builds, since the dev server injects styles inline. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

/** The `faultline` command is one more build of the engine, with all that it needs inside. */
const command: Plugin = {
  name: 'command',
  apply: 'build',
  async closeBundle() {
    await build({
      configFile: false,
      logLevel: 'warn',
      publicDir: false,
      ssr: { noExternal: true },
      build: {
        ssr: 'src/cli/main.ts',
        outDir: 'lib',
        target: 'node20',
        rolldownOptions: {
          checks: { bundlerTimings: false },
          output: { chunkFileNames: '[name]-[hash].js' },
        },
      },
    });
  },
};

export default defineConfig({
  base: './',
  plugins: [
    svelte(),
    contentSecurityPolicy,
    command,
    VitePWA({
      // A new version waits until it is asked for, so that it never interrupts a run.
      registerType: 'prompt',
      injectRegister: false,
      manifest: false,
      // The embedding runtime is fetched and stored with its model, when the user asks.
      workbox: { globPatterns: ['**/*'], globIgnores: ['**/*.wasm'], clientsClaim: true },
    }),
  ],
  worker: { format: 'es' },
  build: {
    assetsInlineLimit: 0,
    // Native `light-dark()` lets an export be drawn light on a dark page.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
