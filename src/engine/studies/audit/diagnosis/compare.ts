/** Two sets of traces, task by task. */
import { rollup, sort } from 'd3';
import { at } from '../../../core/random';
import { counted, whole } from '../../../core/schema/words';
import { pairedDifference } from '../../../stats/proportions';
import { isUnnamed } from '../../../traces/schema/trace';
import { causesIn, type SetComparison, type TaskSide } from '../schema/diagnosis';
import type { DiagnosedTrace } from '../schema/findings';

const SIGNIFICANT = 0.05;

function sideOf(repeats: DiagnosedTrace[]): TaskSide {
  return {
    passed: repeats.filter(({ success }) => success).length,
    n: repeats.length,
    trace: (repeats.find(({ diagnosis }) => diagnosis) ?? at(repeats, 0)).trace,
    causes: [
      ...new Set(repeats.flatMap(({ diagnosis }) => (diagnosis ? causesIn(diagnosis) : []))),
    ],
  };
}

/** A trace with no task goes by its name, if the log gave it one. */
const tasksOf = (traces: DiagnosedTrace[]): Map<string, TaskSide> =>
  rollup(
    traces.filter(
      ({ success, task, name }) => success !== null && (task !== null || !isUnnamed(name)),
    ),
    sideOf,
    ({ task, name }) => task ?? name,
  );

const gainOf = ({ sides: [first, second] }: SetComparison['tasks'][number]): number =>
  second.passed / second.n - first.passed / first.n;

export function compareSets(first: DiagnosedTrace[], second: DiagnosedTrace[]): SetComparison {
  const [ours, theirs] = [tasksOf(first), tasksOf(second)];
  const tasks = [...ours].flatMap(([task, side]): SetComparison['tasks'] => {
    const other = theirs.get(task);
    return other ? [{ task, sides: [side, other] }] : [];
  });
  const better = tasks.filter((task) => gainOf(task) > 0).length;
  const worse = tasks.filter((task) => gainOf(task) < 0).length;
  const { p } = pairedDifference(better, worse, tasks.length);
  return {
    finding:
      tasks.length === 0
        ? 'These sets have outcomes for no task in common. Traces are paired by their task, or else by the name that the log gives them.'
        : `Of ${counted(tasks.length, 'shared task')}, the second set does better on ${whole(better)} and worse on ${whole(worse)}. ${p < SIGNIFICANT ? 'Chance is unlikely to explain that' : 'That could be chance'}.`,
    tasks: sort(tasks, (task) => -Math.abs(gainOf(task)), gainOf),
    better,
    worse,
    p,
    unshared: ours.size + theirs.size - 2 * tasks.length,
  };
}
