/** The audit's diagnoses of the tau files, beside differences that are derived from their keys by other code. */
import { readText } from './data';
import { labelledRuns, TAU_FILES } from './tau-labels';

const WRITE_KINDS = ['extra-write', 'wrong-arguments', 'missing-write'];
const keysOf = (differences) => [
  ...new Set(
    differences
      .filter(({ kind }) => WRITE_KINDS.includes(kind))
      .map(({ kind, tool, step }) => `${kind} ${tool} ${step}`),
  ),
];

/** `reportsOf` gives a file's report with its key, and with the key hidden. */
export async function scoreDiagnoses(reportsOf) {
  const rows = [];
  for (const file of TAU_FILES) {
    const [shown, hidden] = await reportsOf(readText(`../traces/${file}`));
    for (const [trace, { passed, differences }] of labelledRuns(file).entries()) {
      const [diagnosis, blind] = [shown, hidden].map(({ traces }) => traces[trace].diagnosis);
      const [wanted, found, guessed] = [
        differences,
        diagnosis?.differences,
        blind?.differences,
      ].map((all) => keysOf(all ?? []));
      rows.push({
        file,
        trace,
        passed,
        diagnosis,
        blind,
        wanted,
        found,
        isFound: wanted.every((one) => found.includes(one)),
        isSameBlind: guessed.length === found.length && guessed.every((one) => found.includes(one)),
      });
    }
  }
  return rows;
}
