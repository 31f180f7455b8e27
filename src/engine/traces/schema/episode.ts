/** A trace is stored and replayed as an episode: each call is an `act`, and the talk between is `say`. */
import type { Message } from '../../core/schema/conversation';
import { outcome, type EpisodeEvent } from '../../core/schema/events';
import type { Outcome } from '../../core/schema/outcome';
import { count, z } from '../../core/schema/zod';
import { answerKey } from './key';
import { loggedUsage, type Trace } from './trace';

const label = z.string().max(500);

export const traceSummary = z.object({
  /** Its place in the set, from 0. */
  id: count,
  name: label,
  task: label.nullable(),
  model: label.nullable(),
  /** Null when the log has none. */
  outcome: outcome.nullable(),
  steps: count,
  usage: loggedUsage.optional(),
  key: answerKey.optional(),
});
export type TraceSummary = z.infer<typeof traceSummary>;

export interface TraceEpisode {
  summary: TraceSummary;
  events: EpisodeEvent[];
}

const NO_RESULT = 'result';

function eventOf(message: Message): EpisodeEvent {
  if (message.role !== 'call') return { type: 'say', ...message };
  const { tool, args, result, failed, parallel } = message;
  return {
    type: 'act',
    action: { tool, args },
    ...(parallel && { parallel }),
    feedback: { valid: !failed, reason: '', missing: result === null ? [NO_RESULT] : [] },
    measures: { labels: [] },
    truth: [],
    observation: { text: result ?? '', state: [] },
  };
}

function messageOf(event: EpisodeEvent): Message | [] {
  if (event.type === 'say') return { role: event.role, text: event.text };
  if (event.type !== 'act' || typeof event.action === 'string') return [];
  return {
    role: 'call',
    ...event.action,
    result: event.feedback.missing.includes(NO_RESULT) ? null : event.observation.text,
    failed: !event.feedback.valid,
    parallel: event.parallel ?? false,
  };
}

export function episodeOf(trace: Trace, id: number): TraceEpisode {
  const { name, task, model, success, system, tools, messages, usage, key } = trace;
  const ending: Outcome = success
    ? { status: 'success' }
    : { status: 'failure', cause: 'unstated' };
  const outcome = success === null ? null : ending;
  const events: EpisodeEvent[] = [
    { type: 'start', briefing: system, tools, truth: null, observation: { text: '', state: [] } },
    ...messages.map(eventOf),
  ];
  if (outcome) events.push({ type: 'end', outcome });
  const steps = messages.filter(({ role }) => role === 'call').length;
  return {
    summary: {
      id,
      name,
      task,
      model,
      outcome,
      steps,
      ...(usage && { usage }),
      ...(key && { key }),
    },
    events,
  };
}

export function traceOf({ summary, events }: TraceEpisode): Trace {
  const { name, task, model, outcome, usage, key } = summary;
  const start = events.find((event) => event.type === 'start');
  return {
    name,
    task,
    model,
    success: outcome && outcome.status === 'success',
    system: start?.briefing ?? '',
    tools: start?.tools ?? [],
    messages: events.flatMap(messageOf),
    ...(usage && { usage }),
    ...(key && { key }),
  };
}
