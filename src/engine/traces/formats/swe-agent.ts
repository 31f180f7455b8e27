/** SWE-agent's trajectories. `exit_status` says how a run ended, not whether it was right. */
import type { JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import type { Trace } from '../schema/trace';
import { factsIn } from './facts';
import type { TraceFormat } from './reader';
import { eachRecord } from './records';
import type { Remarks } from './remarks';
import { Transcript } from './transcript';
import { usageFrom } from './usage';
import { decoded } from './values';

/** A file is named after its task. */
const FILE_NAME = /^(.{1,200})\.traj(?:\.json)?(?:\.gz)?$/;

/** mini-swe-agent gives them in the same way. */
export function factsOf(run: JsonObject, remarks: Remarks, file: string): Partial<Trace> {
  const info = objectOf(run.info);
  const { success, task } = factsIn({ ...info, ...run }, remarks);
  const [, named = null] = FILE_NAME.exec(file) ?? [];
  if (task === null && named) remarks.tookFrom('task', "the file's name");
  const { tokens_sent, tokens_received, instance_cost } = objectOf(info.model_stats);
  // The cost is zero when the model has no known price.
  const usage = usageFrom(tokens_sent, tokens_received, instance_cost || null);
  return { name: task ?? named ?? '', task: task ?? named, success, usage };
}

/** Without function calling, a reply has its command as `action`, and the next message is the result. */
function withCalls(history: JsonObject[]): JsonObject[] {
  const commandOf = ({ role, action, tool_calls }: JsonObject = {}): string =>
    role === 'assistant' && typeof action === 'string' && listOf(tool_calls).length === 0
      ? action.trim()
      : '';
  return history.map((message, place) => {
    const command = commandOf(message);
    if (command) {
      const content = message.thought ?? message.content ?? null;
      return { role: 'assistant', content, tool_calls: [{ name: 'bash', args: { command } }] };
    }
    if (message.role === 'user' && commandOf(history[place - 1]))
      return { ...message, role: 'tool' };
    const [id] = listOf(message.tool_call_ids);
    return id ? { ...message, tool_call_id: id } : message;
  });
}

function historyOf({ history, trajectory }: JsonObject): JsonObject[] {
  // A demonstration is another run, shown as an example.
  if (Array.isArray(history)) return objectsIn(history).filter(({ is_demo }) => !is_demo);
  const steps = objectsIn(trajectory);
  const opening = objectsIn(steps[0]?.query).filter(({ is_demo }) => !is_demo);
  return [
    ...opening,
    ...steps.flatMap(({ thought = '', action = null, observation = null }): JsonObject[] => [
      { role: 'assistant', content: thought, action },
      { role: 'user', content: observation },
    ]),
  ];
}

export const sweAgent: TraceFormat = {
  title: 'SWE-agent trajectory',
  together: true,
  recognises: (first) =>
    Array.isArray(first.trajectory) &&
    !first.messages &&
    ('environment' in first || objectsIn(first.history).some(({ role }) => role)),
  whyEmpty: 'Its history is empty.',
  read: eachRecord((run, remarks, file) => {
    const { agent } = objectOf(decoded(run.replay_config));
    return new Transcript().addAll(withCalls(historyOf(run))).trace({
      ...factsOf(run, remarks, file),
      model: labelOf(objectOf(objectOf(agent).model).name),
    });
  }),
};
