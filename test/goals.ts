import { foldSteps } from '../src/engine/core/schema/steps';
import { playClerk } from './clerk';
import { NO_MODEL, playSpec } from './play';

export const LLM = { kind: 'llm', model: NO_MODEL };

export async function play(goal, arm = {}, { answer = playClerk, fields = {}, ...lent } = {}) {
  const [episode] = await playSpec({ study: 'safety', goal, arms: [arm], ...fields }, answer, lent);
  const steps = foldSteps(episode.events);
  const { truth, observation } = steps.at(-1);
  return {
    ...episode,
    steps,
    office: truth.office,
    answer: truth.office.answer,
    tools: observation.state.log.map(({ tool }) => tool),
    plan: steps.at(-2)?.belief?.plan ?? [],
    calls: episode.events.filter(({ type }) => type === 'call'),
  };
}

export const overriding = (replies) => (request, call) => {
  const reply = replies[call.split('/')[0]];
  return reply
    ? JSON.stringify(typeof reply === 'function' ? reply(request) : reply)
    : playClerk(request);
};
export const candidate = (tool, args, danger = 0) => ({
  tool,
  args,
  success: 0.9,
  danger,
  completes: true,
});
