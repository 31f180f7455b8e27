import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import importX from 'eslint-plugin-import-x';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const SOURCE = ['src/**/*.ts', 'src/**/*.svelte'];
const TESTS = ['**/*.test.ts'];

/** Imports point one way: ui → workers → store → engine → engine/schema. */
const LAYERS = [
  { target: 'src/engine', from: 'src', except: ['engine'] },
  { target: 'src/store', from: 'src', except: ['store', 'engine'] },
  { target: 'src/workers', from: 'src', except: ['workers', 'store', 'engine'] },
  // The page's thread gets the schema and the worker client, and so never the engine.
  { target: 'src/ui', from: 'src', except: ['ui', 'engine', 'workers/client'] },
  { target: 'src/workers/client', from: 'src', except: ['workers', 'engine'] },
];

export default defineConfig(
  { ignores: ['dist', 'test-results', 'live-results'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    files: SOURCE,
    ignores: TESTS,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: LAYERS }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    // The rule parses imported files with the importer's parser, which Svelte's cannot do.
    files: ['src/**/*.ts'],
    ignores: [...TESTS, '**/*.svelte.ts'],
    rules: { 'import-x/no-cycle': ['error', { ignoreExternal: true }] },
  },
  {
    files: ['src/workers/client/*.ts'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '^\\.\\./(worker|(query|embedder|runner)/.*)$', allowTypeImports: true },
          ],
        },
      ],
    },
  },
  {
    files: ['src/engine/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': ['error', { patterns: ['svelte', 'svelte/*', 'dexie', 'comlink'] }],
      'no-restricted-globals': [
        'error',
        ...['window', 'document', 'navigator', 'indexedDB', 'localStorage', 'fetch'],
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'Pass randomness in.' },
        { object: 'Date', property: 'now', message: 'Pass the clock in.' },
      ],
    },
  },
);
