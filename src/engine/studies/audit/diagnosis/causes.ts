/** A set's failures, counted by cause, by error message and by the user's label. */
import { flatGroup, rollups, sort } from 'd3';
import { at } from '../../../core/random';
import { counted, whole } from '../../../core/schema/words';
import { kOfN } from '../../../stats/shares';
import {
  CAUSES,
  causesIn,
  type Basis,
  type Cause,
  type Diagnosis,
  type ErrorGroup,
  type Failures,
} from '../schema/diagnosis';
import type { DiagnosedTrace } from '../schema/findings';

const MOST_ERROR_GROUPS = 200;

const ranked = <T>(members: T[]): [T, number][] =>
  sort(
    rollups(
      members,
      ({ length }) => length,
      (member) => member,
    ),
    ([, size]) => -size,
  );

function causesOf(diagnoses: Diagnosis[]): Cause[] {
  const causes = ranked(diagnoses.flatMap(causesIn)).map(([kind, traces]) => {
    const tools = diagnoses.flatMap(({ differences }) => [
      ...new Set(differences.flatMap((one) => (one.kind === kind ? one.tool : []))),
    ]);
    return { kind, traces, tools: ranked(tools).map(([tool, traces]) => ({ tool, traces })) };
  });
  return sort(causes, ({ kind }) => kind === 'unexplained');
}

function errorsOf(traces: DiagnosedTrace[]): ErrorGroup[] {
  const all = traces.flatMap((trace) => trace.signs.errors.map((error) => ({ ...error, trace })));
  const groups = flatGroup(
    all,
    ({ tool }) => tool,
    ({ pattern }) => pattern,
  ).map(([tool, pattern, errors]) => {
    const own = [...new Set(errors.map(({ trace }) => trace))];
    const failed = own.filter(({ success }) => success === false).length;
    return {
      tool,
      pattern,
      example: at(errors, 0).message,
      calls: errors.length,
      traces: own.length,
      failed,
    };
  });
  return sort(groups, ({ traces }) => -traces).slice(0, MOST_ERROR_GROUPS);
}

export function failuresOf(traces: DiagnosedTrace[]): Failures {
  const scored = traces.filter(({ success }) => success !== null);
  const failed = traces.filter(({ diagnosis }) => diagnosis);
  const diagnoses = failed.flatMap(({ diagnosis, dismissed }) => (!dismissed && diagnosis) || []);
  const restingOn = (basis: Basis): number => diagnoses.filter((one) => one.basis === basis).length;
  const tasks = new Set(scored.map(({ task, trace }) => task ?? trace)).size;
  return {
    failed: scored.length > 0 ? kOfN(failed.length, scored.length, tasks) : null,
    dismissed: failed.length - diagnoses.length,
    causes: causesOf(diagnoses),
    bases: {
      expected: restingOn('expected'),
      'passing-run': restingOn('passing-run'),
      gate: restingOn('gate'),
    },
    errors: errorsOf(traces),
    labels: ranked(traces.flatMap(({ label }) => label || [])).map(([label, traces]) => ({
      label,
      traces,
    })),
  };
}

/** Empty without outcomes. */
export function failuresFinding({ failed, causes: [first] }: Failures): string {
  if (!failed) return '';
  if (failed.k === 0) return `None of ${counted(failed.n, 'trace')} failed.`;
  const count = `${whole(failed.k)} of ${counted(failed.n, 'trace')} failed.`;
  if (!first) return count;
  if (first.kind === 'unexplained') return `${count} Nothing that was checked explains why.`;
  return `${count} The commonest cause, in ${whole(first.traces)} of them: ${CAUSES[first.kind].title.toLowerCase()}.`;
}
