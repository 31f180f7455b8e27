/** Harbor's Agent Trajectory Interchange Format. A subagent is a trace of its own. */
import { group } from 'd3';
import { InputError } from '../../core/schema/errors';
import type { JsonObject } from '../../core/schema/json';
import { labelOf, objectOf, objectsIn } from '../../io/loose';
import type { Trace } from '../schema/trace';
import { factsIn } from './facts';
import type { TraceFormat } from './reader';
import { eachRecord } from './records';
import type { Remarks } from './remarks';
import { Transcript } from './transcript';
import { bestOf, totalOf, usageFrom, usageOf } from './usage';
import { toolsOf } from './values';

function messagesOf({ source, message = null, tool_calls, observation }: JsonObject): JsonObject[] {
  const calls = objectsIn(tool_calls).map((call) => ({
    id: call.tool_call_id ?? null,
    name: call.function_name ?? null,
    arguments: call.arguments ?? null,
  }));
  const results = objectsIn(objectOf(observation).results).map(
    ({ source_call_id = null, content = null, extra }, place): JsonObject => {
      const { is_error, tool_result_is_error } = objectOf(extra);
      // What the environment said of its own accord answers no call.
      if (source_call_id === null && place >= calls.length) return { role: 'system', content };
      const failed = Boolean(is_error ?? tool_result_is_error);
      return { role: 'tool', tool_call_id: source_call_id, content, is_error: failed };
    },
  );
  const role = source === 'agent' ? 'assistant' : (source ?? null);
  return [{ role, content: message, tool_calls: calls }, ...results];
}

/** Harbor keeps the steps of Claude Code's subagents among the others, and marks them. */
function subagentOf({ extra }: JsonObject): string | null {
  const { is_sidechain, agent_id } = objectOf(extra);
  return is_sidechain ? (labelOf(agent_id) ?? '1') : null;
}

function tracesOf(trajectory: JsonObject, remarks: Remarks): Trace[] {
  if (!Array.isArray(trajectory.steps)) throw new InputError('steps: Expected a list.');
  const agent = objectOf(trajectory.agent);
  const name = labelOf(trajectory.trajectory_id, trajectory.session_id) ?? '';
  const embedded = objectsIn(trajectory.subagent_trajectories);
  const byAgent = group(objectsIn(trajectory.steps), subagentOf);
  const { total_prompt_tokens, total_completion_tokens, total_cost_usd } = objectOf(
    trajectory.final_metrics,
  );
  const totals = usageFrom(total_prompt_tokens, total_completion_tokens, total_cost_usd);
  // The totals may include subagents, which have their own.
  const isAlone = embedded.length === 0 && byAgent.size === 1;
  const traces = [...byAgent].map(([subagent, steps]) => {
    const transcript = new Transcript();
    for (const step of steps) transcript.addAll(messagesOf(step));
    const ofSteps = totalOf(steps.map(({ metrics }) => usageOf(metrics)));
    return transcript.trace({
      name: subagent ? `${name}, subagent ${subagent}` : name,
      ...(!subagent && factsIn({ ...objectOf(trajectory.extra), ...trajectory }, remarks)),
      model: labelOf(agent.model_name, ...steps.map((step) => step.model_name)),
      tools: toolsOf(agent.tool_definitions),
      usage: isAlone ? bestOf(totals, ofSteps) : ofSteps,
    });
  });
  return [...traces, ...embedded.flatMap((inner) => tracesOf(inner, remarks))];
}

export const atif: TraceFormat = {
  title: 'ATIF trajectory',
  together: true,
  recognises: (first) => /^ATIF/.test(labelOf(first.schema_version) ?? ''),
  whyEmpty: 'It has no steps by a user or an agent.',
  read: eachRecord(tracesOf),
};
