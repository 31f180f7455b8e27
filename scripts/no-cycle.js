// An ESLint rule. Unlike `import-x/no-cycle`, it follows imports of types and Svelte components too.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const known = new Map();

function importsOf(file) {
  const { mtimeMs } = statSync(file);
  if (known.get(file)?.mtimeMs !== mtimeMs) {
    const imports = ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => resolve(dirname(file), fileName))
      .flatMap((path) => [`${path}.ts`, `${path}/index.ts`, path].find(existsSync) ?? [])
      // A component that draws a tree imports itself.
      .filter((path) => path !== file);
    known.set(file, { mtimeMs, imports });
  }
  return known.get(file).imports;
}

/** The shortest chain of imports that leads from the file back to it. */
function cycleThrough(start) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    for (const next of importsOf(file)) {
      if (next === start) return [...chain, start];
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return null;
}

export const noCycle = {
  meta: { type: 'problem', schema: [] },
  create: (context) => ({
    Program() {
      const cycle = cycleThrough(context.filename)?.map((file) => relative(context.cwd, file));
      if (cycle)
        context.report({ loc: { line: 1, column: 0 }, message: `Cycle: ${cycle.join(' → ')}` });
    },
  }),
};
