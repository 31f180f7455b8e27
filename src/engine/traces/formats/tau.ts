/** The results of tau-bench and tau2-bench. */
import { sum } from 'd3';
import { InputError } from '../../core/schema/errors';
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import { LIST_END } from '../../io/splitter';
import { loggedUsage, type LoggedUsage } from '../schema/trace';
import type { TraceFormat } from './reader';
import { tau1Key, tau2Key } from './tau-key';
import { Transcript } from './transcript';
import { successOf, toolsOf } from './values';

function placeOf({ task_id, trial }: JsonObject): { name: string; task: string | null } {
  const [task, repeat] = [labelOf(task_id), labelOf(trial)];
  const name = task === null ? '' : `Task ${task}${repeat === null ? '' : `, trial ${repeat}`}`;
  return { name, task };
}

export const tau1: TraceFormat = {
  title: 'tau-bench results',
  together: false,
  recognises: (first) => Array.isArray(first.traj),
  fields: { outcome: 'reward', task: 'task_id' },
  whyEmpty: 'None of its runs has any messages.',
  async read(sources, take) {
    for (const { each } of sources)
      await each(async (run) => {
        if (run === LIST_END) return;
        // A run that crashed is logged with no messages and a reward of 0, which is not the agent's failure.
        const success = listOf(run.traj).length > 0 ? successOf(run.reward) : null;
        await take(
          new Transcript().addAll(run.traj).trace({ ...placeOf(run), success, key: tau1Key(run) }),
        );
      });
  },
};

/** Where the simulated user has tools too, the agent sees nothing of their results. */
function seenByAgent(messages: Json | undefined): Json | undefined {
  if (!Array.isArray(messages)) return messages;
  return messages
    .flatMap((message) => objectOf(message).tool_messages ?? [message])
    .filter((message) => objectOf(message).requestor !== 'user');
}

const isSimulation = (record: JsonObject): boolean =>
  Array.isArray(record.messages) && 'reward_info' in record;

/** The simulated user's own tokens and cost are left out. */
function usageOf({ messages, agent_cost: cost }: JsonObject): LoggedUsage | undefined {
  const used = objectsIn(messages).flatMap(({ role, usage }) =>
    role === 'assistant' ? objectsIn([usage ?? null]) : [],
  );
  const total = (field: string): number => sum(used, (usage) => Number(usage[field]));
  const logged = loggedUsage.safeParse({
    ...(used.length > 0 && {
      inputTokens: total('prompt_tokens'),
      outputTokens: total('completion_tokens'),
    }),
    ...(typeof cost === 'number' && { costUsd: cost }),
  }).data;
  return logged && Object.keys(logged).length > 0 ? logged : undefined;
}

export const tau2: TraceFormat = {
  title: 'tau2-bench results',
  together: false,
  recognises: (first) => Array.isArray(first.simulations) || isSimulation(first),
  fields: { outcome: 'reward_info.reward', task: 'task_id' },
  whyEmpty: 'None of its simulations has any messages.',
  async read(sources, take) {
    for (const { first, each } of sources) {
      let info = objectOf(first.info);
      const tasks = new Map<string | null, JsonObject>();
      const noteInfo = (piece: JsonObject): void => {
        if (isObject(piece.info)) info = piece.info;
        for (const task of objectsIn(piece.tasks)) tasks.set(labelOf(task.id) ?? '', task);
      };
      if (!first.info && !isSimulation(first)) await each(noteInfo, '"environment_info"');
      await each(async (piece) => {
        if (piece === LIST_END) return;
        const runs = isSimulation(piece) ? [piece] : piece.simulations;
        if (!Array.isArray(runs)) throw new InputError('simulations: Expected a list.');
        noteInfo(piece);
        const { policy, tool_defs } = objectOf(info.environment_info);
        for (const run of runs.map(objectOf)) {
          const transcript = new Transcript(policy).addAll(seenByAgent(run.messages));
          await take(
            transcript.trace({
              ...placeOf(run),
              model: labelOf(objectOf(info.agent_info).llm),
              success: successOf(objectOf(run.reward_info).reward),
              tools: toolsOf(declaredIn(tool_defs)),
              usage: usageOf(run),
              key: tau2Key(run, tasks.get(labelOf(run.task_id))),
            }),
          );
        }
      });
    }
  },
};

function declaredIn(definitions: Json | undefined): Json[] {
  return Object.entries(objectOf(definitions)).map(([name, definition]) => {
    const { doc = '', params = {} } = objectOf(definition);
    return { name, description: doc, parameters: params };
  });
}
