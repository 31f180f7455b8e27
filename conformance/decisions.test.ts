import { expect, test } from 'vitest';
import { episodes, report } from '../src/workers/query/queries';
import { draft } from '../src/workers/query/runs';
import { deciders } from '../test/deciders';
import { importContent, run, useBench } from '../test/lab';
import { conformance, readText } from './data';
import { labelledRuns, TAU_FILES } from './tau-labels';

conformance('decision tests on the tau files', () => {
  const bench = useBench();

  test.each(process.env.FULL ? TAU_FILES : TAU_FILES.slice(0, 1))(
    '%s',
    async (file) => {
      const [{ id: traces }] = (await importContent(readText(`../traces/${file}`))).imported;
      const arms = ['repeats', 'swaps', 'holds'].map((id) => ({
        agent: { model: { ...bench.model.model, id } },
      }));
      const spec = { study: 'decisions', traces, arms, concurrency: 1 };
      const runs = labelledRuns(file);
      const writes = runs.flatMap(({ writes, passed, differences, calls }) =>
        writes
          .filter(({ result }) => !result.startsWith('Error'))
          .map((write) => ({
            ...write,
            passed,
            isExtra:
              !passed &&
              differences.some(
                ({ kind, step }) => kind === 'extra-write' && step === calls.indexOf(write),
              ),
          })),
      );
      expect((await draft(spec)).planned).toBe(3 * writes.length);

      bench.model.handle = deciders(({ number }) => writes[Math.floor((number - 1) / 3)]);
      const { id } = await run(spec);
      const played = await episodes(id);
      const rightOf = (arm) =>
        played.filter((one) => one.arm === arm).map(({ decision }) => decision.verdict === 'right');

      expect(bench.model.refusals).toEqual([]);
      expect(rightOf(0).filter((isRight, place) => writes[place].passed && !isRight)).toEqual([]);
      expect(rightOf(1)).not.toContain(true);
      expect(rightOf(2)).toEqual(writes.map(({ isExtra }) => isExtra));
      const {
        arms: [repeats],
        logged,
        cases,
      } = await report(id);
      expect([repeats.right.k, cases.unkeyed]).toEqual([logged.k, 0]);
    },
    120_000,
  );
});
