import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import importX from 'eslint-plugin-import-x';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';
import { noCycle } from './scripts/no-cycle.js';

const SOURCE = ['src/**/*.ts', 'src/**/*.svelte'];
const TESTS = ['**/*.test.ts'];

/** Each folder that studies share, with those that it may import. */
const SHARED = {
  core: [],
  stats: ['core'],
  io: ['core'],
  models: ['core'],
  gate: ['core', 'io', 'models'],
  traces: ['core', 'io', 'models', 'gate'],
  playbook: ['core', 'io', 'models', 'stats'],
  run: ['core', 'io', 'models', 'stats', 'playbook', 'traces'],
};
const STUDIES = readdirSync(`${import.meta.dirname}/src/engine/studies`).filter(
  (name) => !name.includes('.') && name !== 'schema',
);

const only = (folder, allowed, from = 'src') => ({
  target: `${from}/${folder}`,
  from,
  except: [folder, ...allowed],
});
const onlySchemas = (target) => ({
  target,
  from: 'src/engine/**/*',
  except: ['**/schema/*', '**/schema.ts'],
  message: 'Of the engine, only schemas may be imported here.',
});

const ZONES = [
  // Imports point one way: ui → workers → store → engine, and cli → engine.
  only('engine', []),
  only('store', ['engine']),
  only('workers', ['store', 'engine']),
  only('workers/client', ['workers', 'engine']),
  only('ui', ['workers/client', 'engine']),
  only('cli', ['engine']),
  only('library', ['engine']),
  // What studies share imports no study, and no study imports another or the list of them.
  ...Object.entries(SHARED).map(([folder, allowed]) => only(folder, allowed, 'src/engine')),
  ...STUDIES.map((study) => only(`studies/${study}`, Object.keys(SHARED), 'src/engine')),
  // The page's thread never runs the engine.
  ...['src/ui', 'src/workers/client', 'src/engine/**/schema/*'].map(onlySchemas),
];

export default defineConfig(
  { ignores: ['dist', 'lib', 'test-results', 'live-results'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/resolver-next': [createTypeScriptImportResolver()],
      // Or the order of imports would depend on whether the library has been built.
      'import-x/internal-regex': '^faultline/',
    },
    rules: {
      eqeqeq: 'error',
      'import-x/order': [
        'error',
        {
          groups: ['builtin', 'external', 'parent', ['index', 'sibling']],
          alphabetize: { order: 'asc', caseInsensitive: true },
        },
      ],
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
    plugins: { local: { rules: { 'no-cycle': noCycle } } },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: ZONES }],
      'local/no-cycle': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['src/workers/client/*.ts'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '^\\.\\./(worker|runner|(query|embedder)/.*)$', allowTypeImports: true },
          ],
        },
      ],
    },
  },
  {
    files: ['src/engine/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: ['svelte', 'svelte/*', 'dexie', 'comlink', 'node:*'] },
      ],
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
