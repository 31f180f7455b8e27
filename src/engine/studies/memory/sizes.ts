import { at } from '../../core/random';
import type { EpisodeSize } from '../../run/forecast';
import { promptFor } from './agents/prompts';
import { planSequence } from './plan';
import { SCIENCES } from './schema/science';
import type { MemorySpec } from './schema/spec';
import { createScienceWorld } from './worlds';

const CHARACTERS = {
  trial: 70,
  question: 200,
  estimate: 70,
  reply: 250,
  recalledToken: 4,
  learnedEachEpisode: 500,
};

/** From the real prompt of an episode's start, and what a log, a belief and a memory add to it. */
export function sizeOf(spec: MemorySpec, arm: number): EpisodeSize | null {
  const { agent, memory } = at(spec.arms, arm);
  if (!('model' in agent) || !agent.model) return null;
  const { task, policy } = at(planSequence(spec, { arm, sequence: 0, world: spec.world }), 0);
  const { system, user } = promptFor(createScienceWorld(task).briefing, 'act', {});
  const bare = system.length + user.length;

  const isChoosing = policy === null && agent.kind !== 'observer';
  const afterwards =
    memory.kind === 'ace' ? memory.rounds + Number(memory.curation === 'curated') : 0;
  const fixedCalls =
    task.questions + afterwards + Number('modelPriors' in agent && agent.modelPriors);
  const mostRecalled =
    memory.kind === 'none'
      ? 0
      : Math.min(
          memory.promptCap * CHARACTERS.recalledToken,
          'startFrom' in memory
            ? Infinity
            : (spec.episodes + (spec.transfer?.episodes ?? 0)) * CHARACTERS.learnedEachEpisode,
        );
  const beliefs = Object.keys(SCIENCES[spec.world].parameters).length * CHARACTERS.estimate;
  return {
    calls: {
      low: fixedCalls + Number(isChoosing),
      high: fixedCalls + (isChoosing ? task.actions : 0),
    },
    input: {
      low: bare,
      high: bare + task.actions * CHARACTERS.trial + CHARACTERS.question + beliefs + mostRecalled,
    },
    output: CHARACTERS.reply,
    model: agent.model,
  };
}
