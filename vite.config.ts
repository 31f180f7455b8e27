import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { zipSync } from 'fflate';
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

/** The library's types import nothing, so they are their own declaration file. */
const libraryTypes: Plugin = {
  name: 'library-types',
  generateBundle() {
    const types = readFileSync('src/library/types.ts', 'utf8');
    const source = `${types}\nexport declare const createGate: CreateGate;\n`;
    this.emitFile({ type: 'asset', fileName: 'index.d.ts', source });
  },
};

/** The site offers the library for download, since its visitors have no checkout to pack. */
function zipLibrary(): void {
  const files = readdirSync('lib/gate').map((name) => [name, readFileSync(`lib/gate/${name}`)]);
  const folder = {
    ...Object.fromEntries(files),
    LICENSE: readFileSync('LICENSE'),
    'README.md': readFileSync('docs/reference/library.md'),
    'package.json': Buffer.from('{ "type": "module" }\n'),
  };
  // A fixed time, or each build would look like a new version to the service worker.
  const zip = zipSync({ 'faultline-gate': folder }, { mtime: '2026-01-01T12:00' });
  writeFileSync('dist/faultline-gate.zip', zip);
}

/** The `faultline` command and `faultline/gate` are two more builds of the engine, each with all that it needs inside. */
const commandAndLibrary: Plugin = {
  name: 'command-and-library',
  apply: 'build',
  async closeBundle() {
    const apart = { configFile: false, logLevel: 'warn', publicDir: false } as const;
    const checks = { bundlerTimings: false };
    const chunkFileNames = '[name]-[hash].js';
    await build({
      ...apart,
      ssr: { noExternal: true },
      build: {
        ssr: 'src/cli/main.ts',
        outDir: 'lib',
        target: 'node20',
        rolldownOptions: { checks, output: { chunkFileNames } },
      },
    });
    await build({
      ...apart,
      plugins: [libraryTypes],
      build: {
        lib: { entry: 'src/library/gate.ts', formats: ['es'], fileName: 'index' },
        outDir: 'lib/gate',
        target: 'es2023',
        rolldownOptions: {
          checks,
          output: { chunkFileNames, minify: true, comments: { annotation: false } },
        },
      },
    });
    zipLibrary();
  },
};

/** Past Home, the small modules that most screens or queries need load as one file. Apart, a run's screen takes 190 requests. */
const codeSplitting = {
  groups: [
    { name: 'start', tags: ['$initial' as const] },
    {
      name: 'common',
      test: /src\/(engine\/(core|run|stats|.*schema)|store|ui\/(charts|forms|parts|screens\/(run|episode)))\b|node_modules\/(d3-|zod|svelte)/,
      minShareCount: 3,
    },
  ],
};

export default defineConfig({
  base: './',
  plugins: [
    svelte(),
    contentSecurityPolicy,
    commandAndLibrary,
    VitePWA({
      // A new version waits until it is asked for, so that it never interrupts a run.
      registerType: 'prompt',
      injectRegister: false,
      manifest: false,
      // The embedding runtime is fetched and stored with its model, when the user asks.
      workbox: { globPatterns: ['**/*'], globIgnores: ['**/*.wasm'], clientsClaim: true },
    }),
  ],
  worker: { format: 'es', rolldownOptions: { output: { codeSplitting } } },
  build: {
    assetsInlineLimit: 0,
    // Native `light-dark()` lets an export be drawn light on a dark page.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { bundlerTimings: false }, output: { codeSplitting } },
  },
});
