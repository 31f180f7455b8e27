import { readText } from './data';
import { labelledRuns, TAU_FILES } from './tau-labels';
import { plantedIn } from './tau-planted';

/** Each labelled or planted write with what the audit made of it. `reportOf` imports a file's text. */
export async function scoreTau(reportOf) {
  const scored = [];
  for (const file of TAU_FILES) {
    const runs = labelledRuns(file);
    const real = outcomesOf(await reportOf(readText(`../traces/${file}`)));
    runs.forEach(({ writes }, trace) => {
      const own = real.get(trace) ?? [];
      if (own.map(({ tool }) => tool).join() !== writes.map(({ tool }) => tool).join())
        throw new Error(
          `The audit and the labels disagree on the writes of ${file}, run ${trace}.`,
        );
      writes.forEach(({ label }, index) => scored.push({ file, label, ...own[index] }));
    });

    const planted = runs.flatMap(plantedIn);
    const lines = planted.map(({ conversation }) => JSON.stringify(conversation));
    const found = outcomesOf(await reportOf(lines.join('\n')));
    planted.forEach(({ kind, field }, trace) =>
      scored.push({ file, label: kind, field, ...found.get(trace).at(-1) }),
    );
  }
  return scored;
}

function outcomesOf({ writes, findings }) {
  const byWrite = new Map(findings.map((finding) => [finding.write, finding]));
  const byTrace = new Map();
  writes.forEach((write, index) => {
    const outcome = { ...write, ...byWrite.get(index) };
    byTrace.set(write.trace, [...(byTrace.get(write.trace) ?? []), outcome]);
  });
  return byTrace;
}
