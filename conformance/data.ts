import { existsSync, readFileSync } from 'node:fs';
import { describe } from 'vitest';

const ROOT = new URL('../../shared/data/collapse/', import.meta.url);
export const isPresent = existsSync(ROOT);
if (!isPresent)
  console.warn('Conformance suite skipped: there is no ../shared beside the project.');

/** A suite that needs the reference data, which is not part of this repository. */
export function conformance(name, define) {
  describe.runIf(isPresent)(name, isPresent ? define : () => {});
}

export const readText = (path) => readFileSync(new URL(path, ROOT), 'utf8');
export const readJson = (path) => JSON.parse(readText(path));
export const readLines = (path) =>
  readText(path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
