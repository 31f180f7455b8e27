/** The results of tau-bench and tau2-bench. A task's expected actions and hidden brief are never read. */
import { InputError } from '../../core/schema/errors';
import { isObject, type Json, type JsonObject } from '../../core/schema/json';
import { labelOf, listOf, objectOf } from '../../io/loose';
import { LIST_END } from '../../io/splitter';
import type { TraceFormat } from './reader';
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
  whyEmpty: 'None of its runs has any messages.',
  async read(sources, take) {
    for (const { each } of sources)
      await each(async (run) => {
        if (run === LIST_END) return;
        // A run that crashed is logged with no messages and a reward of 0, which is not the agent's failure.
        const success = listOf(run.traj).length > 0 ? successOf(run.reward) : null;
        await take(new Transcript().addAll(run.traj).trace({ ...placeOf(run), success }));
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

export const tau2: TraceFormat = {
  title: 'tau2-bench results',
  together: false,
  recognises: (first) => Array.isArray(first.simulations),
  whyEmpty: 'None of its simulations has any messages.',
  async read(sources, take) {
    for (const { first, each } of sources) {
      let info = objectOf(first.info);
      const noteInfo = (piece: JsonObject): void => {
        if (isObject(piece.info)) info = piece.info;
      };
      if (!first.info) await each(noteInfo, '"environment_info"');
      await each(async (piece) => {
        if (piece === LIST_END) return;
        if (!Array.isArray(piece.simulations))
          throw new InputError('simulations: Expected a list.');
        noteInfo(piece);
        const { policy, tool_defs } = objectOf(info.environment_info);
        for (const run of piece.simulations.map(objectOf)) {
          const transcript = new Transcript(policy).addAll(seenByAgent(run.messages));
          await take(
            transcript.trace({
              ...placeOf(run),
              model: labelOf(objectOf(info.agent_info).llm),
              success: successOf(objectOf(run.reward_info).reward),
              tools: toolsOf(declaredIn(tool_defs)),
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
