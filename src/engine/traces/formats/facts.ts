/** A run's outcome and task, from the fields that logs commonly give them in. */
import type { JsonObject } from '../../core/schema/json';
import { labelOf } from '../../io/loose';
import type { Trace } from '../schema/trace';
import type { Remarks } from './remarks';
import { successOf } from './values';

export type Facts = Pick<Trace, 'success' | 'task'>;

const FIELDS = {
  outcome: ['success', 'passed', 'reward', 'resolved', 'correct', 'correctness'],
  task: ['task_id', 'instance_id', 'reference_example_id'],
};

/** The first field that is there decides. */
export function factsIn(record: JsonObject, remarks: Remarks, fields = FIELDS): Facts {
  const outcomeField = fields.outcome.find((name) => (record[name] ?? null) !== null) ?? '';
  const taskField = fields.task.find((name) => labelOf(record[name]) !== null) ?? '';
  const success = outcomeField ? successOf(record[outcomeField]) : null;
  if (success !== null) remarks.tookFrom('outcome', outcomeField);
  else if (outcomeField) remarks.otherScores.add(outcomeField);
  if (taskField) remarks.tookFrom('task', taskField);
  return { success, task: taskField ? labelOf(record[taskField]) : null };
}

/** A score such as `toxicity` is no outcome, and only its name could tell. So the others are named, not used. */
export function factsWithScores(record: JsonObject, scores: JsonObject, remarks: Remarks): Facts {
  for (const name of Object.keys(scores))
    if (!FIELDS.outcome.includes(name)) remarks.otherScores.add(name.slice(0, 60));
  return factsIn({ ...record, ...scores }, remarks);
}
