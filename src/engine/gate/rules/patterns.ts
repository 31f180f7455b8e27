/** Regular expressions that take linear time. The library loads this file only for rules that have one. */
import { RE2JS } from '@bufbuild/re2';
import { perName } from '../../core/memo';
import type { PatternOf } from './environment';

const LONGEST_PATTERN = 500;

export const patternOf: PatternOf = perName((pattern) => {
  if (pattern.length > LONGEST_PATTERN)
    throw new Error(`A pattern may have at most ${LONGEST_PATTERN} characters`);
  const compiled = new RE2JS(pattern);
  // Its program, since `a{900}` is short to write and long to run.
  return { size: compiled.re2().prog.numInst(), test: (text: string) => compiled.test(text) };
});
