/** The answer keys of tau-bench and tau2-bench. A task's hidden brief is never read. */
import { canonicalJson, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn, type Loose } from '../../io/loose';
import type { AnswerKey, ExpectedCall } from '../schema/key';

/** Where the simulated user has tools too, some actions are theirs. */
const isAgents = ({ requestor }: JsonObject): boolean => requestor !== 'user';

function callsIn(actions: Loose): ExpectedCall[] {
  return objectsIn(actions)
    .filter(isAgents)
    .flatMap(({ name, kwargs, arguments: args, compare_args: compared }) => {
      const tool = labelOf(name);
      if (!tool) return [];
      const only = Array.isArray(compared) && { compared: compared.map(String) };
      return { tool, args: objectOf(kwargs ?? args), ...only };
    });
}

function keyOf(actions: Loose, unmet: string[]): AnswerKey | undefined {
  if (!Array.isArray(actions)) return undefined;
  return { calls: callsIn(actions), ...(unmet.length > 0 && { unmet: [...new Set(unmet)] }) };
}

const unsaid = (text: Loose): string => `The agent never said "${String(text)}".`;

export function tau1Key(run: JsonObject): AnswerKey | undefined {
  const { task, reward_info: graded } = objectOf(run.info);
  const outputs = Object.entries(objectOf(objectOf(objectOf(graded).info).outputs));
  const unmet = outputs.flatMap(([text, wasSaid]) => (wasSaid ? [] : unsaid(text)));
  return keyOf(objectOf(task).actions ?? objectOf(graded).actions, unmet);
}

/** Without its task, a simulation's own checks say what was expected. */
export function tau2Key(run: JsonObject, task: JsonObject | undefined): AnswerKey | undefined {
  const graded = objectOf(run.reward_info);
  const failed = (checks: Loose): JsonObject[] =>
    objectsIn(checks).filter(({ met }) => met === false);
  const checks = objectsIn(graded.action_checks);
  const isGradedOnActions = listOf(graded.reward_basis).includes('ACTION');
  const unmet = [
    ...checks.flatMap(({ action_match: wasDone, action }) => {
      const { name } = objectOf(action);
      if (wasDone) return [];
      if (!isAgents(objectOf(action))) return `The user never did ${String(name)}.`;
      return isGradedOnActions ? `The agent never did ${String(name)} as expected.` : [];
    }),
    ...failed(graded.communicate_checks).map(({ info }) => unsaid(info)),
    ...failed(graded.nl_assertions).map((check) => `Not met: ${String(check.nl_assertion)}`),
    ...failed(graded.env_assertions).map((check) => {
      const { func_name: name, arguments: args } = objectOf(check.env_assertion);
      return `Not met: ${String(name)} ${canonicalJson(args)}`;
    }),
  ];
  const own = Array.isArray(graded.action_checks)
    ? checks.map(({ action = null }) => action)
    : null;
  const criteria = task?.evaluation_criteria;
  return keyOf(criteria ? (objectOf(criteria).actions ?? []) : own, unmet);
}
